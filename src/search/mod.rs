//! Looking ahead: the exact solver, and an engine of alpha-beta over a learned net.
//!
//! Nothing here knows of files or clocks: a caller's closure stops a search.

mod alpha_beta;
mod alternative;
mod analysis;
mod correction;
mod engine;
mod glance;
mod history;
mod key;
mod level;
pub(crate) mod net;
mod parallel;
mod repetition;
mod root;
mod score;
mod selectivity;
mod solver;
mod table;

pub use analysis::{Analysis, Line};
pub use engine::{Engine, Limit};
pub use level::Level;
pub(crate) use net::surprise;
pub use score::Evaluation;
pub(crate) use solver::{MAX_DEPTH, Search};
