//! What a move allows: something that the best reply does, and that no reply to the better move could.

use super::{Fork, PILLBUGS, STRONG, enemy_on_queen, queen_if, ring};
use crate::rules::{Piece, PieceSet, Position};

/// The positions before and after the best reply to the move played.
fn replied(fork: &Fork) -> Option<(&Position, &Position)> {
    Some((fork.played.after(1), fork.played.positions.get(1)?))
}

/// Whether the best reply brings something about, that no reply to the better move could, and that
/// the better line does not merely put off.
fn is_allowed(fork: &Fork, holds: impl Fn(&Position) -> bool) -> bool {
    let Some((before, after)) = replied(fork) else { return false };
    let mut better = fork.better.after(1).clone();
    let is_possible =
        || better.legal_moves().into_iter().any(|reply| better.after(reply, |next| holds(next)));
    let is_new = holds(after) && !holds(before) && !holds(&fork.before);
    is_new && !fork.better.ever(&holds) && !{ is_possible }()
}

pub(super) fn climbs_onto_queen(fork: &Fork) -> Option<Piece> {
    let is_covered = |position: &Position| enemy_on_queen(position, fork.my).is_some();
    fork.played.piece(2).filter(|_| is_allowed(fork, is_covered))
}

pub(super) fn ends_defence(fork: &Fork) -> Option<Piece> {
    let (before, _) = replied(fork).filter(|(before, _)| ring(before, fork.my) >= 4)?;
    let is_ended = |position: &Position| !position.has_pillbug_defence(fork.my);
    before.pillbug_defender(fork.my).filter(|_| is_allowed(fork, is_ended))
}

pub(super) fn sets_up_defence(fork: &Fork) -> Option<Piece> {
    let (_, after) = replied(fork).filter(|(_, after)| ring(after, fork.their) >= 3)?;
    let is_ready = |position: &Position| position.has_pillbug_defence(fork.their);
    after.pillbug_defender(fork.their).filter(|_| is_allowed(fork, is_ready))
}

pub(super) fn escapes(fork: &Fork) -> Option<Piece> {
    let (before, after) = replied(fork)?;
    let left = ring(after, fork.their);
    let gets_away = fork.played.piece(2) == Some(Piece::queen(fork.their))
        && left + 2 <= ring(before, fork.their);
    let is_as_free = |position: &Position| ring(position, fork.their) <= left;
    queen_if(fork.their, gets_away && is_allowed(fork, is_as_free))
}

/// One of these pieces of the mover's that could move before the reply pinned it.
fn pinned_by_reply(fork: &Fork, among: PieceSet) -> Option<Piece> {
    let (before, _) = replied(fork)?;
    let mut free = before.movable(fork.my).and(among);
    free.find(|&piece| is_allowed(fork, |position| position.pinned().contains(piece)))
}

/// It counts only if the better line keeps more strong pieces free.
pub(super) fn pins_strong_piece(fork: &Fork) -> Option<Piece> {
    let free = |position: &Position| position.movable(fork.my).and(STRONG).size();
    pinned_by_reply(fork, STRONG)
        .filter(|_| free(fork.played.after(2)) < free(fork.better.after(2)))
}

pub(super) fn pins_queen(fork: &Fork) -> Option<Piece> {
    pinned_by_reply(fork, [Piece::queen(fork.my)].into_iter().collect())
}

pub(super) fn covers(fork: &Fork) -> Option<Piece> {
    let (_, after) = replied(fork)?;
    let mut covered = after.covered().and(STRONG.or(PILLBUGS)).and(PieceSet::of_color(fork.my));
    covered.find(|&piece| is_allowed(fork, |position| position.covered().contains(piece)))
}

pub(super) fn chokes(fork: &Fork) -> Option<Piece> {
    queen_if(fork.my, is_allowed(fork, |position| position.is_choked(fork.my)))
}

pub(super) fn closes_in(fork: &Fork) -> Option<Piece> {
    let crowd = ring(replied(fork)?.1, fork.my);
    let is_as_crowded = |position: &Position| ring(position, fork.my) >= crowd;
    let piece = fork.played.piece(2).filter(|&piece| piece != Piece::queen(fork.my));
    piece.filter(|_| crowd >= 4 && is_allowed(fork, is_as_crowded))
}

/// After the better move, the reply's piece has no way to that cell.
pub(super) fn is_prevented(fork: &Fork) -> Option<Piece> {
    let reply = *fork.played.moves.get(1)?;
    let (piece, to) = reply.0?;
    let better = fork.better.after(1);
    // A cell beside the piece that was played may not touch the hive after the better move.
    let is_there = better.board().around(to).size()
        > u8::from(better.board().cell_of(piece).is_some_and(|from| from.distance(to) == 1));
    let is_beside_played = fork.played.moves[0].0.is_some_and(|(_, cell)| cell.distance(to) <= 1);
    let is_prevented = better.judge(reply).is_err() && !fork.better.moves.contains(&reply);
    (is_there && !is_beside_played && is_prevented).then_some(piece)
}
