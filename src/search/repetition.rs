//! What a search must know of the game so far, to see a repetition.

use super::key::Key;
use crate::rules::{Move, Position, Repetition, Trail};

/// The positions of a game since its last placement, the present one first.
pub(super) struct EarlierPositions {
    sense: Repetition,
    /// Each by its cells and, for the symmetric sense, by its digest.
    positions: Vec<(u64, u64)>,
}

impl EarlierPositions {
    /// Further back, a repetition is too unlikely to be worth the time.
    const LONGEST: usize = 100;

    pub fn of(trail: &Trail, sense: Repetition) -> Self {
        let mut earlier = Self { sense, positions: Vec::new() };
        let size = trail.position().placed().size();
        trail.look_back(|position| {
            let is_alike =
                position.placed().size() == size && earlier.positions.len() < Self::LONGEST;
            earlier.positions.extend(is_alike.then(|| earlier.identity(position)));
            is_alike
        });
        earlier
    }

    fn identity(&self, position: &Position) -> (u64, u64) {
        let key = Key::of(position).whole(position);
        (key, if self.sense == Repetition::Symmetric { position.digest() } else { key })
    }

    fn occurrences(&self, digest: u64) -> usize {
        self.positions.iter().filter(|other| other.1 == digest).count()
    }

    /// Whether a move makes a position stand for the third time.
    pub fn draws(&self, position: &Position, played: Move) -> bool {
        self.positions.len() >= 4
            && position.clone().after(played, |next| self.occurrences(self.identity(next).1)) >= 2
    }

    /// What has stood twice, and the present position: to return there once is to be able to twice.
    pub fn drawn_keys(&self) -> Vec<u64> {
        let twice = self.positions.iter().filter(|&&(_, digest)| self.occurrences(digest) >= 2);
        twice.chain(self.positions.first()).map(|&(key, _)| key).collect()
    }
}
