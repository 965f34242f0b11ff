//! The time that each move took, and the time that each side had left.

use std::time::Duration;

use super::{Annotations, Command, TimeControl, Transcript};
use crate::rules::Color;

/// The times of a game, to a thousandth of a second. Neither kind is ever below zero.
///
/// ```
/// use std::time::Duration;
/// use hivetool::{Color, Game};
///
/// let game: Game = "[TimeControl \"60+2\"] 1. wL { [%clk 0:00:55] } 2. bL wL-".parse()?;
/// let clocks = game.clocks();
/// assert_eq!([clocks.spent(0), clocks.spent(1)], [Some(Duration::from_secs(7)), None]);
/// assert_eq!(clocks.left(Color::White, 1), Some(Duration::from_secs(55)));
/// # Ok::<(), hivetool::Fault>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clocks {
    first_side: Color,
    /// What each side has before its first move.
    start: Option<Duration>,
    increment: Option<Duration>,
    /// One for each ply.
    times: Vec<MoveTime>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MoveTime {
    pub left: Option<Duration>,
    pub spent: Option<Duration>,
}

impl Clocks {
    pub(crate) fn of(game: &Transcript) -> Self {
        let (base, increment) = match game.time_control() {
            Some(TimeControl::Clock { base, increment }) => (Some(base), Some(increment)),
            _ => (None, None),
        };
        let mut clocks = Self {
            first_side: game.origin.map_or(Color::White, |origin| origin.side_to_move()),
            // A game from a position may have begun earlier.
            start: base.filter(|_| game.origin.is_none()),
            increment,
            times: vec![MoveTime::default(); game.steps.len()],
        };
        clocks.take_times_used(game);
        for (time, left) in clocks.times.iter_mut().zip(game.timing.times_left(game.steps.len())) {
            time.left = left;
        }
        for ply in 0..clocks.times.len() {
            let noted = game.annotations.time_after(ply + 1);
            clocks.times[ply].left = noted.left.or(clocks.times[ply].left);
            clocks.times[ply].spent = noted.spent.or(clocks.times[ply].spent);
            clocks.times[ply].spent = clocks.spent(ply).or(clocks.difference(ply));
        }
        if clocks.is_empty() {
            clocks.start = None;
        }
        clocks
    }

    /// The time spent on the move that was played in the position after so many plies.
    pub fn spent(&self, ply: usize) -> Option<Duration> {
        self.times.get(ply)?.spent
    }

    /// The time that a side has in the position after so many plies.
    pub fn left(&self, color: Color, ply: usize) -> Option<Duration> {
        if ply > self.times.len() {
            return None;
        }
        let is_to_move = Color::after(ply + self.first_side as usize) == color;
        let last_move = ply.checked_sub(if is_to_move { 2 } else { 1 });
        last_move.map_or(self.start, |last_move| self.times[last_move].left)
    }

    /// Whether no move has a time.
    pub fn is_empty(&self) -> bool {
        self.times.iter().all(|time| *time == MoveTime::default())
    }

    /// For each ply, what must be written down so that these clocks are read back.
    pub(super) fn to_note(&self) -> impl Iterator<Item = MoveTime> {
        self.times.iter().enumerate().map(|(ply, time)| MoveTime {
            left: time.left,
            spent: time.spent.filter(|_| time.spent != self.difference(ply)),
        })
    }

    /// The time spent on a move, by the mover's clock before and after it.
    fn difference(&self, ply: usize) -> Option<Duration> {
        let before = self.left(Color::after(ply + self.first_side as usize), ply)?;
        let after = self.times[ply].left?;
        // Sites start the clocks only after each side's first move, and stop them at zero.
        let has_run = (ply >= 2 || after != before) && !before.is_zero() && !after.is_zero();
        // An allowance for lag can add more than a quick move took.
        has_run.then_some((before + self.increment?).saturating_sub(after))
    }

    fn take_times_used(&mut self, game: &Transcript) {
        let totals = game.timing.used.iter().map(|total| total.read());
        if totals.clone().flatten().all(|total| total.is_zero()) {
            return;
        }
        let mut used = [Some(Duration::ZERO); 2];
        for (ply, (time, total)) in self.times.iter_mut().zip(totals).enumerate() {
            let before = used[ply % 2];
            let total = total.filter(|&total| before.is_none_or(|before| before <= total));
            // A pass that the log leaves out takes no time.
            let total = total.or(before.filter(|_| game.steps[ply].played.piece().is_none()));
            let added = self.increment.map(|time| time.saturating_mul(ply as u32 / 2 + 1));
            let given = self.start.zip(added).map(|(start, added)| start.saturating_add(added));
            time.spent = total.zip(before).map(|(total, before)| total - before);
            time.left = given.zip(total).map(|(given, total)| given.saturating_sub(total));
            used[ply % 2] = total;
        }
    }
}

impl Annotations {
    /// What the commands say of this ply, which is counted from 1.
    pub(super) fn time_after(&self, ply: usize) -> MoveTime {
        let mut time = MoveTime::default();
        for command in self.commands_after(ply) {
            match *command {
                Command::Clock(left) => time.left = Some(left),
                Command::Elapsed(spent) => time.spent = Some(spent),
                _ => {}
            }
        }
        time
    }
}
