//! Games in JSON: hivegame.com's shapes, Board Game Arena's replays, hivetool's own lines, and any
//! other object that has moves.

mod analysis;
mod arena;
mod field;
mod lines;
mod other;
mod site;
mod split;
mod tokens;
mod write;

use serde::Deserialize;

use field::JsonField;
pub(super) use lines::read_tags;
pub(super) use split::{JsonPart, has_game, is_fragment, next_part, starts_with_game};
use tokens::JsonToken;
pub(super) use write::write;

use super::own::is_own_heading;
use super::{Cause, Fault, MAX_NESTING, Record, START_TAG};

/// The keys that tell the shapes apart.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct ShapeKeys<'a> {
    format: JsonField<'a>,
    history: JsonField<'a>,
    nodes: JsonField<'a>,
    tree: JsonField<'a>,
    moves: JsonField<'a>,
    game_status: JsonField<'a>,
    white_id: JsonField<'a>,
    white_player: JsonField<'a>,
    start_hop: JsonField<'a>,
    success: JsonField<'a>,
    status: JsonField<'a>,
    error: JsonField<'a>,
}

/// Reads a value that [`next_part`] has taken for a game.
pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    if tokens::depth(text) > MAX_NESTING {
        return Err(Fault::limit("the JSON is nested more than 128 deep").at(0..0));
    } else if arena::is_replay(text) {
        return arena::read(text, record);
    }
    let shape = if text.starts_with('{') { parse(text)? } else { ShapeKeys::default() };
    let no_game = |message: &str, field: JsonField| {
        Err(Fault::new(Cause::NotARecord, message).at(field.span(text)))
    };
    let is_of_the_site =
        [shape.game_status, shape.white_id, shape.white_player].iter().any(|key| key.is_present());
    shape.start_hop.read_as_tag(START_TAG, text, record);
    if shape.format.text() == lines::FORMAT {
        lines::read(text, record)
    } else if shape.history.is_present() && is_of_the_site {
        site::read(text, record)
    } else if !shape.nodes.is_scalar() || !shape.tree.is_scalar() {
        analysis::read(text, record)
    } else if shape.moves.is_present() && is_own_heading(&first_keys(text)) {
        lines::read_row(text, record)
    } else if let value = parse(text)?
        && other::holds_game(value)
    {
        other::read(value, text, record)
    } else if shape.success.text().eq_ignore_ascii_case("false") {
        no_game(
            "this is an error from hivegame.com (`success` is false), with no games",
            shape.success,
        )
    } else if shape.status.raw() == "0" && shape.error.is_present() {
        let reason = crate::text::quoted(&shape.error.text());
        no_game(
            &format!("this is an error from Board Game Arena, with no game: {reason}"),
            shape.error,
        )
    } else {
        no_game(
            "this JSON holds no game: it has neither a game string nor a list of moves",
            JsonField::default(),
        )
    }
}

/// The first keys of some JSON, at any depth.
pub(crate) fn first_keys(text: &str) -> Vec<&str> {
    let key = |(_, token)| if let JsonToken::Key(key, _) = token { Some(key) } else { None };
    tokens::tokens(text, 0).filter_map(key).take(16).collect()
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().max(1) - 1).map(str::len).sum();
        let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
        let is_at_end = at + 1 >= text.trim_end().len() && !text.trim_end().ends_with(['}', ']']);
        if error.is_eof() || is_at_end {
            return Fault::cut_off("inside its JSON", text);
        }
        // serde_json's message ends in a line and column that count from the game, not from the
        // file, so they are cut off.
        let message = error.to_string();
        let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
        let reason = crate::text::printable(&reason[..reason.floor_char_boundary(120)]);
        Fault::new(Cause::Syntax, format!("the JSON cannot be read: {reason}")).at(at..at)
    })
}
