//! Counts the positions in which each of the rarer rules had a say.

use std::ops::ControlFlow::{Break, Continue};

use crate::rules::{Move, MoveKind, Mover, Piece, Position};

#[derive(Default, serde::Serialize)]
pub(crate) struct Coverage {
    pub positions: u64,
    pub stacks: u64,
    /// A gap is too narrow for a move on the ground.
    pub gates: u64,
    /// Two stacks bar a move up, down or on top.
    pub high_gates: u64,
    pub throws: u64,
    /// The piece that has just moved may not move or be thrown, although it otherwise could.
    pub rests: u64,
    pub passes: u64,
}

impl Coverage {
    pub(super) fn add(&mut self, position: &Position) {
        let moves = position.legal_moves();
        let board = position.board();
        let own = board.loose(position.turn().own_pieces());
        let gated: Vec<_> = own.filter_map(|piece| barred_step_is_high(position, piece)).collect();
        self.positions += 1;
        self.stacks += u64::from(!board.aloft().is_empty());
        self.gates += u64::from(gated.contains(&false));
        self.high_gates += u64::from(gated.contains(&true));
        self.throws +=
            u64::from(moves.iter().any(|&legal| position.kind_of(legal) == Ok(MoveKind::Throw)));
        self.rests += u64::from(position.resting_that_matters().is_some());
        self.passes += u64::from(moves == [Move::PASS]);
    }
}

/// If a gate keeps a piece from a cell, whether the piece or that cell is above the ground.
fn barred_step_is_high(position: &Position, piece: Piece) -> Option<bool> {
    let board = position.board();
    let mut is_high = None;
    let _ = Mover::<false>::new(board, piece).each_target(&mut |cell| {
        if cell == board.cell(piece) || Mover::<true>::new(board, piece).reaches(cell) {
            return Continue(());
        }
        is_high = Some(board.level(piece) > 0 || board.height(cell) > 0);
        Break(())
    });
    is_high
}
