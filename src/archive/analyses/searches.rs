//! Runs the analyses that search: reviews, forced wins and repairs.
//!
//! Each takes a function `describe`, which turns a result into text or rows on any thread, and a
//! function `write`, which gets those in input order.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use crate::analysis::repair::RepairCase;
use crate::analysis::review::{ReviewSearch, review_from};
use crate::analysis::tactics::WinCounts;
use crate::analysis::{ForcedWin, RepairReport, Review, ReviewOptions, TacticsOptions};
use crate::archive::pool::{TaskCosts, WorkerPool};
use crate::archive::tasks::Workload;
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::{Game, Played};
use crate::rules::{Color, Rules};

impl Archive {
    /// Reviews the selected games on all threads, and calls `visit` with each review in input order.
    /// Games without moves are left out.
    ///
    /// # Errors
    ///
    /// An input is missing, there is no game, or `visit` fails.
    pub fn reviews(
        &self,
        options: &ReviewOptions,
        mut visit: impl FnMut(Review) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let has_moves = |review: &Review| review.game().played() == Played::Yes;
        self.describe_reviews(
            options,
            |review| review,
            |review| if has_moves(&review) { visit(review) } else { Ok(()) },
        )
    }

    /// A game without moves gets a review with no judgements.
    pub(crate) fn describe_reviews<T: Send>(
        &self,
        options: &ReviewOptions,
        describe: impl Fn(Review) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let options = options.clone().rules(self.rules);
        self.run_tasks(&Reviewing { options, describe }, |job| {
            job.into_iter().try_for_each(&mut write)
        })
    }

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

struct Reviewing<D> {
    options: ReviewOptions,
    describe: D,
}

impl<T: Send, D: Fn(Review) -> T + Sync> Workload for Reviewing<D> {
    type Prepared = (Game, Option<Color>);
    type Memory = ();
    type Task = (Game, Option<Color>);
    type Output = Vec<T>;

    fn prepare(&self, entry: &Entry) -> Option<Self::Prepared> {
        Some((entry.keep(entry.game().ok()?), entry.my_side()))
    }

    fn split(&self, game: Self::Prepared, (): &mut ()) -> Vec<(Self::Task, f64)> {
        vec![(game, 1.0)]
    }

    fn execute(&self, games: Vec<Self::Task>, pool: &WorkerPool) -> Vec<T> {
        // A single game's positions are searched side by side too.
        let search_all = |searches| pool.map(searches, ReviewSearch::run);
        let review = |(game, my): Self::Task| {
            let first = (game.played() == Played::Yes).then_some(0);
            Review { my, ..review_from(game, first, &self.options, &search_all) }
        };
        games.into_iter().map(review).map(&self.describe).collect()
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

    fn costs(&self) -> TaskCosts {
        if self.options.depth < 5 { TaskCosts::Even } else { TaskCosts::Uneven }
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

    fn execute(&self, tasks: Vec<SolverTask>, _: &WorkerPool) -> (T, WinCounts) {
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

    fn execute(&self, cases: Vec<RepairCase>, _: &WorkerPool) -> Vec<RepairReport> {
        cases.into_iter().map(RepairCase::solve).collect()
    }
}
