//! What a position is worth to the side to move.

use super::net::LOGIT_ONE;
use crate::rules::{Color, Outcome};

/// A win on the spot. Each ply before it costs one.
pub(super) const WIN: i32 = 30_000;
/// No judgement goes beyond this, and every forced win does.
pub(super) const SURE: i32 = 20_000;

/// What the logit of self-play is multiplied by to fit games between people.
const HUMAN_SCALE: f64 = 1.15;

/// The engine's verdict on a position, for the side to move. What is proven is kept apart from
/// what is judged. Evaluations sort from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evaluation(pub(super) i32);

impl Evaluation {
    /// The expected score between people, from 0 to 1, with a draw as a half.
    pub fn chance(self) -> f64 {
        if self.is_proven() {
            return f64::from(u8::from(self.0 > 0));
        }
        1.0 / (1.0 + (-HUMAN_SCALE * f64::from(self.0) / f64::from(LOGIT_ONE)).exp())
    }

    /// The search's own number, for training. It is not part of the library's interface.
    #[doc(hidden)]
    pub fn score(self) -> i32 {
        self.0
    }

    /// The opposite of [`Evaluation::score`]. `None` if no search gives that number.
    pub(crate) fn from_score(score: i32) -> Option<Self> {
        (-WIN..=WIN).contains(&score).then_some(Self(score))
    }

    /// That of a game that is over, for this side.
    pub(crate) fn of_outcome(outcome: Outcome, side: Color) -> Self {
        match outcome {
            Outcome::Win(winner) => Self(if winner == side { WIN } else { -WIN }),
            Outcome::Draw => Self(0),
        }
    }

    pub(crate) fn is_proven(self) -> bool {
        self.0.abs() > SURE
    }

    /// What the move that led here is worth to its player.
    pub(crate) fn for_last_move(self) -> Self {
        Self(-self.0 + if self.is_proven() { self.0.signum() } else { 0 })
    }

    /// The opposite of [`Evaluation::for_last_move`].
    pub(crate) fn for_next_move(self) -> Self {
        Self(-self.0 - if self.is_proven() { self.0.signum() } else { 0 })
    }

    /// Neither proven, nor the 0 of a draw by repetition.
    pub(crate) fn is_open(self) -> bool {
        !self.is_proven() && self.0 != 0
    }

    /// The plies within which the side to move wins by force, if the search has proven that.
    pub fn wins_in(self) -> Option<usize> {
        (self.0 > SURE).then(|| (WIN - self.0) as usize)
    }

    /// The plies within which it loses by force, if the search has proven that.
    pub fn loses_in(self) -> Option<usize> {
        Self(-self.0).wins_in()
    }
}
