//! Looks for the edits under which a whole list of moves replays.
//!
//! A mistyped move is often legal where it stands, and the game breaks only later. So every ply
//! before the fault is a suspect, and an edit is kept if the game then gets further. This is a beam
//! search: each round adds one edit to the candidates of the last round that got furthest.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use arrayvec::ArrayVec;

use super::slip::{ANY_SLIP, Cost, Draft, Guess, Slip};
use crate::notation::Written;
use crate::rules::{Cell, Move, Position, Undo};

/// How many candidates of each round are expanded.
const BEAM: usize = 48;
/// How many plies before the fault are searched for a mistake.
const REACH: usize = 150;
/// How many plies one search may try. That takes some tenths of a second.
const EFFORT: u64 = 3_000_000;
const LEFT_OUT: Cost = ANY_SLIP + 45;
const DOUBLED: Cost = ANY_SLIP + 35;
const OUT_OF_ORDER: Cost = ANY_SLIP + 55;

/// A ply of a candidate.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub written: Written,
    /// The ply's index in the record. A ply that was left out has the index of the next.
    pub place: usize,
    pub slip: Option<Slip>,
}

/// A candidate repair: a list of edits to the record's plies. It does not hold the plies, because a
/// game may be very long.
#[derive(Clone, Default)]
pub(super) struct Try {
    edits: Vec<Edit>,
    pub cost: Cost,
    /// How many of its plies do not replay.
    left: usize,
}

/// Replaces `removed` plies, from the index `at` on, with the plies `added`.
#[derive(Clone)]
struct Edit {
    at: usize,
    removed: usize,
    added: ArrayVec<Item, 3>,
    cost: Cost,
}

/// A candidate that is being expanded, and its plies.
#[derive(Clone, Copy)]
struct Parent<'a> {
    own: &'a Try,
    items: &'a [Item],
}

pub(super) struct Search {
    position: Position,
    undos: Vec<Undo>,
    drafts: Vec<Option<Draft>>,
    /// For each ply of the record, the moves that are one typo away from it. They are computed on
    /// first use.
    guesses: Vec<Option<Vec<Guess>>>,
    /// Whether a pass that is forced is not written.
    omits_passes: bool,
    effort: u64,
    /// Candidates that cost this much or more are dropped.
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

    /// Calls `accept` for each candidate with which the whole game replays. `accept` returns a
    /// bound: it wants no more candidates that cost that much or more.
    ///
    /// Returns `true` if the search up to `most_edits` edits was completed, and `false` if it gave
    /// up.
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
                    // Other candidates that are as good as these may have been skipped.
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

    /// Plays a ply, and returns whether it is legal. A forced pass that the record omits is played
    /// first.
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

    /// Plays plies until one is illegal, and returns how many it played.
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

    /// Tries every edit that could take a candidate past its first illegal ply.
    fn expand(&mut self, parent: Parent) {
        let items = parent.items;
        let fault = parent.items.len() - parent.own.left;
        let first = fault.saturating_sub(REACH);
        self.play_all(&items[..fault]);
        if items[fault].is_missing() {
            self.supply_line(parent, fault);
            return self.take_back(0);
        }
        // Corrections of the faulty ply that can become legal only after another edit to an earlier
        // ply.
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

    /// Tries the other moves that a ply may have meant. Several typos in one ply are tried only if
    /// it `is_hopeless`: it is the faulty ply, and no single correction is legal.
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

    /// Tries to drop a doubled ply, and to swap a ply with one of the next two.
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

    /// Tries every legal move, either before a ply or in place of it. A ply that is replaced keeps
    /// its piece, if it names one.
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

/// The extra cost of an unusual spelling: the reference is the piece itself or a covered piece, or
/// a climb has a mark.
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
