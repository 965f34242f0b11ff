//! The Universal Hive Protocol: as an engine (`session`), and as the client of other engines, to
//! referee their games (`contest`) or to check their moves (`check`).

pub(crate) mod check;
mod client;
pub(crate) mod contest;
mod effort;
mod options;
pub(crate) mod perft;
mod process;
mod session;

pub(crate) use client::EngineCommand;
pub(crate) use effort::Effort;
pub(crate) use options::{Settings, repetition_name};
pub(crate) use process::kill_all;
pub(crate) use session::{Refusal, SearchLink, Session};
