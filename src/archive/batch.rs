//! The work that any thread can do: load, read, replay, filter and map.

use std::ops::ControlFlow::{Break, Continue};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use encoding_rs::WINDOWS_1252;

use super::container::{Container, ContainerReader};
use super::decode::Decoder;
use super::source::{Chunk, GameBlock, SmallFile, Source};
use super::{Archive, Entry, Summary, text};
use crate::record::{Fault, Warning, line_ends};
use crate::replay::Origin;
use crate::replay::{Played, Verdict};
use crate::select::{Fingerprint, Fit, JoinRole};

pub(super) type Map<'a, T> = dyn Fn(&Entry) -> Option<T> + Sync + 'a;

/// What a batch leaves for the calling thread, in input order.
pub(super) enum BatchItem {
    Mapped,
    /// A valid game that counts unless it is a duplicate.
    Candidate {
        fingerprint: Box<Fingerprint>,
        played: Played,
        is_mapped: bool,
    },
    Skipped(Arc<str>),
    Faulty(Box<(Arc<str>, u64, Fault)>),
    /// A small archive that holds more than a batch should.
    Container(Box<(Source, Vec<u8>)>),
}

pub(super) struct GameBatch<T> {
    pub summary: Summary,
    pub items: Vec<BatchItem>,
    /// What `map` gave, for each item that is mapped.
    pub mapped: Vec<T>,
}

impl<T> GameBatch<T> {
    pub fn of(archive: &Archive, map: &Map<T>, chunks: Vec<Chunk>) -> Self {
        let mut mapped = Vec::new();
        let mut map = |entry: &Entry| map(entry).map(|value| mapped.push(value)).is_some();
        let mut reader =
            BatchReader { archive, map: &mut map, summary: Summary::default(), items: Vec::new() };
        for chunk in chunks {
            reader.add(chunk);
        }
        let BatchReader { summary, items, .. } = reader;
        Self { summary, items, mapped }
    }
}

/// It does not know what `map` gives, so it is compiled once and not for every analysis.
struct BatchReader<'a> {
    archive: &'a Archive,
    /// Says whether it kept a value for the game.
    map: &'a mut dyn FnMut(&Entry) -> bool,
    summary: Summary,
    items: Vec<BatchItem>,
}

impl BatchReader<'_> {
    fn add(&mut self, chunk: Chunk) {
        match chunk {
            Chunk::Text(part) => part.cut().into_iter().for_each(|chunk| self.add(chunk)),
            Chunk::Games(block) => self.add_block(block),
            Chunk::Small(file) => self.add_file(file),
            Chunk::Skipped(name) => {
                self.summary.files_skipped += 1;
                self.items.push(BatchItem::Skipped(name));
            }
        }
    }

    fn add_file(&mut self, file: SmallFile) {
        let source = file.source.clone();
        match file.load() {
            Err(error) => self.add(Chunk::io_fault(&source, &error)),
            Ok(bytes) if Container::may_be(&bytes) || source.has_extension(&["zip"]) => {
                match small_archive_chunks(&source, &bytes) {
                    Some(chunks) => chunks.into_iter().for_each(|chunk| self.add(chunk)),
                    None => self.items.push(BatchItem::Container(Box::new((source, bytes)))),
                }
            }
            Ok(bytes) => {
                let mut add = |chunk| {
                    self.add(chunk);
                    Continue(())
                };
                let decoder = Decoder::new(&bytes, source.encoding);
                let _ = text::read(&source, decoder, &mut &bytes[..], &mut add);
            }
        }
    }

    fn add_block(&mut self, block: GameBlock) {
        self.summary.files_read += u64::from(block.is_first);
        if block.guessed == Some(WINDOWS_1252) {
            self.summary.western_file.get_or_insert_with(|| block.source.clone());
        }
        self.items.reserve(block.games.len());
        let mut line = block.line;
        let mut progress = 0;
        for (index, (range, extent)) in (block.index..).zip(block.games) {
            line += line_ends(&block.text.as_bytes()[progress..range.start]);
            progress = range.start;
            let text = &block.text[range];
            let join = self.archive.join.as_deref();
            let role =
                join.and_then(|join| join.role(&Origin { source: block.source.clone(), index }));
            if role == Some(JoinRole::JoinedRow) {
                self.summary.joined_rows += 1;
                continue;
            }
            let mut verdict = match &extent {
                Ok(extent) => Verdict::of_text(extent, text, &block.source, self.archive.rules),
                Err(fault) => Verdict::unread(fault.clone()),
            };
            verdict.fault = verdict.fault.map(|fault| fault.located(text, line));
            if let Some(encoding) = block.guessed.filter(|&guess| guess != WINDOWS_1252) {
                verdict.warnings.extend(Warning::of_guessed_encoding(encoding.name(), text));
            }
            if let Some(game) = &mut verdict.game {
                self.archive.roster.apply(game);
            }
            let conflict = match (join, role, &mut verdict.game) {
                (Some(join), Some(JoinRole::Scoresheet(row)), Some(game)) => {
                    join.complete(row, game, &mut verdict.warnings)
                }
                _ => None,
            };
            let Verdict { game: replayed, fault, refused, warnings } = &verdict;
            let replayed = replayed.as_ref();
            let refused = *refused;
            if let Some(game) = fault.as_ref().map(Err).or(replayed.map(Ok)) {
                let source = &block.source;
                let judge = |game| self.archive.filter.judge(source, index, game, fault.is_none());
                let (fit, found) = replayed.map_or((Fit::Unknown, None), judge);
                self.add_game(
                    &Entry {
                        filter: AssertUnwindSafe(&self.archive.filter),
                        found,
                        source,
                        index,
                        game,
                        warnings,
                        replayed,
                        refused,
                        text,
                        line,
                        extent: extent.as_ref().ok(),
                        role,
                        conflict,
                    },
                    fit,
                );
            }
        }
    }

    fn add_game(&mut self, entry: &Entry, fit: Fit) {
        let summary = &mut self.summary;
        let status = entry.status();
        summary.by_status[status as usize] += 1;
        if entry.role.is_none() && entry.is_row_of_results() {
            summary.unjoined_sheet.get_or_insert_with(|| entry.source.clone());
        }
        match (entry.game, fit) {
            (Err(fault), judged) => {
                *summary.faults.entry((status, fault.code())).or_default() += 1;
                self.items.push(BatchItem::Faulty(Box::new((
                    entry.source.clone(),
                    entry.index,
                    fault.clone(),
                ))));
                summary.filtered_faults += u64::from(judged == Fit::No);
                if judged != Fit::No {
                    self.items.extend((self.map)(entry).then_some(BatchItem::Mapped));
                }
            }
            (Ok(game), judged) => {
                for code in Warning::codes(entry.warnings) {
                    *summary.warnings.entry(code).or_default() += 1;
                }
                if judged == Fit::Unknown {
                    summary.unjudged += 1;
                    summary.lacks_ratings |= self.archive.filter.min_rating.is_some()
                        && !self.archive.roster.has_ratings()
                        && game.header.ratings.contains(&None);
                }
                if judged == Fit::Yes && self.archive.dedupes {
                    let fingerprint =
                        Fingerprint::of(game, entry.origin(), self.archive.finds_cut_copies);
                    self.items.push(BatchItem::Candidate {
                        fingerprint: Box::new(fingerprint),
                        played: game.played(),
                        is_mapped: (self.map)(entry),
                    });
                } else if judged == Fit::Yes {
                    summary.select(game.played());
                    self.items.extend((self.map)(entry).then_some(BatchItem::Mapped));
                }
            }
        }
    }
}

/// What an archive holds, unless that is too much for one batch.
fn small_archive_chunks(source: &Source, bytes: &[u8]) -> Option<Vec<Chunk>> {
    const MOST_BYTES: usize = 4 << 20;
    if source.depth > 0 {
        return None;
    }
    let mut chunks = Vec::new();
    let mut weight = 0;
    let mut gather = |chunk: Chunk| {
        weight += chunk.weight();
        chunks.push(chunk);
        if weight > MOST_BYTES { Break(()) } else { Continue(()) }
    };
    let flow = ContainerReader::new(&mut gather).open_file(
        source,
        &mut std::io::Cursor::new(bytes),
        bytes.len() as u64,
    );
    flow.is_continue().then_some(chunks)
}
