//! Counts the leaves of the game tree, the standard test of a move generator.

use super::Position;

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
