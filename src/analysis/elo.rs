//! The difference between two players in Elo, from pairs of games with one opening and both colours.
//!
//! The interval and the sequential test both rest on the likeliest distribution of a pair's score
//! that has a given mean. That holds for perfect scores too, where a normal approximation has no variance.

use super::score::Z;

/// How many pairs the first player ended with 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u64; 5]);

/// A bound is infinite if no game speaks against it.
pub struct Elo {
    /// The likeliest difference.
    pub estimate: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// A test of one Elo difference against a greater, which errs either way once in twenty times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt(pub [f64; 2]);

fn elo_of(score: f64) -> f64 {
    -400.0 * (1.0 / score - 1.0).log10() + 0.0
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The point between two at which `is_before` turns false.
fn bisect(mut from: f64, mut to: f64, is_before: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = from.midpoint(to);
        if is_before(middle) { from = middle } else { to = middle }
    }
    from.midpoint(to)
}

impl Pairs {
    /// The classes that have any pair, each with its score and its count.
    fn classes(self) -> impl Iterator<Item = (f64, f64)> {
        (0..5)
            .zip(self.0)
            .filter(|&(_, count)| count > 0)
            .map(|(class, count)| (f64::from(class) / 4.0, count as f64))
    }

    /// How much less likely, in logarithm, the pairs are if their true mean is this.
    fn unlikelihood(self, mean: f64) -> f64 {
        let slope = |tilt: f64| {
            self.classes()
                .map(|(score, count)| count * (score - mean) / (1.0 + tilt * (score - mean)))
                .sum::<f64>()
        };
        let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| slope(tilt) > 0.0);
        self.classes().map(|(score, count)| count * (1.0 + tilt * (score - mean)).ln()).sum()
    }

    /// With its 95% interval.
    pub fn elo(self) -> Option<Elo> {
        let pairs: f64 = self.classes().map(|(_, count)| count).sum();
        let mean = self.classes().map(|(score, count)| score * count).sum::<f64>() / pairs;
        // Student's widening, to first order, keeps the interval honest for few pairs.
        let reach = Z * (1.0 + (Z * Z + 1.0) / (4.0 * pairs));
        let bound = |end: f64| {
            if mean == end {
                end
            } else {
                bisect(mean, end, |score| 2.0 * self.unlikelihood(score) < reach * reach)
            }
        };
        (pairs > 0.0).then(|| Elo {
            estimate: elo_of(mean),
            low: elo_of(bound(0.0)),
            high: elo_of(bound(1.0)),
        })
    }
}

impl Sprt {
    /// ln(0.95 / 0.05)
    pub const BOUND: f64 = 2.944_438_979_166_44;

    /// The logarithm of how much likelier the greater difference makes the pairs.
    pub fn llr(self, pairs: Pairs) -> f64 {
        let [lesser, greater] = self.0.map(|elo| pairs.unlikelihood(score_of(elo)));
        lesser - greater
    }

    /// Whether it accepts the greater difference, once it has decided.
    pub fn verdict(self, pairs: Pairs) -> Option<bool> {
        let llr = self.llr(pairs);
        (llr.abs() >= Self::BOUND).then_some(llr > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// A pair with this mean score. Its opening favours one colour by `bias`, and some games are drawn.
    fn add_pair(pairs: &mut Pairs, score: f64, bias: f64, random: &mut Rng) {
        let room = score.min(1.0 - score);
        let lean = bias * room * random.f64();
        let mut half_points = |score: f64| {
            let draw = 0.3 * room;
            let roll = random.f64();
            usize::from(roll < score + draw / 2.0) + usize::from(roll < score - draw / 2.0)
        };
        pairs.0[half_points(score + lean) + half_points(score - lean)] += 1;
    }

    #[test]
    fn intervals_hold_the_true_difference_nineteen_times_in_twenty() {
        let mut random = Rng::with_seed(1);
        for (elo, size, bias) in
            [(0.0, 10, 0.0), (30.0, 100, 0.8), (200.0, 25, 0.4), (500.0, 100, 0.0)]
        {
            let holds = |_: &_| {
                let mut pairs = Pairs::default();
                for _ in 0..size {
                    add_pair(&mut pairs, score_of(elo), bias, &mut random);
                }
                pairs.elo().is_some_and(|found| (found.low..=found.high).contains(&elo))
            };
            let share = (0..1000).filter(holds).count() as f64 / 1000.0;
            assert!((0.93..0.995).contains(&share), "{share} at {elo}");
        }
    }

    #[test]
    fn the_sequential_test_errs_once_in_twenty_times() {
        let mut random = Rng::with_seed(2);
        for (sprt, bias) in [(Sprt([0.0, 60.0]), 0.8), (Sprt([200.0, 400.0]), 0.0)] {
            for (elo, truth) in sprt.0.into_iter().zip([false, true]) {
                let errs = |_: &_| {
                    let mut pairs = Pairs::default();
                    while sprt.verdict(pairs).is_none() {
                        add_pair(&mut pairs, score_of(elo), bias, &mut random);
                    }
                    sprt.verdict(pairs) != Some(truth)
                };
                let share = (0..1000).filter(errs).count() as f64 / 1000.0;
                assert!((0.005..0.065).contains(&share), "{share} at {elo}");
            }
        }
    }
}
