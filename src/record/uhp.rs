//! Game strings of the Universal Hive Protocol: `Base+MLP;InProgress;Black[1];wS1`.

use super::claim::read_result;
use super::{
    Cause, Fault, Record, Span, Transcript, WarningKind, ends_abruptly, first_line, span_of,
};
use crate::notation::{Written, is_partial_move};
use crate::rules::{Color, Outcome, Variant};
use crate::text::{is_blank, plain, quoted, trimmed};

/// A line without what a spreadsheet, or a log of an engine's input, puts round the string.
fn unwrapped(line: &str) -> &str {
    let line = line.trim_matches(|c| is_blank(c) || matches!(c, '"' | '“' | '”' | '`'));
    line.strip_prefix("newgame ").unwrap_or(line)
}

fn is_move(field: &str) -> bool {
    Written::parse(field) != Written::Garbled
}

fn names_variant(field: &str) -> bool {
    plain(trimmed(field)).get(..4).is_some_and(|start| start.eq_ignore_ascii_case("base"))
}

/// Whether the text starts with a game string.
pub(super) fn opens(text: &str) -> bool {
    if text.starts_with("Base+MLP;") || text.starts_with("Base;") {
        return true;
    }
    let mut fields = unwrapped(first_line(text)).split(';');
    let first = fields.next().unwrap_or("");
    match fields.next() {
        None => names_variant(first) && first.parse::<Variant>().is_ok(),
        Some(second) if is_move(first) => is_move(second) || fields.any(is_move),
        Some(second) => {
            names_variant(first) && (first.len() < 12 || is_move(second))
                || read_result(second).is_some() && fields.next().and_then(read_turn).is_some()
        }
    }
}

/// Whether a line holds what is left of a game string.
pub(super) fn is_remnant(line: &str) -> bool {
    line.split(';').take(100).filter(|field| is_move(field)).count() >= 2
}

/// The number of plies before a turn such as `Black[3]`.
fn read_turn(field: &str) -> Option<usize> {
    let field = plain(field);
    let (side, number) = field.trim_ascii().strip_suffix(']')?.split_once('[')?;
    let side = Color::ALL.into_iter().find(|c| side.trim_ascii().eq_ignore_ascii_case(c.name()))?;
    let turn: u32 = number.trim_ascii().parse().ok()?;
    Some((2 * turn as usize + side as usize).wrapping_sub(2))
}

fn turn_after(plies: usize) -> String {
    format!("{}[{}]", Color::after(plies).title(), plies / 2 + 1)
}

/// The first field and what follows its `;`.
fn next_field(rest: &str) -> (&str, &str) {
    let end = rest.bytes().position(|byte| byte == b';').unwrap_or(rest.len());
    (&rest[..end], &rest[(end + 1).min(rest.len())..])
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let uncommented = &text[..memchr::memchr(b'#', text.as_bytes()).unwrap_or(text.len())];
    let mut rest = unwrapped(uncommented);
    let turn = read_head(text, &mut rest, record)?;
    let Span { start: mut at, end } = span_of(rest, text);
    while at < end {
        match Written::read_usual(&text.as_bytes()[at..], b';') {
            Some((written, length)) => {
                record.push(written, at..at + length)?;
                at += length + 1;
            }
            None => {
                let field = next_field(&text[at..end]).0;
                at += field.len() + 1;
                let field = trimmed(field);
                if !field.is_empty() {
                    record.push(Written::parse(field), span_of(field, text))?;
                }
            }
        }
    }
    check_length(text, turn, record)
}

/// Reads the variant, the state and the turn, any of which may be missing, and gives the turn.
fn read_head(
    text: &str,
    rest: &mut &str,
    record: &mut Record,
) -> Result<Option<(usize, Span)>, Fault> {
    let (first, after_variant) = next_field(rest);
    match first.parse() {
        Ok(variant) => record.variant = Some(variant),
        Err(_) if is_move(first) => return Ok(None),
        Err(error) => {
            return Err(Fault::new(Cause::Syntax, error.to_string()).at(span_of(first, text)));
        }
    }
    *rest = after_variant;
    let (state, after_state) = next_field(rest);
    if read_result(state).is_some() || read_turn(next_field(after_state).0).is_some() {
        if !trimmed(state).is_empty() {
            record.read_claim(state, span_of(state, text));
        }
        *rest = after_state;
    }
    let (turn, after_turn) = next_field(rest);
    let Some(plies) = read_turn(turn) else { return Ok(None) };
    *rest = after_turn;
    Ok(Some((plies, span_of(turn, text))))
}

/// Compares the turn field with the moves. Only together with a missing line end does a
/// shortfall show that the file was cut off.
fn check_length(text: &str, turn: Option<(usize, Span)>, record: &mut Record) -> Result<(), Fault> {
    let plies = record.plies.len();
    if ends_abruptly(text) {
        let last = record.plies.last().map_or("", |ply| &text[ply.span()]);
        let is_short = turn.as_ref().is_some_and(|&(stated, _)| stated > plies);
        let stops_in_head = turn.is_none() && plies <= 1 && is_partial_head(last, record);
        if stops_in_head || is_partial_move(last, plies) || is_short && record.claim.is_some() {
            return Err(Fault::cut_off("before the end of the game string", text));
        }
    }
    if let Some((_, span)) = turn.filter(|&(stated, _)| stated != plies) {
        let (stated, real) = (quoted(&text[span.clone()]), turn_after(plies));
        let message = format!("the turn field says {stated}, but the moves lead to {real}");
        record.warn(WarningKind::WrongTurnField, span, message);
    }
    Ok(())
}

fn is_partial_head(last: &str, record: &Record) -> bool {
    let last = last.trim_end_matches(|character: char| character.is_ascii_digit());
    let words = ["InProgress", "NotStarted", "WhiteWins", "BlackWins", "Draw", "White[", "Black["];
    let follows = !last.is_empty() || record.claim.is_some();
    follows && words.iter().any(|word| word.starts_with(last))
}

/// A game string with these moves, as they are spelled.
pub(crate) fn game_string(variant: Variant, result: Option<Outcome>, moves: &[String]) -> String {
    let unfinished = if moves.is_empty() { "NotStarted" } else { "InProgress" };
    let state = result.map_or(unfinished, Outcome::state);
    let mut text = format!("{variant};{state};{}", turn_after(moves.len()));
    for spelled in moves {
        text.push(';');
        text.push_str(spelled);
    }
    text
}

pub(super) fn write(game: &Transcript) -> String {
    game_string(game.variant, game.result, &game.spelled_moves()) + "\n"
}
