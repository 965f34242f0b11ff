//! A possible repair, as a list of edits to the plies of a record.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use arrayvec::ArrayVec;

use super::typo::{Cost, Typo};
use crate::notation::Written;
use crate::rules::Move;

/// A ply of a candidate.
#[derive(Clone, Copy)]
pub(super) struct CandidatePly {
    pub written: Written,
    /// The ply's index in the record. A ply that was left out has the index of the next.
    pub place: usize,
    pub typo: Option<Typo>,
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
    pub added: ArrayVec<CandidatePly, 4>,
    pub cost: Cost,
}

impl CandidatePly {
    /// Whether its text names no place, or is no move at all.
    pub fn is_unread(&self) -> bool {
        matches!(self.written, Written::Garbled | Written::Alone(_))
    }

    /// Whether it says what the record says, so that it may still have a typo.
    pub fn is_as_typed(&self) -> bool {
        matches!(self.typo, None | Some(Typo::Space))
    }

    /// Whether the numbers show that a ply stands here, and the record does not have it.
    pub fn is_missing(&self) -> bool {
        self.typo == Some(Typo::LeftOut) && self.written == Written::Garbled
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

    /// Whether it may well fit by chance, while the real fault is one that the search does not
    /// know, such as a longer gap.
    pub fn is_implausible(&self, unedited: &[CandidatePly]) -> bool {
        // A text that is no move surely has a typo, however rare.
        let is_unread = |place| {
            let mut typed = unedited.iter().filter(|item| item.is_as_typed());
            typed.any(|item| item.place == place && item.is_unread())
        };
        let rare_typos = |edit: &Edit| match edit.added.first() {
            Some(&CandidatePly { typo: Some(typo), place, .. }) if !is_unread(place) => {
                typo.rare_typos()
            }
            _ => 0,
        };
        let fills_hidden_gap = |edit: &Edit| edit.added.len() > edit.removed + 1;
        let missing = unedited.iter().filter(|item| item.is_missing()).count();
        self.edits.iter().map(rare_typos).sum::<usize>() > 1
            || self.edits.iter().any(fills_hidden_gap)
            || 2 * missing >= unedited.len()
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
