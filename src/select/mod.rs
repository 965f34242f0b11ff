//! Which games are wanted: named facts, queries, filters and duplicates.

mod dedupe;
mod facts;
mod filter;
mod names;
mod query;
mod selection;
mod side;
mod split;

pub(crate) use dedupe::{CopyWarning, Fingerprint, Seen};
pub(crate) use facts::{Fact, Kind, LazyFacts, Scene, Scope, Value};
pub(crate) use filter::{Criteria, Filter, Fit};
use names::{Field, WantedName};
pub use query::{Match, Query, QueryError};
pub(crate) use selection::parsed;
pub use selection::{OptionError, Selection};
use side::NamedSide;
pub(crate) use split::SampleHash;
pub use split::Split;
