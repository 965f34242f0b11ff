//! Which games are wanted: named facts, filters, the names of players, and duplicates.

mod aliases;
mod dedupe;
mod filter;
mod player;
mod roster;
mod sheet;

pub(crate) use dedupe::{Doubt, Fingerprint, Origin, Seen};
pub(crate) use filter::{Filter, Match};
pub(crate) use player::PlayerKey;
pub(crate) use roster::Roster;
