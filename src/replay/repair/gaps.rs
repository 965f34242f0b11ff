//! Looks for two plies that were left out where the move numbers do not show it.
//!
//! The sides still alternate after such a gap, so the game breaks only later, at a move that is
//! right. An edit to that move often makes the game replay. The readings with a gap compete with
//! such edits, and so prevent a wrong repair.

use super::candidate::{Candidate, CandidatePly, Edit, unspelled};
use super::replayer::Replayer;
use super::typo::{BASE_COST, Cost, Typo, choice_cost};
use crate::rules::{Move, PieceSet};

/// How many plies before the fault the gap may be.
const MAX_LOOKBACK: usize = 12;
/// Up to this many plies before the fault, a second move is also tried if it goes next to the first.
const NEAR_FAULT: usize = 3;
/// How many plies this search may try. Only a very long game needs as many.
const MAX_PLIES_TRIED: u64 = 1_000_000;
const GAP_COST: Cost = BASE_COST + 30;

/// The candidates that add two plies in a row, and with which the whole game replays.
pub(super) fn fill_gap(replayer: &mut Replayer, items: &[CandidatePly]) -> Vec<Candidate> {
    // No gap can explain a text that is no move.
    if items.iter().skip(1).any(CandidatePly::is_unread) {
        return Vec::new();
    }
    let fault = replayer.play_all(items);
    replayer.take_back(0);
    let first = fault.saturating_sub(MAX_LOOKBACK);
    replayer.play_all(&items[..first]);
    let mut found = Vec::new();
    for (at, item) in items.iter().enumerate().take(fault + 1).skip(first) {
        for (pair, cost) in fitting_pairs(replayer, &items[at..], fault - at) {
            let added = pair.map(|legal| CandidatePly {
                written: unspelled(legal),
                typo: Some(Typo::LeftOut),
                ..*item
            });
            found.push(Candidate::default().edited(&Edit::new(at, 0, &added, cost), 0));
        }
        replayer.play(item.written);
    }
    replayer.take_back(0);
    found
}

/// The pairs of moves after which all of `rest` replays, with their costs. Without them, it
/// replays up to the index `fault`.
///
/// There are thousands of pairs. So a pair is tried only if one of its moves takes the game past
/// the fault by itself, or if its moves end side by side near the fault.
fn fitting_pairs(
    replayer: &mut Replayer,
    rest: &[CandidatePly],
    fault: usize,
) -> Vec<([Move; 2], Cost)> {
    let firsts = replayer.position.legal_moves();
    let mut helpful_seconds = replayer.position.after(Move::PASS, |passed| passed.legal_moves());
    let cost = GAP_COST + choice_cost(firsts.len()) + choice_cost(helpful_seconds.len());
    let traceless = moved_before_use(&rest[..fault]);
    let may_help = |legal: Move| legal.piece().is_some_and(|piece| !traceless.contains(piece));
    helpful_seconds
        .retain(|&second| may_help(second) && reach(replayer, [Move::PASS, second], rest) > fault);
    let mut pairs = Vec::new();
    for first in firsts {
        if replayer.plies_tried > MAX_PLIES_TRIED {
            break;
        }
        let is_helpful = may_help(first) && reach(replayer, [first, Move::PASS], rest) > fault;
        let seconds: Vec<_> = replayer.position.after(first, |position| {
            if is_helpful {
                return position.legal_moves();
            }
            let mut near = if fault <= NEAR_FAULT { position.legal_moves() } else { Vec::new() };
            near.retain(|second| {
                end_side_by_side(first, *second) && !helpful_seconds.contains(second)
            });
            let helpful = helpful_seconds.iter().filter(|&&second| position.judge(second).is_ok());
            helpful.copied().chain(near).collect()
        });
        for second in seconds {
            if reach(replayer, [first, second], rest) == rest.len() {
                pairs.push(([first, second], cost));
            }
        }
    }
    pairs
}

/// The pieces that move in these plies before any of them uses the piece as a reference. An earlier
/// move of such a piece leaves no trace.
fn moved_before_use(plies: &[CandidatePly]) -> PieceSet {
    let mut pieces = PieceSet::default();
    for ply in plies.iter().rev() {
        let mut named = ply.written.pieces();
        named.next().into_iter().for_each(|mover| pieces.insert(mover));
        named.for_each(|reference| pieces.remove(reference));
    }
    pieces
}

fn end_side_by_side(one: Move, other: Move) -> bool {
    one.0.zip(other.0).is_some_and(|((_, one), (_, other))| one.distance(other) <= 1)
}

/// How many plies of `rest` replay after two moves.
fn reach(replayer: &mut Replayer, moves: [Move; 2], rest: &[CandidatePly]) -> usize {
    let kept = replayer.played();
    for played in moves {
        replayer.play_unchecked(played);
    }
    let reach = replayer.play_all(rest);
    replayer.take_back(kept);
    reach
}
