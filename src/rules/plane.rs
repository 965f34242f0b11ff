//! Coordinates that stay fixed throughout a game, however far its hive moves.

use super::{Cell, Move, Piece, Position};

/// Where each placed piece stands, as `q` and `r`.
#[derive(Clone, Copy)]
pub(crate) struct Plane([[i32; 2]; Piece::INDICES]);

impl Plane {
    /// Starts with the coordinates of the position's string. A first piece goes to 0, 0.
    pub fn new(position: &Position) -> Self {
        let mut spots = [[0; 2]; Piece::INDICES];
        for (piece, hex) in position.reading_order().places() {
            spots[piece.index()] = [hex.q.into(), hex.r.into()];
        }
        Self(spots)
    }

    pub fn locate(&self, position: &Position, cell: Cell) -> [i32; 2] {
        let board = position.board();
        let [q, r] = board.placed().first().map_or([0, 0], |piece| self.0[piece.index()]);
        let offset = cell.seen_from(board.anchor());
        [q + i32::from(offset.q), r + i32::from(offset.r)]
    }

    /// Applies a move of the position `before`, and returns the coordinates of its target.
    pub fn play(&mut self, before: &Position, played: Move) -> Option<[i32; 2]> {
        let (piece, to) = played.0?;
        self.0[piece.index()] = self.locate(before, to);
        Some(self.0[piece.index()])
    }
}
