//! The opening graph as a tree, as rows, as a drawing, as an explorer and as a book for engines.

mod dot;
mod explorer;
mod lines;
mod tree;

pub(crate) use dot::write_dot;
#[cfg(test)]
pub(crate) use explorer::Book;
pub(crate) use explorer::{Tally, page};
pub(crate) use lines::{BookSize, write_lines};
pub(crate) use tree::text;

use crate::analysis::openings::{OpeningGraph, OpeningTree, TreeExtent};
use crate::text::counted;

/// Every move of `least_games` or more or, if that is not given, as many as suit the format.
fn extent(tree: &OpeningTree, leading: usize) -> TreeExtent {
    tree.least_games.map_or(TreeExtent::Leading(leading), TreeExtent::AtLeast)
}

/// `8,307 games after wL;bL wL-`
fn scope(tree: &OpeningTree, games: u64) -> String {
    let games = counted(games, "game");
    if !tree.start.origin.board().placed().is_empty() {
        format!("{games} from {}", tree.start.position)
    } else if tree.start.moves.is_empty() {
        format!("{games} from the start")
    } else {
        format!("{games} after {}", tree.start_line())
    }
}

/// Whose score is shown.
fn scorer(tree: &OpeningTree) -> &str {
    tree.subject.as_deref().unwrap_or("White")
}

/// `ann as White: 12 games from the start`
fn title(tree: &OpeningTree, graph: &OpeningGraph) -> String {
    let who = graph.side.map(|side| format!("{} as {}: ", scorer(tree), side.title()));
    who.unwrap_or_default() + &scope(tree, graph.reached.games())
}
