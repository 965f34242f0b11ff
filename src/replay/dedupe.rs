//! Tells a game that was seen before from another meeting with the same moves.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Game, PlayerKey};
use crate::rules::{Color, Variant};

/// What is remembered of a game.
pub(crate) struct Fingerprint {
    positions: u64,
    meeting: Meeting,
}

/// What can tell two games with the same positions apart, where it is known.
struct Meeting {
    variant: Option<Variant>,
    /// Whether each name is an id, and its hash.
    players: [Option<(bool, [u8; 8])>; 2],
    days: (i32, i32),
}

impl Fingerprint {
    pub fn of(game: &Game) -> Self {
        let players = Color::ALL.map(|color| {
            let (key, mut hasher) = (PlayerKey::new(game.player(color)?), DefaultHasher::new());
            key.hash(&mut hasher);
            Some((key.is_id(), hasher.finish().to_le_bytes()))
        });
        let days = game.date().map_or((i32::MIN, i32::MAX), |date| date.days().into_inner());
        let variant = game.is_variant_stated.then_some(game.variant());
        Self { positions: game.digest(), meeting: Meeting { variant, players, days } }
    }
}

impl Meeting {
    fn may_be(&self, other: &Self) -> bool {
        let same_player = |side: usize| match (self.players[side], other.players[side]) {
            (Some((is_id, name)), Some((other_is_id, other))) => {
                is_id != other_is_id || name == other
            }
            _ => true,
        };
        // Time zones differ, so a day apart is the same date.
        let same_date =
            self.days.0.max(other.days.0) <= self.days.1.min(other.days.1).saturating_add(1);
        let same_variant = self.variant.zip(other.variant).is_none_or(|(own, other)| own == other);
        same_player(0) && same_player(1) && same_date && same_variant
    }
}

/// The games kept so far.
#[derive(Default)]
pub(crate) struct Seen(HashMap<u64, Vec<Meeting>>);

impl Seen {
    /// Remembers a game, unless it is a duplicate, and says whether it was new.
    pub fn insert(&mut self, Fingerprint { positions, meeting }: Fingerprint) -> bool {
        let meetings = self.0.entry(positions).or_insert_with(|| Vec::with_capacity(1));
        let is_new = !meetings.iter().any(|earlier| earlier.may_be(&meeting));
        if is_new {
            meetings.push(meeting);
        }
        is_new
    }
}
