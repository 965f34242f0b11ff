//! Reads records of the board game Hive, and replays every move through its own engine.
//!
//! From a file, a folder or an archive to positions:
//!
//! ```
//! use hivetool::Archive;
//!
//! let summary = Archive::new(["data/club.pgn"]).for_each(|game| {
//!     for (position, played) in game.positions().zip(game.moves()) {
//!         println!("{position} {} of {}", position.spell(played), position.legal_moves().len());
//!     }
//! })?;
//! assert_eq!(summary.selected(), 200);
//! # Ok::<(), hivetool::Error>(())
//! ```
//!
//! - [`Archive`] reads the records of all sites, PGN, game strings and tables on all cores.
//!   [`Archive::scan`] also gives the bad games, each with its [`Fault`].
//! - [`Game`] is a legal game. It parses from the text of one, and writes any [`Format`].
//!   [`Record`] is the step before, for a replay under other [`Rules`].
//! - [`Position`] is the engine: it lists, checks, plays and spells [`Move`]s.

mod analysis;
mod archive;
mod cli;
mod features;
mod notation;
mod protocol;
mod record;
mod render;
mod replay;
mod rules;
mod search;
mod select;
mod text;

pub use archive::{Archive, Entry, Error, Summary};
pub use cli::run_command_line;
pub use notation::ParseError;
pub use record::{Date, Ending, Fault, Format, Record, Status, Warning};
pub use replay::Game;
pub use rules::{
    Bug, Color, Move, Outcome, Piece, Position, PositionId, Repetition, RuleSet, Rules, Variant,
    Violation,
};

/// The manual's example is run with the other doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
