//! What one side did with its queen and its pieces.

use std::ops::AddAssign;

use super::add_each;
use super::game::GameStats;
use crate::analysis::{Results, WinDrawLoss};
use crate::rules::{Bug, Color};

/// How often one kind of piece does each thing.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(crate) struct PieceUse {
    pub placed: u64,
    pub moved: u64,
    pub thrown: u64,
    /// It was the piece that changed cell in the move that won.
    pub winning_moves: u64,
}

/// What one side did, over the games in which there is such a side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SideStats {
    /// By the turn on which its queen came down; at 0, she never did.
    pub queen_turns: [WinDrawLoss; 5],
    pub pieces: [PieceUse; Bug::ALL.len()],
}

impl SideStats {
    pub(super) fn add(&mut self, game: &GameStats, color: Color) {
        let mut results = Results::default();
        results.count(game.result);
        if let Some(turns) = game.queen_turns {
            self.queen_turns[turns[color as usize]] += results.seen_by(color);
        }
        let [placed, moved, thrown] = game.moves[color as usize];
        for (kind, usage) in self.pieces.iter_mut().enumerate() {
            usage.placed += u64::from(placed[kind]);
            usage.moved += u64::from(moved[kind]);
            usage.thrown += u64::from(thrown[kind]);
        }
        if let Some(piece) = game.winning_piece.filter(|piece| piece.color() == color) {
            self.pieces[piece.bug() as usize].winning_moves += 1;
        }
    }
}

impl AddAssign for PieceUse {
    fn add_assign(&mut self, other: Self) {
        self.placed += other.placed;
        self.moved += other.moved;
        self.thrown += other.thrown;
        self.winning_moves += other.winning_moves;
    }
}

impl AddAssign for SideStats {
    fn add_assign(&mut self, other: Self) {
        add_each(&mut self.queen_turns, other.queen_turns);
        add_each(&mut self.pieces, other.pieces);
    }
}
