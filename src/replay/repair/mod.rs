//! Fixes the mistakes in a record that was typed by hand. It looks for the fewest and most likely
//! small edits with which the whole game replays.
//!
//! One mistake is a [`Typo`]. One way to fix all of them is a [`Reading`].

mod candidate;
mod gaps;
mod numbers;
mod patch;
mod ranking;
mod replayer;
mod search;
mod spaces;
mod surprise;
mod typo;

use candidate::{Candidate, CandidatePly};
pub(crate) use patch::Patch;
use ranking::CandidateRanking;
use replayer::{Replayer, resolve};
use search::RepairSearch;
use typo::TypedMove;
pub(crate) use typo::Typo;

use crate::notation::Written;
use crate::record::{Extent, Ply, Record, Span, line_ends};
use crate::rules::{Position, Referee, Rules, Variant};

const MAX_EDITS: usize = 10;

/// The text of one game that has a fault in its moves.
#[derive(Clone)]
pub(crate) struct Scoresheet {
    pub text: String,
    pub extent: Extent,
    /// The line on which the text starts.
    pub line: u64,
    pub rules: Rules,
}

pub(crate) enum Repair {
    /// One reading fits best.
    Found(Reading, Vec<Patch>),
    /// These readings fit about equally well, or the only one is far-fetched. The most likely
    /// comes first.
    Doubtful(Vec<Reading>),
    None(Obstacle),
}

/// Why there is no repair.
#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    /// The fault is not a mistyped move.
    NoTypo,
    /// The moves are legal in this other variant.
    OtherVariant(Variant),
    /// No reading has this many edits or fewer.
    TooFar(usize),
    GaveUp,
    /// The move numbers jump before this ply, and no reading fits them.
    Numbers {
        ply: usize,
    },
    /// The moves can be fixed, but the text with those fixes is not a valid game.
    Unwritable,
}

/// Changes under which the game replays, in the order of the record.
#[derive(Clone)]
pub(crate) struct Reading(pub Vec<Change>);

#[derive(Clone, PartialEq)]
pub(crate) struct Change {
    /// The ply in the record as it is written, from 1. A ply that was left out comes before this
    /// one.
    pub ply: usize,
    pub line: u64,
    pub typo: Typo,
    /// Empty for a ply that was left out.
    pub written: String,
    /// Empty for a ply that was doubled.
    pub repair: String,
}

impl Scoresheet {
    pub fn repair(&self) -> Repair {
        let Ok(record) = Record::read(&self.extent, &self.text, "") else {
            return Repair::None(Obstacle::NoTypo);
        };
        let plies: Vec<_> = record.plies.iter().map(|ply| ply.written).collect();
        let replays_in = |variant| {
            let mut referee =
                Referee::at(record.start_in(variant, self.rules), self.rules.repetition);
            record.play_out(&mut referee).refusal.is_none()
        };
        let needed = Variant::needed_for(plies.iter().filter_map(|written| written.piece()));
        let variant = record.variant.unwrap_or(needed);
        // Coordinates come from a program, so they have no typos.
        if plies.iter().any(|written| matches!(written, Written::Absolute(..)))
            || replays_in(variant)
        {
            return Repair::None(Obstacle::NoTypo);
        }
        // One piece of another variant may be a typo. Several that fit together mean that the
        // stated variant is wrong.
        let foreign = plies
            .iter()
            .flat_map(|written| written.pieces())
            .filter(|piece| !variant.has(piece.bug()));
        if foreign.count() > 1 && replays_in(needed) {
            return Repair::None(Obstacle::OtherVariant(needed));
        }
        let start = record.start_in(record.variant.unwrap_or(Variant::FULL), self.rules);
        let max_edits = (plies.len() / 4).clamp(2, MAX_EDITS);
        let mut replayer = Replayer::new(start.clone(), record.omits_passes);
        let fault = plies.iter().take_while(|&&written| replayer.play(written)).count();
        replayer.take_back(0);
        if let Some(repair) = self.repair_one_space(&record, fault) {
            return repair;
        }
        let (items, typed_moves) = self.typed_plies(&record);
        let items = match numbers::follow_numbers(&record, items) {
            Ok(items) => items,
            Err(obstacle) => return Repair::None(obstacle),
        };
        let mut search = RepairSearch::new(replayer, typed_moves);
        let mut ranking = CandidateRanking::new(&record, &items, start.clone());
        let is_complete = search.run(&items, max_edits, |found| ranking.add(found));
        let reading =
            |found: &Candidate| self.reading(&record, &found.items(&items), start.clone());
        let contenders = ranking.contenders();
        let mut readings: Vec<_> = contenders.iter().map(reading).collect();
        if readings.len() > 1 || contenders.iter().any(|only| only.is_implausible(&items)) {
            return Repair::Doubtful(readings);
        }
        let Some(reading) = readings.pop() else {
            return Repair::None(match items.iter().find(|item| item.is_missing()) {
                Some(missing) => Obstacle::Numbers { ply: missing.place + 1 },
                None if is_complete => Obstacle::TooFar(max_edits),
                None => Obstacle::GaveUp,
            });
        };
        match self.patches(&record, &reading) {
            Some(patches) => Repair::Found(reading, patches),
            None => Repair::None(Obstacle::Unwritable),
        }
    }

    /// The plies of the record with their spaces put right, and the parts of each.
    fn typed_plies(&self, record: &Record) -> (Vec<CandidatePly>, Vec<Option<TypedMove>>) {
        let read = |(place, ply): (usize, &Ply)| {
            let text = self.at(ply.span());
            let respaced = (ply.written == Written::Garbled).then(|| spaces::respaced(text));
            let (written, typo, text) = match &respaced {
                Some(Some(text)) => (Written::parse(text), Some(Typo::Space), text.as_str()),
                _ => (ply.written, None, text),
            };
            (CandidatePly { written, place, typo }, TypedMove::read(text))
        };
        record.plies.iter().enumerate().map(read).unzip()
    }

    /// Lists the changes that turn the record's plies into `items`.
    fn reading(&self, record: &Record, items: &[CandidatePly], mut position: Position) -> Reading {
        let span = |place: usize| record.plies[place].span();
        let mut changes = Vec::new();
        let mut change = |place: usize, typo, repair: String| {
            let line = self.line_at(span(place).start);
            let written =
                if typo == Typo::LeftOut { String::new() } else { self.at(span(place)).into() };
            changes.push(Change { ply: place + 1, line, typo, written, repair });
        };
        let mut kept: Vec<_> = items
            .iter()
            .filter(|item| item.typo != Some(Typo::LeftOut))
            .map(|item| item.place)
            .collect();
        kept.sort_unstable();
        let mut slots = kept.iter().copied();
        for item in items {
            let Some(played) = resolve(&mut position, item.written) else { break };
            let spelled = || item.written.spelled().unwrap_or_else(|| position.spell(played));
            let slot =
                if item.typo == Some(Typo::LeftOut) { Some(item.place) } else { slots.next() };
            match item.typo.zip(slot) {
                Some((Typo::OutOfOrder, slot)) => {
                    change(slot, Typo::OutOfOrder, self.at(span(item.place)).into())
                }
                Some((typo, slot)) => change(slot, typo, spelled()),
                None => {}
            }
            position.play_unchecked(played);
        }
        for place in (0..record.plies.len()).filter(|place| kept.binary_search(place).is_err()) {
            change(place, Typo::Doubled, String::new());
        }
        changes.sort_by_key(|change| change.ply);
        Reading(changes)
    }

    /// Reads a changed copy of the text.
    fn read_as(&self, text: &str) -> Option<Record> {
        Record::read(&self.extent.resized(self.text.len(), text.len()), text, "").ok()
    }

    fn line_at(&self, offset: usize) -> u64 {
        self.line + line_ends(self.text.as_bytes().get(..offset).unwrap_or_default())
    }

    fn at(&self, span: Span) -> &str {
        self.text.get(span).unwrap_or("")
    }
}
