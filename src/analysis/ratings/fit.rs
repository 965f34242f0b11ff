//! A Bradley-Terry fit with White's advantage as a term. `docs/statistics.md` gives the model.

use petgraph::graph::NodeIndex;

use super::PlayerGraph;
use super::solve::{Curvature, Link};
use crate::analysis::score::Z;
use crate::rules::mix;

/// Rating points for one unit of log-odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
const MEAN_RATING: f64 = 1500.0;
/// The prior of every term is normal with a deviation of 400 points.
const PRIOR_PRECISION: f64 = (SCALE / 400.0) * (SCALE / 400.0);

/// Exact errors take one solution for each player.
/// Past so many players times pairings they are sampled.
const EXACT_WORK: usize = 20_000_000;
const SAMPLES: u64 = 64;

/// A value in rating points, and its standard error.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// Its standard error.
    pub error: f64,
}

impl Estimate {
    /// The 95% interval.
    pub fn interval(self) -> [f64; 2] {
        [self.value - Z * self.error, self.value + Z * self.error]
    }

    /// A rating as a lead over the mean of its group.
    pub(crate) fn over_mean(self) -> Self {
        Self { value: self.value - MEAN_RATING, ..self }
    }

    /// The score that a lead of this size gives.
    pub(crate) fn score(self) -> f64 {
        logistic(self.value / SCALE)
    }
}

fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// The rating of each node and White's advantage, unless there is no game.
pub(super) fn rate(
    meetings: &PlayerGraph,
    groups: &[Vec<NodeIndex>],
) -> Option<(Vec<Estimate>, Estimate)> {
    if groups.is_empty() {
        return None;
    }
    let (terms, mut curvature) = most_likely(meetings);
    // A draw lies nearer to the expected score than a win or a loss, so draws make a fit surer.
    let variance: f64 = curvature.links.iter().map(|link| link.weight).sum();
    let draws: f64 = meetings.edge_weights().map(|results| results.results().draw as f64).sum();
    let dispersion = (1.0 - draws / 4.0 / variance).max(0.5);
    for link in curvature.links.iter_mut() {
        link.weight /= dispersion;
    }

    let advantage = meetings.node_count();
    let mut variances = if advantage * meetings.edge_count() <= EXACT_WORK {
        exact_variances(&curvature, groups)
    } else {
        sampled_variances(&curvature, groups)
    };
    variances[advantage] = variance_of(advantage, &curvature, groups);
    let estimate = |term: usize, origin| Estimate {
        value: origin + SCALE * terms[term],
        error: SCALE * variances[term].max(0.0).sqrt(),
    };
    Some((
        (0..advantage).map(|player| estimate(player, MEAN_RATING)).collect(),
        estimate(advantage, 0.0),
    ))
}

/// Newton's method. The terms are the players' strengths, then White's advantage.
fn most_likely(meetings: &PlayerGraph) -> (Vec<f64>, Curvature) {
    const LONGEST_STEP: f64 = 2.0;
    let size = meetings.node_count() + 1;
    let mut terms = vec![0.0; size];
    let mut curvature = Curvature { size, prior: PRIOR_PRECISION, links: Vec::new() };
    for _ in 0..100 {
        let mut slope: Vec<_> = terms.iter().map(|term| -PRIOR_PRECISION * term).collect();
        curvature.links.clear();
        for edge in meetings.raw_edges() {
            let results = edge.weight.results();
            let games = results.decided() as f64;
            let points = results.white as f64 + results.draw as f64 / 2.0;
            let mut link = Link {
                white: edge.source().index() as u32,
                black: edge.target().index() as u32,
                weight: 0.0,
            };
            let expected = logistic(link.lead(&terms));
            link.weight = games * expected * (1.0 - expected);
            link.spread(points - games * expected, &mut slope);
            curvature.links.push(link);
        }
        let step = curvature.solve(&slope);
        let longest = step.iter().fold(0.0, |longest: f64, change| longest.max(change.abs()));
        let damping = (LONGEST_STEP / longest).min(1.0);
        for (term, change) in terms.iter_mut().zip(step) {
            *term += damping * change;
        }
        if longest < 1e-6 {
            break;
        }
    }
    (terms, curvature)
}

/// No game tells the level of a whole group, so errors are measured from the group's mean.
fn centre(vector: &mut [f64], groups: &[Vec<NodeIndex>]) {
    for group in groups {
        let mean = group.iter().map(|node| vector[node.index()]).sum::<f64>() / group.len() as f64;
        for node in group.iter() {
            vector[node.index()] -= mean;
        }
    }
}

fn variance_of(term: usize, curvature: &Curvature, groups: &[Vec<NodeIndex>]) -> f64 {
    let mut unit = vec![0.0; curvature.size];
    unit[term] = 1.0;
    centre(&mut unit, groups);
    curvature.solve(&unit)[term]
}

fn exact_variances(curvature: &Curvature, groups: &[Vec<NodeIndex>]) -> Vec<f64> {
    let mut variances = vec![0.0; curvature.size];
    for node in groups.iter().flatten() {
        variances[node.index()] = variance_of(node.index(), curvature, groups);
    }
    variances
}

/// A variance is the part that remains when all other terms are known, which is exact, plus the
/// part that they pass on, which is averaged over seeded draws from the fit's own distribution.
fn sampled_variances(curvature: &Curvature, groups: &[Vec<NodeIndex>]) -> Vec<f64> {
    let diagonal = curvature.diagonal();
    let mut variances: Vec<_> = diagonal.iter().map(|own| 1.0 / own).collect();
    for sample in 0..SAMPLES {
        let mut state = mix(sample);
        let mut toss = |variance: f64| {
            state = mix(state);
            if state & 1 == 0 { variance.sqrt() } else { -variance.sqrt() }
        };
        let mut noise: Vec<_> = (0..curvature.size).map(|_| toss(curvature.prior)).collect();
        for link in curvature.links.iter() {
            link.spread(toss(link.weight), &mut noise);
        }
        centre(&mut noise, groups);
        for (term, draw) in curvature.solve(&noise).into_iter().enumerate() {
            variances[term] += (draw - noise[term] / diagonal[term]).powi(2) / SAMPLES as f64;
        }
    }
    for group in groups {
        for node in group {
            // The exact part still holds a little of the group's unknown level.
            let passed_on = 1.0 - curvature.prior / diagonal[node.index()];
            variances[node.index()] -=
                (1.0 - passed_on * passed_on) / curvature.prior / group.len() as f64;
        }
    }
    variances
}

#[cfg(test)]
mod tests {
    use super::super::{RatedPlayer, groups};
    use super::*;
    use crate::analysis::CompactResults;
    use crate::rules::{Color, Outcome};

    #[test]
    fn sampled_errors_agree_with_exact_ones_on_two_clubs_joined_by_few_games() {
        let mut meetings = PlayerGraph::default();
        let mut random = fastrand::Rng::with_seed(1);
        let nodes: Vec<_> = (0..120).map(|_| meetings.add_node(RatedPlayer::default())).collect();
        for game in 0..2_000 {
            let white = random.usize(..60);
            let black = random.usize(..60);
            let (white, black) = if game < 5 {
                (white, black + 60)
            } else {
                (white + game % 2 * 60, black + game % 2 * 60)
            };
            let mut results = CompactResults::default();
            results.count(Some(Outcome::Win(Color::ALL[1 - random.u32(..2) as usize])));
            if white != black {
                meetings.add_edge(nodes[white], nodes[black], results);
            }
        }
        let groups = groups(&meetings);
        let (_, curvature) = most_likely(&meetings);
        let exact = exact_variances(&curvature, &groups);
        let sampled = sampled_variances(&curvature, &groups);
        for player in 0..120 {
            let ratio = (sampled[player] / exact[player]).sqrt();
            assert!((0.93..1.07).contains(&ratio), "player {player}: {ratio}");
        }
    }
}
