//! Correction history: how far searches have lately differed from the net in similar positions.

use crate::rules::{Color, Move, Piece, Position, mix};

const SLOTS: usize = 4096;
/// Errors are kept in 64ths of a point, so that small ones add up.
const UNIT: i32 = 64;
const LIMIT: i32 = 256 * UNIT;
/// How much of the errors is added to an evaluation.
const PERCENT: i32 = 30;

/// The slots of a position: one for the cells around the two queens, and one for the last move.
#[derive(Clone, Copy)]
pub(super) struct Likeness([usize; 2]);

impl Likeness {
    pub fn of(position: &Position, last: Move) -> Self {
        let board = position.board();
        let ring = |color| {
            board.cell_of(Piece::queen(color)).map_or(0, |cell| {
                let taken = board.around(cell).index();
                let own = board.around_of(cell, color).index();
                cell.number() as u64 * 4096 + (taken * 64 + own) as u64
            })
        };
        let side = position.side_to_move() as u64;
        let queens = (ring(Color::White) << 30 | ring(Color::Black)) << 2 | side;
        let last_move = u64::from(last.to_bits()) << 2 | 2 | side;
        Self([queens, last_move].map(|key| (mix(key) % SLOTS as u64) as usize))
    }
}

#[derive(Clone)]
pub(super) struct Corrections(Vec<i16>);

impl Default for Corrections {
    fn default() -> Self {
        Self(vec![0; SLOTS])
    }
}

impl Corrections {
    /// What to add to the net's evaluation.
    pub fn get(&self, like: Likeness) -> i32 {
        let sum: i32 = like.0.iter().map(|&slot| i32::from(self.0[slot])).sum();
        sum * PERCENT / (100 * UNIT)
    }

    /// A search of this depth found a score that is `error` above the evaluation.
    pub fn learn(&mut self, like: Likeness, depth: i32, error: i32) {
        let bonus = (4 * depth * error).clamp(-LIMIT / 4, LIMIT / 4);
        for slot in like.0 {
            let old = i32::from(self.0[slot]);
            self.0[slot] = (old + bonus - old * bonus.abs() / LIMIT) as i16;
        }
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
