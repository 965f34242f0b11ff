//! The ends of a game that the board cannot show.

use super::Game;
use crate::notation::ParseError;
use crate::record::{Ending, EndingEvent};
use crate::rules::{Color, Outcome};

/// How the players, a clock or an arbiter end a [`GameInProgress`](super::GameInProgress).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decision {
    /// This side resigns.
    Resignation(Color),
    /// This side runs out of time.
    Timeout(Color),
    /// The players agree a draw.
    Agreement,
    /// A result with no reason given.
    Declared(Outcome),
}

impl Decision {
    /// The decision that gives a game this result and this ending.
    ///
    /// # Errors
    ///
    /// The two do not go together, or only the board can show that ending.
    pub fn new(outcome: Outcome, ending: Ending) -> Result<Self, ParseError> {
        match (outcome, ending) {
            (Outcome::Win(winner), Ending::Resignation) => Ok(Self::Resignation(winner.opponent())),
            (Outcome::Win(winner), Ending::Timeout) => Ok(Self::Timeout(winner.opponent())),
            (Outcome::Draw, Ending::Agreement) => Ok(Self::Agreement),
            (outcome, Ending::Declared) => Ok(Self::Declared(outcome)),
            _ => Err(ParseError(format!(
                "{} cannot be decided as `{ending}`; a win is by resignation or timeout, \
                 a draw is by agreement, and either may be declared",
                outcome.phrase()
            ))),
        }
    }

    /// That of a game, unless the board has decided it or nothing has.
    pub(super) fn of(game: &Game) -> Option<Self> {
        let outcome = game.result().filter(|_| !game.ending().is_on_board())?;
        Some(Self::new(outcome, game.ending()).unwrap_or(Self::Declared(outcome)))
    }

    pub(super) const fn outcome(self) -> Outcome {
        match self {
            Self::Resignation(loser) | Self::Timeout(loser) => Outcome::Win(loser.opponent()),
            Self::Agreement => Outcome::Draw,
            Self::Declared(outcome) => outcome,
        }
    }

    /// The decision as a record's event after `plies` plies. `None` if a record would only state
    /// the result.
    pub(super) const fn event(self, plies: usize) -> Option<EndingEvent> {
        let ending = match self {
            Self::Resignation(_) => Ending::Resignation,
            Self::Timeout(_) => Ending::Timeout,
            Self::Agreement => Ending::Agreement,
            Self::Declared(_) => return None,
        };
        Some(EndingEvent { ending, outcome: self.outcome(), plies })
    }
}
