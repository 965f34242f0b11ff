//! When two positions are equal, and how a move crosses between two that differ by a shift.

use std::hash::{Hash, Hasher};

use super::{Hex, Move, Piece, Position};

impl Position {
    /// Each placed piece with its way from the anchor and its level, which no shift changes.
    fn arrangement(&self) -> impl Iterator<Item = (Piece, Hex, u8)> {
        let board = &self.board;
        let anchor = self.board.anchor();
        let place = move |piece| (piece, board.cell(piece).seen_from(anchor), board.level(piece));
        board.placed().map(place)
    }
}

/// Equal positions have the same variant, rule set, side to move and
/// [resting piece](Position::resting_piece), and every piece on the same cell, so a [`Move`] means
/// the same in both. [`Position::id`] also joins shifts, rotations, mirrors and like pieces.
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
        // The resting piece is left out: it is dear to tell whether it matters, and it seldom does.
        (self.side, self.board.placed(), self.board.anchor()).hash(state);
        for (_, way, level) in self.arrangement() {
            (way, level).hash(state);
        }
    }
}

impl Move {
    /// This move of `from` as a move of `to`, where the same hive lies on other cells, as it does
    /// once it is read back from its string. `None` if the two differ by more than a shift of the
    /// hive. Whose turn it is and which piece rests are left to [`Position::play`].
    #[must_use]
    pub fn transfer(self, from: &Position, to: &Position) -> Option<Self> {
        let shift = to.board.anchor().seen_from(from.board.anchor()).cell();
        let shifted = Self(self.0.map(|(piece, cell)| (piece, cell.shifted(shift))));
        from.arrangement().eq(to.arrangement()).then_some(shifted)
    }
}
