//! Finds games that are only the beginning of another.

use std::collections::HashMap;

use super::Doubt;
use super::meeting::Meeting;
use super::meetings::Meetings;
use super::origin::{Bookmark, Sources};

/// The fewest plies for which a game is suspected to be a cut copy. Different players often open
/// alike, so more plies are needed if the names are not the same.
const LEAST_PLIES_OF_SAME_PLAYERS: usize = 4;
const LEAST_PLIES: usize = 10;

/// A game that was kept, with all the positions that it went through.
pub(super) struct Trail {
    pub bookmark: Bookmark,
    pub meeting: Meeting,
    pub digest: u64,
    /// The digest that the game had before each of its plies.
    pub beginnings: Box<[u64]>,
    pub has_own_ending: bool,
}

impl Trail {
    fn plies(&self) -> usize {
        self.beginnings.len()
    }

    fn may_be_cut(&self) -> bool {
        !self.has_own_ending && self.plies() >= LEAST_PLIES_OF_SAME_PLAYERS
    }

    fn may_be_cut_from(&self, long: &Meeting) -> bool {
        !self.meeting.contradicts(long)
            && (self.plies() >= LEAST_PLIES || self.meeting.names_same_players(long))
    }
}

/// Each game that is cut short, paired with the first game that continues it. Either may come first
/// in the input.
pub(super) fn doubts(trails: &[Trail], sources: &Sources) -> impl Iterator<Item = Doubt> {
    let suspects = trails.iter().filter(|trail| trail.may_be_cut());
    let mut continuations: HashMap<_, _> =
        suspects.clone().map(|short| (short.digest, Meetings::new())).collect();
    for (number, trail) in trails.iter().enumerate() {
        for beginning in &trail.beginnings {
            if let Some(meetings) = continuations.get_mut(beginning) {
                meetings.push(number, trail.meeting);
            }
        }
    }
    let described = |trail: &Trail| (sources.origin(trail.bookmark), trail.plies());
    suspects.filter_map(move |short| {
        let matches = continuations.get_mut(&short.digest)?.matches(&short.meeting);
        let fitting = matches.iter().filter(|(_, long)| short.may_be_cut_from(long));
        let first = fitting.map(|&(number, _)| number).min()?;
        Some(Doubt::CutShort { short: described(short), long: described(&trails[first]) })
    })
}
