//! How accurately a side has played.

use super::{Judgement, Review};
use crate::rules::Color;
use crate::text::rounded;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Opening,
    Middle,
    Late,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::Late];

    pub const fn name(self) -> &'static str {
        ["opening (plies 1-12)", "middle (13-36)", "late (37 on)"][self as usize]
    }

    pub const fn code(self) -> &'static str {
        ["opening", "middle", "late"][self as usize]
    }

    pub(crate) fn of(judged: &Judgement) -> Self {
        match judged.ply {
            ..12 => Self::Opening,
            12..36 => Self::Middle,
            _ => Self::Late,
        }
    }
}

/// A mean of the accuracies of some moves, in which sharp positions count most. These add up, so the
/// accuracy of a whole always lies between those of its parts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Accuracy {
    weighted_sum: f64,
    weights: f64,
}

impl Accuracy {
    /// From 0 to 100, unless there is no move.
    pub fn percent(self) -> Option<f64> {
        (self.weights > 0.0).then(|| self.weighted_sum / self.weights)
    }

    pub fn add(&mut self, other: Self) {
        self.weighted_sum += other.weighted_sum;
        self.weights += other.weights;
    }
}

/// From 0 to 100, by the formula that lichess publishes.
fn of_move(judged: &Judgement) -> f64 {
    (103.17 * (-4.354 * judged.loss).exp() - 3.17).clamp(0.0, 100.0)
}

impl Review {
    /// From 0 to 100, unless the side has no move.
    pub fn accuracy(&self, color: Color) -> Option<f64> {
        self.accuracy_of(self.moves_of(color)).percent()
    }

    /// As it is written to tables.
    pub(crate) fn rounded_accuracy(&self, color: Color) -> Option<f64> {
        self.accuracy(color).map(|accuracy| rounded(accuracy, 1))
    }

    pub(crate) fn accuracy_of<'a>(&self, moves: impl Iterator<Item = &'a Judgement>) -> Accuracy {
        let mut accuracy = Accuracy::default();
        for judged in moves {
            let weight = self.sharpness(judged.ply - self.judgements[0].ply);
            accuracy.add(Accuracy { weighted_sum: weight * of_move(judged), weights: weight });
        }
        accuracy
    }

    /// How much the chances swing in the positions up to the one after a move, in points.
    fn sharpness(&self, place: usize) -> f64 {
        let width = (self.judgements.len() / 10).clamp(2, 8);
        let window = &self.judgements[(place + 2).saturating_sub(width)..][..width];
        let points = window.iter().map(|judged| 100.0 * judged.chance_of(Color::White));
        let mean = points.clone().sum::<f64>() / width as f64;
        let variance = points.map(|points| (points - mean).powi(2)).sum::<f64>() / width as f64;
        variance.sqrt().clamp(0.5, 12.0)
    }
}
