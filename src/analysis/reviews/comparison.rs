//! Whether a player fails more often than the opponents in the same games, beyond chance.
//!
//! The moves of one game are not independent, so the error of the difference is computed from whole
//! games. It is that of a test in which the two sides of each game could be swapped.

use crate::analysis::Score;

/// So many standard errors are exceeded by chance once in 20 times, in one of the 24 areas or more.
const Z: f64 = 2.87;
const _: () = assert!(super::Area::COUNT == 24);

#[derive(Clone, Copy, Default)]
pub(crate) struct Rate {
    pub failures: u64,
    pub out_of: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Weakness,
    Strength,
}

/// Sums over games, so its size does not grow with their number.
#[derive(Clone, Copy, Default)]
pub(crate) struct Comparison {
    pub my: Rate,
    pub their: Rate,
    /// Of each two of a game's four counts.
    products: [[u64; 4]; 4],
}

impl Rate {
    pub(super) fn of_game(counts: bool, is_failure: bool) -> Self {
        Self { failures: is_failure.into(), out_of: counts.into() }
    }

    pub fn share(self) -> Option<f64> {
        (self.out_of > 0).then(|| self.failures as f64 / self.out_of as f64)
    }

    pub fn successes(self) -> u64 {
        self.out_of - self.failures
    }

    fn plus(self, other: Self) -> Self {
        Self { failures: self.failures + other.failures, out_of: self.out_of + other.out_of }
    }
}

impl Verdict {
    pub const fn name(self) -> &'static str {
        ["weakness", "strength"][self as usize]
    }
}

impl Comparison {
    /// Adds one game.
    pub(super) fn add(&mut self, my: Rate, their: Rate) {
        self.my = self.my.plus(my);
        self.their = self.their.plus(their);
        let counts = [my.failures, my.out_of, their.failures, their.out_of];
        for (row, first) in self.products.iter_mut().zip(counts) {
            for (product, second) in row.iter_mut().zip(counts) {
                *product += first * second;
            }
        }
    }

    pub fn both(&self) -> Rate {
        self.my.plus(self.their)
    }

    /// My share of failures less theirs, with its interval. There is none while nobody has failed.
    pub fn difference(&self) -> Option<Score> {
        let estimate = self.my.share()? - self.their.share()?;
        let pooled = self.both().share().filter(|&pooled| 0.0 < pooled && pooled < 1.0)?;
        let [my, their] = [self.my, self.their].map(|rate| rate.out_of as f64);
        // A game's part in the difference is the sum of its counts times these weights.
        let weights = [1.0 / my, -pooled / my, -1.0 / their, pooled / their];
        let weighted =
            |values: [f64; 4]| values.iter().zip(weights).map(|(own, weight)| own * weight).sum();
        let variance: f64 = weighted(self.products.map(|row| weighted(row.map(|sum| sum as f64))));
        let reach = Z * variance.max(0.0).sqrt();
        Some(Score {
            estimate,
            low: (estimate - reach).max(-1.0),
            high: (estimate + reach).min(1.0),
        })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.difference()? {
            difference if difference.low > 0.0 => Some(Verdict::Weakness),
            difference if difference.high < 0.0 => Some(Verdict::Strength),
            _ => None,
        }
    }

    /// How many times as often as the opponents I surely fail. It ranks weaknesses.
    pub(super) fn severity(&self) -> f64 {
        let ratio = || Some(self.difference()?.low / self.both().share()?);
        ratio().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// In each game both sides have a form of their own, so failures come in clusters.
    fn simulated(games: usize, rates: [f64; 2], random: &mut Rng) -> Comparison {
        let mut comparison = Comparison::default();
        for _ in 0..games {
            let [my, their] = rates.map(|rate| {
                let (out_of, form) = (random.u64(1..40), 3.0 * random.f64().powi(2));
                let failures = (0..out_of).filter(|_| random.f64() < rate * form).count() as u64;
                Rate { failures, out_of }
            });
            comparison.add(my, their);
        }
        comparison
    }

    #[test]
    fn equal_players_seldom_have_a_weakness_and_a_doubled_rate_is_found() {
        let random = &mut Rng::with_seed(1);
        let mut weaknesses = |games, rates, trials| {
            let verdicts = (0..trials).map(|_| simulated(games, rates, random).verdict());
            verdicts.filter(|&verdict| verdict == Some(Verdict::Weakness)).count()
        };
        for (games, rate) in [(1, 0.3), (8, 0.3), (30, 0.005), (30, 0.2), (100, 0.05)] {
            // In one report of ten, each of 24 areas would have 4 in 1,000.
            assert!(weaknesses(games, [rate; 2], 2_000) <= 8, "{games} {rate}");
        }
        assert!(weaknesses(150, [0.2, 0.1], 100) >= 90);
    }
}
