//! Players who are content with a draw often move to and fro before they agree to it.

use crate::replay::Game;
use crate::rules::{Cell, Outcome, Piece};

/// A piece that comes back after more plies than this is not shuffled.
const LONGEST_CYCLE: usize = 12;
/// Fewer moves to and fro may be no shuffle.
const SHORTEST: usize = 3;

/// A piece with the cell that it leaves, unless it is placed, and the one that it enters.
type Step = (Piece, Option<Cell>, Cell);

/// The plies before the shuffle with which a drawn game ends, if it ends with one.
pub(super) fn start_of(game: &Game) -> Option<usize> {
    if game.result() != Some(Outcome::Draw) {
        return None;
    }
    let mut steps: Vec<Option<Step>> = Vec::new();
    game.walk_over(0..game.plies(), |_, position, played| {
        let step = played.and_then(|played| played.0);
        steps.push(step.map(|(piece, to)| (piece, position.board().cell_of(piece), to)));
    });
    let is_shuffle = |&ply: &usize| {
        let Some((piece, from, to)) = steps[ply] else { return true };
        let of_piece = |step: &&Step| step.0 == piece;
        let mut earlier =
            steps[ply.saturating_sub(LONGEST_CYCLE)..ply].iter().flatten().filter(of_piece);
        let mut later = steps[ply + 1..].iter().take(LONGEST_CYCLE).flatten().filter(of_piece);
        // Each side's last move had no chance to be taken back.
        let is_last = from.is_some() && ply + 2 >= steps.len();
        is_last || earlier.any(|step| step.1 == Some(to)) || later.any(|step| Some(step.2) == from)
    };
    let start = (0..steps.len()).rev().take_while(is_shuffle).last();
    start.filter(|start| steps.len() - start >= SHORTEST)
}
