//! From a record to a checked game or a fault; results and endings; a game in progress; a tree to edit.

mod clocks;
mod decision;
mod game;
mod in_progress;
mod origin;
mod played;
mod read_all;
mod repair;
mod side_lines;
mod start;
mod tree;
mod verdict;

pub use decision::Decision;
pub use game::Game;
pub use in_progress::GameInProgress;
pub(crate) use origin::Origin;
pub use played::Played;
pub(crate) use read_all::TextPiece;
pub(crate) use repair::{Change, Obstacle, Patch, Reading, Repair, Scoresheet, Typo};
pub(crate) use start::Start;
pub use tree::{EditError, GameTree, Node, NodeId, Notes};
pub(crate) use verdict::Verdict;
