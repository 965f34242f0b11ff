//! Boards, tables, charts and pages, as text, data, SVG and HTML. Nothing here knows of flags.
//!
//! Text for a terminal always carries its styles; the output strips them where they are not wanted.

pub(crate) mod account;
mod board;
pub(crate) mod contest;
mod data;
mod diagnostic;
mod drawing;
pub(crate) mod fix;
pub(crate) mod games;
pub(crate) mod openings;
mod page;
pub(crate) mod players;
mod report;
pub(crate) mod review;
pub(crate) mod show;
pub(crate) mod site;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod table;
pub(crate) mod tactics;
pub(crate) mod words;

pub(crate) use diagnostic::{Diagnostic, query_error};
pub(crate) use page::{Flag, Page, Setting, slashed};

use crate::replay::Game;
use crate::text::printable;

/// `ann vs bo`, unless neither player is named.
fn pairing(game: &Game) -> Option<String> {
    pairing_of([game.white(), game.black()])
}

fn pairing_of(names: [Option<&str>; 2]) -> Option<String> {
    let [white, black] = names.map(|name| {
        let name = name.unwrap_or("?");
        printable(&name[..name.floor_char_boundary(80)])
    });
    (names != [None; 2]).then(|| format!("{white} vs {black}"))
}
