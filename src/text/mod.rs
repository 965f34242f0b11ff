//! Blanks, typography and escaping. Nothing here knows of Hive.

mod escape;
mod suggestion;
mod typography;

pub(crate) use escape::{FORMULA_STARTS, inert_cell, inert_json, printable, quoted, unguarded};
pub(crate) use suggestion::{likeness, suggestion};
pub(crate) use typography::{is_blank, is_plain_ascii, plain, trimmed};
