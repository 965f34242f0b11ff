//! The one path of every command: walk, batch, map on any thread, fold in order.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

use super::batch::{Batch, Item, Map};
use super::container::Opener;
use super::crew::{Costs, Crew, Stage};
use super::source::{BATCH_BYTES, Unit};
use super::{Archive, Entry, Error, Summary};
use crate::record::Fault;
use crate::replay::Played;
use crate::select::{Doubt, Fingerprint, Origin, Seen};

/// Hears of a run as it goes, in input order.
pub(crate) trait Watcher: Send + Sync {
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
pub(crate) enum Finding<T> {
    Game(T),
    Doubt(Doubt),
}

/// Stops a run when the caller's function asks to or fails, and keeps the failure.
pub(super) struct Brake<E>(Option<E>);

impl<E> Default for Brake<E> {
    fn default() -> Self {
        Self(None)
    }
}

impl<E> Brake<E> {
    pub fn heed(&mut self, answer: Result<ControlFlow<()>, E>) -> ControlFlow<()> {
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
    pub(super) fn with_crew<'a, T>(&self, lead: impl FnOnce(&Crew<'a>) -> T) -> T {
        let (threads, start) = (self.thread_count(), Instant::now());
        Crew::gather(threads, |crew| {
            let done = lead(crew);
            if let Some(watcher) = self.watcher.as_ref().filter(|_| threads == 1) {
                watcher.timed(1.0 - crew.time_in_jobs().div_duration_f64(start.elapsed()));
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
        mut fold: impl FnMut(Finding<T>) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let map = |entry: &Entry| Some(map(entry));
        let mut brake = Brake::default();
        let mut fold = |finding| brake.heed(fold(finding).map(Continue));
        let archive = self.with_sheets_joined()?;
        let summary = archive.with_crew(|crew| run_with_doubts(&archive, crew, &map, &mut fold));
        brake.or(summary)
    }
}

type Fold<'a, T> = dyn FnMut(T) -> ControlFlow<()> + 'a;

pub(super) fn run<'a, T: Send>(
    archive: &'a Archive,
    crew: &Crew<'a>,
    map: &'a Map<'a, T>,
    fold: &mut Fold<T>,
) -> Result<Summary, Error> {
    let mut counts = BTreeMap::new();
    let summary = run_with_doubts(archive, crew, map, &mut |finding| match finding {
        Finding::Game(mapped) => fold(mapped),
        Finding::Doubt(doubt) => {
            let count = counts.entry(doubt.code()).or_default();
            *count += 1;
            archive.watcher.iter().for_each(|w| w.doubted(&doubt, *count));
            Continue(())
        }
    })?;
    for (code, count) in counts {
        archive.watcher.iter().for_each(|w| w.doubted_in_all(code, count));
    }
    Ok(summary)
}

fn run_with_doubts<'a, T: Send>(
    archive: &'a Archive,
    crew: &Crew<'a>,
    map: &'a Map<'a, T>,
    fold: &mut Fold<Finding<T>>,
) -> Result<Summary, Error> {
    let mut ledger =
        Ledger { archive, map, fold, summary: Summary::default(), seen: Seen::default() };
    let mut deliver = |(batch, bytes)| {
        ledger.add(batch)?;
        archive.watcher.iter().for_each(|w| w.progress(bytes, ledger.summary.found()));
        Continue(())
    };
    let mut lane = crew.lane(Stage::Reading, Costs::Even);
    let flow = produce(archive, &mut |(units, bytes)| {
        lane.submit(move || (Batch::of(archive, map, units), bytes), &mut deliver)
    })?;
    if flow.is_continue() && lane.finish(&mut deliver).is_continue() {
        let _ = ledger.finish();
    }
    if ledger.summary.found() == 0 { Err(Error::NoGames) } else { Ok(ledger.summary) }
}

/// Submits the units in batches, each with the bytes of the inputs that are done after it.
fn produce(
    archive: &Archive,
    submit: &mut dyn FnMut((Vec<Unit>, u64)) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Error> {
    let (progress, mut units, mut weight) = (Cell::new(0), Vec::new(), 0);
    let flow = archive.walk(&progress, &mut |unit| {
        weight += unit.weight();
        // A part of a text is large already; small files need many to be worth a thread's while.
        let enough = if matches!(unit, Unit::Text(_)) { BATCH_BYTES / 2 } else { 2 * BATCH_BYTES };
        units.push(unit);
        if weight < enough {
            return Continue(());
        }
        weight = 0;
        submit((std::mem::take(&mut units), progress.get()))
    })?;
    if flow.is_break() {
        return Ok(flow);
    } else if !archive.streams.is_empty() {
        archive.watcher.iter().for_each(|w| w.pipe_ended());
    }
    Ok(submit((units, progress.get())))
}

/// Accounts for the batches in order, and passes on the games that are no duplicates.
struct Ledger<'a, 'f, T> {
    archive: &'a Archive,
    map: &'a Map<'a, T>,
    fold: &'a mut Fold<'f, Finding<T>>,
    summary: Summary,
    seen: Seen,
}

impl<T> Ledger<'_, '_, T> {
    fn add(&mut self, batch: Batch<T>) -> ControlFlow<()> {
        self.summary.add(&batch.summary);
        let watcher = self.archive.watcher.as_deref();
        for item in batch.items {
            match item {
                Item::Mapped(mapped) => (self.fold)(Finding::Game(mapped))?,
                Item::Candidate(fingerprint, played, mapped) => {
                    self.add_candidate(*fingerprint, played, mapped)?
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

    fn add_candidate(
        &mut self,
        fingerprint: Fingerprint,
        played: Played,
        mapped: Option<T>,
    ) -> ControlFlow<()> {
        let Some(duplicate) = self.seen.insert(fingerprint) else {
            self.summary.select(played);
            return mapped.map_or(Continue(()), |mapped| (self.fold)(Finding::Game(mapped)));
        };
        self.summary.duplicates += 1;
        self.archive.watcher.iter().for_each(|w| w.dropped(&duplicate.dropped, &duplicate.kept));
        duplicate.conflict.map_or(Continue(()), |conflict| self.doubt(conflict))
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
        (self.fold)(Finding::Doubt(doubt))
    }
}
