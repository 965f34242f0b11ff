//! What the net sees of a move.
//!
//! Any change here needs new weights, and a new `VERSION` of their file.

use std::hint::select_unpredictable;

use super::family::{Family, KINDS};
use super::pattern::{BEARINGS, SHAPES, bearing, distance, shape};
use crate::rules::{
    Board, Bug, Cell, Color, Direction, Directions, Move, Piece, PieceSet, Position,
};

/// Each kind of piece as it is placed, moved, or thrown by the opponent, and a move from on top.
const MOVE_TYPES: usize = 3 * KINDS + 2;
/// A piece by its side, its kind and whether it is loose.
const PIECE_TYPES: usize = 2 * KINDS * 2;
/// A cell by the number of its neighbours of each side.
const COUNTS: usize = 16;
/// A cell by those counts, by its only neighbour, or by the piece in it.
const CELL_TYPES: usize = COUNTS + 2 * PIECE_TYPES;

/// The distances to the opponent's queen before and after, and to its own.
const TO_THEIR_QUEEN: Family<3> = Family::first([MOVE_TYPES, 5, 6]);
const TO_OWN_QUEEN: Family<3> = TO_THEIR_QUEEN.next([MOVE_TYPES, 4, 5]);
/// By whether the piece gives up a hold on an enemy.
const TARGET: Family<3> = TO_OWN_QUEEN.next([MOVE_TYPES, 2, CELL_TYPES]);
/// How full the ring round either queen is, whether the piece leaves it, and whether it enters it.
const RINGS: Family<6> = TARGET.next([6, 6, 2, 2, 2, 2]);
/// How near it goes to the last move's piece, by the size of the hive.
const ANSWER: Family<3> = RINGS.next([MOVE_TYPES, 6, 4]);
const ORIGIN: Family<2> = ANSWER.next([MOVE_TYPES, CELL_TYPES]);
/// By the mover's pieces on the board, whether its queen is down, and the ring round the other.
const TIMING: Family<4> = ORIGIN.next([MOVE_TYPES, 7, 2, 3]);
/// How the neighbours stand round the cell that it leaves, and round the one that it enters.
const ORIGIN_SHAPE: Family<2> = TIMING.next([MOVE_TYPES, SHAPES]);
const TARGET_SHAPE: Family<2> = ORIGIN_SHAPE.next([MOVE_TYPES, SHAPES]);
/// Its new bearing to the opponent's queen, by how full her ring is.
const TARGET_BEARING: Family<3> = TARGET_SHAPE.next([MOVE_TYPES, 3, BEARINGS]);

/// How many inputs of moves there are.
pub const MOVE_INPUTS: usize = TARGET_BEARING.end();

const TARGET_FAMILIES: usize = 7;

/// Gives the inputs of the moves of one position.
pub struct MoveInputs<'a> {
    board: &'a Board,
    side: Color,
    piece_types: [u8; Piece::INDICES],
    own_queen: Option<Cell>,
    their_queen: Option<Cell>,
    last_target: Option<Cell>,
    /// The neighbours of the mover's queen and of the other.
    rings: [usize; 2],
}

/// What all moves of one piece share.
#[derive(Clone, Copy)]
pub(super) struct Departure {
    from: Option<Cell>,
    /// The inputs that do not depend on the target.
    pub inputs: [u16; 3],
    /// The others, as if every number that depends on the target were 0.
    bases: [u16; TARGET_FAMILIES],
}

impl<'a> MoveInputs<'a> {
    /// For the moves of this position.
    #[inline(always)]
    pub fn new(position: &'a Position) -> Self {
        let board = position.board();
        let side = position.side_to_move();
        let loose = board.loose(board.placed());
        let mut piece_types = [0; Piece::INDICES];
        for piece in board.placed() {
            let kind = u8::from(piece.color() == side) * KINDS as u8 + piece.bug() as u8;
            piece_types[piece.index()] = 2 * kind + u8::from(loose.contains(piece));
        }
        let ring = |color| position.queen_neighbours(color).unwrap_or(0).into();
        Self {
            board,
            side,
            piece_types,
            own_queen: board.cell_of(Piece::queen(side)),
            their_queen: board.cell_of(Piece::queen(side.opponent())),
            last_target: position.last_piece().map(|piece| board.cell(piece)),
            rings: [ring(side), ring(side.opponent())],
        }
    }

    /// The inputs of a move. A pass has none.
    pub fn of(&self, legal: Move) -> Option<[u16; TARGET_FAMILIES + 3]> {
        let (piece, to) = legal.0?;
        let departure = self.departure(piece);
        let mut inputs = [0; TARGET_FAMILIES + 3];
        inputs[..3].copy_from_slice(&departure.inputs);
        inputs[3..].copy_from_slice(&self.arrival(&departure, to).map(|input| input as u16));
        Some(inputs)
    }

    #[inline(always)]
    pub(super) fn departure(&self, piece: Piece) -> Departure {
        let board = self.board;
        let from = board.cell_of(piece);
        let beneath = from.and_then(|_| board.under(piece));
        let how = usize::from(from.is_some()) + usize::from(piece.color() != self.side);
        let move_type = match beneath {
            Some(_) => 3 * KINDS + usize::from(piece.bug() == Bug::Beetle),
            None => how * KINDS + piece.bug() as usize,
        };
        let distance_to = |queen| from.map_or(9, |from| distance(from, queen));
        let from_theirs = distance_to(self.their_queen);
        let from_own = distance_to(self.own_queen);
        let leaves = |distance| usize::from(distance == 1 && beneath.is_none());
        let origin = from.map_or(0, |from| self.cell_type(from, from, beneath));
        let origin_shape = from.map_or(0, |from| shape(board, from, self.side, Directions::ALL));
        let holds_enemy = (COUNTS..COUNTS + PIECE_TYPES / 2).contains(&origin);
        let [own_ring, their_ring] = self.rings;
        let pressure = their_ring.saturating_sub(3);
        let own_pieces = board.placed().and(PieceSet::of_color(self.side)).size();
        let inputs = [
            ORIGIN.at([move_type, origin]),
            TIMING.at([move_type, own_pieces / 2, self.own_queen.is_some().into(), pressure]),
            ORIGIN_SHAPE.at([move_type, origin_shape]),
        ];
        let bases = [
            TO_THEIR_QUEEN.at([move_type, from_theirs, 0]),
            TO_OWN_QUEEN.at([move_type, from_own, 0]),
            TARGET.at([move_type, holds_enemy.into(), 0]),
            RINGS.at([own_ring, their_ring, leaves(from_own), leaves(from_theirs), 0, 0]),
            ANSWER.at([move_type, board.placed().size() / 4, 0]),
            TARGET_SHAPE.at([move_type, 0]),
            TARGET_BEARING.at([move_type, pressure, 0]),
        ];
        Departure {
            from,
            inputs: inputs.map(|input| input as u16),
            bases: bases.map(|input| input as u16),
        }
    }

    /// The inputs that depend on the target.
    #[inline(always)]
    pub(super) fn arrival(&self, departure: &Departure, to: Cell) -> [usize; TARGET_FAMILIES] {
        let to_theirs = distance(to, self.their_queen);
        let to_own = distance(to, self.own_queen);
        let vacated = departure.from.unwrap_or(to);
        let base = |family: usize| usize::from(departure.bases[family]);
        [
            base(0) + to_theirs.min(5),
            base(1) + to_own.min(4),
            base(2) + self.cell_type(to, vacated, self.board.top(to)),
            base(3) + 2 * usize::from(to_own == 1) + usize::from(to_theirs == 1),
            base(4) + distance(to, self.last_target).min(3),
            base(5) + shape(self.board, to, self.side, to.away_from(vacated)),
            base(6) + bearing(to, self.their_queen),
        ]
    }

    #[inline(always)]
    fn cell_type(&self, cell: Cell, vacated: Cell, beneath: Option<Piece>) -> usize {
        let type_of = |piece: Piece| usize::from(self.piece_types[piece.index()]);
        if let Some(piece) = beneath {
            return COUNTS + PIECE_TYPES + type_of(piece);
        }
        let around = self.board.around(cell).and(cell.away_from(vacated));
        let own = self.board.around_of(cell, self.side).and(around).size();
        let counts = usize::from(4 * own.min(3) + (around.size() - own).min(3));
        let first = cell.neighbour(around.first().unwrap_or(Direction::EAST));
        let only = COUNTS + type_of(self.board.top_of_occupied(first));
        select_unpredictable(around.size() == 1, only, counts)
    }
}
