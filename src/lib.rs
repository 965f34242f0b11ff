//! Reads, checks and counts records of the board game Hive.

mod notation;
mod record;
mod rules;

pub use notation::ParseError;
pub use rules::{
    Bug, Color, Move, Outcome, Piece, Position, PositionId, Repetition, RuleSet, Rules, Variant,
    Violation,
};
