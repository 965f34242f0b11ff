//! The work that must be done in order: accounting for each game, and dropping duplicates.

use std::ops::ControlFlow::{self, Break, Continue};

use super::batch::{Batch, BatchItem, ReadGame};
use super::run::Run;
use super::{Archive, Error, Remark, Summary};
use crate::select::Seen;

pub(super) struct Collector<'a> {
    run: &'a Run<'a>,
    summary: Summary,
    seen: Seen,
    #[expect(clippy::vec_box, reason = "they come and go in boxes")]
    pub held: Vec<Box<ReadGame<'static>>>,
}

impl<'a> Collector<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, summary: Summary::default(), seen: Seen::default(), held: Vec::new() }
    }

    /// `take` passes on the next mapped value, or drops it.
    pub fn add(
        &mut self,
        batch: Batch,
        bytes: u64,
        take: &mut dyn FnMut(bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Archive { observer, stop, .. } = self.run.archive;
        if stop.is_met() {
            return Break(());
        }
        self.summary.add(batch.summary);
        for item in batch.items {
            match (item, observer) {
                (BatchItem::Mapped, _) => take(true)?,
                (BatchItem::Held(game), _) => self.held.push(game),
                (BatchItem::Candidate { fingerprint, played, is_mapped }, _) => {
                    let duplicate = self.seen.insert(*fingerprint);
                    if is_mapped {
                        take(duplicate.is_none())?;
                    }
                    let Some(duplicate) = duplicate else {
                        self.summary.select(played);
                        continue;
                    };
                    self.summary.duplicates += 1;
                    self.summary
                        .remarks
                        .extend(duplicate.warnings.iter().map(Remark::of_copy_warning));
                    observer
                        .iter()
                        .for_each(|observer| observer.dropped(&duplicate.dropped, &duplicate.kept));
                }
                (BatchItem::Dropped(games), Some(observer)) => {
                    observer.dropped(&games[0], &games[1])
                }
                (BatchItem::Skipped(file), Some(observer)) => observer.skipped(&file),
                (BatchItem::Faulty(game), Some(observer)) => observer.faulty(&game.0, &game.1),
                (_, None) => {}
            }
        }
        if let Some(observer) = observer.as_ref().filter(|_| bytes > 0) {
            observer.progress(bytes, self.summary.found() + self.held.len() as u64);
        }
        Continue(())
    }

    pub fn finish(self, is_whole: bool) -> Result<Summary, Error> {
        let Self { run, mut summary, seen, .. } = self;
        if is_whole {
            summary.unknown_names = run.filter.complaints();
            summary.lost_results = seen.lost_results();
            summary
                .remarks
                .extend(seen.cut_copies().map(|warning| Remark::of_copy_warning(&warning)));
        }
        summary.into_outcome(run.archive.needs_valid_games)
    }
}
