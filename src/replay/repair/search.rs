//! Looks for the edits under which a whole list of moves replays.
//!
//! A mistyped move is often legal where it stands, and the game breaks only later. So every ply
//! before the fault is a suspect, and an edit is kept if the game then gets further. This is a beam
//! search: each round adds one edit to the candidates of the last round that got furthest.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use arrayvec::ArrayVec;

use super::slip::{BASE_COST, Correction, Cost, Slip, TypedMove};
use crate::notation::Written;
use crate::rules::{Cell, Move, Position, Undo};

/// How many candidates of each round are expanded.
const BEAM_WIDTH: usize = 48;
/// How many plies before the fault are searched for a mistake.
const MAX_LOOKBACK: usize = 150;
/// How many plies one search may try. That takes some tenths of a second.
const MAX_PLIES_TRIED: u64 = 3_000_000;
const LEFT_OUT_COST: Cost = BASE_COST + 45;
const DOUBLED_COST: Cost = BASE_COST + 35;
const OUT_OF_ORDER_COST: Cost = BASE_COST + 55;

/// A ply of a candidate.
#[derive(Clone, Copy)]
pub(super) struct CandidatePly {
    pub written: Written,
    /// The ply's index in the record. A ply that was left out has the index of the next.
    pub place: usize,
    pub slip: Option<Slip>,
}

/// A candidate repair: a list of edits to the record's plies. It does not hold the plies, because a
/// game may be very long.
#[derive(Clone, Default)]
pub(super) struct Candidate {
    edits: Vec<Edit>,
    pub cost: Cost,
    /// How many of its plies do not replay.
    unplayed: usize,
}

/// Replaces `removed` plies, from the index `at` on, with the plies `added`.
#[derive(Clone)]
struct Edit {
    at: usize,
    removed: usize,
    added: ArrayVec<CandidatePly, 3>,
    cost: Cost,
}

/// A candidate that is being expanded, and its plies.
#[derive(Clone, Copy)]
struct ParentCandidate<'a> {
    candidate: &'a Candidate,
    items: &'a [CandidatePly],
}

pub(super) struct RepairSearch {
    position: Position,
    undos: Vec<Undo>,
    typed_moves: Vec<Option<TypedMove>>,
    /// For each ply of the record, the moves that are one typo away from it. They are computed on
    /// first use.
    corrections: Vec<Option<Vec<Correction>>>,
    /// Whether a pass that is forced is not written.
    omits_passes: bool,
    plies_tried: u64,
    /// Candidates that cost this much or more are dropped.
    bound: Cost,
    children: Vec<Candidate>,
}

impl RepairSearch {
    pub fn new(start: Position, typed_moves: Vec<Option<TypedMove>>, omits_passes: bool) -> Self {
        let corrections = vec![None; typed_moves.len()];
        Self {
            position: start,
            undos: Vec::new(),
            typed_moves,
            corrections,
            omits_passes,
            plies_tried: 0,
            bound: Cost::MAX,
            children: Vec::new(),
        }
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
        let first =
            Candidate { unplayed: items.len() - self.play_all(items), ..Candidate::default() };
        self.take_back(0);
        if first.unplayed == 0 {
            accept(&first);
            return true;
        }
        let mut waiting = vec![first];
        let mut seen = HashSet::new();
        for edits in 0..max_edits {
            let mut round: Vec<_> =
                waiting.extract_if(.., |candidate| candidate.edits.len() == edits).collect();
            round.sort_by_key(|candidate| (candidate.unplayed, candidate.cost));
            for candidate in round.iter().take(BEAM_WIDTH) {
                if self.plies_tried > MAX_PLIES_TRIED {
                    return false;
                } else if candidate.cost + BASE_COST < self.bound {
                    self.expand(ParentCandidate { candidate, items: &candidate.items(items) });
                }
                let mut children = std::mem::take(&mut self.children);
                if self.plies_tried > 2 * MAX_PLIES_TRIED {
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

    /// Plays a ply, and returns whether it is legal. A forced pass that the record omits is played
    /// first.
    #[inline]
    fn play(&mut self, written: Written) -> bool {
        self.plies_tried += 1;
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
    fn play_all(&mut self, items: &[CandidatePly]) -> usize {
        items.iter().take_while(|item| self.play(item.written)).count()
    }

    fn take_back(&mut self, kept: usize) {
        for undo in self.undos.drain(kept..).rev() {
            self.position.undo(undo);
        }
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
        self.play_all(&items[..fault]);
        if items[fault].is_missing() {
            self.try_missing_line(parent, fault);
            return self.take_back(0);
        }
        // Corrections of the faulty ply that can become legal only after another edit to an earlier
        // ply.
        let mut second_edits = if items[fault].slip.is_none() {
            self.corrections(items[fault].place)
        } else {
            Vec::new()
        };
        let count_before = second_edits.len();
        second_edits.retain(|correction| legal(&self.position, correction.written).is_none());
        let has_legal_correction = second_edits.len() < count_before;
        self.take_back(0);
        self.play_all(&items[..first]);
        for (at, item) in (first..).zip(&items[first..=fault]) {
            if item.slip.is_none() {
                self.try_corrections(
                    parent,
                    at,
                    &second_edits,
                    at == fault && !has_legal_correction,
                );
                self.try_reordering(parent, at);
            }
            if at + 1 >= fault {
                self.try_legal_moves(parent, at, 0, Slip::LeftOut);
            }
            self.play(item.written);
        }
        self.take_back(0);
    }

    /// Tries the other moves that a ply may have meant. Several typos in one ply are tried only if
    /// it `is_hopeless`: it is the faulty ply, and no single correction is legal.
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
            if matches!(item.written, Written::Garbled | Written::Alone(_)) {
                self.try_legal_moves(parent, at, 1, Slip::Several);
            }
        }
        for correction in corrections {
            let added =
                [CandidatePly { written: correction.written, slip: Some(correction.slip), ..item }];
            let cost = correction.cost + spelling_cost(&self.position, correction.written);
            self.try_edit(parent, &Edit::new(at, 1, &added, cost), second_edits);
        }
    }

    /// Tries to drop a doubled ply, and to swap a ply with one of the next two.
    fn try_reordering(&mut self, parent: ParentCandidate, at: usize) {
        let items = parent.items;
        if at > 0 && items[at].written == items[at - 1].written {
            self.try_edit(parent, &Edit::new(at, 1, &[], DOUBLED_COST), &[]);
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
            let cost = OUT_OF_ORDER_COST + 10 * (length as Cost - 2);
            self.try_edit(parent, &Edit::new(at, length, &added, cost), &[]);
        }
    }

    /// Tries every legal move, either before a ply or in place of it. A ply that is replaced keeps
    /// its piece, if it names one.
    fn try_legal_moves(&mut self, parent: ParentCandidate, at: usize, removed: usize, slip: Slip) {
        let item = parent.items[at];
        let mut moves = self.position.legal_moves();
        if let Some(piece) = item.written.piece()
            && removed > 0
        {
            moves.retain(|legal| legal.piece() == Some(piece));
        }
        let cost = LEFT_OUT_COST + 7 * moves.len().max(1).ilog2();
        for legal in moves {
            let added = [CandidatePly { written: unspelled(legal), slip: Some(slip), ..item }];
            self.try_edit(parent, &Edit::new(at, removed, &added, cost), &[]);
        }
    }

    /// Tries every pair of legal moves for a line that the numbers show to be missing.
    fn try_missing_line(&mut self, parent: ParentCandidate, at: usize) {
        let item = |legal| CandidatePly { written: unspelled(legal), ..parent.items[at] };
        for first in self.position.legal_moves() {
            for second in self.position.after(first, |position| position.legal_moves()) {
                self.try_edit(parent, &Edit::new(at, 2, &[item(first), item(second)], 0), &[]);
            }
        }
    }

    /// Keeps the edit if the game gets further, by itself or with one of `second_edits` at the fault.
    fn try_edit(&mut self, parent: ParentCandidate, edit: &Edit, second_edits: &[Correction]) {
        let kept = self.undos.len();
        let rest = &parent.items[edit.at + edit.removed..];
        let is_wanted = parent.candidate.cost + edit.cost < self.bound
            && self.plies_tried <= 2 * MAX_PLIES_TRIED;
        if is_wanted && self.play_all(&edit.added) == edit.added.len() {
            let unplayed = rest.len() - self.play_all(rest);
            if unplayed < parent.candidate.unplayed {
                self.children.push(parent.candidate.edited(edit, unplayed));
            } else if unplayed == parent.candidate.unplayed && !second_edits.is_empty() {
                self.try_second_edits(parent, edit, second_edits);
            }
        }
        self.take_back(kept);
    }

    fn try_second_edits(
        &mut self,
        parent: ParentCandidate,
        first: &Edit,
        second_edits: &[Correction],
    ) {
        let at = parent.items.len() - parent.candidate.unplayed;
        self.plies_tried += second_edits.len() as u64;
        let fitting: Vec<_> = second_edits
            .iter()
            .filter(|correction| legal(&self.position, correction.written).is_some())
            .collect();
        for correction in fitting {
            let added = [CandidatePly {
                written: correction.written,
                slip: Some(correction.slip),
                ..parent.items[at]
            }];
            let cost = correction.cost + spelling_cost(&self.position, correction.written);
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

fn unspelled(legal: Move) -> Written {
    legal.0.map_or(Written::Pass, |(piece, to)| Written::Absolute(piece, to))
}

fn legal(position: &Position, written: Written) -> Option<Move> {
    written.resolve(position).ok().filter(|&played| position.judge(played).is_ok())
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

impl CandidatePly {
    /// Whether the numbers show that a ply stands here, and the record does not have it.
    pub fn is_missing(&self) -> bool {
        self.slip == Some(Slip::LeftOut) && self.written == Written::Garbled
    }
}

impl Edit {
    fn new(at: usize, removed: usize, added: &[CandidatePly], cost: Cost) -> Self {
        Self { at, removed, added: added.iter().copied().collect(), cost }
    }
}

impl Candidate {
    /// The record's items after its edits.
    pub fn items(&self, unedited: &[CandidatePly]) -> Vec<CandidatePly> {
        let mut items = unedited.to_vec();
        for edit in &self.edits {
            items.splice(edit.at..edit.at + edit.removed, edit.added.iter().copied());
        }
        items
    }

    fn edited(&self, edit: &Edit, unplayed: usize) -> Self {
        let edits = self.edits.iter().chain([edit]).cloned().collect();
        Self { edits, cost: self.cost + edit.cost, unplayed }
    }

    fn digest(&self, unedited: &[CandidatePly]) -> u64 {
        let plies: Vec<_> = self.items(unedited).iter().map(|item| item.written).collect();
        BuildHasherDefault::<DefaultHasher>::default().hash_one(plies)
    }
}
