//! A proof that a move cannot win within three plies, without playing it.
//!
//! If the queen has four neighbours or fewer after the move, the attacker needs the defender's
//! help or a throw. There are three ways to see that the defender has a harmless reply:
//!
//! - The queen can step away. She then has two free cells, and rests, so she cannot be thrown.
//! - She has so much room that no reply can hurt her.
//! - A *spare* move is left: a placement or a single slide that adds no neighbour to her. Such a
//!   move depends only on the cells round one cell, so it outlives any move that neither starts
//!   nor ends there.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use crate::rules::{Board, Bug, Cell, Direction, Directions, Move, Piece, PieceSet, Position};

const THROWERS: PieceSet = PieceSet::of_bug(Bug::Pillbug).or(PieceSet::of_bug(Bug::Mosquito));

/// What is known of the replies of the side that is not to move.
pub(super) struct HarmlessReplies<'a> {
    position: &'a Position,
    board: &'a Board,
    queen: Piece,
    home: Cell,
    /// The sides on which the queen has neighbours.
    ring: Directions,
    /// The attacker's pieces that can throw.
    throwers: PieceSet,
    /// The sides of the queen on which one of them stands.
    thrower_sides: Directions,
    /// The sides of the queen from which a throw could end in a cell that two more pieces would close.
    pit_sides: Directions,
    /// For each spare move, the cell on whose surroundings it depends.
    spares: ArrayVec<Cell, 4>,
}

impl<'a> HarmlessReplies<'a> {
    /// `None` while the queen is in hand.
    pub fn of(position: &'a Position) -> Option<Self> {
        let board = position.board();
        let attacker = position.side_to_move();
        let queen = Piece::queen(attacker.opponent());
        let home = board.cell_of(queen)?;
        let throwers = position.variant().pieces().and(THROWERS).and(PieceSet::of_color(attacker));
        let sides = throwers.and(board.placed()).map(|thrower| home.toward(board.cell(thrower)));
        let mut replies = Self {
            position,
            board,
            queen,
            home,
            ring: board.around(home),
            throwers,
            thrower_sides: sides.fold(Directions::NONE, Directions::or),
            pit_sides: Directions::NONE,
            spares: ArrayVec::new(),
        };
        if !throwers.is_empty() {
            let is_pit = |found, cell| found | (board.around(cell).size() >= 4);
            let has_pit = |&side: &Direction| landings(home, side).into_iter().fold(false, is_pit);
            replies.pit_sides = Direction::ALL.into_iter().filter(has_pit).collect();
        }
        if !replies.stays_roomy() {
            replies.find_spares();
        }
        Some(replies)
    }

    fn find_spares(&mut self) {
        let Self { position, board, home, .. } = *self;
        let defender = self.queen.color();
        let is_harmless = |to: Cell| to.distance(home) > 1;
        let turn = position.rested_turn(defender);
        for piece in turn.own_pieces().without(board.aloft()) {
            let cell = board.cell(piece);
            let has_step = matches!(piece.bug(), Bug::Ant | Bug::Beetle | Bug::Pillbug)
                && board.slides(cell).any(|side| is_harmless(cell.neighbour(side)));
            // One arc of neighbours holds together without it, whatever happens further off.
            if has_step && board.is_on_top(piece) && board.around(cell).arcs() < 2 {
                self.add_spare(cell);
            }
        }
        if !position.hand(defender).is_empty() {
            let _ = turn.each_placement_cell(|cell| {
                if is_harmless(cell) {
                    self.add_spare(cell);
                }
                if self.spares.len() < 3 { Continue(()) } else { Break(()) }
            });
        }
    }

    /// They lie so far apart that no cell touches two.
    fn add_spare(&mut self, cell: Cell) {
        if self.spares.iter().all(|other| other.distance(cell) > 2) {
            let _ = self.spares.try_push(cell);
        }
    }

    /// Whether the queen has room, wherever one more piece goes.
    fn stays_roomy(&self) -> bool {
        self.ring.others().all(|side| is_roomy(self.ring.or(Directions::from_iter([side]))))
    }

    /// Whether every move is sure not to win. One has two ends, so it spoils two spares at most.
    pub fn refute_all(&self) -> bool {
        let has_reply = self.stays_roomy() || self.spares.len() >= 3 && self.ring.size() < 4;
        let may_throw_now = !self.thrower_sides.is_empty() && !self.board.is_pinned(self.queen);
        let may_throw_later =
            !self.ring.others().or(self.thrower_sides).and(self.pit_sides).is_empty();
        has_reply && !may_throw_now && !may_throw_later
    }

    /// Whether a move is sure not to win.
    #[inline]
    pub fn refute(&self, first: Move) -> bool {
        let Some((piece, to)) = first.0 else { return false };
        let Self { board, home, .. } = *self;
        let from = board.cell_of(piece).unwrap_or(to);
        let left = if board.aloft().contains(piece) { Directions::NONE } else { home.toward(from) };
        let ring = self.ring.without(left).or(home.toward(to));
        if piece == self.queen || ring.size() > 4 {
            return false;
        } else if ring.arcs() == 1 && to != home && board.is_on_top(self.queen) {
            return true;
        }
        let is_left = |cell: &Cell| (cell.distance(to) > 1) & (cell.distance(from) > 1);
        let arrival =
            if self.throwers.contains(piece) { home.toward(to) } else { Directions::NONE };
        let is_nearly_closed = |cell: Cell| board.around(cell).or(cell.toward(to)).size() >= 5;
        let mut throw_sides = self.thrower_sides.or(arrival).and(self.pit_sides);
        (is_roomy(ring) || self.spares.iter().any(is_left))
            && !throw_sides.any(|side| landings(home, side).into_iter().any(is_nearly_closed))
    }
}

/// Where a thrower on this side of a queen could put her. The cell that she leaves is empty, so the
/// two landings beside it cannot be closed, and are left out.
fn landings(queen: Cell, side: Direction) -> [Cell; 3] {
    [5, 0, 1].map(|turn| queen.neighbour(side).neighbour(side.turned(turn)))
}

/// Whether two more neighbours leave a queen a free cell, and her side cannot be forced to throw her.
/// If she can be thrown she can also step, unless she stands between three separate neighbours.
fn is_roomy(ring: Directions) -> bool {
    ring.size() <= 3 && ring.arcs() < 3
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{RuleSet, Variant};
    use crate::search::Search;

    /// Of a few random moves, the one that ends nearest to a queen.
    fn crowding_move(position: &Position, random: &mut fastrand::Rng) -> Option<Move> {
        let board = position.board();
        let queens = PieceSet::of_bug(Bug::Queen).and(board.placed());
        let distance = |legal: &Move| {
            let (_, to) = legal.0?;
            queens.map(|queen| board.cell(queen).distance(to)).min()
        };
        let moves = position.legal_moves();
        (0..3).filter_map(|_| random.choice(&moves).copied()).min_by_key(distance)
    }

    #[test]
    fn no_move_that_is_refuted_wins() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut wins = 0;
        for _ in 0..300 {
            let mut position = Position::new(Variant::FULL, RuleSet::Standard);
            for _ in 0..100 {
                let Some(played) = crowding_move(&position, &mut random) else { break };
                let mut search = Search::default();
                let mut winners = position.legal_moves();
                winners.retain(|&first| search.wins(&mut position, first, 3));
                if let Some(replies) = HarmlessReplies::of(&position) {
                    for &winner in &winners {
                        assert!(!replies.refute_all() && !replies.refute(winner), "{position}");
                    }
                }
                wins += winners.len();
                position.play_unchecked(played);
            }
        }
        assert!(wins > 1_000, "{wins}");
    }
}
