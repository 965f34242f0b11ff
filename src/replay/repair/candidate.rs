//! A possible repair, as a list of edits to the plies of a record.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use arrayvec::ArrayVec;

use super::slip::{Cost, Slip};
use crate::notation::Written;
use crate::rules::Move;

/// A ply of a candidate.
#[derive(Clone, Copy)]
pub(super) struct CandidatePly {
    pub written: Written,
    /// The ply's index in the record. A ply that was left out has the index of the next.
    pub place: usize,
    pub slip: Option<Slip>,
}

/// A candidate repair: a list of edits to the record's plies. It does not hold the plies, because a
/// game may be very long.
#[derive(Clone, Default)]
pub(super) struct Candidate {
    pub edits: Vec<Edit>,
    pub cost: Cost,
    /// How many of its plies do not replay.
    pub unplayed: usize,
}

/// Replaces `removed` plies, from the index `at` on, with the plies `added`.
#[derive(Clone)]
pub(super) struct Edit {
    pub at: usize,
    pub removed: usize,
    pub added: ArrayVec<CandidatePly, 3>,
    pub cost: Cost,
}

impl CandidatePly {
    /// Whether the numbers show that a ply stands here, and the record does not have it.
    pub fn is_missing(&self) -> bool {
        self.slip == Some(Slip::LeftOut) && self.written == Written::Garbled
    }
}

impl Edit {
    pub fn new(at: usize, removed: usize, added: &[CandidatePly], cost: Cost) -> Self {
        Self { at, removed, added: added.iter().copied().collect(), cost }
    }
}

impl Candidate {
    /// The record's items after its edits.
    pub fn items(&self, unedited: &[CandidatePly]) -> Vec<CandidatePly> {
        let mut items = unedited.to_vec();
        for edit in &self.edits {
            items.splice(edit.at..edit.at + edit.removed, edit.added.iter().copied());
        }
        items
    }

    pub fn edited(&self, edit: &Edit, unplayed: usize) -> Self {
        let edits = self.edits.iter().chain([edit]).cloned().collect();
        Self { edits, cost: self.cost + edit.cost, unplayed }
    }

    pub fn digest(&self, unedited: &[CandidatePly]) -> u64 {
        let plies: Vec<_> = self.items(unedited).iter().map(|item| item.written).collect();
        BuildHasherDefault::<DefaultHasher>::default().hash_one(plies)
    }
}

pub(super) fn unspelled(legal: Move) -> Written {
    legal.0.map_or(Written::Pass, |(piece, to)| Written::Absolute(piece, to))
}
