//! The opening graph as a tree, as rows, as a drawing, as an explorer and as a book for engines.

mod advice;
mod dot;
mod explorer;
mod lines;
mod tree;

#[cfg(feature = "study")]
pub(crate) use advice::advice_in_words;
pub(crate) use dot::write_dot;
#[cfg(test)]
pub(crate) use explorer::Book;
pub(crate) use explorer::{MOVES_IN_A_PAGE, Tally, page};
pub(crate) use lines::{BookSize, write_lines};
pub(crate) use tree::text;

use crate::analysis::openings::{LEAST_COST, OpeningGraph, OpeningTree, TreeMove};
use crate::review::words::odds;
use crate::rules::Color;
use crate::text::counted;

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

/// The chance of the side that is scored, the cost in points, and a better move if the cost counts.
fn judged_cells(graph: &OpeningGraph, branch: &TreeMove) -> Option<[String; 3]> {
    let judged = branch.judgement?;
    let cost = (judged.loss >= 0.005).then(|| format!("{:.0}", 100.0 * judged.loss));
    let better = branch.best().filter(|_| judged.loss >= LEAST_COST);
    let chance = odds(judged.chance_after(graph.side.unwrap_or(Color::White)));
    Some([chance, cost.unwrap_or_default(), better.unwrap_or_default()])
}
