//! The learned net. It gives a position its evaluation, and each move its prior: how likely it is
//! to be the best. All its arithmetic is in integers, so that every platform finds the same.
//!
//! `inputs` and `move_inputs` say what the net sees, `weights` holds what it has learned, and
//! `accumulator` computes it. `evaluator` keeps a search from doing any of that twice.

mod accumulator;
mod evaluator;
mod family;
mod inputs;
mod move_inputs;
mod pattern;
mod weights;

pub(super) use evaluator::Evaluator;
pub(crate) use evaluator::surprise;
pub use inputs::{INPUTS, Inputs};
pub use move_inputs::{MOVE_INPUTS, MoveInputs};
pub use weights::{
    ACTIVATION_ONE, CONTEXT, HIDDEN, LOGIT_ONE, MAX_CONTEXT, Net, Row, WeightsError,
};
