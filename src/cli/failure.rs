//! Why a command does not end with status 0 and all its output.

use std::io;

use crate::archive::Error;
use crate::render::query_error;
use crate::select::OptionError;

pub(super) enum Failure {
    /// The reader has seen enough, which is no error.
    ClosedPipe,
    /// The command has reported them already.
    BadGames,
    Message(String),
    /// A message with its own label, styles and lines.
    Rendered(String),
}

impl Failure {
    /// A flag's value cannot be used.
    pub fn of_flag(flag: &str, reason: impl std::fmt::Display) -> Self {
        Self::Message(format!("{flag}: {reason}"))
    }
}

/// Inputs never fail a run once it has started, so an I/O error is one of writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(format!("cannot write {error}")),
        }
    }
}

impl From<OptionError> for Failure {
    fn from(error: OptionError) -> Self {
        match error {
            OptionError::Query { text, error } => Self::Rendered(query_error(&text, &error)),
            other => Self::Message(other.to_string()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Output(error) => error.into(),
            Error::Options(error) => error.into(),
            Error::NoGames => Self::Message(
                "no game found; hivetool reads PGN, game strings, tables of them, \
                 and records of BoardSpace, hivegame.com and Board Game Arena"
                    .into(),
            ),
            other => Self::Message(other.to_string()),
        }
    }
}
