//! Reads, checks and counts records of the board game Hive.

mod analysis;
mod archive;
mod cli;
mod notation;
mod record;
mod render;
mod replay;
mod rules;

pub use archive::{Archive, Entry, Error, Summary};
pub use cli::run_command_line;
pub use notation::ParseError;
pub use record::{Date, Ending, Fault, Format, Record, Status, Warning};
pub use replay::Game;
pub use rules::{
    Bug, Color, Move, Outcome, Piece, Position, PositionId, Repetition, RuleSet, Rules, Variant,
    Violation,
};
