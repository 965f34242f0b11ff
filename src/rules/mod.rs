//! The game itself: pieces, cells, positions, legal moves, symmetry and repetition.
//!
//! Nothing here knows of text or files.

mod board;
mod canonical;
mod cell;
mod cell_map;
mod cell_set;
mod coordinates;
mod count;
mod direction;
mod equality;
mod generate;
mod hex;
mod judge;
mod movement;
mod moves;
mod neighbour_lanes;
mod perft;
mod piece;
mod pins;
mod places;
mod plane;
mod position;
mod reach;
mod referee;
mod repetition;
mod setup;
mod shape;
mod signature;
mod slide;
mod symmetry;
mod trail;
mod turn;
mod variant;

pub(crate) use board::Board;
pub(crate) use cell::Cell;
pub(crate) use direction::{Direction, Directions};
pub use hex::Hex;
pub use judge::Violation;
pub(crate) use movement::Mover;
pub(crate) use piece::Renumbering;
pub use piece::{Bug, Color, Piece, PieceSet};
pub(crate) use plane::Plane;
pub use position::{Move, MoveKind, Outcome, Position};
pub(crate) use position::{PlayedMove, Undo};
pub(crate) use referee::{Referee, Takeback};
pub use referee::{Repetition, RuleSet, Rules};
pub(crate) use setup::{Setup, SetupError};
pub use shape::PositionId;
pub(crate) use shape::mix;
pub(crate) use symmetry::{Frame, Symmetry};
pub use trail::Trail;
pub(crate) use turn::Turn;
pub use variant::Variant;
