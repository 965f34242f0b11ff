//! What a position is worth to the side to move.

use super::net::LOGIT_ONE;

/// A win on the spot. Each ply before it costs one.
pub(super) const WIN: i32 = 30_000;
/// No judgement goes beyond this, and every forced win does.
pub(super) const SURE: i32 = 20_000;

/// The engine's verdict on a position, for the side to move. What is proven is kept apart from
/// what is judged. Evaluations sort from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evaluation(pub(super) i32);

impl Evaluation {
    /// The expected score, from 0 to 1, with a draw as a half.
    pub fn chance(self) -> f64 {
        if self.0.abs() > SURE {
            return f64::from(u8::from(self.0 > 0));
        }
        1.0 / (1.0 + (-f64::from(self.0) / f64::from(LOGIT_ONE)).exp())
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
