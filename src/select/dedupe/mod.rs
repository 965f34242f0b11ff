//! Tells a copy of an earlier game from a different game with the same moves.

mod cut_short;
mod identities;
mod identity;
mod origin;
mod warning;

use std::collections::HashMap;

use cut_short::KeptGame;
use identities::IdentitySet;
use identity::GameIdentity;
use origin::{OriginId, Sources};
pub(crate) use warning::CopyWarning;

use crate::record::Ending;
use crate::replay::{Game, Origin, Played};
use crate::rules::Outcome;
use crate::text::hash;

/// What is compared of a game.
pub(crate) struct Fingerprint {
    origin: Origin,
    identity: GameIdentity,
    digest: u64,
    prefix_digests: Option<Box<[u64]>>,
    has_own_ending: bool,
    /// A hash of each comment, mark and side line, if they are compared.
    notes: Vec<u64>,
}

impl Fingerprint {
    /// With `finds_cut_copies`, it also keeps a digest for each ply, which is needed to find copies
    /// that are cut short.
    pub fn of(game: &Game, origin: Origin, finds_cut_copies: bool) -> Self {
        let mut prefix_digests = finds_cut_copies.then(|| Vec::with_capacity(game.plies()));
        let digest = game.digest_by_ply(|prefix_digest| {
            if let Some(prefix_digests) = &mut prefix_digests {
                prefix_digests.push(prefix_digest);
            }
        });
        // Only the round tells two byes, or two bare results of one pairing, apart.
        let round = (game.played() != Played::Yes).then(|| hash(game.header.round()));
        Self {
            origin,
            identity: GameIdentity::of(game),
            digest: digest ^ round.unwrap_or(0),
            notes: Vec::new(),
            prefix_digests: prefix_digests.map(Vec::into_boxed_slice),
            has_own_ending: !matches!(game.ending(), Ending::Unfinished | Ending::Declared),
        }
    }

    /// Makes a copy that has notes which the kept game lacks draw a warning.
    pub fn add_notes(&mut self, game: &Game) {
        // Clocks are notes in PGN, and not so in other formats.
        let annotations = game.transcript().timed_annotations();
        self.notes = annotations.iter().map(|note| hash(format!("{note:?}"))).collect();
        self.notes.sort_unstable();
    }
}

/// A game that is the same as an earlier one.
pub(crate) struct Duplicate {
    pub dropped: Origin,
    pub kept: Origin,
    pub warnings: Vec<CopyWarning>,
}

/// The games kept so far.
#[derive(Default)]
pub(crate) struct Seen {
    by_digest: HashMap<u64, IdentitySet<OriginId>>,
    sources: Sources,
    /// For a game kept without a result, the first of its copies that has one.
    lost_results: HashMap<OriginId, (OriginId, Outcome)>,
    kept_games: Vec<KeptGame>,
    notes: HashMap<OriginId, Vec<u64>>,
}

impl Seen {
    /// Remembers a game, unless it is a duplicate.
    pub fn insert(&mut self, game: Fingerprint) -> Option<Duplicate> {
        let Fingerprint { origin, identity, digest, prefix_digests, has_own_ending, notes } = game;
        let identities = self.by_digest.entry(digest).or_insert_with(IdentitySet::new);
        // A copy without names may match several games. Prefer one whose result agrees, because
        // then there is no conflict.
        let matches = identities.matches(&identity).into_iter();
        let original =
            matches.min_by_key(|(origin_id, kept)| (identity.contradicts(kept), *origin_id));
        if let Some((origin_id, kept)) = original {
            let conflict = identity
                .result
                .and_then(|result| self.check_result(&origin, result, origin_id, kept.result));
            let kept = self.sources.origin(origin_id);
            let kept_notes = self.notes.get(&origin_id).map_or(&[][..], Vec::as_slice);
            let has_more_notes = notes.iter().any(|note| kept_notes.binary_search(note).is_err());
            let lost = has_more_notes
                .then(|| CopyWarning::LostNotes { dropped: origin.clone(), kept: kept.clone() });
            return Some(Duplicate {
                dropped: origin,
                kept,
                warnings: conflict.into_iter().chain(lost).collect(),
            });
        }
        let origin_id = self.sources.origin_id(&origin);
        identities.push(origin_id, identity);
        if !notes.is_empty() {
            self.notes.insert(origin_id, notes);
        }
        if let Some(prefix_digests) = prefix_digests {
            self.kept_games.push(KeptGame {
                origin_id,
                identity,
                digest,
                prefix_digests,
                has_own_ending,
            });
        }
        None
    }

    /// Compares a copy's result with the first that is known of its game.
    fn check_result(
        &mut self,
        copy: &Origin,
        result: Outcome,
        kept: OriginId,
        kept_result: Option<Outcome>,
    ) -> Option<CopyWarning> {
        let own = || (self.sources.origin_id(copy), result);
        let (first, first_result) = match kept_result {
            Some(kept_result) => (kept, kept_result),
            None => *self.lost_results.entry(kept).or_insert_with(own),
        };
        (first_result != result).then(|| CopyWarning::Conflict {
            first: (self.sources.origin(first), first_result),
            second: (copy.clone(), result),
            kept: self.sources.origin(kept),
        })
    }

    /// How many games were kept without a result, though a copy has one.
    pub fn lost_results(&self) -> u64 {
        self.lost_results.len() as u64
    }

    pub fn cut_copies(&self) -> impl Iterator<Item = CopyWarning> {
        cut_short::warnings(&self.kept_games, &self.sources)
    }
}
