//! The Universal Hive Protocol: as an engine (`session`), and as the referee of other engines
//! (`client`, `contest`).

mod client;
pub(crate) mod contest;
mod effort;
mod options;
pub(crate) mod perft;
mod process;
mod session;

pub(crate) use client::Entrant;
pub(crate) use effort::Effort;
pub(crate) use options::{Settings, repetition_name};
pub(crate) use process::kill_all;
pub(crate) use session::{Refusal, Session};
