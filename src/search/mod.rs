//! Looking ahead: the exact solver, and an engine of alpha-beta over a learned evaluation.
//!
//! Nothing here knows of files or clocks: a caller's closure stops a search.

mod alpha_beta;
mod compare;
mod engine;
mod family;
mod inputs;
mod key;
mod net;
mod past;
mod prior;
mod root;
mod score;
mod solver;
mod spare;
mod surround;
mod table;

pub(crate) use compare::{Comparison, Line};
pub use engine::{Analysis, Engine, Limit};
pub(crate) use prior::surprise;
pub use score::Evaluation;
pub(crate) use solver::{MAX_DEPTH, Search};

/// What the trainer in `train/` needs. It is not part of the library's interface.
#[doc(hidden)]
pub mod training {
    pub use crate::search::inputs::{INPUTS, each_input};
    pub use crate::search::net::{ACTIVATION_ONE, HIDDEN, LOGIT_ONE, Net};
    pub use crate::search::prior::{MOVE_INPUTS, MoveContext};
}
