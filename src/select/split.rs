//! Assigns games to a training, a validation and a test set, and positions to a sample, by a hash.
//!
//! Users have trained models on these assignments, so they must never change.

use std::str::FromStr;

use crate::notation::ParseError;
use crate::replay::Game;
use crate::rules::mix;

/// A pseudo-random number for a game. It depends only on the game's positions and a seed.
#[derive(Clone, Copy)]
pub(crate) struct SampleHash(u64);

impl SampleHash {
    pub fn of(game: &Game, seed: u64) -> Self {
        Self(mix(game.digest() ^ mix(seed)))
    }

    pub fn of_ply(self, ply: usize) -> Self {
        Self(mix(self.0.wrapping_add(ply as u64 + 1)))
    }

    /// As a number from 0 up to 1.
    pub fn fraction(self) -> f64 {
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// The shares of the training, validation and test sets. It parses from a text such as `80/10/10`.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    train: f64,
    validation: f64,
    seed: u64,
}

impl Split {
    pub(super) const PARTS: [&str; 3] = ["train", "validation", "test"];

    pub(crate) fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(super) fn part(self, game: &Game) -> &'static str {
        let hash = SampleHash::of(game, self.seed).fraction();
        let limits = [self.train, self.train + self.validation];
        Self::PARTS[limits.into_iter().filter(|&limit| hash >= limit).count()]
    }
}

impl FromStr for Split {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let share = |part: &str| part.trim().parse::<f64>().ok().filter(|share| *share >= 0.0);
        let shares: Option<Vec<_>> = text.split('/').map(share).collect();
        let total: f64 = shares.iter().flatten().sum();
        match shares.as_deref() {
            Some(&[train, validation, _])
                if [1.0, 100.0].iter().any(|sum| (total - sum).abs() < 1e-9) =>
            {
                Ok(Self { train: train / total, validation: validation / total, seed: 0 })
            }
            _ => Err(ParseError(
                "give the shares of train, validation and test, adding up to 100, as in 80/10/10"
                    .into(),
            )),
        }
    }
}
