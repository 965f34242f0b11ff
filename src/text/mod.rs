//! Blanks, typography, escaping and quick searches. Nothing here knows of Hive.

mod bytes;
mod escape;
mod hash;
mod lock;
mod numbers;
mod suggestion;
mod typography;

pub(crate) use bytes::{count_bytes, find_near, hits_in_word};
pub(crate) use escape::{
    FORMULA_STARTS, inert_cell, inert_json, printable, quoted, unguarded, versus,
};
pub(crate) use hash::hash;
pub(crate) use lock::lock;
pub(crate) use numbers::{counted, grouped, rounded};
pub(crate) use suggestion::{similarity, suggestion};
pub(crate) use typography::{is_blank, is_plain_ascii, plain, trimmed};
