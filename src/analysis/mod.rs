//! What is computed from games: statistics, openings, ratings, standings, forced wins, reviews and repairs.
//!
//! Nothing here opens a file, starts a thread or reads a clock, and no Cargo feature is needed. Each
//! result implements `serde::Serialize`, with the keys that the command line writes.
//!
//! An analysis of one game is a function: [`review()`], [`forced_wins`] and [`repair()`]. An analysis of
//! many is a value that takes them one at a time: [`Stats`], [`OpeningTree`], [`RatingsBuilder`] and
//! [`Tournament`].
//!
//! ```
//! use hivetool::Game;
//! use hivetool::analysis::{ReviewOptions, Stats, review};
//!
//! let game: Game = "[Result \"1-0\"] 1. wS1 2. bG1 wS1- 3. wQ -wS1 4. bQ bG1-".parse()?;
//! let mut stats = Stats::new();
//! stats.add(&game);
//! assert_eq!((stats.results().white, stats.mean_plies()), (1, Some(4.0)));
//!
//! let reviewed = review(&game, &ReviewOptions::new().nodes(500));
//! assert_eq!(serde_json::to_value(&reviewed)?["moves"][0]["move"], "wS1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the feature `archive`, an `Archive` runs them over files on all cores.

pub(crate) mod drill;
pub(crate) mod elo;
pub(crate) mod explorer;
pub(crate) mod export;
pub(crate) mod openings;
pub(crate) mod ratings;
pub(crate) mod repair;
pub(crate) mod reviews;
mod rows;
mod score;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod tactics;

pub use crate::review::{Grade, Judgement, Review, ReviewOptions, review};
pub use openings::{OpeningMove, OpeningTree};
pub use ratings::{Estimate, RatedPlayer, Ratings, RatingsBuilder};
pub use repair::{RepairReport, RepairStatus, repair};
pub(crate) use rows::{CellSink, Rows, TabularReport, merged};
pub(crate) use score::{CompactResults, ENOUGH_GAMES};
pub use score::{Results, Score, WinDrawLoss};
pub use standings::{Competitor, Regulations, Scoring, Standings, System, Tiebreak, Tournament};
pub use stats::{FactName, GroupKey, Stats};
pub use tactics::{ForcedWin, TacticsOptions, forced_wins};
