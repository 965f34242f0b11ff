//! Finds games that are only the beginning of another.

use std::collections::HashMap;

use super::CopyWarning;
use super::identities::IdentitySet;
use super::identity::GameIdentity;
use super::origin::{OriginId, Sources};

/// The fewest plies for which a game is suspected to be a cut copy. Different players often open
/// alike, so more plies are needed if the names are not the same.
const MIN_PLIES_WITH_SAME_PLAYERS: usize = 4;
const MIN_PLIES: usize = 10;

/// A game that was kept, with all the positions that it went through.
pub(super) struct KeptGame {
    pub origin_id: OriginId,
    pub identity: GameIdentity,
    pub digest: u64,
    /// The digest that the game had before each of its plies.
    pub prefix_digests: Box<[u64]>,
    pub has_own_ending: bool,
}

impl KeptGame {
    fn plies(&self) -> usize {
        self.prefix_digests.len()
    }

    fn may_be_cut(&self) -> bool {
        !self.has_own_ending && self.plies() >= MIN_PLIES_WITH_SAME_PLAYERS
    }

    fn may_be_cut_from(&self, long: &GameIdentity) -> bool {
        !self.identity.contradicts(long)
            && (self.plies() >= MIN_PLIES || self.identity.names_same_players(long))
    }
}

/// Each game that is cut short, paired with the first game that continues it. Either may come first
/// in the input.
pub(super) fn warnings(
    kept_games: &[KeptGame],
    sources: &Sources,
) -> impl Iterator<Item = CopyWarning> {
    let suspects = kept_games.iter().filter(|game| game.may_be_cut());
    let mut continuations: HashMap<_, _> =
        suspects.clone().map(|short| (short.digest, IdentitySet::new())).collect();
    for (number, game) in kept_games.iter().enumerate() {
        for prefix_digest in &game.prefix_digests {
            if let Some(identities) = continuations.get_mut(prefix_digest) {
                identities.push(number, game.identity);
            }
        }
    }
    let described = |game: &KeptGame| (sources.origin(game.origin_id), game.plies());
    suspects.filter_map(move |short| {
        let matches = continuations.get_mut(&short.digest)?.matches(&short.identity);
        let fitting = matches.iter().filter(|(_, long)| short.may_be_cut_from(long));
        let first = fitting.map(|&(number, _)| number).min()?;
        Some(CopyWarning::CutShort { short: described(short), long: described(&kept_games[first]) })
    })
}
