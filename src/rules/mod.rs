//! The game itself: pieces, cells, positions, legal moves, symmetry and repetition.
//!
//! Nothing here knows of text or files.

mod board;
mod canonical;
mod cell;
mod generate;
mod judge;
mod movement;
mod perft;
mod piece;
mod plane;
mod position;
mod referee;
mod repetition;
mod setup;
mod shape;
mod symmetry;
mod turn;
mod variant;

pub(crate) use cell::{Cell, Direction, Hex};
pub use judge::Violation;
pub(crate) use movement::Mover;
pub use piece::{Bug, Color, Piece};
pub(crate) use piece::{PieceSet, Renumbering};
pub(crate) use plane::Plane;
pub(crate) use position::{Action, Step};
pub use position::{Move, Outcome, Position};
pub(crate) use referee::Referee;
pub use referee::{Repetition, RuleSet, Rules};
pub(crate) use setup::{Setup, SetupError};
pub use shape::PositionId;
pub(crate) use shape::mix;
pub(crate) use symmetry::{Frame, Symmetry};
pub(crate) use turn::Turn;
pub use variant::Variant;
