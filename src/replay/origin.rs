//! Where a game was found.

use std::fmt;
use std::sync::Arc;

use super::Game;

/// A file or a member of an archive, and a game's number in it. It is displayed as `SOURCE#INDEX`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub source: Arc<str>,
    pub index: u64,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.source, self.index)
    }
}

impl Game {
    /// The path in which an archive found the game. A member of a zip is `a.zip/member`.
    pub fn source(&self) -> Option<&str> {
        self.found_at.as_ref().map(|origin| &*origin.source)
    }

    /// The game's number within its [source](Game::source), from 1.
    pub fn index(&self) -> Option<u64> {
        self.found_at.as_ref().map(|origin| origin.index)
    }

    /// The same game, as if it were found in this source with this number.
    #[must_use]
    pub fn with_source(self, source: &str, index: u64) -> Self {
        Self { found_at: Some(Origin { source: source.into(), index }), ..self }
    }

    /// Where the game was found or, if it is from no archive, this number in a source without a name.
    pub(crate) fn origin_or(&self, index: u64) -> Origin {
        self.found_at.clone().unwrap_or(Origin { source: "".into(), index })
    }

    /// As [`Game::origin_or`], for a game that is analysed alone.
    pub(crate) fn address(&self) -> Origin {
        self.origin_or(1)
    }

    /// `ann vs bo`, unless neither player is named.
    pub(crate) fn players_in_words(&self) -> Option<String> {
        crate::text::versus([self.white(), self.black()])
    }
}
