//! How the formats with a grammar of their own begin.

use crate::notation::{Written, looks_like_position};
use crate::record::claim::read_result;
use crate::rules::{Color, Variant};
use crate::text::{is_blank, plain, trimmed};

/// A format that is known by its first characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::record) enum FormatSignature {
    GameString,
    Sgf,
    Json,
}

impl FormatSignature {
    /// `line` is the start of `text`, which may go on below it.
    pub fn of(line: &str, text: &str) -> Option<Self> {
        if opens_sgf(text) {
            Some(Self::Sgf)
        } else if opens_json(text) {
            Some(Self::Json)
        } else {
            opens_game_string(line).then_some(Self::GameString)
        }
    }
}

/// A blank, or the `>` with which an email reply quotes a line.
fn is_gap(character: char) -> bool {
    is_blank(character) || character == '>'
}

pub(in crate::record) fn opens_sgf(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('(') else { return false };
    rest[..rest.floor_char_boundary(512)].trim_start_matches(is_gap).starts_with(';')
}

/// Whether a text starts with an object's first key, or with a list of objects or of games.
pub(in crate::record) fn opens_json(text: &str) -> bool {
    if !text.starts_with(['{', '[']) {
        return false;
    }
    let head = &text[..text.floor_char_boundary(256)];
    let value = head.trim_start_matches(|character| character == '[' || is_gap(character));
    if let Some(string) = value.strip_prefix('"') {
        let string = string.split('"').next().unwrap_or(string);
        return opens_game_string(string) || is_first_move(string);
    }
    let Some(object) = value.strip_prefix('{') else { return false };
    let Some(key) = object.trim_start_matches(is_gap).strip_prefix('"') else { return false };
    // A comment may start with a quotation too, but no colon follows that.
    let after_key = key.trim_start_matches(|character| !matches!(character, '"' | '\n' | '}'));
    let after_key = after_key.strip_prefix('"').unwrap_or(after_key).trim_start_matches(' ');
    after_key.is_empty() || after_key.starts_with([':', '\n', '\r'])
}

pub(in crate::record) fn is_move(text: &str) -> bool {
    Written::parse(text) != Written::Garbled
}

pub(in crate::record) fn is_first_move(text: &str) -> bool {
    matches!(Written::parse(text), Written::Alone(_))
}

fn names_variant(field: &str) -> bool {
    plain(trimmed(field)).get(..4).is_some_and(|start| start.eq_ignore_ascii_case("base"))
}

fn opens_game_string(line: &str) -> bool {
    let mut fields = line.split(';');
    let first = fields.next().unwrap_or("");
    match fields.next() {
        _ if has_game_string_head(line) => true,
        None => names_variant(first) && first.parse::<Variant>().is_ok(),
        Some(_) if is_move(first) => opens_with_joined_moves(line),
        Some(second) if names_variant(first) && (first.len() < 12 || is_move(second)) => true,
        Some(second) if looks_like_position(first) => {
            read_result(second).is_some() || is_move(second)
        }
        Some(second) => {
            let has_state_and_turn =
                read_result(second).is_some() && fields.next().and_then(read_turn).is_some();
            // The variant is misspelled, and not hidden behind a label.
            has_state_and_turn && !first.contains("Base")
        }
    }
}

/// Whether a text starts with a variant as a game string does, which no prose does.
pub(in crate::record) fn has_game_string_head(text: &str) -> bool {
    let end = |rest: &str| rest.bytes().find(|byte| !matches!(byte, b'+' | b'M' | b'L' | b'P'));
    text.strip_prefix("Base").and_then(end) == Some(b';')
}

/// Whether a line starts with a first move, and goes on with moves joined by `;`.
pub(in crate::record) fn opens_with_joined_moves(line: &str) -> bool {
    let mut fields = line.split(';');
    fields.next().is_some_and(is_first_move) && fields.any(is_move)
}

/// The number of plies before a turn such as `Black[3]`.
pub(in crate::record) fn read_turn(field: &str) -> Option<usize> {
    let field = plain(field);
    let (side, number) = field.trim_ascii().strip_suffix(']')?.split_once('[')?;
    let side = Color::ALL.into_iter().find(|c| side.trim_ascii().eq_ignore_ascii_case(c.name()))?;
    plies_before(side, number.trim_ascii())
}

pub(in crate::record) fn plies_before(side: Color, turn: &str) -> Option<usize> {
    let turn: u32 = turn.parse().ok()?;
    Some((turn as usize).wrapping_mul(2).wrapping_add(side as usize).wrapping_sub(2))
}
