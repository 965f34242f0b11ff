//! Reads and writes moves and positions as text, and names the other types of the rules.

mod action;
mod hop;
mod names;
mod position_string;
mod spelling;
mod usual;
mod violation;
mod written;

pub(crate) use names::{RESULTS, result_name};
pub(crate) use position_string::looks_like_position;
pub(crate) use violation::explain_bad_move;
pub(crate) use written::{MARKS, Written, is_partial_move, read_piece};

/// Text that cannot be parsed. It is displayed as the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);
