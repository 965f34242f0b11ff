//! What shows only further along the two lines, which are the engine's expectation and no proof.

use super::{Fork, STRONG, enemy_on_queen, only, queen_if, ring};
use crate::rules::{Color, Piece, PieceSet, Position};

/// A piece for which a test holds after whole turns of both sides, from some turn on to the last
/// that both lines have, and the plies after which it first does.
pub(super) fn first_lasting(
    fork: &Fork,
    test: fn(&Fork, &Position, &Position) -> PieceSet,
) -> Option<(Piece, usize)> {
    let length = fork.played.moves.len().min(fork.better.moves.len());
    let mut lasting = PieceSet::ALL;
    let mut found = None;
    for plies in (1..=length / 2).rev().map(|turns| 2 * turns) {
        lasting = lasting.and(test(fork, fork.played.after(plies), fork.better.after(plies)));
        found = lasting.first().map(|piece| (piece, plies)).or(found);
    }
    found
}

pub(super) fn queen_is_covered(fork: &Fork, played: &Position, better: &Position) -> PieceSet {
    let [played, better] =
        [played, better].map(|position| enemy_on_queen(position, fork.my).is_some());
    only(queen_if(fork.my, played && !better))
}

pub(super) fn queen_is_crowded(fork: &Fork, played: &Position, better: &Position) -> PieceSet {
    let crowd = ring(played, fork.my);
    only(queen_if(fork.my, crowd >= 4 && crowd > ring(better, fork.my)))
}

pub(super) fn attack_is_slower(fork: &Fork, played: &Position, better: &Position) -> PieceSet {
    let crowd = ring(better, fork.their);
    only(queen_if(fork.their, crowd >= 4 && crowd > ring(played, fork.their)))
}

/// A side's strong pieces that are free on one board and stuck on another, if it has more free there.
fn freer_on(one: &Position, other: &Position, color: Color) -> PieceSet {
    let [free, free_on_other] = [one, other].map(|position| position.movable(color).and(STRONG));
    let has_more = free.size() > free_on_other.size();
    if has_more { free.and(other.placed()).without(free_on_other) } else { PieceSet::default() }
}

pub(super) fn piece_is_stuck(fork: &Fork, played: &Position, better: &Position) -> PieceSet {
    freer_on(better, played, fork.my)
}

pub(super) fn enemy_is_free(fork: &Fork, played: &Position, better: &Position) -> PieceSet {
    freer_on(played, better, fork.their)
}
