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

    /// Where the cell 0, 0 of a position's string lies.
    pub fn corner(&self, position: &Position) -> [i32; 2] {
        position.reading_order().places().next().map_or([0, 0], |(piece, hex)| {
            let [q, r] = self.0[piece.index()];
            [q - i32::from(hex.q), r - i32::from(hex.r)]
        })
    }

    /// Applies a move of the position `before`, and returns the coordinates of its target.
    pub fn play(&mut self, before: &Position, played: Move) -> Option<[i32; 2]> {
        let (piece, to) = played.0?;
        self.0[piece.index()] = self.locate(before, to);
        Some(self.0[piece.index()])
    }
}
