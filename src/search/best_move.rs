//! A shallow, honest choice of move: win if possible, do not lose at once, press the queen.

use std::time::Instant;

use super::solver::{MAX_DEPTH, Search};
use crate::rules::{Move, Outcome, Position};

/// What a move leads to, from worst to best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    /// In so many plies.
    Loss(usize),
    Draw,
    /// The lead in pieces round the queens, then the fewer moves that the opponent has.
    Open(i32, i32),
}

/// The move to play, unless the game is over. Losing at once is avoided at any depth or deadline.
pub(crate) fn best_move(
    position: &Position,
    depth: usize,
    deadline: Option<Instant>,
) -> Option<Move> {
    let (mut position, mut search) = (position.clone(), Search::until(deadline));
    let (depth, side) = (depth.clamp(1, MAX_DEPTH), position.side_to_move());
    if let Some(winning) = (1..=depth).find_map(|plies| search.winning_move(&mut position, plies)) {
        return Some(winning);
    }
    let mut prospect = |next: &mut Position| {
        let ring = |color| i32::from(next.queen_neighbours(color).unwrap_or(0));
        let open = Prospect::Open(
            3 * ring(side.opponent()) - 2 * ring(side),
            -(next.count_moves() as i32),
        );
        match next.outcome() {
            Some(Outcome::Draw) => Prospect::Draw,
            Some(_) => Prospect::Loss(0),
            None => search
                .shortest(next, (depth - 1).clamp(1, 3))
                .map_or(open, |win| Prospect::Loss(win.0)),
        }
    };
    let moves = position.legal_moves().into_iter().rev();
    moves.max_by_key(|&legal| position.after(legal, &mut prospect))
}
