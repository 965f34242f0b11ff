//! Runs an export. Its rows are encoded on all threads, once the games have their running numbers.

use std::io;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::analysis::CellSink;
use crate::analysis::export::{Export, ExportTask, PickedPly, RowEncoder};
use crate::archive::tasks::Workload;
use crate::archive::workers::Workers;
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::Game;
use crate::review::Review;
use crate::rules::PositionId;
use crate::select::Scope;

/// A very long game is written in parts of so many positions, to keep memory flat.
const LONGEST_TASK: usize = 1024;

/// A format that any thread can encode rows in, a batch at a time.
pub(crate) trait BatchFormat: Sync {
    type Sink<'a>: CellSink
    where
        Self: 'a;
    type Batch: Send;

    /// About how many cells a batch should have.
    const CELLS: usize;

    fn start(&self) -> Self::Sink<'_>;
    fn finish(&self, sink: Self::Sink<'_>) -> Self::Batch;
}

impl Archive {
    /// Passes the batches of rows to `write`, in order.
    pub(crate) fn export<F: BatchFormat>(
        &self,
        export: &Export,
        format: &F,
        write: impl FnMut(F::Batch) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let takes_positions = export.scope == Scope::Position;
        let mut archive =
            Self { takes_positions, maps_reviews: export.is_judged(), ..self.clone() };
        archive.criteria.split = export.split;
        archive.run_tasks(&Exporting { export, format }, write)
    }
}

struct Exporting<'a, F> {
    export: &'a Export,
    format: &'a F,
}

struct PickedGame {
    game: Arc<Game>,
    review: Option<Arc<Review>>,
    picks: Vec<PickedPly>,
    /// Those of the picked positions, if each position is wanted only once.
    ids: Vec<PositionId>,
}

#[derive(Default)]
struct ExportMemory {
    games: u64,
    seen: FxHashSet<PositionId>,
}

impl<F: BatchFormat> Workload for Exporting<'_, F> {
    type Prepared = PickedGame;
    type Memory = ExportMemory;
    type Task = ExportTask;
    type Output = F::Batch;

    fn prepare(&self, entry: &Entry) -> Option<PickedGame> {
        let game = entry.game().ok()?;
        let picks = self.export.pick(game, entry.my_side(), || entry.matches(game));
        let ids = if self.export.is_unique { PickedPly::ids(&picks, game) } else { Vec::new() };
        let is_judged = self.export.is_judged() && !picks.is_empty();
        let review = is_judged.then(|| entry.lazy.review(game).clone());
        Some(PickedGame { game: Arc::new(entry.keep(game)), review, picks, ids })
    }

    fn split(&self, picked: PickedGame, memory: &mut ExportMemory) -> Vec<(ExportTask, f64)> {
        let PickedGame { game, review, mut picks, ids } = picked;
        memory.games += 1;
        if self.export.is_unique {
            let mut ids = ids.into_iter();
            picks.retain(|_| ids.next().is_some_and(|id| memory.seen.insert(id)));
        }
        let mut tasks = Vec::new();
        while !picks.is_empty() {
            let later = picks.split_off(picks.len().min(LONGEST_TASK));
            // The game waits in memory with its job, so its length counts too.
            let cells = picks.len() * self.export.cells_for_a_position() + game.plies();
            let task = ExportTask {
                game: game.clone(),
                review: review.clone(),
                number: memory.games,
                picks,
            };
            tasks.push((task, cells as f64 / F::CELLS as f64));
            picks = later;
        }
        tasks
    }

    fn execute(&self, tasks: Vec<ExportTask>, _: &Workers) -> F::Batch {
        let mut encoder = RowEncoder::new(self.export, self.format.start());
        for task in &tasks {
            encoder.write(task);
        }
        self.format.finish(encoder.cells)
    }
}
