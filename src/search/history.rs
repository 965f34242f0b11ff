//! The history heuristic: which moves have lately refuted others.

use crate::rules::Move;

const LIMIT: i32 = 1024;

/// A score for each move, by its piece and the low bits of its cell.
#[derive(Clone)]
pub(super) struct History(Vec<i16>);

impl Default for History {
    fn default() -> Self {
        Self(vec![0; 32 << 8])
    }
}

impl History {
    fn slot(played: Move) -> usize {
        // No piece has the index 15, so a pass can have it.
        let Some((piece, to)) = played.0 else { return 15 << 8 };
        let row = to.number() >> 6 & 0xf;
        let column = to.number() & 0xf;
        piece.index() << 8 | row << 4 | column
    }

    pub fn get(&self, played: Move) -> i32 {
        self.0[Self::slot(played)].into()
    }

    /// Rewards a move that cut off a search of this depth, and marks down those tried before it.
    pub fn learn(&mut self, depth: i32, refutation: Move, failures: impl Iterator<Item = Move>) {
        let bonus = (100 * depth * depth).min(LIMIT / 2);
        self.add(refutation, bonus);
        for failure in failures {
            self.add(failure, -bonus / 2);
        }
    }

    /// The nearer a score is to the limit, the less is added.
    fn add(&mut self, played: Move, bonus: i32) {
        let old = self.get(played);
        self.0[Self::slot(played)] = (old + bonus - old * bonus.abs() / LIMIT) as i16;
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
