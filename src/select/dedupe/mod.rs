//! Tells a copy of an earlier game from a different game with the same moves.

mod cut_short;
mod doubt;
mod meeting;
mod meetings;
mod origin;

use std::collections::HashMap;

use cut_short::Trail;
pub(crate) use doubt::Doubt;
use meeting::Meeting;
use meetings::Meetings;
pub(crate) use origin::Origin;
use origin::{Bookmark, Sources};

use crate::record::Ending;
use crate::replay::Game;
use crate::rules::Outcome;

/// What is compared of a game.
pub(crate) struct Fingerprint {
    origin: Origin,
    meeting: Meeting,
    digest: u64,
    beginnings: Option<Box<[u64]>>,
    has_own_ending: bool,
}

impl Fingerprint {
    /// With `finds_cut_copies`, it also keeps a digest for each ply, which is needed to find copies
    /// that are cut short.
    pub fn of(game: &Game, origin: Origin, finds_cut_copies: bool) -> Self {
        let mut beginnings = finds_cut_copies.then(|| Vec::with_capacity(game.plies()));
        let digest = game.digest_by_ply(|beginning| {
            if let Some(beginnings) = &mut beginnings {
                beginnings.push(beginning);
            }
        });
        Self {
            origin,
            meeting: Meeting::of(game),
            digest,
            beginnings: beginnings.map(Vec::into_boxed_slice),
            has_own_ending: !matches!(game.ending(), Ending::Unfinished | Ending::Declared),
        }
    }
}

/// A game that is the same as an earlier one.
pub(crate) struct Duplicate {
    pub dropped: Origin,
    pub kept: Origin,
    pub conflict: Option<Doubt>,
}

/// The games kept so far.
#[derive(Default)]
pub(crate) struct Seen {
    by_digest: HashMap<u64, Meetings<Bookmark>>,
    sources: Sources,
    /// For a game kept without a result, the first of its copies that has one.
    lost_results: HashMap<Bookmark, (Bookmark, Outcome)>,
    trails: Vec<Trail>,
}

impl Seen {
    /// Remembers a game, unless it is a duplicate.
    pub fn insert(&mut self, game: Fingerprint) -> Option<Duplicate> {
        let Fingerprint { origin, meeting, digest, beginnings, has_own_ending } = game;
        let meetings = self.by_digest.entry(digest).or_insert_with(Meetings::new);
        // A copy without names may match several games. Prefer one whose result agrees, because
        // then there is no conflict.
        let matches = meetings.matches(&meeting).into_iter();
        let original =
            matches.min_by_key(|(bookmark, kept)| (meeting.contradicts(kept), *bookmark));
        if let Some((bookmark, kept)) = original {
            let conflict = meeting
                .result
                .and_then(|result| self.weigh(&origin, result, bookmark, kept.result));
            return Some(Duplicate {
                dropped: origin,
                kept: self.sources.origin(bookmark),
                conflict,
            });
        }
        let bookmark = self.sources.bookmark(&origin);
        meetings.push(bookmark, meeting);
        if let Some(beginnings) = beginnings {
            self.trails.push(Trail { bookmark, meeting, digest, beginnings, has_own_ending });
        }
        None
    }

    /// Compares a copy's result with the first that is known of its game.
    fn weigh(
        &mut self,
        copy: &Origin,
        result: Outcome,
        kept: Bookmark,
        kept_result: Option<Outcome>,
    ) -> Option<Doubt> {
        let own = || (self.sources.bookmark(copy), result);
        let (first, first_result) = match kept_result {
            Some(kept_result) => (kept, kept_result),
            None => *self.lost_results.entry(kept).or_insert_with(own),
        };
        (first_result != result).then(|| Doubt::Conflict {
            first: (self.sources.origin(first), first_result),
            second: (copy.clone(), result),
            kept: self.sources.origin(kept),
        })
    }

    /// How many games were kept without a result, though a copy has one.
    pub fn lost_results(&self) -> u64 {
        self.lost_results.len() as u64
    }

    pub fn cut_copies(&self) -> impl Iterator<Item = Doubt> {
        cut_short::doubts(&self.trails, &self.sources)
    }
}
