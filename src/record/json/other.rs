//! A game in JSON of no known shape: a game string or a list of moves, and the fields beside it.

use super::JsonField;
use super::split::{is_game_text, lists_moves};
use crate::record::lexer::signature::is_move;
use crate::record::lexer::{
    FormatSignature, LineKind, TextLine, names_the_winner, standard_tag_name,
};
use crate::record::{Fault, Record, WarningKind, pgn, uhp};
use crate::rules::Variant;

type JsonEntry<'a> = (String, JsonField<'a>);

/// Whether a value is a game, or an object that has one.
pub(super) fn holds_game(value: JsonField) -> bool {
    let is_pairing = || ["white", "black", "moves"].iter().all(|key| value.has(key));
    is_game("", value)
        || value.entries().iter().any(|(key, field)| is_game(key, *field))
        || is_pairing()
}

fn is_game(key: &str, field: JsonField) -> bool {
    let is_named = matches!(key, "moves" | "history") && field.json().starts_with(['[', '"']);
    is_named || lists_moves(field.json()) || (field.is_string() && is_game_text(field.raw()))
}

pub(super) fn read(value: JsonField, text: &str, record: &mut Record) -> Result<(), Fault> {
    if is_game("", value) {
        return read_moves(value, text, record);
    }
    let (games, mut others): (Vec<_>, Vec<_>) =
        value.entries().into_iter().partition(|(key, field)| is_game(key, *field));
    // The object's own values are read last, so that they override nested ones.
    others.sort_by_key(|(key, _)| standard_tag_name(key).is_some());
    let others = others.into_iter().flat_map(flatten);
    let others: Vec<_> = others.filter(|(_, field)| field.is_present()).collect();
    let (results, tags): (Vec<_>, Vec<_>) =
        others.iter().partition(|(key, _)| standard_tag_name(key) == Some("Result"));
    for (key, field) in &tags {
        match standard_tag_name(key) {
            Some(name) => record.read_tag(name, &field.text(), field.span(text))?,
            None if is_variant(*field) => field.read_as_variant(text, record)?,
            None => field.read_as_tag(key, text, record),
        }
    }
    // A result may be the winner's name.
    for (key, field) in results {
        if names_the_winner(key) {
            record.check_winner(key, &field.text(), field.span(text))?;
        }
        record.read_tag("Result", &field.text(), field.span(text))?;
    }
    read_longest(&games, text, record)?;
    for (key, field) in tags.into_iter().filter(|(key, _)| standard_tag_name(key).is_none()) {
        record.warn_of_unread_value(key, &field.text(), field.span(text));
    }
    Ok(())
}

fn is_variant(field: JsonField) -> bool {
    field.raw().starts_with("Base") && field.raw().parse::<Variant>().is_ok()
}

/// The scalar values of an entry. From a nested object, only the keys with a known meaning are
/// taken.
fn flatten((key, field): JsonEntry) -> Vec<JsonEntry> {
    match standard_tag_name(&key) {
        _ if field.is_scalar() => vec![(key, field)],
        Some(side @ ("White" | "Black")) => vec![
            (side.to_owned(), field.get("name").or(field.get("username"))),
            (format!("{side}Elo"), field.get("rating").or(field.get("elo"))),
        ],
        Some(_) => vec![(key, field.get("name").or(field))],
        // These are kept whole, so that a warning says that they are not read.
        None if key == "score" || key == "players" && field.items().is_some() => vec![(key, field)],
        None => {
            // Under `white`, an object of clocks or ratings has no name.
            let is_known = |(key, field): &JsonEntry| match standard_tag_name(key) {
                Some("White" | "Black") => field.raw().contains(char::is_alphabetic),
                name => name.is_some(),
            };
            field.entries().into_iter().filter(is_known).flat_map(flatten).collect()
        }
    }
}

/// Reads the longest of the games. A record may give its game several times: as a list and as a
/// string, or in stages.
fn read_longest(games: &[JsonEntry], text: &str, record: &mut Record) -> Result<(), Fault> {
    let mut readings = Vec::new();
    for (_, field) in games {
        let mut reading = Record::default();
        read_moves(*field, text, &mut reading)?;
        let moves: Vec<_> = reading.plies.iter().map(|ply| ply.written).collect();
        readings.push((*field, moves, reading.variant.is_some()));
    }
    let longest = readings.iter().max_by_key(|(_, moves, has_variant)| (moves.len(), *has_variant));
    let Some((field, longest, _)) = longest else { return Ok(()) };
    for (other, ..) in readings.iter().filter(|(_, moves, _)| !longest.starts_with(moves)) {
        let message = "these moves are not read; give each game an object of its own";
        record.warn_each(WarningKind::IgnoredText, other.span(text), message.to_owned());
    }
    read_moves(*field, text, record)
}

fn read_moves(field: JsonField, text: &str, record: &mut Record) -> Result<(), Fault> {
    if let Some(plies) = field.items() {
        return plies.into_iter().try_for_each(|ply| record.push_text(&words(ply), ply.span(text)));
    }
    // Pad the string with spaces up to its offset, so that the reader's spans point into the
    // original text.
    let start = field.span(text).start;
    let padded = format!("{}{}\n", " ".repeat(start), field.text_in_place());
    match TextLine::at(&padded[start..]).kind {
        LineKind::Start(FormatSignature::GameString) => {
            uhp::read(&padded, start..padded.len(), record)
        }
        _ => pgn::read(&padded, start..padded.len(), record),
    }
}

/// A move as a string, as a list of its words, or as an object that has either.
pub(super) fn words(ply: JsonField) -> String {
    if let Some(words) = ply.items() {
        return words.iter().map(|word| word.text()).collect::<Vec<_>>().join(" ");
    }
    let entries = ply.entries();
    let is_whole_move = |(key, field): &&JsonEntry| key != "piece" && is_move(&field.text());
    match entries.iter().find(is_whole_move) {
        _ if ply.get("piece").is_present() && ply.get("position").is_string() => {
            format!("{} {}", ply.get("piece").text(), ply.get("position").text())
        }
        Some((_, field)) => field.text().into_owned(),
        None => ply.text().into_owned(),
    }
}
