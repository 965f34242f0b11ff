//! Reviews the games of an archive.

use std::cell::Cell;
use std::io;
use std::sync::Arc;

use crate::analysis::{Review, ReviewOptions};
use crate::archive::tasks::Workload;
use crate::archive::workers::Workers;
use crate::archive::{Archive, Entry, Error, Purpose, Summary};
use crate::replay::{Game, Played};
use crate::review::{Alternatives, GameFault, QUICK_NODES, SearchJob, find_alternatives};
use crate::rules::Color;

/// Which games are reviewed, and how.
#[derive(Clone)]
pub(crate) struct ReviewPlan {
    pub options: ReviewOptions,
    /// Whether an invalid game is reviewed up to its fault, or left out.
    pub takes_invalid: bool,
}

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
        let plan = ReviewPlan { options: options.clone(), takes_invalid: false };
        let has_moves = |review: &Review| review.game().played() == Played::Yes;
        self.describe_reviews(
            &plan,
            |review| review,
            |review| if has_moves(&review) { visit(review) } else { Ok(()) },
        )
    }

    /// `describe` turns a review into text or rows on any thread, and `write` gets those in input
    /// order. A game without moves gets a review with no judgements.
    pub(crate) fn describe_reviews<T: Send>(
        &self,
        plan: &ReviewPlan,
        describe: impl Fn(Review) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let plan = ReviewPlan { options: plan.options.clone().rules(self.rules), ..plan.clone() };
        self.clone()
            .with_purpose(Purpose::Checking)
            .run_tasks(&Reviewing { archive: self, plan, describe }, |job| {
                job.into_iter().try_for_each(&mut write)
            })
    }

    /// Reviews any one game on all threads. `goes_on` hears the share of the work that is done, and
    /// may stop it.
    pub(crate) fn review_game(
        &self,
        game: Game,
        plan: &ReviewPlan,
        goes_on: impl Fn(f64) -> bool,
    ) -> Option<Review> {
        let options = &plan.options;
        let threads = self.thread_count();
        let whole = options.nodes as f64 * (game.plies() + 1) as f64;
        let done = Cell::new(0.0);
        let is_stopped = Cell::new(false);
        let workers = Workers::new(threads);
        let run_all = |mut jobs: Vec<SearchJob>| {
            let mut results = Vec::new();
            while !jobs.is_empty() && !is_stopped.get() {
                let batch: Vec<_> = jobs.drain(..jobs.len().min(4 * threads)).collect();
                done.update(|done| done + batch.iter().map(SearchJob::effort).sum::<f64>());
                results.extend(workers.map(batch, |job| job.run(&|| false)));
                is_stopped.set(!goes_on((done.get() / whole).min(1.0)));
            }
            results.extend(jobs.into_iter().map(SearchJob::skip));
            results
        };
        let alternatives = self.alternatives(&game, 0, options, &run_all, &|| is_stopped.get());
        (!is_stopped.get()).then(|| Review::new(game, alternatives))
    }

    /// The effort and the rules of judged facts.
    pub(crate) fn options_for_facts(&self) -> ReviewOptions {
        ReviewOptions::new().nodes(self.nodes.unwrap_or(QUICK_NODES)).rules(self.rules)
    }

    /// The review that a game's judged facts come from, made on this thread. It means nothing once
    /// `stop` has said so.
    pub(in crate::archive) fn review_for_facts(
        &self,
        game: &Game,
        stop: &dyn Fn() -> bool,
    ) -> Arc<Review> {
        let run_all = |jobs| SearchJob::run_in_turn(jobs, stop);
        let first = Review::first_position(game);
        let alternatives =
            self.alternatives(game, first, &self.options_for_facts(), &run_all, stop);
        Arc::new(Review::new(game.clone(), alternatives))
    }

    /// As [`find_alternatives`], through the cache. Searches that were stopped are not kept.
    fn alternatives(
        &self,
        game: &Game,
        first: usize,
        options: &ReviewOptions,
        run_all: &dyn Fn(Vec<SearchJob>) -> Vec<Alternatives>,
        is_stopped: &dyn Fn() -> bool,
    ) -> Alternatives {
        let cache = self.cache.as_ref().filter(|_| first == 0);
        cache.and_then(|cache| cache.get(game, options)).unwrap_or_else(|| {
            let alternatives = find_alternatives(game, first, options, run_all);
            if let Some(cache) = cache.filter(|_| !is_stopped()) {
                cache.put(game, options, &alternatives);
            }
            alternatives
        })
    }
}

struct Reviewing<'a, D> {
    archive: &'a Archive,
    plan: ReviewPlan,
    describe: D,
}

struct ReviewTask {
    game: Game,
    my: Option<Color>,
    fault: Option<GameFault>,
}

impl<T: Send, D: Fn(Review) -> T + Sync> Workload for Reviewing<'_, D> {
    type Prepared = ReviewTask;
    type Memory = ();
    type Task = ReviewTask;
    type Output = Vec<T>;

    fn prepare(&self, entry: &Entry) -> Option<ReviewTask> {
        if let Ok(game) = entry.game() {
            return Some(ReviewTask { game: entry.keep(game), my: entry.my_side(), fault: None });
        }
        let legal_part = entry.replayed.filter(|_| self.plan.takes_invalid)?;
        let mut game = entry.keep(legal_part).refereed(self.plan.options.rules);
        game.annotations.truncate(game.plies());
        Some(ReviewTask {
            my: entry.filter.side_of_subject(&game),
            fault: entry.game_fault(),
            game,
        })
    }

    fn split(&self, task: ReviewTask, (): &mut ()) -> Vec<(ReviewTask, f64)> {
        vec![(task, 1.0)]
    }

    fn execute(&self, tasks: Vec<ReviewTask>, workers: &Workers) -> Vec<T> {
        let stop = || self.archive.stop.is_met();
        let review = |ReviewTask { game, my, fault }: ReviewTask| {
            let first = if fault.is_some() { 0 } else { Review::first_position(&game) };
            // A single game's positions are searched side by side too.
            let run_all = |jobs: Vec<SearchJob>| workers.map(jobs, |job| job.run(&stop));
            let alternatives =
                self.archive.alternatives(&game, first, &self.plan.options, &run_all, &stop);
            (!stop()).then(|| Review { my, fault, ..Review::new(game, alternatives) })
        };
        tasks.into_iter().filter_map(review).map(&self.describe).collect()
    }
}
