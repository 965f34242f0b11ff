//! The Universal Hive Protocol: as an engine (`server`, `session`, `bot`), and as the client of other
//! engines, to referee their games (`contest`) or to check their moves (`check`).

mod bot;
pub(crate) mod check;
mod client;
pub(crate) mod contest;
mod effort;
mod options;
mod own_engine;
pub(crate) mod perft;
mod process;
mod server;
mod session;

pub use bot::{Bot, Candidate, NO_ANALYSIS, Progress, Request, Stop};
pub(crate) use client::EngineCommand;
pub use effort::Effort;
pub use options::{EngineOption, OptionValue, Options};
pub(crate) use own_engine::OwnEngine;
pub(crate) use process::kill_all;
pub use server::Server;
pub(crate) use session::REPETITIONS;
pub use session::{parse_repetition, repetition_name};
