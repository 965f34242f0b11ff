//! Finds the third occurrence of a position, mostly without comparing positions.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use arrayvec::ArrayVec;

use super::position::Undo;
use super::shape::PositionShape;
use super::signature::SignatureTracker;
use super::{Cell, Color, Move, Piece, Position, Repetition};

/// After this many plies without a placement, a hash map of signatures is faster than a scan.
const SCAN_LIMIT: usize = 128;

/// The number of hash bits by which signatures are counted.
const SLOT_BITS: u32 = 9;

/// The positions since the last placement. No earlier position can occur again.
#[derive(Clone)]
pub(super) struct RepetitionHistory {
    repetition: Repetition,
    tracker: SignatureTracker,
    /// The signature of the present position.
    latest: u32,
    /// For each ply, how to take it back, and the signature of the position before it.
    recent: ArrayVec<(Undo, u32), SCAN_LIMIT>,
    /// The plies before those, once `recent` has been full.
    older: Option<Box<OlderPlies>>,
    /// By hash, an upper bound on how often a signature is among all these. This avoids nearly
    /// every scan.
    signature_counts: [u8; 1 << SLOT_BITS],
    /// Replaces the signatures once they are too often alike to save work.
    position_counts: Option<Box<PositionCounts>>,
}

/// The positions that a placement has made a history forget.
#[derive(Clone, Default)]
pub(super) struct Forgotten {
    recent: Vec<(Undo, u32)>,
    older: Option<Box<OlderPlies>>,
    position_counts: Option<Box<PositionCounts>>,
}

#[derive(Clone, Default)]
struct OlderPlies {
    plies: Vec<(Undo, u32)>,
    /// How often each signature is among them.
    counts: HashMap<u32, u32>,
}

impl OlderPlies {
    fn push(&mut self, ply: (Undo, u32)) {
        self.plies.push(ply);
        *self.counts.entry(ply.1).or_default() += 1;
    }

    fn pop(&mut self) -> Option<(Undo, u32)> {
        self.plies.pop().inspect(|&(_, signature)| uncount(&mut self.counts, signature))
    }
}

/// A key whose count falls to zero is removed, so that a search takes no more memory as it goes on.
fn uncount<K: Eq + Hash>(counts: &mut HashMap<K, u32>, key: K) {
    match counts.entry(key) {
        Entry::Occupied(count) if *count.get() == 1 => _ = count.remove(),
        other => _ = other.and_modify(|count| *count -= 1),
    }
}

impl RepetitionHistory {
    #[inline(always)]
    pub fn new(position: &Position, repetition: Repetition) -> Self {
        let tracker = SignatureTracker::of(position.board());
        let latest = tracker.signature() ^ position.side as u32;
        Self {
            repetition,
            tracker,
            latest,
            recent: ArrayVec::new(),
            older: None,
            signature_counts: [0; _],
            position_counts: None,
        }
    }

    /// Records the placement that led to a position, and forgets the earlier positions.
    #[inline(always)]
    pub fn record_placement(&mut self, position: &Position, piece: Piece, to: Cell) {
        self.tracker.place(piece, to);
        self.latest = self.tracker.signature() ^ position.side as u32;
        self.recent.clear();
        self.older = None;
        self.position_counts = None;
    }

    /// Records a move that is not a placement. Returns whether the position that it led to has now
    /// occurred three times.
    #[inline(always)]
    pub fn record_move(&mut self, position: &Position, played: Move, undo: Undo) -> bool {
        if let Some((piece, to)) = played.0 {
            self.tracker.move_piece(piece, to);
        }
        if let Some(position_counts) = &mut self.position_counts {
            position_counts.update_drift(position, undo, 1);
            return position_counts.count(position) >= 3;
        }
        self.recent.push((undo, self.latest));
        let count = &mut self.signature_counts[slot(self.latest)];
        *count = count.saturating_add(1);
        self.latest = self.tracker.signature() ^ position.side as u32;
        (self.signature_counts[slot(self.latest)] >= 2 || self.recent.is_full())
            && self.recount(position)
    }

    /// Hands over the positions that a placement is about to end, if there are any.
    pub fn forget(&mut self) -> Option<Box<Forgotten>> {
        let (older, position_counts) = (self.older.take(), self.position_counts.take());
        (older.is_some() || position_counts.is_some() || !self.recent.is_empty()).then(|| {
            Box::new(Forgotten { recent: self.recent.drain(..).collect(), older, position_counts })
        })
    }

    /// Goes back to the position before a placement, with what [`Self::forget`] gave there.
    pub fn recall(&mut self, position: &Position, forgotten: Option<Box<Forgotten>>) {
        self.tracker = SignatureTracker::of(position.board());
        self.latest = self.tracker.signature() ^ position.side as u32;
        let Forgotten { recent, older, position_counts } =
            forgotten.map(|own| *own).unwrap_or_default();
        self.recent.clear();
        self.recent.extend(recent);
        (self.older, self.position_counts) = (older, position_counts);
    }

    /// The opposite of [`Self::record_move`], before the move is taken back on the board.
    pub fn take_back_move(&mut self, position: &Position, undo: Undo) {
        if let Some((piece, from)) = undo.piece.zip(undo.from) {
            self.tracker.move_piece(piece, from);
        }
        if let Some(position_counts) = &mut self.position_counts {
            let key = position_counts.key(position);
            uncount(&mut position_counts.counts, key);
            position_counts.update_drift(position, undo, -1);
        } else if let Some((_, signature)) =
            self.recent.pop().or_else(|| self.older.as_mut()?.pop())
        {
            self.latest = signature;
            let count = &mut self.signature_counts[slot(signature)];
            // A count that has overflowed must stay an upper bound.
            *count -= u8::from(*count < u8::MAX);
        }
    }

    /// Compares whole positions, since a hash alone never declares a draw.
    #[cold]
    fn recount(&mut self, position: &Position) -> bool {
        if self.recent.is_full() {
            let older = self.older.get_or_insert_default();
            self.recent.drain(..).for_each(|ply| older.push(ply));
        }
        let older = self.older.as_deref();
        let alike = self.recent.iter().filter(|&&(_, signature)| signature == self.latest).count()
            + older
                .and_then(|older| older.counts.get(&self.latest))
                .map_or(0, |&count| count as usize);
        if alike < 2 {
            return false;
        }
        // A long history is walked only once.
        let takes_over = alike > 2 || older.is_some();
        let mut earlier = position.clone();
        let mut position_counts =
            PositionCounts { repetition: self.repetition, counts: HashMap::new(), drift: [0, 0] };
        for &(undo, signature) in
            older.into_iter().flat_map(|older| &older.plies).chain(&self.recent).rev()
        {
            position_counts.update_drift(&earlier, undo, -1);
            earlier.undo(undo);
            if takes_over || signature == self.latest {
                position_counts.count(&earlier);
            }
        }
        position_counts.drift = [0, 0];
        let occurrences = position_counts.count(position);
        self.position_counts = takes_over.then(|| Box::new(position_counts));
        occurrences >= 3
    }
}

fn slot(signature: u32) -> usize {
    (signature.wrapping_mul(0x9e37_79b9) >> (u32::BITS - SLOT_BITS)) as usize
}

/// How often each whole position has occurred.
#[derive(Clone)]
struct PositionCounts {
    repetition: Repetition,
    counts: HashMap<(PositionShape, [i32; 2]), u32>,
    /// How far the white queen has moved in total. Its cell would not show that, because the board
    /// wraps around.
    drift: [i32; 2],
}

impl PositionCounts {
    /// Updates `drift` for the ply that led to a position. `sign` is 1 to play the ply, and -1 to
    /// take it back.
    fn update_drift(&mut self, after: &Position, undo: Undo, sign: i32) {
        let landmark = Piece::queen(Color::White);
        if let Some(from) = undo.from.filter(|_| after.resting == Some(landmark)) {
            let offset = after.board.cell(landmark).seen_from(from);
            self.drift[0] += sign * i32::from(offset.q);
            self.drift[1] += sign * i32::from(offset.r);
        }
    }

    fn key(&self, position: &Position) -> (PositionShape, [i32; 2]) {
        match self.repetition {
            Repetition::Symmetric => (position.shape(&position.orient().0), [0, 0]),
            Repetition::Fixed => (position.shape(&position.frame()), self.drift),
        }
    }

    fn count(&mut self, position: &Position) -> u32 {
        let count = self.counts.entry(self.key(position)).or_default();
        *count += 1;
        *count
    }
}
