//! The identity of a game: its variant, players and date, as far as they are known. These tell two
//! games with the same positions apart.

use std::ops::RangeInclusive;

use crate::replay::Game;
use crate::roster::PlayerKey;
use crate::rules::{Color, Outcome, Variant};
use crate::text::hash;

/// Time zones differ, so a day apart is the same date.
const SLACK_DAYS: i32 = 1;

#[derive(Clone, Copy)]
pub(super) struct GameIdentity {
    variant: Option<Variant>,
    players: [Option<PlayerHash>; 2],
    period: Option<Period>,
    /// The result is not part of the identity, because copies of one game may disagree on it.
    pub result: Option<Outcome>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct PlayerHash {
    is_id: bool,
    hash: [u8; 8],
}

/// A day, a month or a year.
#[derive(Clone, Copy)]
struct Period {
    first_day: i32,
    further_days: i32,
}

/// Which fields an identity has, and in what form. Identities of one kind also have the same
/// result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct IdentityKind {
    has_variant: bool,
    is_id: [Option<bool>; 2],
    further_days: Option<i32>,
    result: Option<Outcome>,
}

/// The fields by which two kinds can be compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SharedFields {
    variant: bool,
    players: [bool; 2],
    period: bool,
}

/// The values of some fields. The day comes last, so that a span of days is a range of keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct IdentityKey {
    variant: Option<Variant>,
    players: [Option<u64>; 2],
    first_day: Option<i32>,
}

impl GameIdentity {
    pub fn of(game: &Game) -> Self {
        let period = game.date().map(|date| {
            let days = date.days();
            Period { first_day: *days.start(), further_days: days.end() - days.start() }
        });
        Self {
            variant: game.is_variant_stated.then_some(game.variant()),
            players: Color::ALL.map(|color| game.player(color).map(PlayerHash::named)),
            period,
            result: game.result(),
        }
    }

    /// Whether the two may be the same game: no field that both have differs.
    pub fn may_be_same_game(&self, other: &Self) -> bool {
        let fields = self.kind().shared_with(other.kind());
        self.keys_among(other.kind()).contains(&other.key(fields))
    }

    pub fn contradicts(&self, other: &Self) -> bool {
        self.result.zip(other.result).is_some_and(|(own, other)| own != other)
    }

    pub fn names_same_players(&self, other: &Self) -> bool {
        !self.players.contains(&None) && self.players == other.players
    }

    pub fn kind(&self) -> IdentityKind {
        IdentityKind {
            has_variant: self.variant.is_some(),
            is_id: self.players.map(|player| Some(player?.is_id)),
            further_days: self.period.map(|period| period.further_days),
            result: self.result,
        }
    }

    pub fn key(&self, fields: SharedFields) -> IdentityKey {
        let player = |side: usize| match self.players[side] {
            Some(player) if fields.players[side] => Some(u64::from_le_bytes(player.hash)),
            _ => None,
        };
        let first_day = self.period.map(|period| period.first_day);
        IdentityKey {
            variant: if fields.variant { self.variant } else { None },
            players: [0, 1].map(player),
            first_day: if fields.period { first_day } else { None },
        }
    }

    /// The range of keys that an identity of `kind` can have if it is the same game as this one.
    /// The keys use only the fields that both have.
    pub fn keys_among(&self, kind: IdentityKind) -> RangeInclusive<IdentityKey> {
        let key = self.key(self.kind().shared_with(kind));
        let Some((own, further_days)) = self.period.zip(kind.further_days) else {
            return key..=key;
        };
        let earliest = own.first_day - further_days - SLACK_DAYS;
        let latest = own.first_day + own.further_days + SLACK_DAYS;
        IdentityKey { first_day: Some(earliest), ..key }..=IdentityKey {
            first_day: Some(latest),
            ..key
        }
    }
}

impl PlayerHash {
    fn named(name: &str) -> Self {
        let key = PlayerKey::new(name);
        Self { is_id: key.is_id(), hash: hash(&key).to_le_bytes() }
    }
}

impl IdentityKind {
    pub fn shared_with(self, other: Self) -> SharedFields {
        // An id and a name may well be one player.
        let is_comparable =
            |side: usize| self.is_id[side].is_some() && self.is_id[side] == other.is_id[side];
        SharedFields {
            variant: self.has_variant && other.has_variant,
            players: [0, 1].map(is_comparable),
            period: self.further_days.is_some() && other.further_days.is_some(),
        }
    }
}
