//! The ways in which a game can end.

use std::fmt;
use std::str::FromStr;

use super::claim::normalized;
use crate::notation::ParseError;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// One queen is surrounded.
    Surround,
    /// Both queens are surrounded.
    DoubleSurround,
    /// The final position has occurred three times.
    Repetition,
    /// A player resigned.
    Resignation,
    /// The players agreed a draw.
    Agreement,
    /// A player ran out of time.
    Timeout,
    /// The record states a result and no reason.
    Declared,
    /// There is no result.
    Unfinished,
}

impl Ending {
    pub(crate) const ALL: [Self; 8] = [
        Self::Surround,
        Self::DoubleSurround,
        Self::Repetition,
        Self::Resignation,
        Self::Agreement,
        Self::Timeout,
        Self::Declared,
        Self::Unfinished,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Surround => "surround",
            Self::DoubleSurround => "double-surround",
            Self::Repetition => "repetition",
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::Timeout => "timeout",
            Self::Declared => "declared",
            Self::Unfinished => "unfinished",
        }
    }

    /// Whether this ending is known only from the record, and not from the board.
    pub(crate) const fn is_event(self) -> bool {
        matches!(self, Self::Resignation | Self::Agreement | Self::Timeout)
    }

    /// Whether the moves alone show this ending.
    pub(crate) const fn is_on_board(self) -> bool {
        matches!(self, Self::Surround | Self::DoubleSurround | Self::Repetition)
    }

    /// The event that a word such as `Resigned` names.
    pub(super) fn read_event(text: &str) -> Option<Self> {
        match normalized(text).as_str() {
            "resignation" | "resigned" | "resign" | "resigns" => Some(Self::Resignation),
            "agreement" | "agreed" | "draw" | "drawagreed" | "agreeddraw" => Some(Self::Agreement),
            "timeout" | "time" | "timeforfeit" => Some(Self::Timeout),
            _ => None,
        }
    }
}

impl FromStr for Ending {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "ending", Self::ALL, Self::name)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
