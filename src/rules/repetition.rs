//! Finds the third occurrence of a position, mostly without comparing positions.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::position::Undo;
use super::shape::Shape;
use super::signature::Signer;
use super::{Cell, Color, Move, Piece, Position, Repetition};

/// After this many plies without a placement, a hash map of whole positions is faster than a scan.
const SCAN_LIMIT: usize = 128;

/// The number of hash bits by which signatures are counted.
const TALLY_BITS: u32 = 9;

/// The positions since the last placement. No earlier position can occur again.
#[derive(Clone)]
pub(super) struct History {
    sense: Repetition,
    signer: Signer,
    /// The signature of the present position.
    latest: u32,
    /// For each ply, how to take it back, and the signature of the position before it.
    recent: ArrayVec<(Undo, u32), SCAN_LIMIT>,
    /// By hash, an upper bound on how often a signature is in `recent`. This avoids nearly every
    /// scan.
    tallies: [u8; 1 << TALLY_BITS],
    /// Replaces the signatures once they no longer save much work.
    census: Option<Box<Census>>,
}

impl History {
    #[inline(always)]
    pub fn new(position: &Position, sense: Repetition) -> Self {
        let signer = Signer::of(position.board());
        let latest = signer.signature() ^ position.side as u32;
        Self { sense, signer, latest, recent: ArrayVec::new(), tallies: [0; _], census: None }
    }

    /// Records the placement that led to a position, and forgets the earlier positions.
    #[inline(always)]
    pub fn begin_again(&mut self, position: &Position, piece: Piece, to: Cell) {
        self.signer.place(piece, to);
        self.latest = self.signer.signature() ^ position.side as u32;
        self.recent.clear();
        self.census = None;
    }

    /// Records a move that is not a placement. Returns whether the position that it led to has now
    /// occurred three times.
    #[inline(always)]
    pub fn is_third(&mut self, position: &Position, played: Move, undo: Undo) -> bool {
        if let Some((piece, to)) = played.0 {
            self.signer.carry(piece, to);
        }
        if let Some(census) = &mut self.census {
            census.follow(position, undo, 1);
            return census.count(position) >= 3;
        }
        self.recent.push((undo, self.latest));
        let tally = &mut self.tallies[slot(self.latest)];
        *tally = tally.saturating_add(1);
        self.latest = self.signer.signature() ^ position.side as u32;
        (self.tallies[slot(self.latest)] >= 2 || self.recent.is_full()) && self.recount(position)
    }

    /// Compares whole positions, since a hash alone never declares a draw.
    #[cold]
    fn recount(&mut self, position: &Position) -> bool {
        let alike = self.recent.iter().filter(|&&(_, signature)| signature == self.latest).count();
        let takes_over = alike > 2 || self.recent.is_full();
        if alike < 2 && !takes_over {
            return false;
        }
        let mut earlier = position.clone();
        let mut census = Census { sense: self.sense, counts: HashMap::new(), drift: [0, 0] };
        for &(undo, signature) in self.recent.iter().rev() {
            census.follow(&earlier, undo, -1);
            earlier.undo(undo);
            if takes_over || signature == self.latest {
                census.count(&earlier);
            }
        }
        census.drift = [0, 0];
        let occurrences = census.count(position);
        self.census = takes_over.then(|| Box::new(census));
        occurrences >= 3
    }
}

fn slot(signature: u32) -> usize {
    (signature.wrapping_mul(0x9e37_79b9) >> (u32::BITS - TALLY_BITS)) as usize
}

/// How often each whole position has occurred.
#[derive(Clone)]
struct Census {
    sense: Repetition,
    counts: HashMap<(Shape, [i32; 2]), u32>,
    /// How far the white queen has moved in total. Its cell would not show that, because the board
    /// wraps around.
    drift: [i32; 2],
}

impl Census {
    /// Updates `drift` for the ply that led to a position. `sign` is 1 to play the ply, and -1 to
    /// take it back.
    fn follow(&mut self, after: &Position, undo: Undo, sign: i32) {
        let landmark = Piece::queen(Color::White);
        if let Some(from) = undo.from.filter(|_| after.resting == Some(landmark)) {
            let way = after.board.cell(landmark).seen_from(from);
            self.drift[0] += sign * i32::from(way.q);
            self.drift[1] += sign * i32::from(way.r);
        }
    }

    fn count(&mut self, position: &Position) -> u32 {
        let key = match self.sense {
            Repetition::Symmetric => (position.shape(&position.orient().0), [0, 0]),
            Repetition::Fixed => (position.shape(&position.frame()), self.drift),
        };
        let count = self.counts.entry(key).or_default();
        *count += 1;
        *count
    }
}
