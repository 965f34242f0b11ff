//! One game of an archive, as a caller sees it.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::notation::Written;
use crate::record::{Extent, Fault, Status, Warning};
use crate::replay::Origin;
use crate::replay::{Game, Scoresheet};
use crate::review::GameFault;
use crate::rules::{Color, Rules};
use crate::select::{Conflict, Filter, JoinRole, Match};

/// A game that was found, valid or not, with its origin.
pub struct Entry<'a> {
    /// It is only read. The wrapper keeps an entry as safe to unwind as it was released.
    pub(super) filter: AssertUnwindSafe<&'a Filter>,
    pub(super) source: &'a Arc<str>,
    pub(super) index: u64,
    pub(super) game: Result<&'a Game, &'a Fault>,
    pub(super) warnings: &'a [Warning],
    pub(super) found: Option<Match>,
    /// The game as far as it is legal.
    pub(crate) replayed: Option<&'a Game>,
    pub(crate) refused: Option<Written>,
    /// The text that faults and warnings point into, and the line on which it starts.
    pub(crate) text: &'a str,
    pub(crate) line: u64,
    pub(super) extent: Option<&'a Extent>,
    /// What it is to a sheet of results, and how it disagrees with its row there.
    pub(crate) role: Option<JoinRole>,
    pub(crate) conflict: Option<Conflict>,
}

impl Entry<'_> {
    /// The path as it was given or found. A member of an archive is `a.zip/member`.
    pub fn source(&self) -> &str {
        self.source
    }

    /// The game's number within its source, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The game.
    ///
    /// # Errors
    ///
    /// Its first fault.
    pub fn game(&self) -> Result<&Game, &Fault> {
        self.game
    }

    /// What is odd about it.
    pub fn warnings(&self) -> &[Warning] {
        self.warnings
    }

    /// Where the archive's [queries](super::Archive::query) first hold, if it has any.
    pub fn first_match(&self) -> Option<Match> {
        self.found
    }

    /// Its address, which is displayed as `SOURCE#INDEX`.
    pub(crate) fn origin(&self) -> Origin {
        Origin { source: self.source.clone(), index: self.index }
    }

    /// A copy of its game that knows where it was found.
    pub(crate) fn keep(&self, game: &Game) -> Game {
        Game { found_at: Some(self.origin()), ..game.clone() }
    }

    /// The side of the player who is selected.
    pub(crate) fn subject_side(&self) -> Option<Color> {
        self.filter.side_of_subject(self.game.ok()?)
    }

    /// The side for which the queries hold, or else that of the player who is selected.
    pub(crate) fn my_side(&self) -> Option<Color> {
        self.found.and_then(Match::side).or_else(|| self.subject_side())
    }

    /// All positions of its game at which the queries hold.
    pub(crate) fn matches(&self, game: &Game) -> Vec<Match> {
        self.filter.matches(self.source, self.index, game)
    }

    /// The start of the move that is refused, as it is written.
    pub(crate) fn refused_text(&self) -> Option<&str> {
        self.refused.and(self.game.err())?.quote_from(self.text)
    }

    /// Its fault with the move that is refused, if it is not valid.
    pub(crate) fn game_fault(&self) -> Option<GameFault> {
        let fault = self.game.err()?.clone();
        Some(GameFault {
            fault,
            refused: self.refused,
            text: self.refused_text().map(String::from),
        })
    }

    /// Its text, if a move of it is refused.
    pub(crate) fn scoresheet(&self, rules: Rules) -> Option<Scoresheet> {
        let extent = self.refused.and(self.extent)?.clone();
        Some(Scoresheet { text: self.text.into(), extent, line: self.line, rules })
    }

    pub(super) fn is_row(&self) -> bool {
        self.extent.is_some_and(Extent::is_row)
    }

    /// Whether it is a row of a table, and has no moves.
    pub(super) fn is_row_of_results(&self) -> bool {
        self.is_row() && self.game.is_ok_and(|game| game.plies() == 0)
    }

    pub(crate) fn status(&self) -> Status {
        self.game.err().map_or(Status::Valid, Fault::status)
    }
}

impl std::fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Entry")
            .field("origin", &self.origin())
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}
