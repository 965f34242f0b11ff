//! Looks for the edits under which a whole list of moves replays.
//!
//! A slip is often legal where it stands, and the game breaks later. So every ply before the fault
//! is a suspect, and an edit is kept if the game then gets further. Each round adds one edit to
//! those of the last round's tries that got furthest.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::slip::{ANY_SLIP, Cost, Draft, Guess, Slip};
use crate::notation::Written;
use crate::rules::{Cell, Move, Position, Undo};

/// So many tries of each round are followed up.
const BEAM: usize = 48;
/// A slip further back than this is not looked for.
const REACH: usize = 150;
/// The plies that one search may try: some tenths of a second.
const EFFORT: u64 = 3_000_000;
const LEFT_OUT: Cost = ANY_SLIP + 45;
const DOUBLED: Cost = ANY_SLIP + 35;
const OUT_OF_ORDER: Cost = ANY_SLIP + 55;

/// A ply of a try.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub written: Written,
    /// Its place in the record. One that was left out has the place of the next.
    pub place: usize,
    pub slip: Option<Slip>,
}

#[derive(Clone)]
pub(super) struct Try {
    pub items: Vec<Item>,
    pub cost: Cost,
    edits: usize,
    /// How many of its plies do not replay.
    left: usize,
}

/// So many items, from a place on, give way to others.
struct Edit<'a> {
    at: usize,
    removed: usize,
    added: &'a [Item],
    cost: Cost,
}

pub(super) struct Search {
    position: Position,
    undos: Vec<Undo>,
    drafts: Vec<Option<Draft>>,
    /// For each ply of the record, what lies one slip from it, once that has been asked.
    guesses: Vec<Option<Vec<Guess>>>,
    /// Whether a pass that is forced is not written.
    omits_passes: bool,
    effort: u64,
    /// Tries that cost this much or more are of no interest.
    bound: Cost,
    offspring: Vec<Try>,
}

impl Search {
    pub fn new(start: Position, drafts: Vec<Option<Draft>>, omits_passes: bool) -> Self {
        let guesses = vec![None; drafts.len()];
        Self {
            position: start,
            undos: Vec::new(),
            drafts,
            guesses,
            omits_passes,
            effort: 0,
            bound: Cost::MAX,
            offspring: Vec::new(),
        }
    }

    /// Shows `accept` each try that replays whole, which answers with the cost from which on it
    /// wants no more. Says whether the search ran its course, with so many edits at most.
    pub fn run(
        &mut self,
        plies: &[Written],
        most_edits: usize,
        mut accept: impl FnMut(&Try) -> Cost,
    ) -> bool {
        let item = |(place, &written)| Item { written, place, slip: None };
        let items: Vec<_> = plies.iter().enumerate().map(item).collect();
        let left = items.len() - self.play_all(&items);
        self.take_back(0);
        let (mut waiting, mut seen) =
            (vec![Try { items, cost: 0, edits: 0, left }], HashSet::new());
        for edits in 0..most_edits {
            let mut round: Vec<_> = waiting.extract_if(.., |own| own.edits == edits).collect();
            round.sort_by_key(|own| (own.left, own.cost));
            for parent in round.iter().take(BEAM) {
                if self.effort > EFFORT {
                    return false;
                } else if parent.cost + ANY_SLIP < self.bound {
                    self.expand(parent);
                }
                let mut offspring = std::mem::take(&mut self.offspring);
                offspring.sort_by_key(|child| (child.left, child.cost));
                offspring.retain(|child| seen.insert(child.digest()));
                let whole = offspring.partition_point(|child| child.left == 0);
                for child in &offspring[..whole] {
                    self.bound = self.bound.min(accept(child));
                }
                waiting.extend(offspring.into_iter().skip(whole).take(BEAM));
            }
        }
        true
    }

    /// Plays one, after a pass if that is forced and not written.
    #[inline]
    fn play(&mut self, written: Written) -> bool {
        self.effort += 1;
        if let Some(played) = legal(&self.position, written) {
            self.undos.push(self.position.play_unchecked(played));
            return true;
        }
        let may_pass = self.omits_passes
            && self.position.last_piece().is_some()
            && self.position.judge(Move::PASS).is_ok();
        if !may_pass || self.position.after(Move::PASS, |passed| legal(passed, written)).is_none() {
            return false;
        }
        self.play(Written::Pass) && self.play(written)
    }

    /// Gives how many it could play.
    fn play_all(&mut self, items: &[Item]) -> usize {
        items.iter().take_while(|item| self.play(item.written)).count()
    }

    fn take_back(&mut self, kept: usize) {
        self.undos.drain(kept..).rev().for_each(|undo| self.position.undo(undo));
    }

    fn guesses(&mut self, place: usize) -> Vec<Guess> {
        let guesses =
            || self.drafts[place].as_ref().map(|draft| draft.guesses(1)).unwrap_or_default();
        self.guesses[place].get_or_insert_with(guesses).clone()
    }

    fn expand(&mut self, parent: &Try) {
        let (items, fault) = (&parent.items, parent.items.len() - parent.left);
        let first = fault.saturating_sub(REACH);
        self.play_all(&items[..fault]);
        // These are legal at the fault only after a second edit, further up.
        let mut seconds =
            if items[fault].slip.is_none() { self.guesses(items[fault].place) } else { Vec::new() };
        let has_single =
            seconds.extract_if(.., |guess| legal(&self.position, guess.written).is_some()).count()
                > 0;
        self.take_back(0);
        self.play_all(&items[..first]);
        for (at, item) in (first..).zip(&items[first..=fault]) {
            if item.slip.is_none() {
                self.retype(parent, at, &seconds, at == fault && !has_single);
                self.reorder(parent, at);
            }
            if at + 1 >= fault {
                self.supply(parent, at, 0, Slip::LeftOut);
            }
            self.play(item.written);
        }
        self.take_back(0);
    }

    /// Tries what else a ply may have meant. Only a hopeless one is suspected of more than one slip.
    fn retype(&mut self, parent: &Try, at: usize, seconds: &[Guess], is_hopeless: bool) {
        let item = parent.items[at];
        let mut guesses = self.guesses(item.place);
        if is_hopeless {
            guesses.extend(self.drafts[item.place].iter().flat_map(|draft| draft.guesses(2)));
            if matches!(item.written, Written::Garbled | Written::Alone(_)) {
                self.supply(parent, at, 1, Slip::Several);
            }
        }
        for guess in guesses {
            let added = [Item { written: guess.written, slip: Some(guess.slip), ..item }];
            let cost = guess.cost + oddness(&self.position, guess.written);
            self.attempt(parent, &Edit { at, removed: 1, added: &added, cost }, seconds);
        }
    }

    fn reorder(&mut self, parent: &Try, at: usize) {
        let items = &parent.items;
        if at > 0 && items[at].written == items[at - 1].written {
            self.attempt(parent, &Edit { at, removed: 1, added: &[], cost: DOUBLED }, &[]);
        }
        for length in [2, 3] {
            let Some(run) = items.get(at..at + length).filter(|run| run[length - 1].slip.is_none())
            else {
                continue;
            };
            let mut added = run.to_vec();
            added.swap(0, length - 1);
            added[0].slip = Some(Slip::OutOfOrder);
            added[length - 1].slip = Some(Slip::OutOfOrder);
            let cost = OUT_OF_ORDER + 10 * (length as Cost - 2);
            self.attempt(parent, &Edit { at, removed: length, added: &added, cost }, &[]);
        }
    }

    /// Tries every legal move, before a ply or in place of one that names its piece at best.
    fn supply(&mut self, parent: &Try, at: usize, removed: usize, slip: Slip) {
        let (item, mut moves) = (parent.items[at], self.position.legal_moves());
        if let Some(piece) = item.written.piece().filter(|_| removed > 0) {
            moves.retain(|legal| legal.piece() == Some(piece));
        }
        let cost = LEFT_OUT + 7 * moves.len().max(1).ilog2();
        for legal in moves {
            let written = legal.0.map_or(Written::Pass, |(piece, to)| Written::Absolute(piece, to));
            let added = [Item { written, slip: Some(slip), ..item }];
            self.attempt(parent, &Edit { at, removed, added: &added, cost }, &[]);
        }
    }

    /// Keeps the edit if the game gets further, by itself or with one of `seconds` at the fault.
    fn attempt(&mut self, parent: &Try, edit: &Edit, seconds: &[Guess]) {
        let (kept, rest) = (self.undos.len(), &parent.items[edit.at + edit.removed..]);
        if parent.cost + edit.cost < self.bound && self.play_all(edit.added) == edit.added.len() {
            let left = rest.len() - self.play_all(rest);
            if left < parent.left {
                self.offspring.push(parent.edited(edit, left));
            } else if left == parent.left && !seconds.is_empty() {
                self.attempt_seconds(parent, edit, seconds);
            }
        }
        self.take_back(kept);
    }

    fn attempt_seconds(&mut self, parent: &Try, first: &Edit, seconds: &[Guess]) {
        let at = parent.items.len() - parent.left;
        self.effort += seconds.len() as u64;
        let fitting: Vec<_> =
            seconds.iter().filter(|guess| legal(&self.position, guess.written).is_some()).collect();
        for guess in fitting {
            let added =
                [Item { written: guess.written, slip: Some(guess.slip), ..parent.items[at] }];
            let cost = guess.cost + oddness(&self.position, guess.written);
            self.attempt(
                &parent.edited(first, parent.left),
                &Edit { at, removed: 1, added: &added, cost },
                &[],
            );
        }
    }
}

fn legal(position: &Position, written: Written) -> Option<Move> {
    written.resolve(position).ok().filter(|&played| position.judge(played).is_ok())
}

/// What it costs that a move is spelled as few would: by the piece itself, by a covered one, or as
/// a climb with a mark.
fn oddness(position: &Position, written: Written) -> Cost {
    let (Written::Relative { piece, reference, offset }, board) = (written, position.board())
    else {
        return 0;
    };
    let Some((_, to)) = written.target(position) else { return 0 };
    let is_hidden = !board.is_on_top(reference) && board.top(board.cell(reference)) != Some(piece);
    40 * Cost::from(piece == reference)
        + 20 * Cost::from(is_hidden)
        + 30 * Cost::from(offset != Cell::ORIGIN && board.height(to) > 0)
}

impl Try {
    fn edited(&self, edit: &Edit, left: usize) -> Self {
        let items =
            [&self.items[..edit.at], edit.added, &self.items[edit.at + edit.removed..]].concat();
        Self { items, cost: self.cost + edit.cost, edits: self.edits + 1, left }
    }

    fn digest(&self) -> u64 {
        let plies: Vec<_> = self.items.iter().map(|item| item.written).collect();
        BuildHasherDefault::<DefaultHasher>::default().hash_one(plies)
    }
}
