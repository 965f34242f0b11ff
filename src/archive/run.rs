//! The one path of every command: walk and split, map on any thread, and fold in order.

use std::cell::Cell;
use std::collections::HashSet;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{PoisonError, RwLock};

use super::batch::{Batch, BatchReader};
use super::collector::Collector;
use super::split::{Chunk, ChunkSink, GameBlock, pass_on, split};
use super::workers::{JOBS_PER_THREAD, Workers};
use super::{Archive, Entry, Error, Purpose, Summary};
use crate::event::{self, Pair};
use crate::input::{Address, Content, Input, Wanted};
use crate::record::Extent;
use crate::select::Filter;

/// About so many bytes of text are one job.
const BATCH_BYTES: usize = 48 << 10;
/// Where games may be searched, each is a job. Few may pass the filters, so many must be in flight.
const SINGLE_GAMES_PER_THREAD: usize = 512;

/// What the threads of one run share.
pub(super) struct Run<'a> {
    pub archive: &'a Archive,
    pub filter: Filter<'a>,
    pub dedupes: bool,
    /// Whether a game may need a search, which takes as long as reading thousands.
    is_judged: bool,
    /// The players of the rows of results. It grows only until the first other game.
    pairs: RwLock<HashSet<Pair>>,
}

impl<'a> Run<'a> {
    pub fn new(archive: &'a Archive) -> Result<Self, Error> {
        if let Some((path, cause)) = archive.inputs.missing() {
            return Err(Error::Input { path, cause });
        }
        let filter = archive.criteria.compile(&archive.roster, archive.rules)?;
        let is_judged = archive.maps_reviews || filter.is_judged();
        Ok(Self {
            archive,
            filter,
            dedupes: archive.criteria.dedupes(),
            is_judged,
            pairs: RwLock::default(),
        })
    }

    /// Calls `map` on any thread with each game, and `fold` on this one with what it gives, in order.
    pub fn scan<T: Send>(
        &self,
        workers: &Workers,
        map: &(dyn Fn(&Entry) -> Option<T> + Sync),
        fold: &mut dyn FnMut(T) -> ControlFlow<()>,
    ) -> Result<Summary, Error> {
        let read = |chunks: Vec<Chunk>, bytes: u64| {
            let mut mapped = Vec::new();
            let batch = self
                .read(chunks, &mut |entry| map(entry).map(|value| mapped.push(value)).is_some());
            (batch, mapped, bytes)
        };
        let jobs_per_thread =
            if self.is_judged { SINGLE_GAMES_PER_THREAD } else { JOBS_PER_THREAD };
        workers.with_queue(jobs_per_thread, |queue| {
            self.drive(&mut |job, collector| {
                let mut deliver = |(batch, mapped, bytes): (Batch, Vec<T>, u64)| {
                    let mut values = mapped.into_iter();
                    collector.add(batch, bytes, &mut |is_wanted| {
                        values.next().filter(|_| is_wanted).map_or(Continue(()), &mut *fold)
                    })
                };
                match job {
                    Some((chunks, bytes)) => {
                        queue.submit(move || read(chunks, bytes), &mut deliver)
                    }
                    None => queue.finish(&mut deliver),
                }
            })
        })
    }

    fn read(&self, chunks: Vec<Chunk>, map: &mut dyn FnMut(&Entry) -> bool) -> Batch {
        let pairs = self.pairs.read().unwrap_or_else(PoisonError::into_inner);
        let mut reader = BatchReader { run: self, pairs, map, batch: Batch::default() };
        chunks.into_iter().for_each(|chunk| reader.add(chunk));
        reader.batch
    }

    /// `submit` takes a job with the bytes that are done after it or, given none, waits for all.
    fn drive(&self, submit: &mut Submit) -> Result<Summary, Error> {
        let mut feeder = Feeder {
            run: self,
            submit,
            collector: Collector::new(self),
            chunks: Vec::new(),
            weight: 0,
            bytes: 0,
        };
        let is_whole = self.feed_inputs(&mut feeder)?.is_continue()
            && self.feed_event(&mut feeder).is_continue();
        self.archive.stop.check()?;
        feeder.collector.finish(is_whole)
    }

    fn feed_inputs(&self, feeder: &mut Feeder) -> Result<ControlFlow<()>, Error> {
        let inputs = &self.archive.inputs.list;
        let mut is_opening = self.archive.purpose != Purpose::Ranking;
        if is_opening && !self.archive.inputs.is_one_text() {
            self.note_sheets();
        }
        let progress = Cell::new(0);
        let wanted =
            if self.archive.takes_positions { Wanted::GamesAndPositions } else { Wanted::Games };
        for input in inputs {
            let mut feed = |chunk| feeder.add(chunk, progress.get());
            let flow = self.walk(input, wanted, &progress, &mut |chunk| {
                self.note_first_rows(chunk, &mut is_opening, &mut feed)
            })?;
            if flow.is_break() {
                return Ok(flow);
            }
        }
        if let Some(observer) =
            self.archive.observer.as_ref().filter(|_| inputs.iter().any(Input::is_pipe))
        {
            observer.pipe_ended();
        }
        Ok(feeder.finish(progress.get()))
    }

    /// Joins the rows and the scoresheets that were held back, and passes them on.
    fn feed_event(&self, feeder: &mut Feeder) -> ControlFlow<()> {
        let mut games = std::mem::take(&mut feeder.collector.held);
        let mut records: Vec<_> =
            games.iter_mut().filter_map(|game| game.as_event_record()).collect();
        event::join(&mut records, self.archive.purpose == Purpose::Ranking);
        games.into_iter().try_for_each(|game| feeder.add(Chunk::Joined(game), 0))?;
        feeder.finish(0)
    }

    /// Reads the files that are named as sheets, to know whose games may be scoresheets.
    fn note_sheets(&self) {
        for input in &self.archive.inputs.list {
            let _ = self.walk(input, Wanted::Sheets, &Cell::new(0), &mut |chunk| {
                if let Chunk::Games(mut block) = chunk {
                    let text = &block.text;
                    block.games.retain(|(range, extent)| {
                        extent.as_ref().is_ok_and(|own| own.is_row_of_results(&text[range.clone()]))
                    });
                    self.note_rows(block);
                }
                if self.archive.stop.is_met() { Break(()) } else { Continue(()) }
            });
        }
    }

    /// Passes a chunk on. Rows of results under any name can be joined too, as long as no other game has come.
    fn note_first_rows(
        &self,
        chunk: Chunk,
        is_opening: &mut bool,
        sink: &mut ChunkSink,
    ) -> ControlFlow<()> {
        match chunk {
            Chunk::Small(file) if *is_opening => file.open(&mut |found| {
                split(found, self.archive.takes_positions, &mut |chunk| {
                    self.note_first_rows(chunk, is_opening, sink)
                })
            }),
            Chunk::Games(block) if *is_opening => {
                let is_row = |(_, extent): &&(_, Result<Extent, _>)| {
                    extent.as_ref().ok().is_none_or(|extent| extent.is_in_sheet_of_results())
                };
                let games: Vec<_> = block.games.iter().take_while(is_row).cloned().collect();
                *is_opening = games.len() == block.games.len();
                if !games.is_empty() {
                    self.note_rows(GameBlock {
                        games,
                        text: block.text.clone(),
                        source: block.source.clone(),
                        ..block
                    });
                }
                sink(Chunk::Games(block))
            }
            other => sink(other),
        }
    }

    fn note_rows(&self, mut block: GameBlock) {
        let pairs: Vec<_> = block.read(self.archive).filter_map(|row| row.pair()).collect();
        self.pairs.write().unwrap_or_else(PoisonError::into_inner).extend(pairs);
    }

    /// Passes on the part of an input that its address names.
    fn walk(
        &self,
        input: &Input,
        wanted: Wanted,
        progress: &Cell<u64>,
        sink: &mut ChunkSink,
    ) -> Result<ControlFlow<()>, Error> {
        if let (Content::Games(games), false) = (&input.content, wanted == Wanted::Sheets) {
            return Ok(pass_on(&input.given.to_string_lossy(), games, sink));
        }
        let walk = |sink: &mut ChunkSink| {
            let takes_positions = wanted == Wanted::GamesAndPositions;
            self.archive
                .inputs
                .walk(input, wanted, progress, &mut |found| split(found, takes_positions, sink))
        };
        let Some(Address { source, game }) = input.address() else { return Ok(walk(sink)) };
        let mut flow = None;
        let mut games_passed = 0;
        let _ = walk(&mut |chunk| match (chunk, game) {
            (chunk, None) => *flow.insert(sink(chunk)),
            (Chunk::Games(mut block), Some(index))
                if block.source.name.replace('\\', "/") == source =>
            {
                games_passed = block.index - 1 + block.games.len() as u64;
                if !(block.index..=games_passed).contains(&index) {
                    return Continue(());
                }
                block.games = vec![block.games.swap_remove((index - block.index) as usize)];
                flow = Some(sink(Chunk::Games(GameBlock { index, is_first: true, ..block })));
                Break(())
            }
            _ => Continue(()),
        });
        flow.ok_or_else(|| {
            let reason = match games_passed {
                0 => "no game found there; `hivetool games` lists the addresses".to_owned(),
                1 => "that source has only game 1".to_owned(),
                games => format!("that source has games 1 to {games}"),
            };
            Error::Input {
                path: input.given.clone(),
                cause: io::Error::new(io::ErrorKind::NotFound, reason),
            }
        })
    }
}

type Submit<'a> = dyn FnMut(Option<(Vec<Chunk>, u64)>, &mut Collector) -> ControlFlow<()> + 'a;

/// Gathers chunks until they fill a job.
struct Feeder<'a, 's> {
    run: &'a Run<'a>,
    submit: &'a mut Submit<'s>,
    collector: Collector<'a>,
    chunks: Vec<Chunk>,
    weight: usize,
    /// Those of the inputs that are done after the last job.
    bytes: u64,
}

impl Feeder<'_, '_> {
    fn add(&mut self, chunk: Chunk, bytes: u64) -> ControlFlow<()> {
        if self.run.is_judged {
            return self.add_one_by_one(chunk, bytes);
        }
        self.weight += chunk.weight();
        self.chunks.push(chunk);
        if self.weight < BATCH_BYTES { Continue(()) } else { self.submit_chunks(bytes) }
    }

    fn add_one_by_one(&mut self, chunk: Chunk, bytes: u64) -> ControlFlow<()> {
        match chunk {
            Chunk::Small(file) => file.open(&mut |found| {
                split(found, self.run.archive.takes_positions, &mut |chunk| self.add(chunk, bytes))
            }),
            Chunk::Games(block) if block.games.len() > 1 => {
                let (start, games) = (self.bytes, block.games.len() as u64);
                let done_after = |game: u64| start + bytes.saturating_sub(start) * game / games;
                (1..)
                    .zip(block.singles())
                    .try_for_each(|(game, single)| self.add(Chunk::Games(single), done_after(game)))
            }
            single => {
                self.chunks.push(single);
                self.submit_chunks(bytes)
            }
        }
    }

    fn submit_chunks(&mut self, bytes: u64) -> ControlFlow<()> {
        self.weight = 0;
        self.bytes = bytes;
        (self.submit)(Some((std::mem::take(&mut self.chunks), bytes)), &mut self.collector)
    }

    fn finish(&mut self, bytes: u64) -> ControlFlow<()> {
        if !self.chunks.is_empty() {
            self.submit_chunks(bytes)?;
        }
        (self.submit)(None, &mut self.collector)
    }
}
