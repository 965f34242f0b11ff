//! Weighs the readings under which a game replays, and says whether one of them stands out.
//!
//! The slips decide. How natural the moves are can only hold a repair back, since a record is
//! never changed for a taste in moves.

use super::search::{Item, Try};
use super::slip::{Cost, Slip};
use crate::notation::Written;
use crate::record::Record;
use crate::rules::{Move, Position, mix};
use crate::search::surprise;

/// A reading is taken only if its slips are so many times as likely as those of all others together,
const SLIP_ODDS: f64 = 2.0;
/// and if, with the moves weighed too, it is so many times as likely.
const ODDS: f64 = 6.0;
/// People choose more freely than the engine's prior, so it counts by this share.
const TASTE: f64 = 0.7;
/// Readings that cost this much more than the best no longer matter.
const NEGLIGIBLE: Cost = 55;
/// What it costs that a game is said to be decided, and neither the board nor the record shows how.
const NO_SURROUND: Cost = 80;
/// That of a piece which is placed before a like one with a lower number.
const OUT_OF_TURN: Cost = 35;
/// The moves of so many other readings are weighed.
const MOST_RIVALS: usize = 40;

pub(super) struct Scales<'a> {
    record: &'a Record,
    unedited: &'a [Item],
    start: Position,
    groups: Vec<Group>,
    /// The logarithm of the ways to spell the first reading.
    first_spellings: Option<f64>,
}

/// The readings that give one run of positions.
struct Group {
    positions: u64,
    best: (Cost, Try),
    likelihood: f64,
}

impl<'a> Scales<'a> {
    pub fn new(record: &'a Record, unedited: &'a [Item], start: Position) -> Self {
        Self { record, unedited, start, groups: Vec::new(), first_spellings: None }
    }

    /// Adds a try to its group, unless its end contradicts the record. Gives the cost from which on
    /// no try matters.
    pub fn weigh(&mut self, found: &Try) -> Cost {
        let mut cost = found.cost;
        let mut positions = 0;
        let mut spellings = 0.0;
        let mut position = self.start.clone();
        for item in found.items(self.unedited) {
            let Some(played) = resolve(&mut position, item.written) else { return Cost::MAX };
            let hand = position.hand(position.side_to_move());
            let is_early = |piece| hand.without(hand.lowest_of_each_kind()).contains(piece);
            cost += OUT_OF_TURN * Cost::from(played.piece().is_some_and(is_early));
            position.play_unchecked(played);
            positions = mix(positions ^ position.digest());
            // A move that the record lacks was spelled in no way.
            if item.slip != Some(Slip::LeftOut) {
                spellings += (ways_to_spell(&position, played) as f64).ln();
            }
        }
        match (position.outcome(), &self.record.claim) {
            (Some(shown), Some((claimed, _))) if shown != *claimed => return Cost::MAX,
            (None, Some(_)) if self.record.event.is_none() => cost += NO_SURROUND,
            (None, None) => cost += NO_SURROUND / 2,
            _ => {}
        }
        // Only ratios matter, and without a common measure a long game's figure would vanish.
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
                self.groups.push(Group { positions, best: (cost, found.clone()), likelihood });
            }
        }
        cost + NEGLIGIBLE
    }

    /// The reading that stands out, or else all that come close, the likeliest first.
    pub fn contenders(mut self) -> Vec<Try> {
        self.groups.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        let [best, others @ ..] = &self.groups[..] else { return Vec::new() };
        let by_slips: Vec<_> =
            others.iter().map(|other| other.likelihood / best.likelihood).collect();
        let own = if others.is_empty() { 0.0 } else { self.surprise(best) };
        let with_moves =
            |(other, share): (&Group, &f64)| share * (TASTE * (own - self.surprise(other))).exp();
        let by_all: Vec<_> =
            others.iter().zip(&by_slips).take(MOST_RIVALS).map(with_moves).collect();
        let stands_out = SLIP_ODDS * by_slips.iter().sum::<f64>() <= 1.0
            && ODDS * by_all.iter().sum::<f64>() <= 1.0;
        let is_close = |place: usize| {
            let shares = [by_slips.get(place), by_all.get(place)];
            place == 0 || shares.into_iter().flatten().any(|share| 2.0 * ODDS * share >= 1.0)
        };
        let mut contenders = vec![best.best.1.clone()];
        for (place, other) in others.iter().enumerate() {
            if !stands_out && is_close(place) {
                contenders.push(other.best.1.clone());
            }
        }
        contenders
    }

    fn surprise(&self, group: &Group) -> f64 {
        let mut position = self.start.clone();
        let each = group.best.1.items(self.unedited).into_iter().map_while(|item| {
            let played = resolve(&mut position, item.written)?;
            let surprise = surprise(&position, played);
            position.play_unchecked(played);
            Some(surprise)
        });
        each.sum()
    }
}

/// Of the move that led here: one for each neighbour of a piece on the ground.
fn ways_to_spell(position: &Position, played: Move) -> usize {
    let on_ground = played.0.filter(|&(_, to)| position.board().height(to) == 1);
    on_ground.map_or(1, |(_, to)| position.board().touching(to).count().max(1))
}

/// The move of a ply that is known to replay, after a pass that the record omits.
pub(super) fn resolve(position: &mut Position, written: Written) -> Option<Move> {
    let played = written.resolve(position).ok()?;
    if position.judge(played).is_err() {
        position.play(Move::PASS).ok()?;
    }
    Some(played)
}
