//! From a record to a checked game or a fault; results and endings; which games are wanted.

mod aliases;
mod dedupe;
mod filter;
mod game;
mod player;
mod roster;
mod side_lines;
mod start;
mod verdict;

pub(crate) use dedupe::{Doubt, Fingerprint, Origin, Seen};
pub(crate) use filter::{Filter, Match};
pub use game::Game;
pub(crate) use player::PlayerKey;
pub(crate) use roster::Roster;
pub(crate) use start::Start;
pub(crate) use verdict::Verdict;
