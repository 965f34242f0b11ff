//! Warnings about two records of one game.

use std::fmt;

use super::Origin;
use crate::rules::Outcome;

/// A warning about two records of one game. It is displayed as a sentence that names both.
pub(crate) enum CopyWarning {
    /// `first` is the game kept, unless that has no result.
    Conflict {
        first: (Origin, Outcome),
        second: (Origin, Outcome),
        kept: Origin,
    },
    /// Each game with its number of plies.
    CutShort {
        short: (Origin, usize),
        long: (Origin, usize),
    },
    LostNotes {
        dropped: Origin,
        kept: Origin,
    },
}

impl CopyWarning {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Conflict { .. } => "conflicting-copy",
            Self::CutShort { .. } => "cut-short-copy",
            Self::LostNotes { .. } => "dropped-notes",
        }
    }
}

impl fmt::Display for CopyWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conflict { first: (first, claim), second: (second, other_claim), kept } => {
                write!(
                    f,
                    "{first} is {}, but its copy {second} is {}; {kept} is kept",
                    claim.phrase(),
                    other_claim.phrase()
                )
            }
            Self::CutShort { short: (short, plies), long: (long, all_plies) } => write!(
                f,
                "{short} looks like a copy of {long} that stops after {plies} of its \
                 {all_plies} plies; both are kept"
            ),
            Self::LostNotes { dropped, kept } => write!(
                f,
                "{dropped} is dropped as a copy of {kept}, which lacks some of its comments, marks \
                 or side lines; to keep those, name it first"
            ),
        }
    }
}
