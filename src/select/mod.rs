//! Which games are wanted: named facts, queries, filters and duplicates.

mod dedupe;
mod facts;
mod filter;
mod join;
mod names;
mod query;
mod side;
mod split;

pub(crate) use dedupe::{Doubt, Fingerprint, Seen};
pub(crate) use facts::{Fact, Kind, Scene, Scope, Value};
pub(crate) use filter::{Filter, Fit};
pub(crate) use join::{Conflict, Join, JoinRole};
pub(crate) use names::{Field, WantedName};
pub use query::{Match, Query, QueryError};
use side::NamedSide;
pub(crate) use split::{Lot, Split};
