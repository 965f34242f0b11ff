//! Equality of positions, and the transfer of a move between two positions that differ by a shift.

use std::hash::{Hash, Hasher};

use super::{Hex, Move, Piece, Position};

impl Position {
    /// Each placed piece with its offset from the anchor and its level. A shift changes neither.
    fn arrangement(&self) -> impl Iterator<Item = (Piece, Hex, u8)> {
        let board = &self.board;
        let anchor = self.board.anchor();
        let place = move |piece| (piece, board.cell(piece).seen_from(anchor), board.level(piece));
        board.placed().map(place)
    }
}

/// Equal positions have the same variant, rule set, side to move and
/// [resting piece](Position::resting_piece), and every piece on the same cell, so a [`Move`] means
/// the same in both. [`Position::id`] also ignores shifts, rotations, mirrors and piece numbers.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.variant, self.rule_set, self.side) == (other.variant, other.rule_set, other.side)
            && self.board.anchor() == other.board.anchor()
            && self.arrangement().eq(other.arrangement())
            && (self.resting == other.resting || self.resting_piece() == other.resting_piece())
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The resting piece is left out: it is expensive to tell whether it matters, and it seldom
        // does.
        (self.side, self.board.placed(), self.board.anchor()).hash(state);
        for (_, offset, level) in self.arrangement() {
            (offset, level).hash(state);
        }
    }
}

impl Move {
    /// Converts this move of `from` to a move of `to`, in which the same hive lies on other cells.
    /// That happens when a position is read back from its string.
    ///
    /// Returns `None` if the two differ by more than a shift of the hive. The side to move and the
    /// resting piece are not compared: [`Position::play`] checks those.
    #[must_use]
    pub fn transfer(self, from: &Position, to: &Position) -> Option<Self> {
        let shift = to.board.anchor().seen_from(from.board.anchor()).cell();
        let shifted = Self(self.0.map(|(piece, cell)| (piece, cell.shifted(shift))));
        from.arrangement().eq(to.arrangement()).then_some(shifted)
    }
}
