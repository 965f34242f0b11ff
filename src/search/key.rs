//! A hash of a position cell by cell, which a move updates.

use crate::rules::{Cell, Move, Piece, Position, mix};

/// The variant, the pieces without their numbers, and the side to move.
#[derive(Clone, Copy)]
pub(super) struct Key(u64);

const TURN: u64 = mix(1);

fn of_piece(piece: Piece, cell: Cell, level: u8) -> u64 {
    let kind = (piece.color() as u64) << 3 | piece.bug() as u64;
    mix((cell.number() as u64 + 1) << 8 | u64::from(level) << 4 | kind)
}

impl Key {
    pub fn of(position: &Position) -> Self {
        let board = position.board();
        let pieces =
            board.placed().map(|piece| of_piece(piece, board.cell(piece), board.level(piece)));
        let variant = mix(2 + position.variant().index() as u64);
        let turn = TURN * position.side_to_move() as u64;
        Self(pieces.fold(variant ^ turn, |key, piece| key ^ piece))
    }

    /// The key once this move of its position is played.
    #[inline]
    pub fn after(self, position: &Position, played: Move) -> Self {
        let Some((piece, to)) = played.0 else { return Self(self.0 ^ TURN) };
        let board = position.board();
        let lifted =
            board.cell_of(piece).map_or(0, |from| of_piece(piece, from, board.level(piece)));
        Self(self.0 ^ TURN ^ lifted ^ of_piece(piece, to, board.height(to)))
    }

    /// With the resting piece of its position, where that matters.
    #[inline]
    pub fn whole(self, position: &Position) -> u64 {
        let resting = position.resting_that_matters();
        self.0 ^ resting.map_or(0, |piece| mix(!(position.board().cell(piece).number() as u64)))
    }
}
