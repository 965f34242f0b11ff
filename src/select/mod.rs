//! Which games are wanted: named facts, queries, filters, the names of players, and duplicates.

mod aliases;
mod dedupe;
mod facts;
mod filter;
mod join;
mod names;
mod player;
mod query;
mod roster;
mod side;
mod split;
mod twins;
mod two_columns;

pub(crate) use dedupe::{Doubt, Fingerprint, Origin, Seen};
pub(crate) use facts::{Fact, Kind, Scene, Scope, Value};
pub(crate) use filter::{Filter, Fit};
pub(crate) use join::{Conflict, Join, JoinRole};
pub(crate) use names::{Field, WantedName};
pub(crate) use player::PlayerKey;
pub use query::{Match, Query, QueryError};
pub(crate) use roster::Roster;
use side::NamedSide;
pub(crate) use split::{Lot, Split};
pub(crate) use twins::likely_twins;
