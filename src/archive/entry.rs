//! One game of an archive, as a caller sees it.

use crate::event::Standing;
use crate::notation::Written;
use crate::record::{Extent, Fault, Status, Warning};
use crate::replay::{Game, Origin, Scoresheet};
use crate::review::GameFault;
use crate::rules::{Color, Rules};
use crate::select::{Filter, LazyFacts, Match, Scene};

/// A game that was found, valid or not, with its origin.
pub struct Entry<'a> {
    pub(super) filter: &'a Filter<'a>,
    pub(super) origin: &'a Origin,
    pub(super) game: Result<&'a Game, &'a Fault>,
    pub(super) warnings: &'a [Warning],
    pub(super) lazy: &'a LazyFacts<'a>,
    pub(super) found: Option<Match>,
    /// The game as far as it is legal.
    pub(crate) replayed: Option<&'a Game>,
    pub(crate) refused: Option<Written>,
    /// The text that faults and warnings point into, and the line on which it starts.
    pub(crate) text: &'a str,
    pub(crate) line: u64,
    pub(crate) extent: Option<&'a Extent>,
    /// How it stands to the other records of its event.
    pub(super) standing: &'a Standing,
}

impl Entry<'_> {
    /// The path as it was given or found. A member of an archive is `a.zip/member`.
    pub fn source(&self) -> &str {
        &self.origin.source
    }

    /// The game's number within its source, from 1.
    pub fn index(&self) -> u64 {
        self.origin.index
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
        self.origin.clone()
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
        self.filter.matches(&self.scene(game))
    }

    /// What the facts of its game are computed from.
    pub(crate) fn scene<'s>(&'s self, game: &'s Game) -> Scene<'s> {
        Scene::of_game(self.source(), self.index(), game, self.lazy)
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
