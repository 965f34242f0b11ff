//! Runs the analyses that search for forced wins and for repairs.
//!
//! Each takes a function `describe`, which turns a result into text or rows on any thread, and a
//! function `write`, which gets those in input order.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use crate::analysis::repair::RepairCase;
use crate::analysis::tactics::WinCounts;
use crate::analysis::{ForcedWin, RepairReport, TacticsOptions};
use crate::archive::tasks::Workload;
use crate::archive::workers::{JOBS_PER_THREAD, Workers};
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::Game;
use crate::rules::{Color, Rules};

impl Archive {
    /// `describe` adds each win of a job to one `T`. With `only_own`, only the selected player's are sought.
    pub(crate) fn describe_wins<T: Default + Send>(
        &self,
        options: &TacticsOptions,
        only_own: bool,
        describe: impl Fn(&ForcedWin, &mut T) + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(WinCounts, Summary), Error> {
        let mut total = WinCounts::default();
        let workload = Solving { options, only_own, describe: &describe };
        let summary = self.run_tasks(&workload, |(described, counts)| {
            total += counts;
            write(described)
        })?;
        Ok((total, summary))
    }

    /// Tries to repair each game that is not valid.
    pub(crate) fn repairs(
        &self,
        mut write: impl FnMut(RepairReport) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        self.run_tasks(&Repairing(self.rules), |job| job.into_iter().try_for_each(&mut write))
    }
}

struct Solving<'a, T> {
    options: &'a TacticsOptions,
    only_own: bool,
    describe: &'a (dyn Fn(&ForcedWin, &mut T) + Sync),
}

/// Some positions of a game, by the plies before them, and the side whose wins are sought.
struct SolverTask {
    game: Arc<Game>,
    plies: Range<usize>,
    side: Option<Color>,
}

impl<T: Default + Send> Workload for Solving<'_, T> {
    type Prepared = (Arc<Game>, Option<Color>);
    type Memory = ();
    type Task = SolverTask;
    type Output = (T, WinCounts);

    fn jobs_per_thread(&self) -> usize {
        if self.options.depth < 5 { JOBS_PER_THREAD } else { 16 * JOBS_PER_THREAD }
    }

    fn prepare(&self, entry: &Entry) -> Option<Self::Prepared> {
        let side = if self.only_own { entry.subject_side() } else { None };
        Some((Arc::new(entry.keep(entry.game().ok()?)), side))
    }

    fn split(&self, (game, side): Self::Prepared, (): &mut ()) -> Vec<(SolverTask, f64)> {
        // So many positions take at most some milliseconds.
        let positions_in_a_job = match self.options.depth {
            ..3 => 16_384,
            3..5 => 1_024,
            5..7 => 4,
            _ => 1,
        };
        let positions = game.plies() + 1;
        // Each task replays the plies before it, so a very long game gets long tasks.
        let length = (positions / 256).max(positions_in_a_job);
        let task = |start: usize| {
            let plies = start..positions.min(start + length);
            let cost = plies.len() as f64 / positions_in_a_job as f64;
            (SolverTask { game: game.clone(), plies, side }, cost)
        };
        (0..positions).step_by(length).map(task).collect()
    }

    fn execute(&self, tasks: Vec<SolverTask>, _: &Workers) -> (T, WinCounts) {
        let mut described = T::default();
        let mut counts = WinCounts::default();
        for SolverTask { game, plies, side } in tasks {
            counts += self
                .options
                .search(&game, plies, side, |win| (self.describe)(&win, &mut described));
        }
        (described, counts)
    }
}

struct Repairing(Rules);

impl Workload for Repairing {
    type Prepared = RepairCase;
    type Memory = ();
    type Task = RepairCase;
    type Output = Vec<RepairReport>;

    fn prepare(&self, entry: &Entry) -> Option<RepairCase> {
        let fault = entry.game().err()?.clone();
        Some(RepairCase::new(entry.origin(), entry.replayed, fault, entry.scoresheet(self.0)))
    }

    fn split(&self, case: RepairCase, (): &mut ()) -> Vec<(RepairCase, f64)> {
        vec![(case, 1.0)]
    }

    fn execute(&self, cases: Vec<RepairCase>, _: &Workers) -> Vec<RepairReport> {
        cases.into_iter().map(RepairCase::solve).collect()
    }
}
