//! The opening graph as a tree, as rows, as a drawing, as an explorer and as a book for engines.

mod data;
mod dot;
mod explorer;
mod lines;
mod tree;

pub(crate) use data::{write_csv, write_json};
pub(crate) use dot::write_dot;
pub(crate) use explorer::page;
pub(crate) use lines::write_lines;
pub(crate) use tree::text;

use super::words::counted;
use crate::analysis::openings::{Book, Extent, Repertoire};

/// Every move of `least_games` or more or, if that is not given, as many as suit the format.
fn extent(least_games: Option<u64>, leading: usize) -> Extent {
    least_games.map_or(Extent::Leading(leading), Extent::AtLeast)
}

/// The moves to the start, as the user gave them.
fn start_line(repertoire: &Repertoire) -> String {
    repertoire.start.origin.spell_line(repertoire.start.moves.iter().copied()).join(";")
}

/// `8,307 games after wL;bL wL-`
fn scope(repertoire: &Repertoire, games: u64) -> String {
    let games = counted(games, "game");
    if !repertoire.start.origin.board().placed().is_empty() {
        format!("{games} from {}", repertoire.start.position)
    } else if repertoire.start.moves.is_empty() {
        format!("{games} from the start")
    } else {
        format!("{games} after {}", start_line(repertoire))
    }
}

/// Whose score is shown.
fn scorer(repertoire: &Repertoire) -> &str {
    repertoire.subject.as_deref().unwrap_or("White")
}

/// `ann as White: 12 games from the start`
fn title(repertoire: &Repertoire, book: &Book) -> String {
    let who = book.side.map(|side| format!("{} as {}: ", scorer(repertoire), side.title()));
    who.unwrap_or_default() + &scope(repertoire, book.reached.games())
}
