//! Reads records of the board game Hive, and replays every move through its own engine.
//!
//! From a file, a folder or an archive to positions:
//!
//! ```
//! # #[cfg(feature = "archive")] {
//! use hivetool::Archive;
//!
//! let summary = Archive::new(["data/club.pgn"]).for_each(|game| {
//!     for (position, played) in game.positions().zip(game.moves()) {
//!         println!("{position} {} of {}", position.spell(played), position.legal_moves().len());
//!     }
//! })?;
//! assert_eq!(summary.selected(), 200);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Archive`] reads the records of all sites, PGN, game strings and tables on all cores.
//!   [`Archive::scan`] also gives the bad games, each with its [`Fault`].
//! - A [`Query`] finds games by what happens in them.
//! - [`Game`] is a legal game. It parses from the text of one, and writes any [`Format`].
//!   [`Record`] is the step before, for a replay under other [`Rules`].
//! - [`Position`] knows the rules: it lists, checks, plays and spells [`Move`]s, and tells on which
//!   [`Hex`] each [`Piece`] stands. A [`Trail`] takes moves back, for a search.
//! - [`analysis`] has statistics, openings, ratings, standings, forced wins, reviews and repairs.
//! - [`Engine`] chooses a move and judges a position.
//! - [`GameInProgress`] is played move by move, knows repetition, and becomes a [`Game`].
//! - [`GameTree`] is a game to edit: side lines, comments, marks, arrows and clocks, with undo.
//!
//! The Cargo features `archive`, `cli` and `study`, all on by default, add [`Archive`], the command
//! line and its study board.

// The lower layers hold helpers for the upper ones. The full build finds those that nothing uses.
#![cfg_attr(not(feature = "study"), allow(dead_code, unused_imports))]

pub mod analysis;
#[cfg(feature = "archive")]
mod archive;
#[cfg(feature = "cli")]
mod cli;
mod event;
mod features;
#[cfg(feature = "archive")]
mod input;
mod notation;
#[cfg(feature = "cli")]
mod protocol;
mod record;
#[cfg(feature = "cli")]
mod render;
mod replay;
mod review;
mod roster;
mod rules;
mod search;
mod select;
#[cfg(feature = "archive")]
mod store;
#[cfg(feature = "study")]
mod study;
mod text;

#[cfg(feature = "archive")]
pub use archive::{Archive, BadGame, Entry, Error, Games, Summary};
#[cfg(feature = "cli")]
pub use cli::{run_command_line, run_command_line_with};
#[cfg(feature = "archive")]
pub use input::Encoding;
pub use notation::ParseError;
pub use record::{
    Annotation, Arrow, Clocks, Command, Date, Ending, Fault, Format, Mark, Record, ReviewNote,
    SideLine, Speed, Status, TimeControl, Warning,
};
pub use replay::{
    Decision, EditError, Game, GameInProgress, GameTree, Node, NodeId, Notes, Played,
};
pub use roster::Roster;
pub use rules::{
    Bug, Color, Hex, Move, MoveKind, Outcome, Piece, PieceSet, Position, PositionId, Repetition,
    RuleSet, Rules, Trail, Variant, Violation,
};
pub use search::{Analysis, Engine, Evaluation, Level, Limit, Line};
pub use select::{Match, OptionError, Query, QueryError, Selection};
#[cfg(feature = "archive")]
pub use store::ReviewCache;

/// The rows of `hivetool export`, as values.
#[cfg(feature = "archive")]
pub mod export {
    pub use crate::analysis::export::{ExportOptions, Frame, RowKind};
    pub use crate::archive::{CellValue, ColumnType, Dataset, RowBatch};
    pub use crate::select::Split;
}

/// A bot of your own as an engine of the Universal Hive Protocol.
#[cfg(feature = "cli")]
pub mod uhp {
    pub use crate::protocol::{
        Bot, Candidate, Effort, EngineOption, NO_ANALYSIS, OptionValue, Options, Progress, Request,
        Server, Stop, parse_repetition, repetition_name,
    };
}

/// What the trainer in `train/` needs. It is not part of the library's interface.
#[doc(hidden)]
pub mod training {
    pub use crate::analysis::elo::{Elo, Pairs};
    pub use crate::search::net::{
        ACTIVATION_ONE, CONTEXT, HIDDEN, INPUTS, Inputs, LOGIT_ONE, MAX_CONTEXT, MOVE_INPUTS,
        MoveInputs, Net, Row, WeightsError,
    };
}

/// The manual's examples are run with the other doctests.
#[cfg(all(doctest, feature = "archive"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
