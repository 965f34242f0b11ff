//! One game of an archive, as a caller sees it.

use std::sync::Arc;

use crate::notation::Written;
use crate::record::{Extent, Fault, Status, Warning};
use crate::replay::{Game, Scoresheet, Start};
use crate::rules::{Color, Rules};
use crate::select::{Conflict, JoinRole, Match, Origin};

/// A game that was found, valid or not, with its origin.
#[derive(Debug)]
pub struct Entry<'a> {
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

    /// The start of the move that is refused, as it is written.
    pub(crate) fn refused_text(&self) -> Option<&str> {
        let span = self.refused.and(self.game.err())?.span()?;
        let line = self.text.get(span)?.lines().next()?;
        Some(&line[..line.floor_char_boundary(80)])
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

impl super::Archive {
    /// The side of the player who is asked for, or the one for which the queries hold.
    pub(crate) fn my_side(&self, entry: &Entry) -> Option<Color> {
        entry.found.and_then(Match::side).or_else(|| self.filter.side_of_subject(entry.game.ok()?))
    }
}

/// A valid game and its origin, to be kept beyond its entry.
pub(crate) struct Located {
    pub origin: Origin,
    pub game: Game,
}

impl Located {
    /// A position that was given in place of an input.
    pub fn of_start(start: &Start, rules: Rules) -> Self {
        Self { origin: Origin { source: "position".into(), index: 1 }, game: start.to_game(rules) }
    }

    pub fn new(entry: &Entry, game: &Game) -> Self {
        Self { origin: entry.origin(), game: game.clone() }
    }
}
