//! Reviews the games of an archive.

use std::io;

use super::ReviewCache;
use crate::analysis::review::{GameFault, SearchJob, find_alternatives};
use crate::analysis::{Review, ReviewOptions};
use crate::archive::pool::WorkerPool;
use crate::archive::tasks::Workload;
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::{Game, Played};
use crate::rules::Color;

/// Which games are reviewed, and how.
#[derive(Clone)]
pub(crate) struct ReviewPlan {
    pub options: ReviewOptions,
    pub cache: Option<ReviewCache>,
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
        let plan = ReviewPlan { options: options.clone(), cache: None, takes_invalid: false };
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
        self.run_tasks(&Reviewing { plan, describe }, |job| {
            job.into_iter().try_for_each(&mut write)
        })
    }
}

struct Reviewing<D> {
    plan: ReviewPlan,
    describe: D,
}

struct ReviewTask {
    game: Game,
    my: Option<Color>,
    fault: Option<GameFault>,
}

impl<T: Send, D: Fn(Review) -> T + Sync> Workload for Reviewing<D> {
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

    fn execute(&self, tasks: Vec<ReviewTask>, pool: &WorkerPool) -> Vec<T> {
        let ReviewPlan { options, cache, .. } = &self.plan;
        let review = |ReviewTask { game, my, fault }: ReviewTask| {
            let first = if fault.is_some() { 0 } else { Review::first_position(&game) };
            // A single game's positions are searched side by side too.
            let search =
                || find_alternatives(&game, first, options, &|jobs| pool.map(jobs, SearchJob::run));
            let alternatives = match cache {
                Some(cache) if first == 0 => cache.get_or_search(&game, options, search),
                _ => search(),
            };
            Review { my, fault, ..Review::new(game, alternatives) }
        };
        tasks.into_iter().map(review).map(&self.describe).collect()
    }
}
