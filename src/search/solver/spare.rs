//! A proof that a move cannot win within three plies, without playing it.
//!
//! While the queen has four neighbours or fewer after the move, the attacker needs the defender's
//! help or a throw. The defender need not help if a *spare* move is left: a placement or a single
//! slide that adds no neighbour to her. Such a move depends only on the cells round one cell, so
//! it outlives any move that neither starts nor ends there.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use crate::rules::{Bug, Cell, Direction, Move, Piece, PieceSet, Position};

const THROWERS: PieceSet = PieceSet::of_bug(Bug::Pillbug).or(PieceSet::of_bug(Bug::Mosquito));

pub(super) struct Spares {
    queen: Cell,
    neighbours: u8,
    /// For each spare move, the cell on whose surroundings it depends.
    cells: ArrayVec<Cell, 4>,
    /// Whether a thrower that came beside the queen might throw her into a closed cell.
    has_pit: bool,
    /// Whether one stands there already.
    is_exposed: bool,
}

impl Spares {
    /// Those of the side that is not to move, unless they would prove nothing.
    pub fn of(position: &Position) -> Option<Self> {
        let (board, defender) = (position.board(), position.side_to_move().opponent());
        let queen = board.cell_of(Piece::queen(defender))?;
        let neighbours = board.around(queen).size();
        if neighbours > 4 || may_be_thrown_in(position, queen) {
            return None;
        }
        let throwers =
            position.variant().pieces().and(THROWERS).and(PieceSet::of_color(defender.opponent()));
        let has_pit = !throwers.is_empty() && has_pit(position, queen);
        let is_exposed =
            throwers.and(board.placed()).any(|thrower| board.cell(thrower).distance(queen) == 1);
        let mut spares = Self { queen, neighbours, cells: ArrayVec::new(), has_pit, is_exposed };
        // With two neighbours, even two more leave her two free cells.
        let is_harmless = |to: Cell| neighbours <= 2 || to.distance(queen) > 1;
        let turn = position.rested_turn(defender);
        for piece in turn.own_pieces().without(board.aloft()) {
            let cell = board.cell(piece);
            let has_step = match piece.bug() {
                Bug::Ant | Bug::Beetle | Bug::Pillbug => {
                    board.slides(cell).any(|side| is_harmless(cell.neighbour(side)))
                }
                Bug::Grasshopper => neighbours <= 2,
                _ => false,
            };
            // One arc of neighbours holds together without it, whatever happens further off.
            if has_step && board.is_on_top(piece) && board.around(cell).arcs() < 2 {
                spares.add(cell);
            }
        }
        if !position.hand(defender).is_empty() {
            let _ = turn.each_placement_cell(|cell| {
                if is_harmless(cell) {
                    spares.add(cell);
                }
                if spares.cells.len() < 3 { Continue(()) } else { Break(()) }
            });
        }
        Some(spares)
    }

    /// They lie so far apart that no cell touches two.
    fn add(&mut self, cell: Cell) {
        if self.cells.iter().all(|other| other.distance(cell) > 2) {
            let _ = self.cells.try_push(cell);
        }
    }

    /// Whether every move is sure not to win. One has two ends, so it spoils two spares at most.
    pub fn refute_all(&self) -> bool {
        self.cells.len() >= 3 && self.neighbours < 4 && !self.has_pit && !self.is_exposed
    }

    /// Whether a move of their position is sure not to win within three plies.
    #[inline]
    pub fn refute(&self, position: &Position, first: Move) -> bool {
        let Some((piece, to)) = first.0 else { return false };
        let from = position.board().cell_of(piece).unwrap_or(to);
        let is_attack = to.distance(self.queen) <= 1
            && (self.neighbours == 4 || self.has_pit && THROWERS.contains(piece));
        let is_left = |cell: &Cell| (cell.distance(to) > 1) & (cell.distance(from) > 1);
        !is_attack
            && piece != Piece::queen(position.side_to_move().opponent())
            && self.cells.iter().any(is_left)
    }
}

/// Whether a piece beside the queen could throw her into a cell that two more pieces would close.
fn may_be_thrown_in(position: &Position, queen: Cell) -> bool {
    let board = position.board();
    let throwers = position.turn().own_pieces().and(THROWERS).map(|piece| board.cell(piece));
    throwers.filter(|thrower| thrower.distance(queen) == 1).any(|thrower| {
        // The cell that she leaves is empty, so none beside it can be closed.
        let mut landings = Direction::ALL.into_iter().map(|side| thrower.neighbour(side));
        landings.any(|cell| cell.distance(queen) > 1 && board.around(cell).size() >= 4)
    })
}

/// Whether two more pieces would close some cell that lies two steps from the queen.
fn has_pit(position: &Position, queen: Cell) -> bool {
    let is_pit = |cell| position.board().around(cell).size() >= 4;
    Direction::ALL.into_iter().fold(false, |found, side| {
        let near = queen.neighbour(side);
        found | is_pit(near.neighbour(side)) | is_pit(near.neighbour(side.turned(1)))
    })
}
