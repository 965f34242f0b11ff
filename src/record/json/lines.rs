//! hivetool's own JSON Lines. Users store these, so version 1 must always be read.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Field, parse};
use crate::notation::{Written, result_name};
use crate::record::{Ending, Fault, Record, Transcript};
use crate::rules::{Color, Outcome};
use crate::text::{inert_json, quoted, trimmed};

pub(super) const FORMAT: &str = "hivetool-game";
const VERSION: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Line<'a> {
    version: Field<'a>,
    variant: Field<'a>,
    white: Field<'a>,
    black: Field<'a>,
    white_rating: Field<'a>,
    black_rating: Field<'a>,
    date: Field<'a>,
    site: Field<'a>,
    event: Field<'a>,
    result: Field<'a>,
    ending: Field<'a>,
    moves: Option<Vec<Field<'a>>>,
    tags: Option<BTreeMap<String, Field<'a>>>,
    comments: Option<Vec<Comment<'a>>>,
}

#[derive(Deserialize)]
struct Comment<'a> {
    #[serde(borrow)]
    ply: Field<'a>,
    text: String,
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let line: Line = parse(text)?;
    if line.version.integer() != Some(VERSION) {
        let version = quoted(line.version.raw());
        let message =
            format!("version {version} of this format is unknown; a newer hivetool may read it");
        return Err(line.version.fault(message, text));
    }
    line.variant.read_as_variant(text, record)?;
    let known = [
        ("White", line.white),
        ("Black", line.black),
        ("WhiteElo", line.white_rating),
        ("BlackElo", line.black_rating),
        ("Date", line.date),
        ("Site", line.site),
        ("Event", line.event),
    ];
    let mut others: Vec<_> =
        line.tags.iter().flatten().map(|(name, &field)| (&**name, field)).collect();
    others.sort_by_key(|(_, field)| field.span(text).start);
    known.into_iter().chain(others).for_each(|(name, field)| field.read_as_tag(name, text, record));
    for ply in line.moves.ok_or_else(|| line.version.fault("this game has no `moves`", text))? {
        record.push(Written::parse(&ply.text()), ply.span(text))?;
    }
    for comment in line.comments.into_iter().flatten() {
        let ply = comment.ply.integer().unwrap_or(0).clamp(0, record.plies.len() as i64);
        record.header.comments.push((ply as usize, comment.text));
    }
    record.header.comments.sort_by_key(|&(ply, _)| ply);
    let result = line.result.text();
    match Color::ALL.into_iter().find(|color| trimmed(&result).eq_ignore_ascii_case(color.name())) {
        Some(color) => record.claim = Some((Outcome::Win(color), line.result.span(text))),
        None if result.is_empty() => {}
        None => record.read_claim(&result, line.result.span(text)),
    }
    if let Some(ending) = Ending::read_event(&line.ending.text()) {
        record.end_by(ending, line.ending.span(text));
    }
    Ok(())
}

pub(in crate::record) fn write(game: &Transcript) -> String {
    let header = game.header;
    let known = |text: &str| if text.is_empty() { Value::Null } else { text.into() };
    let rating = |side: usize| match header.ratings[side] {
        Some(rating) if rating.fract() == 0.0 => json!(rating as i64),
        rating => json!(rating),
    };
    let tags: Map<_, _> =
        header.tags.iter().map(|(name, value)| (name.to_string(), known(value))).collect();
    let comments = header.comments.iter().map(|(ply, text)| json!({"ply": ply, "text": text}));
    let line = json!({
        "format": FORMAT,
        "version": VERSION,
        "variant": game.variant.name(),
        "white": known(&header.players[0]),
        "black": known(&header.players[1]),
        "white_rating": rating(0),
        "black_rating": rating(1),
        "date": header.date.map(|date| date.to_string()),
        "site": known(&header.site),
        "event": known(&header.event),
        "result": result_name(game.result),
        "ending": game.ending.name(),
        "moves": game.spelled_moves(),
        "tags": tags,
        "comments": comments.collect::<Vec<_>>(),
    });
    format!("{}\n", inert_json(&line.to_string()))
}
