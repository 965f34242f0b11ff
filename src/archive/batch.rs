//! The work that any thread can do: read, replay, filter and map.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::ControlFlow::Continue;
use std::sync::RwLockReadGuard;

use super::run::Run;
use super::split::{Chunk, GameBlock, split};
use super::{Archive, Entry, Purpose, Remark, Summary};
use crate::event::{EventRecord, Pair, RecordKind, Role, Standing};
use crate::input::{Skipped, Source};
use crate::record::{Cause, Extent, Fault, Warning, WarningKind, line_ends};
use crate::replay::{Game, Origin, Played, Verdict};
use crate::roster::is_undecoded;
use crate::select::{Fingerprint, Fit, LazyFacts, Scene};
use crate::text::quoted;

/// A game that is read and replayed.
pub(super) struct ReadGame<'t> {
    origin: Origin,
    text: Cow<'t, str>,
    line: u64,
    extent: Option<Extent>,
    verdict: Verdict,
    standing: Standing,
}

/// What a batch leaves for the calling thread, in input order.
pub(super) enum BatchItem {
    Mapped,
    /// A valid game that counts unless it is a duplicate.
    Candidate {
        fingerprint: Box<Fingerprint>,
        played: Played,
        is_mapped: bool,
    },
    /// A row of results, or a game that may be the scoresheet of one.
    Held(Box<ReadGame<'static>>),
    Skipped(Skipped),
    Faulty(Box<(Origin, Fault)>),
    /// A copy of a scoresheet, and that scoresheet.
    Dropped(Box<[Origin; 2]>),
}

#[derive(Default)]
pub(super) struct Batch {
    pub summary: Summary,
    pub items: Vec<BatchItem>,
}

impl GameBlock {
    /// Reads and replays each game, and gives its players their listed names.
    pub fn read(&mut self, archive: &Archive) -> impl Iterator<Item = ReadGame<'_>> {
        let Self { source, text, line, index, has_bad_bytes, games, .. } = self;
        let (source, text, has_bad_bytes) = (&source.name, text.as_str(), *has_bad_bytes);
        let mut line = *line;
        let mut counted = 0;
        (*index..).zip(games.drain(..)).map(move |(index, (range, extent))| {
            line += line_ends(&text.as_bytes()[counted..range.start]);
            counted = range.start;
            let text = &text[range];
            let mut verdict = match &extent {
                Ok(extent) => Verdict::of_text(extent, text, source, archive.rules),
                Err(fault) => Verdict::unread(fault.clone()),
            };
            verdict.fault = verdict.fault.map(|fault| fault.located(text, line));
            if has_bad_bytes {
                verdict.warnings.extend(Warning::of_bad_bytes(text));
            }
            if let Some(game) = &mut verdict.game {
                verdict.warnings.extend(archive.roster.apply(game));
            }
            let origin = Origin { source: source.clone(), index };
            ReadGame {
                origin,
                text: text.into(),
                line,
                extent: extent.ok(),
                verdict,
                standing: Standing::default(),
            }
        })
    }
}

impl ReadGame<'_> {
    pub fn pair(&self) -> Option<Pair> {
        Pair::of(self.verdict.game.as_ref()?)
    }

    fn kind(&self) -> RecordKind {
        let is_without_moves =
            || self.verdict.game.as_ref().is_some_and(|game| game.played() != Played::Yes);
        match self.extent.as_ref().is_some_and(Extent::is_row) {
            true if self.verdict.fault.is_none() && is_without_moves() => RecordKind::Row,
            true => RecordKind::RowWithMoves,
            false => RecordKind::Scoresheet,
        }
    }

    pub fn as_event_record(&mut self) -> Option<EventRecord<'_>> {
        let kind = self.kind();
        let Verdict { game, fault, warnings, .. } = &mut self.verdict;
        let origin = self.origin.clone();
        Some(EventRecord {
            origin,
            game: game.as_mut()?,
            warnings,
            kind,
            is_valid: fault.is_none(),
            standing: &mut self.standing,
        })
    }

    /// Why there can be no standings with it among the inputs.
    fn obstacle(&self) -> Option<String> {
        let Verdict { game, fault, warnings, .. } = &self.verdict;
        let is_of_a_sheet = |fault: &&Fault| match fault.cause() {
            Cause::Table | Cause::NotUnicode => true,
            Cause::Io | Cause::Truncated | Cause::Limit | Cause::NotARecord => {
                self.extent.is_none() && Source::names_a_sheet(&self.origin.source)
            }
            _ => false,
        };
        let mut names = game.iter().flat_map(|game| &game.header.players);
        if let Some(fault) = fault.as_ref().filter(is_of_a_sheet) {
            Some(format!("{}: {fault}", self.origin.source))
        } else if let Some(name) = names.find(|name| is_undecoded(name)) {
            Some(format!(
                "{}: the name {} cannot be decoded; save the file as UTF-8, or name its encoding with --encoding",
                self.origin,
                quoted(name)
            ))
        } else {
            let warning =
                warnings.iter().find(|warning| warning.kind == WarningKind::OwnOpponent)?;
            Some(format!("{}: {warning}", self.origin))
        }
    }
}

/// It does not know what `map` gives, so it is compiled once and not for every analysis.
pub(super) struct BatchReader<'a> {
    pub run: &'a Run<'a>,
    /// The players of the rows of results.
    pub pairs: RwLockReadGuard<'a, HashSet<Pair>>,
    /// Says whether it kept a value for the game.
    pub map: &'a mut dyn FnMut(&Entry) -> bool,
    pub batch: Batch,
}

impl BatchReader<'_> {
    pub fn add(&mut self, chunk: Chunk) {
        match chunk {
            Chunk::Games(block) => self.add_block(block),
            Chunk::Joined(game) => self.add_joined(&game),
            Chunk::Skipped(skipped) => {
                self.batch.summary.skip(&skipped);
                self.batch.items.push(BatchItem::Skipped(skipped));
            }
            Chunk::Small(file) => {
                let takes_positions = self.run.archive.takes_positions;
                let mut add = |chunk| {
                    self.add(chunk);
                    Continue(())
                };
                let _ = file.open(&mut |found| split(found, takes_positions, &mut add));
            }
        }
    }

    fn add_block(&mut self, mut block: GameBlock) {
        let archive = self.run.archive;
        self.batch.summary.files_read += u64::from(block.is_first);
        self.batch.items.reserve(block.games.len());
        let is_lone_sheet = block.source.is_alone && block.source.is_sheet();
        for mut game in block.read(archive) {
            let is_of_a_sheet = game.extent.as_ref().is_some_and(Extent::is_in_sheet_of_results);
            let is_ranked = archive.purpose == Purpose::Ranking;
            let pair = if is_of_a_sheet || !self.pairs.is_empty() { game.pair() } else { None };
            // A row without players waits too, so that its sheet keeps its order.
            if is_ranked || pair.as_ref().map_or(is_of_a_sheet, |pair| self.pairs.contains(pair)) {
                // Only a message needs the text.
                let text = if is_ranked && game.verdict.fault.is_none() { "" } else { &game.text };
                let held = ReadGame { text: text.to_owned().into(), ..game };
                self.batch.items.push(BatchItem::Held(Box::new(held)));
                continue;
            } else if pair.is_some()
                && is_of_a_sheet
                && !is_lone_sheet
                && game.kind() == RecordKind::Row
            {
                let reason = "this row of results comes after other games, so it cannot be joined to its \
                              scoresheet; unpack its table, or save it under a name that ends in .csv";
                game.verdict.fault =
                    Some(Fault::new(Cause::LateRow, reason).at(0..0).located("", game.line));
            }
            self.add_game(&game);
        }
    }

    fn add_joined(&mut self, game: &ReadGame) {
        let archive = self.run.archive;
        let summary = &mut self.batch.summary;
        if archive.purpose == Purpose::Ranking && summary.obstacle.is_none() {
            summary.obstacle = game.obstacle();
        }
        match &game.standing.role {
            Role::JoinedRow => summary.joined_rows += 1,
            Role::RepeatedRow(kept) => {
                let sheets = [&game.origin, kept].map(|row| row.source.clone());
                *summary.repeated_rows.entry(sheets).or_default() += 1;
            }
            _ => self.add_game(game),
        }
    }

    fn add_game(&mut self, read: &ReadGame) {
        let Run { archive, filter, .. } = self.run;
        let ReadGame { origin, text, line, extent, verdict, standing } = read;
        let Verdict { game: replayed, fault, refused, warnings } = verdict;
        let replayed = replayed.as_ref();
        let Some(game) = fault.as_ref().map(Err).or(replayed.map(Ok)) else { return };
        let reviewer = |game: &Game| archive.review_for_facts(game, &|| archive.stop.is_met());
        let lazy = &LazyFacts::new(&reviewer);
        let judge = |game| {
            filter.judge(&Scene::of_game(&origin.source, origin.index, game, lazy), fault.is_none())
        };
        let (fit, found) = replayed.map_or((Fit::Unknown, None), judge);
        let extent = extent.as_ref();
        let entry = Entry {
            filter,
            origin,
            game,
            warnings,
            lazy,
            found,
            replayed,
            refused: *refused,
            text,
            line: *line,
            extent,
            standing,
        };
        let Batch { summary, items } = &mut self.batch;
        summary.count_game(origin, game, warnings);
        let is_copy = matches!(standing.role, Role::Copy(_));
        let takes_extras = archive.purpose == Purpose::Checking;
        let game = match (game, fit) {
            (Err(fault), _) => {
                summary.filtered_faults += u64::from(fit == Fit::No);
                items.push(BatchItem::Faulty(Box::new((origin.clone(), fault.clone()))));
                let is_wanted = fit != Fit::No && (takes_extras || !is_copy);
                return items
                    .extend((is_wanted && (self.map)(&entry)).then_some(BatchItem::Mapped));
            }
            (Ok(_), Fit::No) => return,
            (Ok(game), Fit::Unknown) => {
                summary.unjudged += 1;
                summary.lacks_ratings |=
                    archive.criteria.selections.iter().any(|own| own.min_rating.is_some())
                        && !archive.roster.has_ratings()
                        && game.header.ratings.contains(&None);
                return;
            }
            (Ok(game), Fit::Yes) => game,
        };
        if !takes_extras && !warnings.is_empty() {
            summary
                .remarks
                .extend(warnings.iter().filter_map(|warning| Remark::of_warning(origin, warning)));
        }
        // A row and its scoresheet are a game of their own, whatever its moves.
        let may_be_duplicate = || standing.role != Role::Joined && read.kind() != RecordKind::Row;
        match &standing.role {
            Role::Unmatched if !takes_extras => summary.unmatched += 1,
            Role::Copy(original) if !takes_extras => {
                summary.duplicates += 1;
                items.push(BatchItem::Dropped(Box::new([origin.clone(), original.clone()])));
            }
            _ if self.run.dedupes
                && (takes_extras && standing.role == Role::Joined || may_be_duplicate()) =>
            {
                let mut fingerprint =
                    Fingerprint::of(game, origin.clone(), archive.finds_cut_copies);
                if archive.compares_notes {
                    fingerprint.add_notes(game);
                }
                let is_mapped = (self.map)(&entry);
                items.push(BatchItem::Candidate {
                    fingerprint: Box::new(fingerprint),
                    played: game.played(),
                    is_mapped,
                });
            }
            _ => {
                summary.select(game.played());
                items.extend((self.map)(&entry).then_some(BatchItem::Mapped));
            }
        }
    }
}
