//! Reads, checks and counts records of the board game Hive.

mod archive;
mod notation;
mod record;
mod replay;
mod rules;

pub use archive::{Archive, Entry, Error, Summary};
pub use notation::ParseError;
pub use record::{Date, Ending, Fault, Format, Record, Status, Warning};
pub use replay::Game;
pub use rules::{
    Bug, Color, Move, Outcome, Piece, Position, PositionId, Repetition, RuleSet, Rules, Variant,
    Violation,
};
