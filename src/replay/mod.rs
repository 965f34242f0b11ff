//! From a record to a checked game or a fault; results and endings.

mod game;
mod side_lines;
mod start;
mod verdict;

pub use game::Game;
pub(crate) use start::Start;
pub(crate) use verdict::Verdict;
