//! Reads and writes moves and positions as text, and names the other types of the rules.

mod action;
mod hop;
mod names;
mod position_string;
mod spelling;
mod usual;
mod violation;
mod written;

pub(crate) use action::{in_order, push_spellings};
pub(crate) use names::{RESULTS, result_name};
pub(crate) use position_string::looks_like_position;
pub(crate) use violation::{explain_bad_move, movement_rule};
pub(crate) use written::{MARKS, Written, is_partial_move, read_piece};

/// Text that cannot be parsed. It is displayed as the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

impl ParseError {
    /// The value with this name, in any letter case. `kind` says what the values are.
    pub(crate) fn choose<T: Copy, const N: usize>(
        text: &str,
        kind: &str,
        values: [T; N],
        name: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let found = values.into_iter().find(|&value| name(value).eq_ignore_ascii_case(text.trim()));
        let names = values.map(name).join(", ");
        found.ok_or_else(|| {
            Self(format!("{} is no {kind}; write one of {names}", crate::text::quoted(text)))
        })
    }
}
