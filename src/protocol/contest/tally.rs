//! The standing of a match, from the first engine's side.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Played;
use crate::analysis::WinDrawLoss;
use crate::analysis::elo::{Pairs, Sprt};

#[derive(Default)]
pub(crate) struct Tally {
    pub balance: WinDrawLoss,
    pub pairs: Pairs,
    /// For each engine.
    pub forfeits: [u64; 2],
    pub clocks: [Clock; 2],
    pub sprt: Option<Sprt>,
    /// The scores of games that wait for their pair, or for an earlier one.
    waiting: BTreeMap<u64, usize>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    moves: u32,
    total: Duration,
    pub longest: Duration,
}

impl Clock {
    pub fn mean(self) -> Duration {
        self.total / self.moves.max(1)
    }
}

impl Tally {
    pub fn new(sprt: Option<Sprt>) -> Self {
        Self { sprt, ..Self::default() }
    }

    /// Pairs count in their order, since those that end first are not typical.
    pub fn add(&mut self, played: &Played) {
        *[&mut self.balance.losses, &mut self.balance.draws, &mut self.balance.wins]
            [played.score()] += 1;
        if let Some((engine, _)) = played.forfeit {
            self.forfeits[engine] += 1;
        }
        for (clock, times) in self.clocks.iter_mut().zip(&played.times) {
            clock.moves = clock.moves.saturating_add(times.len() as u32);
            clock.total += times.iter().sum();
            clock.longest = times.iter().copied().fold(clock.longest, Duration::max);
        }
        self.waiting.insert(played.number, played.score());
        while self.verdict().is_none() {
            let next = 2 * self.pairs.0.iter().sum::<u64>();
            let Some((first, second)) = self.waiting.get(&next).zip(self.waiting.get(&(next + 1)))
            else {
                break;
            };
            self.pairs.0[first + second] += 1;
            self.waiting = self.waiting.split_off(&(next + 2));
        }
    }

    /// That of the sequential test, if there is one and it has decided.
    pub fn verdict(&self) -> Option<bool> {
        self.sprt?.verdict(self.pairs)
    }
}
