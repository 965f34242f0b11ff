//! What the order of moves sees of one: inputs whose learned weights add up to its prior.

use super::inputs::{Family, KINDS, distance};
use crate::rules::{Board, Cell, Color, Move, Piece, PieceSet, Position};

/// Each kind of piece as it is placed, moved, or thrown by the opponent.
const DEEDS: usize = 3 * KINDS;
/// What is round a cell or in it: so many neighbours, or one piece by its side, kind and freedom.
const SETTINGS: usize = 7 + 2 * (2 * KINDS * 2);

/// The distances to the opponent's queen after and before, and to its own.
const TOWARD_GOAL: Family<3> = Family::first([DEEDS, 5, 4]);
const TOWARD_HOME: Family<3> = TOWARD_GOAL.next([DEEDS, 5, 4]);
const TARGET: Family<2> = TOWARD_HOME.next([DEEDS, SETTINGS]);
const ORIGIN: Family<2> = TARGET.next([DEEDS, SETTINGS]);
/// What it does to the ring round either queen, by how full that is.
const RINGS: Family<4> = ORIGIN.next([4, 6, 4, 6]);
/// How near it goes to the last move's piece, by the size of the hive.
const ANSWER: Family<3> = RINGS.next([DEEDS, 3, 5]);

/// How many inputs of moves there are.
pub const MOVE_INPUTS: usize = ANSWER.end();

/// What all moves of one position share.
pub struct MoveContext<'a> {
    board: &'a Board,
    side: Color,
    loose: PieceSet,
    /// The mover's queen, the opponent's, and the piece of the last move.
    landmarks: [Option<Cell>; 3],
    rings: [usize; 2],
    size: usize,
}

impl<'a> MoveContext<'a> {
    /// For the moves of this position.
    pub fn new(position: &'a Position) -> Self {
        let (board, side) = (position.board(), position.side_to_move());
        let queens = [side, side.opponent()];
        let [home, goal] = queens.map(|color| board.cell_of(Piece::queen(color)));
        Self {
            board,
            side,
            loose: board.loose(board.placed()),
            landmarks: [home, goal, position.last_piece().map(|piece| board.cell(piece))],
            rings: queens.map(|color| position.queen_neighbours(color).unwrap_or(0).into()),
            size: board.placed().size() / 5,
        }
    }

    /// None for a pass.
    #[inline(always)]
    pub fn inputs(&self, legal: Move) -> Option<[usize; 6]> {
        let (piece, to) = legal.0?;
        let [home, goal, last] = self.landmarks;
        let from = self.board.cell_of(piece);
        let how = usize::from(from.is_some()) + usize::from(piece.color() != self.side);
        let deed = how * KINDS + piece.bug() as usize;
        let (to_goal, to_home) = (distance(to, goal), distance(to, home));
        let from_goal = from.map_or(9, |from| distance(from, goal));
        let from_home = from.map_or(9, |from| distance(from, home));
        let change = |to: usize, from: usize| usize::from(to == 1) + 2 * usize::from(from == 1);
        let origin = from.map_or(0, |from| self.setting(from, from, self.board.under(piece)));
        Some([
            TOWARD_GOAL.at([deed, to_goal, from_goal]),
            TOWARD_HOME.at([deed, to_home, from_home]),
            TARGET.at([deed, self.setting(to, from.unwrap_or(to), self.board.top(to))]),
            ORIGIN.at([deed, origin]),
            RINGS.at([
                change(to_goal, from_goal),
                self.rings[1],
                change(to_home, from_home),
                self.rings[0],
            ]),
            ANSWER.at([deed, distance(to, last).saturating_sub(1), self.size]),
        ])
    }

    #[inline(always)]
    fn setting(&self, cell: Cell, vacated: Cell, beneath: Option<Piece>) -> usize {
        let around = self.board.around(cell).without(cell.toward(vacated));
        let held =
            || self.board.top(cell.neighbour(around.first().filter(|_| around.size() == 1)?));
        let Some(piece) = beneath.or_else(held) else { return around.size().into() };
        let side = 2 * usize::from(beneath.is_some()) + usize::from(piece.color() == self.side);
        7 + (side * KINDS + piece.bug() as usize) * 2 + usize::from(self.loose.contains(piece))
    }
}
