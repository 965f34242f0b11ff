//! Looks for the edits under which a whole list of moves replays.
//!
//! A mistyped move is often legal where it stands, and the game breaks only later. So every ply
//! before the fault is a suspect, and an edit is kept if the game then gets further. This is a beam
//! search: each round adds one edit to the candidates of the last round that got furthest.

use std::collections::HashSet;

use super::candidate::{Candidate, CandidatePly, Edit, unspelled};
use super::gaps::fill_gap;
use super::replayer::{Replayer, legal};
use super::typo::{BASE_COST, Correction, Cost, TypedMove, Typo, choice_cost};
use crate::notation::Written;
use crate::rules::{Cell, Position};

/// How many candidates of each round are expanded.
const BEAM_WIDTH: usize = 48;
/// How many plies before the fault are searched for a mistake.
const MAX_LOOKBACK: usize = 150;
/// How many plies one search may try. That takes some tenths of a second.
const MAX_PLIES_TRIED: u64 = 3_000_000;
const LEFT_OUT_COST: Cost = BASE_COST + 45;
const DOUBLED_COST: Cost = BASE_COST + 35;
const OUT_OF_ORDER_COST: Cost = BASE_COST + 45;
/// The cost of a move to a place that has nothing to do with the written one.
const OTHER_PLACE_COST: Cost = BASE_COST + 50;
/// The ways to swap plies: two in a row, two of one side, and two pairs.
const REORDERINGS: [&[usize]; 3] = [&[1, 0], &[2, 1, 0], &[2, 3, 0, 1]];

/// A candidate that is being expanded, and its plies.
#[derive(Clone, Copy)]
struct ParentCandidate<'a> {
    candidate: &'a Candidate,
    items: &'a [CandidatePly],
}

pub(super) struct RepairSearch {
    replayer: Replayer,
    typed_moves: Vec<Option<TypedMove>>,
    /// For each ply of the record, the moves that are one typo away from it. They are computed on
    /// first use.
    corrections: Vec<Option<Vec<Correction>>>,
    /// Candidates that cost this much or more are dropped.
    bound: Cost,
    children: Vec<Candidate>,
}

impl RepairSearch {
    pub fn new(replayer: Replayer, typed_moves: Vec<Option<TypedMove>>) -> Self {
        let corrections = vec![None; typed_moves.len()];
        Self { replayer, typed_moves, corrections, bound: Cost::MAX, children: Vec::new() }
    }

    /// Calls `accept` for each candidate with which the whole game replays. `accept` returns a
    /// bound: it wants no more candidates that cost that much or more.
    ///
    /// Returns `true` if the search up to `max_edits` edits was completed, and `false` if it gave
    /// up.
    pub fn run(
        &mut self,
        items: &[CandidatePly],
        max_edits: usize,
        mut accept: impl FnMut(&Candidate) -> Cost,
    ) -> bool {
        let first = Candidate {
            unplayed: items.len() - self.replayer.play_all(items),
            ..Candidate::default()
        };
        self.replayer.take_back(0);
        if first.unplayed == 0 {
            accept(&first);
            return true;
        }
        for candidate in fill_gap(&mut self.replayer, items) {
            self.bound = self.bound.min(accept(&candidate));
        }
        let mut waiting = vec![first];
        let mut seen = HashSet::new();
        for edits in 0..max_edits {
            let mut round: Vec<_> =
                waiting.extract_if(.., |candidate| candidate.edits.len() == edits).collect();
            round.sort_by_key(|candidate| (candidate.unplayed, candidate.cost));
            for candidate in round.iter().take(BEAM_WIDTH) {
                if self.replayer.plies_tried > MAX_PLIES_TRIED {
                    return false;
                } else if candidate.cost + BASE_COST < self.bound {
                    self.expand(ParentCandidate { candidate, items: &candidate.items(items) });
                }
                let mut children = std::mem::take(&mut self.children);
                if self.replayer.plies_tried > 2 * MAX_PLIES_TRIED {
                    // Other candidates that are as good as these may have been skipped.
                    return false;
                }
                children.sort_by_key(|child| (child.unplayed, child.cost));
                children.retain(|child| seen.insert(child.digest(items)));
                let whole = children.partition_point(|child| child.unplayed == 0);
                for child in &children[..whole] {
                    self.bound = self.bound.min(accept(child));
                }
                waiting.extend(children.into_iter().skip(whole).take(BEAM_WIDTH));
            }
        }
        true
    }

    fn corrections(&mut self, place: usize) -> Vec<Correction> {
        let corrections = || {
            self.typed_moves[place].as_ref().map(|typed| typed.corrections(1)).unwrap_or_default()
        };
        self.corrections[place].get_or_insert_with(corrections).clone()
    }

    /// Tries every edit that could take a candidate past its first illegal ply.
    fn expand(&mut self, parent: ParentCandidate) {
        let items = parent.items;
        let fault = parent.items.len() - parent.candidate.unplayed;
        let first = fault.saturating_sub(MAX_LOOKBACK);
        self.replayer.play_all(&items[..fault]);
        if items[fault].is_missing() {
            self.try_missing_line(parent, fault);
            return self.replayer.take_back(0);
        }
        // Corrections of the faulty ply that can become legal only after another edit to an earlier
        // ply.
        let mut second_edits = if items[fault].is_as_typed() {
            self.corrections(items[fault].place)
        } else {
            Vec::new()
        };
        let count_before = second_edits.len();
        second_edits
            .retain(|correction| legal(&self.replayer.position, correction.written).is_none());
        let has_legal_correction = second_edits.len() < count_before;
        self.replayer.take_back(0);
        self.replayer.play_all(&items[..first]);
        for (at, item) in (first..).zip(&items[first..=fault]) {
            if item.is_as_typed() {
                self.try_corrections(
                    parent,
                    at,
                    &second_edits,
                    at == fault && !has_legal_correction,
                );
                self.try_reordering(parent, at);
            }
            if at + 1 >= fault {
                self.try_legal_moves(parent, at, 0, Typo::LeftOut);
            }
            self.replayer.play(item.written);
        }
        self.replayer.take_back(0);
    }

    /// Tries the other moves that a ply may have meant. Two typos in one ply are tried only if it
    /// `is_hopeless`: it is the faulty ply, and no single correction is legal. The first edit also
    /// tries every other place for the piece, so that a small edit with an odd move has rivals.
    fn try_corrections(
        &mut self,
        parent: ParentCandidate,
        at: usize,
        second_edits: &[Correction],
        is_hopeless: bool,
    ) {
        let item = parent.items[at];
        let mut corrections = self.corrections(item.place);
        if is_hopeless {
            corrections
                .extend(self.typed_moves[item.place].iter().flat_map(|typed| typed.corrections(2)));
        }
        let is_first_edit = parent.candidate.edits.is_empty();
        if is_first_edit && item.written != Written::Pass || is_hopeless && item.is_unread() {
            self.try_legal_moves(parent, at, 1, Typo::Several);
        }
        for correction in corrections {
            let added =
                [CandidatePly { written: correction.written, typo: Some(correction.typo), ..item }];
            let cost = correction.cost + spelling_cost(&self.replayer.position, correction.written);
            self.try_edit(parent, &Edit::new(at, 1, &added, cost), second_edits);
        }
    }

    /// Tries to drop one or two doubled plies, and to swap plies with those after them.
    fn try_reordering(&mut self, parent: ParentCandidate, at: usize) {
        let items = parent.items;
        let written = |at: usize| items.get(at).map(|item| item.written);
        for length in [1, 2] {
            if at >= length && (at..at + length).all(|at| written(at) == written(at - length)) {
                self.try_edit(parent, &Edit::new(at, length, &[], DOUBLED_COST), &[]);
            }
        }
        for order in REORDERINGS {
            let Some(run) = items.get(at..at + order.len()) else { continue };
            let is_moved = |index: usize| order[index] != index;
            if (0..order.len()).any(|index| is_moved(index) && run[index].typo.is_some()) {
                continue;
            }
            let moved = |&from: &usize| CandidatePly {
                typo: is_moved(from).then_some(Typo::OutOfOrder).or(run[from].typo),
                ..run[from]
            };
            let added: Vec<_> = order.iter().map(moved).collect();
            self.try_edit(parent, &Edit::new(at, order.len(), &added, OUT_OF_ORDER_COST), &[]);
        }
    }

    /// Tries every legal move, either before a ply or in place of it. A ply that is replaced keeps
    /// its piece, if it names one.
    fn try_legal_moves(&mut self, parent: ParentCandidate, at: usize, removed: usize, typo: Typo) {
        let item = parent.items[at];
        let mut moves = self.replayer.position.legal_moves();
        if let Some(piece) = item.written.piece()
            && removed > 0
        {
            moves.retain(|legal| legal.piece() == Some(piece));
        }
        let cost = if removed > 0 { OTHER_PLACE_COST } else { LEFT_OUT_COST };
        let cost = cost + choice_cost(moves.len());
        for legal in moves {
            let added = [CandidatePly { written: unspelled(legal), typo: Some(typo), ..item }];
            self.try_edit(parent, &Edit::new(at, removed, &added, cost), &[]);
        }
    }

    /// Tries every pair of legal moves for a line that the numbers show to be missing.
    fn try_missing_line(&mut self, parent: ParentCandidate, at: usize) {
        let item = |legal| CandidatePly { written: unspelled(legal), ..parent.items[at] };
        for first in self.replayer.position.legal_moves() {
            for second in self.replayer.position.after(first, |position| position.legal_moves()) {
                self.try_edit(parent, &Edit::new(at, 2, &[item(first), item(second)], 0), &[]);
            }
        }
    }

    /// Keeps the edit if the game gets further, by itself or with one of `second_edits` at the fault.
    fn try_edit(&mut self, parent: ParentCandidate, edit: &Edit, second_edits: &[Correction]) {
        let kept = self.replayer.played();
        let rest = &parent.items[edit.at + edit.removed..];
        let is_wanted = parent.candidate.cost + edit.cost < self.bound
            && self.replayer.plies_tried <= 2 * MAX_PLIES_TRIED;
        if is_wanted && self.replayer.play_all(&edit.added) == edit.added.len() {
            let unplayed = rest.len() - self.replayer.play_all(rest);
            if unplayed < parent.candidate.unplayed {
                self.children.push(parent.candidate.edited(edit, unplayed));
            } else if unplayed == parent.candidate.unplayed && !second_edits.is_empty() {
                self.try_second_edits(parent, edit, second_edits);
            }
        }
        self.replayer.take_back(kept);
    }

    fn try_second_edits(
        &mut self,
        parent: ParentCandidate,
        first: &Edit,
        second_edits: &[Correction],
    ) {
        let at = parent.items.len() - parent.candidate.unplayed;
        self.replayer.plies_tried += second_edits.len() as u64;
        let fitting: Vec<_> = second_edits
            .iter()
            .filter(|correction| legal(&self.replayer.position, correction.written).is_some())
            .collect();
        for correction in fitting {
            let added = [CandidatePly {
                written: correction.written,
                typo: Some(correction.typo),
                ..parent.items[at]
            }];
            let cost = correction.cost + spelling_cost(&self.replayer.position, correction.written);
            self.try_edit(
                ParentCandidate {
                    candidate: &parent.candidate.edited(first, parent.candidate.unplayed),
                    ..parent
                },
                &Edit::new(at, 1, &added, cost),
                &[],
            );
        }
    }
}

/// The extra cost of an unusual spelling: the reference is the piece itself or a covered piece, or
/// a climb has a mark.
fn spelling_cost(position: &Position, written: Written) -> Cost {
    let Written::Relative { piece, reference, offset } = written else { return 0 };
    let board = position.board();
    let Some((_, to)) = written.target(position) else { return 0 };
    let is_hidden = !board.is_on_top(reference) && board.top(board.cell(reference)) != Some(piece);
    40 * Cost::from(piece == reference)
        + 20 * Cost::from(is_hidden)
        + 30 * Cost::from(offset != Cell::ORIGIN && board.height(to) > 0)
}
