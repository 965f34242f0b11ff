//! Games in JSON: hivegame.com's shapes, Board Game Arena's replays, and hivetool's own lines.

mod analysis;
mod arena;
mod field;
mod lines;
mod site;
mod split;

use serde::Deserialize;

use field::Field;
pub(super) use lines::{read_tags, write};
pub(super) use split::{Part, is_remnant, names_a_game, next_part, opens};

use super::{Cause, Fault, MAX_NESTING, Record};

/// The keys that tell the shapes apart.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Shape<'a> {
    format: Field<'a>,
    history: Field<'a>,
    nodes: Field<'a>,
    tree: Field<'a>,
    moves: Field<'a>,
    source: Field<'a>,
    data: Field<'a>,
    success: Field<'a>,
    status: Field<'a>,
    error: Field<'a>,
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    if split::depth(text) > MAX_NESTING {
        return Err(Fault::limit("the JSON is nested more than 128 deep").at(0..0));
    } else if text.starts_with('[') && arena::is_replay(text) {
        return arena::read(text, text, record);
    }
    let shape: Shape = parse(text)?;
    let no_game = |message: &str, field: Field| {
        Err(Fault::new(Cause::NotARecord, message).at(field.span(text)))
    };
    if shape.format.text() == lines::FORMAT {
        lines::read(text, record)
    } else if shape.history.is_present() {
        site::read(text, record)
    } else if shape.nodes.is_present() || shape.tree.is_present() {
        analysis::read(text, record)
    } else if shape.moves.is_present() && shape.source.is_present() {
        lines::read_row(text, record)
    } else if let Some(packets) = arena::packets(shape.data) {
        arena::read(packets.raw(), text, record)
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
        no_game("this JSON holds no game in a shape that hivetool knows", Field::default())
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().max(1) - 1).map(str::len).sum();
        let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
        if error.is_eof() || at >= text.trim_end().len() {
            return Fault::cut_off("inside its JSON", text);
        }
        // The library's line and column count from the game, not from the file.
        let message = error.to_string();
        let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
        let reason = crate::text::printable(&reason[..reason.floor_char_boundary(120)]);
        Fault::new(Cause::Syntax, format!("the JSON cannot be read: {reason}")).at(at..at)
    })
}
