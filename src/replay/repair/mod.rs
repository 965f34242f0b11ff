//! Mends the slips in a record that was typed by hand: the fewest and likeliest small edits under
//! which the whole game replays.

mod patch;
mod search;
mod slip;

pub(crate) use patch::Patch;
use search::{Item, Search, Try};
pub(crate) use slip::Slip;
use slip::{Cost, Draft};

use crate::notation::Written;
use crate::record::{Layout, Record, Span, line_ends};
use crate::rules::{Move, Position, Referee, Rules, Variant, mix};

/// A reading is taken only if it is so many times as likely as all others together.
const ODDS: f64 = 6.0;
/// Readings that cost this much more than the best no longer matter.
const NEGLIGIBLE: Cost = 55;
/// What it costs that a game is said to be decided, and neither the board nor the record shows how.
const NO_SURROUND: Cost = 80;
/// That of a piece which is placed before a like one with a lower number.
const OUT_OF_TURN: Cost = 20;
const MOST_EDITS: usize = 10;

/// The text of one game that has a fault in its moves.
#[derive(Clone)]
pub(crate) struct Scoresheet {
    pub text: String,
    pub layout: Layout,
    /// The line on which the text starts.
    pub line: u64,
    pub rules: Rules,
}

pub(crate) enum Repair {
    /// One reading fits best.
    Found(Reading, Vec<Patch>),
    /// These fit about equally, the likeliest first.
    Doubtful(Vec<Reading>),
    None(Obstacle),
}

/// Why there is no repair.
#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    /// The fault is not one of a typed move.
    NoSlip,
    /// The moves are sound in this variant.
    OtherVariant(Variant),
    /// No reading has at most so many edits.
    TooFar(usize),
    GaveUp,
    /// The moves can be mended, but the text with them is no valid game.
    Unwritable,
}

/// Changes under which the game replays, in the order of the record.
#[derive(Clone)]
pub(crate) struct Reading(pub Vec<Change>);

#[derive(Clone, PartialEq)]
pub(crate) struct Change {
    /// Of the record as it is written, from 1. A ply that was left out comes before this one.
    pub ply: usize,
    pub line: u64,
    pub slip: Slip,
    /// Empty for a ply that was left out.
    pub written: String,
    /// Empty for a ply that was doubled.
    pub repair: String,
}

/// The readings that give one run of positions.
struct Group {
    positions: u64,
    best: (Cost, Vec<Item>),
    likelihood: f64,
}

impl Scoresheet {
    pub fn repair(&self) -> Repair {
        let Ok(record) = Record::read(&self.layout, &self.text, "") else {
            return Repair::None(Obstacle::NoSlip);
        };
        let plies: Vec<_> = record.plies.iter().map(|ply| ply.written).collect();
        let replays_in =
            |variant| record.play_out(&mut Referee::new(variant, self.rules)).refusal.is_none();
        let needed = Variant::needed_for(plies.iter().filter_map(|written| written.piece()));
        let variant = record.variant.unwrap_or(needed);
        // A program wrote the coordinates, and no hand slipped there.
        if plies.iter().any(|written| matches!(written, Written::Absolute(..)))
            || replays_in(variant)
        {
            return Repair::None(Obstacle::NoSlip);
        }
        // One piece of another variant may be a slip, but hardly several mentions that fit together.
        let foreign = plies
            .iter()
            .flat_map(|written| written.pieces())
            .filter(|piece| !variant.has(piece.bug()));
        if foreign.count() > 1 && replays_in(needed) {
            return Repair::None(Obstacle::OtherVariant(needed));
        }
        let start = Position::new(record.variant.unwrap_or(Variant::FULL), self.rules.set);
        let most_edits = (plies.len() / 4).clamp(2, MOST_EDITS);
        let drafts =
            record.plies.iter().map(|ply| Draft::read(self.text.get(ply.span())?)).collect();
        let mut search = Search::new(start.clone(), drafts, record.omits_passes);
        let mut groups = Vec::new();
        let is_whole = search
            .run(&plies, most_edits, |found| weigh(found, &record, start.clone(), &mut groups));
        groups.sort_by(|a: &Group, b| b.likelihood.total_cmp(&a.likelihood));
        let reading = |group: &Group| self.reading(&record, &group.best.1, start.clone());
        match &groups[..] {
            [] => {
                Repair::None(if is_whole { Obstacle::TooFar(most_edits) } else { Obstacle::GaveUp })
            }
            [best, others @ ..]
                if best.likelihood
                    >= ODDS * others.iter().map(|other| other.likelihood).sum::<f64>() =>
            {
                let reading = reading(best);
                self.patches(&record, &reading)
                    .map_or(Repair::None(Obstacle::Unwritable), |patches| {
                        Repair::Found(reading, patches)
                    })
            }
            [best, ..] => {
                let close = groups
                    .iter()
                    .take_while(|other| 2.0 * ODDS * other.likelihood >= best.likelihood)
                    .count();
                Repair::Doubtful(groups[..close.max(2)].iter().map(reading).collect())
            }
        }
    }

    fn reading(&self, record: &Record, items: &[Item], mut position: Position) -> Reading {
        let span = |place: usize| record.plies[place].span();
        let mut changes = Vec::new();
        let mut change = |place: usize, slip, repair: String| {
            let line = self.line
                + line_ends(self.text.as_bytes().get(..span(place).start).unwrap_or_default());
            let written =
                if slip == Slip::LeftOut { String::new() } else { self.at(span(place)).into() };
            changes.push(Change { ply: place + 1, line, slip, written, repair });
        };
        let mut kept: Vec<_> = items
            .iter()
            .filter(|item| item.slip != Some(Slip::LeftOut))
            .map(|item| item.place)
            .collect();
        kept.sort_unstable();
        let mut slots = kept.iter().copied();
        for item in items {
            let Some(played) = resolve(&mut position, item.written) else { break };
            let spelled = || item.written.spelled().unwrap_or_else(|| position.spell(played));
            let slot =
                if item.slip == Some(Slip::LeftOut) { Some(item.place) } else { slots.next() };
            match item.slip.zip(slot) {
                Some((Slip::OutOfOrder, slot)) => {
                    change(slot, Slip::OutOfOrder, self.at(span(item.place)).into())
                }
                Some((slip, slot)) => change(slot, slip, spelled()),
                None => {}
            }
            position.play_unchecked(played);
        }
        for place in (0..record.plies.len()).filter(|place| kept.binary_search(place).is_err()) {
            change(place, Slip::Doubled, String::new());
        }
        changes.sort_by_key(|change| change.ply);
        Reading(changes)
    }

    fn at(&self, span: Span) -> &str {
        self.text.get(span).unwrap_or("")
    }
}

/// The move of a ply that is known to replay, after a pass that the record omits.
fn resolve(position: &mut Position, written: Written) -> Option<Move> {
    let played = written.resolve(position).ok()?;
    if position.judge(played).is_err() {
        position.play(Move::PASS).ok()?;
    }
    Some(played)
}

/// Adds a try to its group, unless its end contradicts the record. Gives the cost from which on no
/// try matters.
fn weigh(found: &Try, record: &Record, mut position: Position, groups: &mut Vec<Group>) -> Cost {
    let (mut cost, mut positions) = (found.cost, 0);
    for item in &found.items {
        let Some(played) = resolve(&mut position, item.written) else { return Cost::MAX };
        let hand = position.hand(position.side_to_move());
        let is_early = |piece| hand.without(hand.lowest_of_each_kind()).contains(piece);
        cost += OUT_OF_TURN * Cost::from(played.piece().is_some_and(is_early));
        position.play_unchecked(played);
        positions = mix(positions ^ position.digest());
    }
    match (position.outcome(), &record.claim) {
        (Some(shown), Some((claimed, _))) if shown != *claimed => return Cost::MAX,
        (None, Some(_)) if record.event.is_none() => cost += NO_SURROUND,
        (None, None) => cost += NO_SURROUND / 2,
        _ => {}
    }
    let likelihood = (-f64::from(cost) / 10.0).exp();
    match groups.iter_mut().find(|group| group.positions == positions) {
        Some(group) => {
            group.likelihood += likelihood;
            if cost < group.best.0 {
                group.best = (cost, found.items.clone());
            }
        }
        None => groups.push(Group { positions, best: (cost, found.items.clone()), likelihood }),
    }
    cost + NEGLIGIBLE
}
