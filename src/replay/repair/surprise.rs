//! Compares how natural the moves of two readings look to the engine.

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::CandidatePly;
use super::replayer::resolve;
use super::typo::Typo;
use crate::rules::{Move, Position};
use crate::search::surprise;

/// A move, as the digests of the positions before it and after it.
type Step = (u64, u64);

/// Rates readings against one of them. The engine is slow, and readings share most of their moves,
/// so it rates only the moves in which they differ, and each of those once.
pub(super) struct RelativeSurprise<'a> {
    start: &'a Position,
    baseline: Vec<CandidatePly>,
    baseline_steps: FxHashSet<Step>,
    rated: FxHashMap<Step, f64>,
}

impl<'a> RelativeSurprise<'a> {
    pub fn against(baseline: Vec<CandidatePly>, start: &'a Position) -> Self {
        let mut baseline_steps = FxHashSet::default();
        each_step(start, &baseline, |step, _, _, _| _ = baseline_steps.insert(step));
        Self { start, baseline, baseline_steps, rated: FxHashMap::default() }
    }

    /// How much more surprising these plies are than the baseline, as a natural logarithm.
    pub fn of(&mut self, items: &[CandidatePly]) -> f64 {
        let mut rate = |step, position: &Position, played, item: &CandidatePly| {
            let surprise = *self.rated.entry(step).or_insert_with(|| surprise(position, played));
            // The cost of a ply that was left out already has the surprise of a random move.
            let is_added = item.typo == Some(Typo::LeftOut);
            surprise - if is_added { (position.legal_moves().len() as f64).ln() } else { 0.0 }
        };
        let mut steps = FxHashSet::default();
        let mut sum = 0.0;
        each_step(self.start, items, |step, position, played, item| {
            steps.insert(step);
            if !self.baseline_steps.contains(&step) {
                sum += rate(step, position, played, item);
            }
        });
        each_step(self.start, &self.baseline, |step, position, played, item| {
            if !steps.contains(&step) {
                sum -= rate(step, position, played, item);
            }
        });
        sum
    }
}

/// Visits each ply with the position before it.
fn each_step(
    start: &Position,
    items: &[CandidatePly],
    mut visit: impl FnMut(Step, &Position, Move, &CandidatePly),
) {
    let mut position = start.clone();
    let mut before = position.digest();
    for item in items {
        let Some(played) = resolve(&mut position, item.written) else { return };
        let after = position.after(played, |position| position.digest());
        visit((before, after), &position, played, item);
        position.play_unchecked(played);
        before = after;
    }
}
