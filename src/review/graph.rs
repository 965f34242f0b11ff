//! Gives each position one value, from the end of the game back.
//!
//! The move played is worth what the next position is, and a position is worth the better of that
//! move and its alternative. So no move raises its player's chance, and what a later search has seen
//! also serves the earlier positions.

use super::Alternatives;
use crate::record::Ending;
use crate::replay::Game;
use crate::rules::Outcome;
use crate::search::{Evaluation, Line};

/// A line that follows the game is cut off after so many plies.
const LONGEST_LINE: usize = 16;

pub(super) struct Point {
    /// It has no moves once the game is over.
    pub best: Line,
    pub played: Option<Line>,
    /// The place of the position whose search has given this one its value.
    pub source: usize,
}

/// One point for each of the alternatives.
pub(super) fn points(game: &Game, alternatives: &Alternatives) -> Vec<Point> {
    let first = game.plies() + 1 - alternatives.len();
    let moves: Vec<_> = game.moves().skip(first).collect();
    let mut points: Vec<Point> = Vec::with_capacity(alternatives.len());
    for (place, alternative) in alternatives.iter().enumerate().rev() {
        let Some(next) = points.last() else {
            let best = alternative.clone().filter(|_| !is_over(game));
            points.push(Point {
                best: best.unwrap_or_else(|| end_of(game)),
                played: None,
                source: place,
            });
            continue;
        };
        let rest = next.best.moves.iter().copied().take(LONGEST_LINE - 1);
        let played = Line {
            moves: std::iter::once(moves[place]).chain(rest).collect(),
            evaluation: next.best.evaluation.for_last_move(),
        };
        let (best, source) = match alternative {
            Some(other) if other.evaluation > played.evaluation => (other.clone(), place),
            _ => (played.clone(), next.source),
        };
        points.push(Point { best, played: Some(played), source });
    }
    points.reverse();
    points
}

fn is_over(game: &Game) -> bool {
    game.board_result.is_some() || game.ending() == Ending::Repetition
}

fn end_of(game: &Game) -> Line {
    let last = game.position_after(game.plies());
    let outcome = last.outcome().unwrap_or(Outcome::Draw);
    Line { moves: Vec::new(), evaluation: Evaluation::of_outcome(outcome, last.side_to_move()) }
}
