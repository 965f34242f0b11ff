//! The one path of every command: walk, batch, map on any thread, fold in order.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::Instant;

use super::batch::{BatchItem, GameBatch, Map};
use super::container::ContainerReader;
use super::pool::{Priority, TaskCosts, WorkerPool};
use super::source::{BATCH_BYTES, Chunk};
use super::{Archive, Entry, Error, Summary};
use crate::record::Fault;
use crate::replay::Origin;
use crate::replay::Played;
use crate::select::{Doubt, Fingerprint, Seen};

/// Hears of a run as it goes, in input order.
pub(crate) trait Observer: Send + Sync {
    /// The bytes of the inputs, and the games, that are done.
    fn progress(&self, bytes: u64, games: u64);
    fn skipped(&self, source: &str);
    fn faulty(&self, source: &str, index: u64, fault: &Fault);
    /// The inputs are read, and one was a pipe, which also ends when its writer is killed.
    fn pipe_ended(&self);
    fn dropped(&self, copy: &Origin, kept: &Origin);
    /// `number` counts the doubts with this code, from 1.
    fn doubted(&self, doubt: &Doubt, number: u64);
    /// At the end, how many doubts had a code.
    fn doubted_in_all(&self, code: &str, count: u64);
    /// At the end of a run on one thread, the share of its time that no other could have taken over.
    fn timed(&self, serial_share: f64);
}

/// What a run has to tell, in order. Copies that are cut short come last.
pub(crate) enum ScanEvent<T> {
    Game(T),
    Doubt(Doubt),
}

/// The function of [`Archive::until`], if there is one.
#[derive(Clone, Default)]
pub(super) struct StopTest(pub Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl StopTest {
    pub fn is_met(&self) -> bool {
        self.0.as_ref().is_some_and(|stop| stop())
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.is_met() { Err(Error::Stopped) } else { Ok(()) }
    }
}

/// Stops a run when the caller's function asks to or fails, and keeps the failure.
pub(super) struct FirstError<E>(Option<E>);

impl<E> Default for FirstError<E> {
    fn default() -> Self {
        Self(None)
    }
}

impl<E> FirstError<E> {
    pub fn check(&mut self, answer: Result<ControlFlow<()>, E>) -> ControlFlow<()> {
        answer.unwrap_or_else(|failure| {
            self.0 = Some(failure);
            Break(())
        })
    }

    /// The failure or, without one, how the run ended.
    pub fn or<F: From<E> + From<Error>>(self, run: Result<Summary, Error>) -> Result<Summary, F> {
        self.0.map_or_else(|| Ok(run?), |failure| Err(failure.into()))
    }
}

impl Archive {
    pub(super) fn with_pool<'a, T>(&self, lead: impl FnOnce(&WorkerPool<'a>) -> T) -> T {
        let threads = self.thread_count();
        let start = Instant::now();
        WorkerPool::scope(threads, |pool| {
            let done = lead(pool);
            if let Some(observer) = self.observer.as_ref().filter(|_| threads == 1) {
                observer.timed(1.0 - pool.time_in_jobs().div_duration_f64(start.elapsed()));
            }
            done
        })
    }

    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        }
    }

    /// As [`Archive::scan`], but doubts about copies go to `fold` and not to the watcher.
    pub(crate) fn scan_with_doubts<T: Send>(
        &self,
        map: impl Fn(&Entry) -> T + Sync,
        mut fold: impl FnMut(ScanEvent<T>) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let map = |entry: &Entry| Some(map(entry));
        let mut first_error = FirstError::default();
        let mut fold = |finding| first_error.check(fold(finding).map(Continue));
        let archive = self.with_sheets_joined()?;
        let summary = archive.with_pool(|pool| run_with_doubts(&archive, pool, &map, &mut fold));
        first_error.or(summary)
    }
}

type Fold<'a, T> = dyn FnMut(T) -> ControlFlow<()> + 'a;

pub(super) fn run<'a, T: Send>(
    archive: &'a Archive,
    pool: &WorkerPool<'a>,
    map: &'a Map<'a, T>,
    fold: &mut Fold<T>,
) -> Result<Summary, Error> {
    let mut counts = BTreeMap::new();
    let summary = run_with_doubts(archive, pool, map, &mut |finding| match finding {
        ScanEvent::Game(mapped) => fold(mapped),
        ScanEvent::Doubt(doubt) => {
            let count = counts.entry(doubt.code()).or_default();
            *count += 1;
            if let Some(observer) = &archive.observer {
                observer.doubted(&doubt, *count);
            }
            Continue(())
        }
    })?;
    for (code, count) in counts {
        if let Some(observer) = &archive.observer {
            observer.doubted_in_all(code, count);
        }
    }
    Ok(summary)
}

fn run_with_doubts<'a, T: Send>(
    archive: &'a Archive,
    pool: &WorkerPool<'a>,
    map: &'a Map<'a, T>,
    fold: &mut Fold<ScanEvent<T>>,
) -> Result<Summary, Error> {
    let mut collector =
        Collector { archive, map, fold, summary: Summary::default(), seen: Seen::default() };
    let mut deliver = |(batch, bytes)| {
        if archive.stop.is_met() {
            return Break(());
        }
        collector.add(batch)?;
        if let Some(observer) = &archive.observer {
            observer.progress(bytes, collector.summary.found());
        }
        Continue(())
    };
    let mut queue = pool.queue(Priority::Reading, TaskCosts::Even);
    let flow = produce(archive, &mut |(chunks, bytes)| {
        queue.submit(move |_| (GameBatch::of(archive, map, chunks), bytes), &mut deliver)
    })?;
    if flow.is_continue() && queue.finish(&mut deliver).is_continue() {
        let _ = collector.finish();
    }
    archive.stop.check()?;
    if collector.summary.found() == 0 { Err(Error::NoGames) } else { Ok(collector.summary) }
}

/// Submits the units in batches, each with the bytes of the inputs that are done after it.
fn produce(
    archive: &Archive,
    submit: &mut dyn FnMut((Vec<Chunk>, u64)) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Error> {
    let progress = Cell::new(0);
    let mut chunks = Vec::new();
    let mut weight = 0;
    let flow = archive.walk(&progress, &mut |chunk| {
        weight += chunk.weight();
        // A part of a text is large already; small files need many to be worth a thread's while.
        let enough =
            if matches!(chunk, Chunk::Text(_)) { BATCH_BYTES / 2 } else { 2 * BATCH_BYTES };
        chunks.push(chunk);
        if weight < enough {
            return Continue(());
        }
        weight = 0;
        submit((std::mem::take(&mut chunks), progress.get()))
    })?;
    if flow.is_break() {
        return Ok(flow);
    }
    let mut streams = archive.inputs.iter().filter_map(|input| input.stream.as_ref());
    if let Some(observer) = &archive.observer
        && streams.any(|stream| stream.is_pipe)
    {
        observer.pipe_ended();
    }
    Ok(submit((chunks, progress.get())))
}

/// Accounts for the batches in order, and passes on the games that are no duplicates.
struct Collector<'a, 'f, T> {
    archive: &'a Archive,
    map: &'a Map<'a, T>,
    fold: &'a mut Fold<'f, ScanEvent<T>>,
    summary: Summary,
    seen: Seen,
}

impl<T> Collector<'_, '_, T> {
    fn add(&mut self, batch: GameBatch<T>) -> ControlFlow<()> {
        self.summary.add(&batch.summary);
        let observer = self.archive.observer.as_deref();
        let mut values = batch.mapped.into_iter();
        for item in batch.items {
            match (item, observer) {
                (BatchItem::Mapped, _) => self.pass_on(values.next())?,
                (BatchItem::Candidate { fingerprint, played, is_mapped }, _) => {
                    let mapped = if is_mapped { values.next() } else { None };
                    self.add_candidate(*fingerprint, played, mapped)?
                }
                (BatchItem::Skipped(source), Some(observer)) => observer.skipped(&source),
                (BatchItem::Faulty(game), Some(observer)) => {
                    observer.faulty(&game.0, game.1, &game.2)
                }
                (BatchItem::Skipped(_) | BatchItem::Faulty(_), None) => {}
                (BatchItem::Container(file), _) => {
                    let mut add =
                        |chunk| self.add(GameBatch::of(self.archive, self.map, vec![chunk]));
                    ContainerReader::new(&mut add).open(&file.0, &mut &file.1[..])?;
                }
            }
        }
        Continue(())
    }

    fn add_candidate(
        &mut self,
        fingerprint: Fingerprint,
        played: Played,
        mapped: Option<T>,
    ) -> ControlFlow<()> {
        let Some(duplicate) = self.seen.insert(fingerprint) else {
            self.summary.select(played);
            return self.pass_on(mapped);
        };
        self.summary.duplicates += 1;
        if let Some(observer) = &self.archive.observer {
            observer.dropped(&duplicate.dropped, &duplicate.kept);
        }
        duplicate.conflict.map_or(Continue(()), |conflict| self.doubt(conflict))
    }

    fn pass_on(&mut self, mapped: Option<T>) -> ControlFlow<()> {
        mapped.map_or(Continue(()), |mapped| (self.fold)(ScanEvent::Game(mapped)))
    }

    /// Tells what is known only once all games are seen.
    fn finish(&mut self) -> ControlFlow<()> {
        let seen = std::mem::take(&mut self.seen);
        self.summary.unknown_names = self.archive.filter.complaints();
        self.summary.lost_results = seen.lost_results();
        seen.cut_copies().try_for_each(|doubt| self.doubt(doubt))
    }

    fn doubt(&mut self, doubt: Doubt) -> ControlFlow<()> {
        *self.summary.warnings.entry(doubt.code()).or_default() += 1;
        self.summary.doubts += 1;
        (self.fold)(ScanEvent::Doubt(doubt))
    }
}
