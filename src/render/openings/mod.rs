//! The opening graph as a tree, as rows, as a drawing and as an explorer.

mod data;
mod dot;
mod explorer;
mod tree;

pub(crate) use data::{write_csv, write_json};
pub(crate) use dot::write_dot;
pub(crate) use explorer::html;
pub(crate) use tree::text;

use super::words::counted;
use crate::analysis::openings::{Book, Extent};

/// Every move of `least_games` or more or, if that is not given, as many as suit the format.
fn extent(least_games: Option<u64>, leading: usize) -> Extent {
    least_games.map_or(Extent::Leading(leading), Extent::AtLeast)
}

/// The moves to the start, as the user gave them.
fn start_line(book: &Book) -> String {
    book.start.origin.spell_line(book.start.moves.iter().copied()).join(";")
}

/// `8,307 games after wL;bL wL-`
fn scope(book: &Book, games: u64) -> String {
    let games = counted(games, "game");
    if !book.start.origin.board().placed().is_empty() {
        format!("{games} from {}", book.start.position)
    } else if book.start.moves.is_empty() {
        format!("{games} from the start")
    } else {
        format!("{games} after {}", start_line(book))
    }
}

/// Whose score is shown.
fn scorer(book: &Book) -> &str {
    book.subject.as_deref().unwrap_or("White")
}
