//! What a move does that the better one does not, and what it misses that the better one does.

use super::{ANTS, CLIMBERS, Fork, PILLBUGS, QUEENS, STRONG, enemy_on_queen, queen_if, ring};
use crate::rules::{Bug, Color, Piece, PieceSet, Position};

impl Fork {
    /// Whether something is new after the move played, and nowhere so in the better line.
    fn causes(&self, holds: impl Fn(&Position) -> bool) -> bool {
        holds(self.played.after(1)) && !holds(&self.before) && !self.better.ever(holds)
    }

    /// Whether something is new after the better move and outlasts its reply, and is nowhere so in
    /// the line played.
    fn misses(&self, holds: impl Fn(&Position) -> bool) -> bool {
        let lasts = holds(self.better.after(1)) && holds(self.better.after(2));
        lasts && !holds(&self.before) && !self.played.ever(holds)
    }

    /// The pieces for which the move played [causes](Fork::causes) something.
    fn caused(&self, pieces: impl Fn(&Position) -> PieceSet) -> PieceSet {
        let others = pieces(&self.before).or(self.better.all_of(&pieces));
        pieces(self.played.after(1)).without(others)
    }

    /// The pieces for which it [misses](Fork::misses) something.
    fn missed(&self, pieces: impl Fn(&Position) -> PieceSet) -> PieceSet {
        let others = pieces(&self.before).or(self.played.all_of(&pieces));
        pieces(self.better.after(1)).and(pieces(self.better.after(2))).without(others)
    }

    /// A queen's neighbours before, after the move played, and after the better one.
    fn rings(&self, color: Color) -> [u8; 3] {
        [&self.before, self.played.after(1), self.better.after(1)]
            .map(|position| ring(position, color))
    }

    /// The opponent's pieces that only the move played sets free.
    fn freed(&self) -> PieceSet {
        self.caused(|position| position.movable(self.their))
    }

    /// Of these pieces, the first that moves in the line played.
    fn first_used(&self, pieces: PieceSet) -> Option<Piece> {
        self.played
            .moves
            .iter()
            .skip(1)
            .filter_map(|played| played.piece())
            .find(|&piece| pieces.contains(piece))
    }
}

pub(super) fn leaves_queen(fork: &Fork) -> Option<Piece> {
    let is_left = fork.causes(|position| enemy_on_queen(position, fork.their).is_none());
    enemy_on_queen(&fork.before, fork.their).filter(|_| is_left)
}

pub(super) fn gives_up_defence(fork: &Fork) -> Option<Piece> {
    let is_at_stake =
        ring(&fork.before, fork.my) >= 4 && fork.played.piece(1) != Some(Piece::queen(fork.my));
    let is_given_up = fork.causes(|position| !position.has_pillbug_defence(fork.my));
    fork.before.pillbug_defender(fork.my).filter(|_| is_at_stake && is_given_up)
}

pub(super) fn frees_ant(fork: &Fork) -> Option<Piece> {
    let ants = fork.freed().and(ANTS);
    fork.first_used(ants).or(ants.first())
}

/// A lesser piece counts only if the reply uses it.
pub(super) fn frees_piece(fork: &Fork) -> Option<Piece> {
    let freed = fork.freed().without(ANTS);
    fork.played.piece(2).filter(|&piece| freed.contains(piece)).or(freed.and(STRONG).first())
}

pub(super) fn frees_queen(fork: &Fork) -> Option<Piece> {
    fork.freed().and(QUEENS).first()
}

pub(super) fn pins_own(fork: &Fork) -> Option<Piece> {
    let free = fork.before.movable(fork.my).and(fork.better.after(1).movable(fork.my));
    free.and(STRONG).and(fork.caused(Position::pinned)).first()
}

pub(super) fn eases_attack(fork: &Fork) -> Option<Piece> {
    let before = ring(&fork.before, fork.their);
    queen_if(fork.their, before >= 4 && fork.causes(|position| ring(position, fork.their) < before))
}

pub(super) fn crowds_queen(fork: &Fork) -> Option<Piece> {
    let [before, played, _] = fork.rings(fork.my);
    let is_crowded = fork.causes(|position| ring(position, fork.my) >= played);
    queen_if(fork.my, before > 0 && played >= 4 && is_crowded)
}

pub(super) fn misses_escape(fork: &Fork) -> Option<Piece> {
    let [before, played, better] = fork.rings(fork.my);
    let gets_away =
        fork.better.piece(1) == Some(Piece::queen(fork.my)) && before.min(played) >= better + 2;
    let is_missed = !fork.played.ever(|position| ring(position, fork.my) <= better);
    queen_if(fork.my, gets_away && is_missed)
}

pub(super) fn misses_relief(fork: &Fork) -> Option<Piece> {
    let before = ring(&fork.before, fork.my);
    queen_if(fork.my, before >= 3 && fork.misses(|position| ring(position, fork.my) < before))
}

pub(super) fn misses_attack(fork: &Fork) -> Option<Piece> {
    let better = ring(fork.better.after(1), fork.their);
    let is_missed = fork.misses(|position| ring(position, fork.their) >= better);
    queen_if(fork.their, better >= 4 && is_missed)
}

pub(super) fn misses_climb(fork: &Fork) -> Option<Piece> {
    fork.missed(Position::covered)
        .and(QUEENS.or(PILLBUGS))
        .and(PieceSet::of_color(fork.their))
        .first()
}

/// The opponent's pieces that can move now and after the move played.
fn left_free(fork: &Fork) -> PieceSet {
    fork.before.movable(fork.their).and(fork.played.after(1).movable(fork.their))
}

pub(super) fn misses_pin(fork: &Fork) -> Option<Piece> {
    let pinned = fork.missed(Position::pinned).and(left_free(fork)).and(STRONG.or(QUEENS));
    fork.first_used(pinned).or(pinned.first())
}

/// The better move pins, covers or shuts in a piece that is strong, or that the line played uses.
pub(super) fn misses_block(fork: &Fork) -> Option<Piece> {
    let stuck = fork.missed(|position| position.placed().without(position.movable(fork.their)));
    let stopped = stuck.and(left_free(fork));
    fork.first_used(stopped).or(stopped.and(STRONG.or(QUEENS)).first())
}

pub(super) fn misses_freeing(fork: &Fork) -> Option<Piece> {
    let freed = fork.missed(|position| position.movable(fork.my));
    let had_queen = fork.before.placed().contains(Piece::queen(fork.my));
    freed.and(fork.before.placed()).and(STRONG.or(QUEENS)).first().filter(|_| had_queen)
}

pub(super) fn misses_defence(fork: &Fork) -> Option<Piece> {
    let is_missed = fork.misses(|position| position.has_pillbug_defence(fork.my));
    fork.better.after(1).pillbug_defender(fork.my).filter(|_| is_missed)
}

pub(super) fn leaves_defence(fork: &Fork) -> Option<Piece> {
    let is_missed = fork.misses(|position| !position.has_pillbug_defence(fork.their));
    fork.played.after(1).pillbug_defender(fork.their).filter(|_| is_missed)
}

/// The better move brings a beetle, or a mosquito on top, within two steps of the other queen, where it
/// stays free.
pub(super) fn misses_approach(fork: &Fork) -> Option<Piece> {
    let near = |position: &Position| {
        let board = position.board();
        let Some(queen) = board.cell_of(Piece::queen(fork.their)) else {
            return PieceSet::default();
        };
        let climbers = position.placed().and(CLIMBERS).and(PieceSet::of_color(fork.my));
        climbers.filter(|&piece| board.cell(piece).distance(queen) <= 2).collect()
    };
    let better = fork.better.after(2);
    let climbers = PieceSet::of_bug(Bug::Beetle).or(better.aloft()).and(better.movable(fork.my));
    let has_more = near(fork.better.after(1)).size() > near(fork.played.after(1)).size();
    fork.better
        .piece(1)
        .filter(|&piece| has_more && fork.missed(near).and(climbers).contains(piece))
}

/// The better move places an ant or a mosquito that stays free, and the move played places neither.
pub(super) fn misses_development(fork: &Fork) -> Option<Piece> {
    let runners = ANTS.or(PieceSet::of_bug(Bug::Mosquito)).and(fork.before.hand(fork.my));
    let places_one = fork.played.piece(1).is_some_and(|piece| runners.contains(piece));
    let free = fork.missed(|position| {
        position.placed().without(position.pinned()).without(position.covered())
    });
    free.and(runners).without(fork.played.all_of(Position::placed)).first().filter(|_| !places_one)
}
