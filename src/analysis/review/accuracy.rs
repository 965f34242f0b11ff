//! A side's accuracy, by the formula that lichess publishes.

use super::{Judgement, Review};
use crate::rules::Color;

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

    pub(super) fn of(judged: &Judgement) -> Self {
        match judged.ply {
            ..12 => Self::Opening,
            12..36 => Self::Middle,
            _ => Self::Late,
        }
    }
}

/// From 0 to 100.
fn of_move(judged: &Judgement) -> f64 {
    (103.17 * (-4.354 * judged.loss).exp() - 2.17).clamp(0.0, 100.0)
}

impl Review {
    /// From 0 to 100, unless the side has no move.
    pub fn accuracy(&self, color: Color) -> Option<f64> {
        self.accuracy_of(self.moves_of(color))
    }

    /// Halfway between the harmonic mean, which no blunder can hide in, and a mean in which sharp
    /// positions count most.
    pub(super) fn accuracy_of<'a>(
        &self,
        moves: impl Iterator<Item = &'a Judgement>,
    ) -> Option<f64> {
        let mut count = 0.0;
        let mut inverses = 0.0;
        let mut weights = 0.0;
        let mut weighted = 0.0;
        for judged in moves {
            let accuracy = of_move(judged);
            let weight = self.sharpness(judged.ply);
            count += 1.0;
            inverses += 1.0 / accuracy.max(1.0);
            weights += weight;
            weighted += weight * accuracy;
        }
        (count > 0.0).then(|| f64::midpoint(count / inverses, weighted / weights))
    }

    /// How much the chances swing in the positions up to the one after a move, in points.
    fn sharpness(&self, ply: usize) -> f64 {
        let width = (self.judgements.len() / 10).clamp(2, 8);
        let window = &self.judgements[(ply + 2).saturating_sub(width)..][..width];
        let points = window.iter().map(|judged| 100.0 * judged.chance_of(Color::White));
        let mean = points.clone().sum::<f64>() / width as f64;
        let variance = points.map(|points| (points - mean).powi(2)).sum::<f64>() / width as f64;
        variance.sqrt().clamp(0.5, 12.0)
    }
}
