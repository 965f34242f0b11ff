//! Ranks the readings with which a game replays, and decides whether one of them is clearly best.
//!
//! The likelihood of the typos decides. How natural the moves look can only prevent a repair,
//! because a record is never changed just to get better moves.

use super::candidate::{Candidate, CandidatePly};
use super::replayer::resolve;
use super::surprise::RelativeSurprise;
use super::typo::{Cost, Typo};
use crate::record::Record;
use crate::rules::{Move, Position, mix};

/// A reading is accepted only if its typos are this many times as likely as those of all others
/// together.
const MIN_TYPO_ODDS: f64 = 1.5;
/// It must also be this many times as likely when the quality of the moves is included.
const MIN_TOTAL_ODDS: f64 = 6.0;
/// The weight of the engine's prior. It is below 1 because people choose their moves more freely.
const PRIOR_WEIGHT: f64 = 0.7;
/// Readings that cost this much more than the best no longer matter.
const COST_MARGIN: Cost = 55;
/// The cost of a game that has a result, when neither the board nor the record shows how it ended.
const NO_SURROUND_COST: Cost = 80;
/// The cost of placing a piece before one of its kind with a lower number.
const SKIPPED_NUMBER_COST: Cost = 35;
/// The most other readings whose moves are rated.
const MAX_RATED_READINGS: usize = 200;
/// The same if there can be no repair, and the rating only chooses the readings to show.
const MAX_RATED_ALTERNATIVES: usize = 20;
/// A reading whose typos are less likely than this, compared with the best, is not rated.
const MIN_RATED_SHARE: f64 = 0.0003;

pub(super) struct CandidateRanking<'a> {
    record: &'a Record,
    unedited: &'a [CandidatePly],
    start: Position,
    groups: Vec<CandidateGroup>,
    /// The logarithm of the number of ways to spell the first reading.
    first_spellings: Option<f64>,
}

/// The candidates that give the same sequence of positions.
struct CandidateGroup {
    positions: u64,
    best: (Cost, Candidate),
    likelihood: f64,
}

impl<'a> CandidateRanking<'a> {
    pub fn new(record: &'a Record, unedited: &'a [CandidatePly], start: Position) -> Self {
        Self { record, unedited, start, groups: Vec::new(), first_spellings: None }
    }

    /// Adds a candidate to its group, unless its end contradicts the record. Returns a bound:
    /// candidates that cost that much or more no longer matter.
    pub fn add(&mut self, found: &Candidate) -> Cost {
        let mut cost = found.cost;
        let mut positions = 0;
        let mut spellings = 0.0;
        let mut position = self.start.clone();
        for item in found.items(self.unedited) {
            let Some(played) = resolve(&mut position, item.written) else { return Cost::MAX };
            let hand = position.hand(position.side_to_move());
            let is_early = |piece| hand.without(hand.lowest_of_each_kind()).contains(piece);
            cost += SKIPPED_NUMBER_COST * Cost::from(played.piece().is_some_and(is_early));
            position.play_unchecked(played);
            positions = mix(positions ^ position.digest());
            // A move that the record lacks has no spelling.
            if item.typo != Some(Typo::LeftOut) {
                spellings += (ways_to_spell(&position, played) as f64).ln();
            }
        }
        match (position.outcome(), &self.record.claim) {
            (Some(shown), Some((claimed, _))) if shown != *claimed => return Cost::MAX,
            (None, Some(_)) if self.record.event.is_none() => cost += NO_SURROUND_COST,
            (None, None) => cost += NO_SURROUND_COST / 2,
            _ => {}
        }
        // Only ratios matter. Measure against the first reading, or the likelihood of a long game
        // would underflow.
        let spellings = spellings - *self.first_spellings.get_or_insert(spellings);
        let likelihood = (-f64::from(cost) / 10.0 - spellings).exp();
        match self.groups.iter_mut().find(|group| group.positions == positions) {
            Some(group) => {
                group.likelihood += likelihood;
                if cost < group.best.0 {
                    group.best = (cost, found.clone());
                }
            }
            None => {
                self.groups.push(CandidateGroup {
                    positions,
                    best: (cost, found.clone()),
                    likelihood,
                });
            }
        }
        cost + COST_MARGIN
    }

    /// The candidate that is clearly best or, if none is, all that come close. The most likely
    /// comes first.
    pub fn contenders(mut self) -> Vec<Candidate> {
        self.groups.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        let [best, others @ ..] = &self.groups[..] else { return Vec::new() };
        let by_typos: Vec<_> =
            others.iter().map(|other| other.likelihood / best.likelihood).collect();
        let mut surprise = RelativeSurprise::against(best.best.1.items(self.unedited), &self.start);
        let with_moves = |(other, share): (&CandidateGroup, &f64)| {
            share * (-PRIOR_WEIGHT * surprise.of(&other.best.1.items(self.unedited))).exp()
        };
        let leads_by_typos = MIN_TYPO_ODDS * by_typos.iter().sum::<f64>() <= 1.0;
        let rated = if leads_by_typos { MAX_RATED_READINGS } else { MAX_RATED_ALTERNATIVES };
        let rivals =
            others.iter().zip(&by_typos).take_while(|&(_, &share)| share >= MIN_RATED_SHARE);
        let by_all: Vec<_> = rivals.take(rated).map(with_moves).collect();
        let stands_out = leads_by_typos && MIN_TOTAL_ODDS * by_all.iter().sum::<f64>() <= 1.0;
        let is_close = |place: usize| {
            let shares = [by_typos.get(place), by_all.get(place)];
            place == 0
                || shares.into_iter().flatten().any(|share| 2.0 * MIN_TOTAL_ODDS * share >= 1.0)
        };
        let mut contenders = vec![best.best.1.clone()];
        for (place, other) in others.iter().enumerate() {
            if !stands_out && is_close(place) {
                contenders.push(other.best.1.clone());
            }
        }
        contenders
    }
}

/// How many spellings the move that led here has: one for each neighbour, if its piece is on the
/// ground.
fn ways_to_spell(position: &Position, played: Move) -> usize {
    let on_ground = played.0.filter(|&(_, to)| position.board().height(to) == 1);
    on_ground.map_or(1, |(_, to)| position.board().touching(to).count().max(1))
}
