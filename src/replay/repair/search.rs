//! Looks for the edits under which a whole list of moves replays.
//!
//! A slip is often legal where it stands, and the game breaks later. So every ply before the fault
//! is a suspect, and an edit is kept if the game then gets further. Each round adds one edit to
//! those of the last round's tries that got furthest.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use arrayvec::ArrayVec;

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

/// Edits to the record's plies. It holds no plies itself, as a game may be very long.
#[derive(Clone, Default)]
pub(super) struct Try {
    edits: Vec<Edit>,
    pub cost: Cost,
    /// How many of its plies do not replay.
    left: usize,
}

/// So many items, from a place on, give way to others.
#[derive(Clone)]
struct Edit {
    at: usize,
    removed: usize,
    added: ArrayVec<Item, 3>,
    cost: Cost,
}

/// A try that is being followed up, and its plies.
#[derive(Clone, Copy)]
struct Parent<'a> {
    own: &'a Try,
    items: &'a [Item],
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
        items: &[Item],
        most_edits: usize,
        mut accept: impl FnMut(&Try) -> Cost,
    ) -> bool {
        let first = Try { left: items.len() - self.play_all(items), ..Try::default() };
        self.take_back(0);
        if first.left == 0 {
            accept(&first);
            return true;
        }
        let mut waiting = vec![first];
        let mut seen = HashSet::new();
        for edits in 0..most_edits {
            let mut round: Vec<_> =
                waiting.extract_if(.., |own| own.edits.len() == edits).collect();
            round.sort_by_key(|own| (own.left, own.cost));
            for own in round.iter().take(BEAM) {
                if self.effort > EFFORT {
                    return false;
                } else if own.cost + ANY_SLIP < self.bound {
                    self.expand(Parent { own, items: &own.items(items) });
                }
                let mut offspring = std::mem::take(&mut self.offspring);
                if self.effort > 2 * EFFORT {
                    // Rivals of these tries may have been passed over.
                    return false;
                }
                offspring.sort_by_key(|child| (child.left, child.cost));
                offspring.retain(|child| seen.insert(child.digest(items)));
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
        for undo in self.undos.drain(kept..).rev() {
            self.position.undo(undo);
        }
    }

    fn guesses(&mut self, place: usize) -> Vec<Guess> {
        let guesses =
            || self.drafts[place].as_ref().map(|draft| draft.guesses(1)).unwrap_or_default();
        self.guesses[place].get_or_insert_with(guesses).clone()
    }

    fn expand(&mut self, parent: Parent) {
        let items = parent.items;
        let fault = parent.items.len() - parent.own.left;
        let first = fault.saturating_sub(REACH);
        self.play_all(&items[..fault]);
        if items[fault].is_missing() {
            self.supply_line(parent, fault);
            return self.take_back(0);
        }
        // These are legal at the fault only after a second edit, further up.
        let mut seconds =
            if items[fault].slip.is_none() { self.guesses(items[fault].place) } else { Vec::new() };
        let corrections = seconds.len();
        seconds.retain(|guess| legal(&self.position, guess.written).is_none());
        let has_single = seconds.len() < corrections;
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
    fn retype(&mut self, parent: Parent, at: usize, seconds: &[Guess], is_hopeless: bool) {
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
            self.attempt(parent, &Edit::new(at, 1, &added, cost), seconds);
        }
    }

    fn reorder(&mut self, parent: Parent, at: usize) {
        let items = parent.items;
        if at > 0 && items[at].written == items[at - 1].written {
            self.attempt(parent, &Edit::new(at, 1, &[], DOUBLED), &[]);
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
            self.attempt(parent, &Edit::new(at, length, &added, cost), &[]);
        }
    }

    /// Tries every legal move, before a ply or in place of one that names its piece at best.
    fn supply(&mut self, parent: Parent, at: usize, removed: usize, slip: Slip) {
        let item = parent.items[at];
        let mut moves = self.position.legal_moves();
        if let Some(piece) = item.written.piece()
            && removed > 0
        {
            moves.retain(|legal| legal.piece() == Some(piece));
        }
        let cost = LEFT_OUT + 7 * moves.len().max(1).ilog2();
        for legal in moves {
            let added = [Item { written: unspelled(legal), slip: Some(slip), ..item }];
            self.attempt(parent, &Edit::new(at, removed, &added, cost), &[]);
        }
    }

    /// Tries every pair of legal moves for a line that the numbers show to be missing.
    fn supply_line(&mut self, parent: Parent, at: usize) {
        let item = |legal| Item { written: unspelled(legal), ..parent.items[at] };
        for first in self.position.legal_moves() {
            for second in self.position.after(first, |position| position.legal_moves()) {
                self.attempt(parent, &Edit::new(at, 2, &[item(first), item(second)], 0), &[]);
            }
        }
    }

    /// Keeps the edit if the game gets further, by itself or with one of `seconds` at the fault.
    fn attempt(&mut self, parent: Parent, edit: &Edit, seconds: &[Guess]) {
        let kept = self.undos.len();
        let rest = &parent.items[edit.at + edit.removed..];
        let is_wanted = parent.own.cost + edit.cost < self.bound && self.effort <= 2 * EFFORT;
        if is_wanted && self.play_all(&edit.added) == edit.added.len() {
            let left = rest.len() - self.play_all(rest);
            if left < parent.own.left {
                self.offspring.push(parent.own.edited(edit, left));
            } else if left == parent.own.left && !seconds.is_empty() {
                self.attempt_seconds(parent, edit, seconds);
            }
        }
        self.take_back(kept);
    }

    fn attempt_seconds(&mut self, parent: Parent, first: &Edit, seconds: &[Guess]) {
        let at = parent.items.len() - parent.own.left;
        self.effort += seconds.len() as u64;
        let fitting: Vec<_> =
            seconds.iter().filter(|guess| legal(&self.position, guess.written).is_some()).collect();
        for guess in fitting {
            let added =
                [Item { written: guess.written, slip: Some(guess.slip), ..parent.items[at] }];
            let cost = guess.cost + oddness(&self.position, guess.written);
            self.attempt(
                Parent { own: &parent.own.edited(first, parent.own.left), ..parent },
                &Edit::new(at, 1, &added, cost),
                &[],
            );
        }
    }
}

fn unspelled(legal: Move) -> Written {
    legal.0.map_or(Written::Pass, |(piece, to)| Written::Absolute(piece, to))
}

fn legal(position: &Position, written: Written) -> Option<Move> {
    written.resolve(position).ok().filter(|&played| position.judge(played).is_ok())
}

/// What it costs that a move is spelled as few would: by the piece itself, by a covered one, or as
/// a climb with a mark.
fn oddness(position: &Position, written: Written) -> Cost {
    let Written::Relative { piece, reference, offset } = written else { return 0 };
    let board = position.board();
    let Some((_, to)) = written.target(position) else { return 0 };
    let is_hidden = !board.is_on_top(reference) && board.top(board.cell(reference)) != Some(piece);
    40 * Cost::from(piece == reference)
        + 20 * Cost::from(is_hidden)
        + 30 * Cost::from(offset != Cell::ORIGIN && board.height(to) > 0)
}

impl Item {
    /// Whether the numbers show that a ply stands here, and the record does not have it.
    pub fn is_missing(&self) -> bool {
        self.slip == Some(Slip::LeftOut) && self.written == Written::Garbled
    }
}

impl Edit {
    fn new(at: usize, removed: usize, added: &[Item], cost: Cost) -> Self {
        Self { at, removed, added: added.iter().copied().collect(), cost }
    }
}

impl Try {
    /// The record's items after its edits.
    pub fn items(&self, unedited: &[Item]) -> Vec<Item> {
        let mut items = unedited.to_vec();
        for edit in &self.edits {
            items.splice(edit.at..edit.at + edit.removed, edit.added.iter().copied());
        }
        items
    }

    fn edited(&self, edit: &Edit, left: usize) -> Self {
        let edits = self.edits.iter().chain([edit]).cloned().collect();
        Self { edits, cost: self.cost + edit.cost, left }
    }

    fn digest(&self, unedited: &[Item]) -> u64 {
        let plies: Vec<_> = self.items(unedited).iter().map(|item| item.written).collect();
        BuildHasherDefault::<DefaultHasher>::default().hash_one(plies)
    }
}
