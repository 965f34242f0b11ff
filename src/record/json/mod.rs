//! Games in JSON: hivegame.com's three shapes, and hivetool's own lines.

mod analysis;
mod api;
mod field;
mod lines;
mod split;

use serde::Deserialize;

use field::Field;
pub(super) use lines::write;
pub(super) use split::{Part, is_remnant, names_a_game, next_part, opens};

use super::{Cause, Fault, MAX_NESTING, Record};

/// The keys that tell the shapes apart.
#[derive(Deserialize)]
struct Shape<'a> {
    #[serde(borrow, default)]
    format: Field<'a>,
    #[serde(borrow, default)]
    history: Field<'a>,
    #[serde(borrow, default)]
    nodes: Field<'a>,
    #[serde(borrow, default)]
    tree: Field<'a>,
    #[serde(borrow, default)]
    success: Field<'a>,
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    if split::depth(text) > MAX_NESTING {
        return Err(Fault::limit("the JSON is nested more than 128 deep").at(0..0));
    }
    let shape: Shape = parse(text)?;
    if shape.format.text() == lines::FORMAT {
        lines::read(text, record)
    } else if shape.history.is_present() {
        api::read(text, record)
    } else if shape.nodes.is_present() || shape.tree.is_present() {
        analysis::read(text, record)
    } else if shape.success.text().eq_ignore_ascii_case("false") {
        let message = "this is an error from hivegame.com (`success` is false), with no games";
        Err(Fault::new(Cause::NotARecord, message).at(shape.success.span(text)))
    } else {
        let message = "this JSON holds no game: it has no `history`, `nodes` or `tree`";
        Err(Fault::new(Cause::NotARecord, message).at(0..0))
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
