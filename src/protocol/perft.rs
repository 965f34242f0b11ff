//! Shares a count of the leaves of the game tree among threads.

use rayon::prelude::*;

use crate::rules::{Move, Position};

/// Subtrees this shallow are not worth sharing among threads.
const SERIAL_DEPTH: u32 = 3;

/// The leaves after each first move, counted on the current thread pool.
pub(crate) fn divide(position: &Position, depth: u32) -> Vec<(Move, u64)> {
    let count = |first| {
        let mut next = position.clone();
        next.play_unchecked(first);
        let rest = depth.saturating_sub(1);
        let sum = |counts: Vec<(Move, u64)>| counts.iter().map(|&(_, count)| count).sum();
        (first, if rest > SERIAL_DEPTH { sum(divide(&next, rest)) } else { next.perft(rest) })
    };
    position.legal_moves().into_par_iter().map(count).collect()
}
