//! Fills a tree of openings, and judges its moves.

use crate::analysis::openings::{OpeningTree, PositionJob};
use crate::archive::workers::Workers;
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::Game;
use crate::review::ReviewOptions;
use crate::select::OptionError;

/// For each thread.
const POSITIONS_BETWEEN_REPORTS: usize = 16;

impl Archive {
    /// Adds the selected games to an empty tree. If a player is selected, the tree is that player's.
    ///
    /// # Errors
    ///
    /// An input is missing, there is no game, or the tree is [against](OpeningTree::against) a player
    /// and not just one player is selected.
    pub fn openings(&self, mut tree: OpeningTree) -> Result<(OpeningTree, Summary), Error> {
        let mut archive = self.clone();
        archive.criteria.opponent.clone_from(&tree.opponent);
        if let Some(opponent) = &tree.opponent {
            if self.criteria.players().count() != 1 {
                return Err(OptionError::of(
                    "against",
                    "name the one player who prepares, with --player, --white or --black",
                )
                .into());
            } else if opponent.trim().is_empty() {
                return Err(OptionError::of("against", "a name cannot be empty").into());
            }
        }
        if let Some(player) = self.subject_name() {
            tree.split_by_side_of(player);
        }
        let (tracer, has_player) = (tree.tracer(), tree.subject.is_some());
        let trace = |entry: &Entry, game: &Game| {
            if has_player {
                tracer.trace_both(game, entry.origin, entry.filter.sides_of_both(game))
            } else {
                [tracer.trace(game, entry.origin(), None), None]
            }
        };
        let summary = archive.scan_games(trace, |paths| tree.add_paths(paths))?;
        tree.meet();
        if tree.is_judged || tree.opponent.is_some() {
            self.judge_openings(&mut tree, |done, all| {
                self.observer.iter().for_each(|observer| observer.judged(done, all));
                !self.stop.is_met()
            });
        }
        self.stop.check().map(|()| (tree, summary))
    }

    /// Judges on all threads. Unless an effort is given, what the tree advises gets that of a review.
    /// `goes_on` hears how many positions of a round are done, and of how many, and may stop it.
    pub(crate) fn judge_openings(
        &self,
        tree: &mut OpeningTree,
        goes_on: impl Fn(usize, usize) -> bool,
    ) {
        let workers = Workers::new(self.thread_count());
        let run_all = |mut jobs: Vec<PositionJob>| {
            let (all, mut results) = (jobs.len(), Vec::new());
            while !jobs.is_empty() && goes_on(results.len(), all) {
                let part = jobs.split_off(
                    jobs.len().saturating_sub(POSITIONS_BETWEEN_REPORTS * self.thread_count()),
                );
                results.extend(workers.map(part, PositionJob::run));
            }
            results
        };
        let full = self.nodes.is_none().then(|| ReviewOptions::new().rules(self.rules));
        tree.judge(&self.options_for_facts(), full.as_ref(), &run_all);
    }
}
