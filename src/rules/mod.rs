//! The game itself: pieces, cells, positions, legal moves, symmetry and repetition.
//!
//! Nothing here knows of text or files.

mod board;
mod cell;
mod generate;
mod judge;
mod movement;
mod perft;
mod piece;
mod position;
mod referee;
mod repetition;
mod setup;
mod shape;
mod symmetry;
mod variant;

pub(crate) use cell::{Cell, Direction, Hex};
pub use judge::Violation;
pub use piece::{Bug, Color, Piece};
pub(crate) use piece::{PieceSet, Renumbering};
pub(crate) use position::{Action, Step};
pub use position::{Move, Outcome, Position};
pub(crate) use referee::Referee;
pub use referee::{Repetition, RuleSet, Rules};
pub(crate) use setup::{Setup, SetupError};
pub use shape::PositionId;
pub(crate) use shape::mix;
pub(crate) use symmetry::Frame;
pub use variant::Variant;
