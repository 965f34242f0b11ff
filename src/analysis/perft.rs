//! Counts the leaves of the game tree, the standard test of a move generator.

use rayon::prelude::*;

use crate::rules::{Move, Position};

/// Subtrees this shallow are not worth sharing among threads.
const SERIAL_DEPTH: u32 = 3;

impl Position {
    /// The number of move sequences of exactly this many plies. A forced pass is one move, a
    /// surround ends the game, and repetition is ignored.
    ///
    /// ```
    /// use hivetool::{Position, RuleSet, Variant};
    ///
    /// assert_eq!(Position::new(Variant::BASE, RuleSet::Tournament).perft(3), 1_440);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        leaves(&mut self.clone(), depth)
    }
}

/// The leaves after each first move, counted on the current thread pool.
pub(crate) fn divide(position: &Position, depth: u32) -> Vec<(Move, u64)> {
    let count = |first| {
        let mut next = position.clone();
        next.play_unchecked(first);
        let rest = depth.saturating_sub(1);
        let sum = |counts: Vec<(Move, u64)>| counts.iter().map(|&(_, count)| count).sum();
        (
            first,
            if rest > SERIAL_DEPTH { sum(divide(&next, rest)) } else { leaves(&mut next, rest) },
        )
    };
    position.legal_moves().into_par_iter().map(count).collect()
}

fn leaves(position: &mut Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves().max(usize::from(position.outcome().is_none())) as u64,
        _ => {
            let moves = position.legal_moves().into_iter();
            moves.map(|legal| position.after(legal, |next| leaves(next, depth - 1))).sum()
        }
    }
}
