//! The one path of every command: walk, batch, map on any thread, fold in order.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use super::batch::{Batch, Item, Map};
use super::container::Opener;
use super::source::{BATCH_BYTES, Unit};
use super::{Archive, Error, Summary, ordered};
use crate::record::Fault;
use crate::replay::Seen;

/// Hears of a run as it goes, in input order.
pub(crate) trait Watcher: Send + Sync {
    /// The bytes of the inputs, and the games, that are done.
    fn progress(&self, bytes: u64, games: u64);
    fn skipped(&self, source: &str);
    fn faulty(&self, source: &str, index: u64, fault: &Fault);
}

impl Archive {
    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        }
    }
}

pub(super) fn run<T: Send>(
    archive: &Archive,
    map: &Map<T>,
    fold: &mut dyn FnMut(T) -> io::Result<()>,
) -> Result<Summary, Error> {
    archive.check_inputs()?;
    let (summary, seen) = (Summary::default(), Seen::default());
    let mut folder = Folder { archive, map, fold, summary, seen, failure: None };
    let _ = ordered::run(
        archive.thread_count(),
        |submit| produce(archive, submit),
        |(units, bytes)| (Batch::of(archive, map, units), bytes),
        |(batch, bytes)| {
            folder.add(batch)?;
            archive.watcher.iter().for_each(|w| w.progress(bytes, folder.summary.found()));
            Continue(())
        },
    );
    match folder.failure {
        Some(error) => Err(Error::Output(error)),
        None if folder.summary.found() == 0 => Err(Error::NoGames),
        None => Ok(folder.summary),
    }
}

/// Submits the units in batches, each with the bytes of the inputs that are done after it.
fn produce(
    archive: &Archive,
    submit: &mut dyn FnMut((Vec<Unit>, u64)) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (progress, mut units, mut weight) = (Cell::new(0), Vec::new(), 0);
    archive.walk(&progress, &mut |unit| {
        weight += unit.weight();
        // A block is large already; small files need many to be worth a thread's while.
        let enough = if matches!(unit, Unit::Games(_)) { BATCH_BYTES / 2 } else { 2 * BATCH_BYTES };
        units.push(unit);
        if weight < enough {
            return Continue(());
        }
        weight = 0;
        submit((std::mem::take(&mut units), progress.get()))
    })?;
    submit((units, progress.get()))
}

struct Folder<'a, T> {
    archive: &'a Archive,
    map: &'a Map<'a, T>,
    fold: &'a mut dyn FnMut(T) -> io::Result<()>,
    summary: Summary,
    seen: Seen,
    failure: Option<io::Error>,
}

impl<T> Folder<'_, T> {
    fn add(&mut self, batch: Batch<T>) -> ControlFlow<()> {
        self.summary.add(&batch.summary);
        let watcher = self.archive.watcher.as_deref();
        for item in batch.items {
            match item {
                Item::Mapped(mapped) => self.fold(mapped)?,
                Item::Candidate(fingerprint, mapped) => {
                    if self.seen.insert(*fingerprint) {
                        self.summary.selected += 1;
                        mapped.into_iter().try_for_each(|mapped| self.fold(mapped))?;
                    } else {
                        self.summary.duplicates += 1;
                    }
                }
                Item::Skipped(source) => watcher.iter().for_each(|w| w.skipped(&source)),
                Item::Faulty(game) => {
                    watcher.iter().for_each(|w| w.faulty(&game.0, game.1, &game.2))
                }
                Item::Container(file) => {
                    let mut add = |unit| self.add(Batch::of(self.archive, self.map, [unit]));
                    Opener::new(&mut add).open(&file.0, &mut &file.1[..])?;
                }
            }
        }
        Continue(())
    }

    fn fold(&mut self, mapped: T) -> ControlFlow<()> {
        self.failure = (self.fold)(mapped).err();
        if self.failure.is_some() { Break(()) } else { Continue(()) }
    }
}
