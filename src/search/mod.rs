//! Looking ahead: the exact solver, and the choice of a move.

mod best_move;
mod solver;

pub(crate) use best_move::best_move;
pub(crate) use solver::{MAX_DEPTH, Search};
