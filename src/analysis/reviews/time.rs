//! How long moves took.

use std::collections::BTreeMap;

use crate::record::{Clocks, Speed};
use crate::review::{Phase, Review};
use crate::rules::Color;

/// Longer times count as this, which bounds the memory and leaves a median as it is.
const LONGEST_TENTHS: u128 = 36_000;

/// For each phase, how many moves took each number of tenths of a second.
#[derive(Default)]
pub(crate) struct TimeUse([BTreeMap<u32, u64>; Phase::ALL.len()]);

impl TimeUse {
    /// In correspondence, the time of a move says nothing of the thought in it.
    pub(super) fn add(&mut self, review: &Review, side: Color, clocks: &Clocks) {
        if review.game.speed() == Some(Speed::Correspondence) {
            return;
        }
        for judged in review.moves_of(side) {
            let Some(spent) = clocks.spent(judged.ply) else { continue };
            let tenths = ((spent.as_millis() + 50) / 100).min(LONGEST_TENTHS) as u32;
            *self.0[Phase::of(judged) as usize].entry(tenths).or_default() += 1;
        }
    }

    pub fn moves(&self, phase: Phase) -> u64 {
        self.0[phase as usize].values().sum()
    }

    pub fn median_seconds(&self, phase: Phase) -> Option<f64> {
        let half = self.moves(phase).div_ceil(2);
        let mut passed = 0;
        let (&tenths, _) = self.0[phase as usize].iter().find(|&(_, moves)| {
            passed += moves;
            passed >= half
        })?;
        Some(f64::from(tenths) / 10.0)
    }
}
