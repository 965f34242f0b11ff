//! What the order of moves sees of one: inputs whose learned weights add up to its prior.

use std::hint::select_unpredictable;

use super::family::{Family, KINDS, distance};
use super::net::{LOGIT_ONE, Net};
use crate::rules::{Board, Bug, Cell, Color, Direction, Move, Piece, Position};

/// Each kind of piece as it is placed, moved, or thrown by the opponent, and a move from on top.
const DEEDS: usize = 3 * KINDS + 2;
/// A piece by its side, its kind and whether it is loose.
const LOOKS: usize = 2 * KINDS * 2;
/// What is at a cell: so many neighbours of each side, one neighbour alone, or a piece in it.
const SETTINGS: usize = 16 + 2 * LOOKS;

/// The distances to the opponent's queen before and after, and to its own.
const TOWARD_GOAL: Family<3> = Family::first([DEEDS, 5, 6]);
const TOWARD_HOME: Family<3> = TOWARD_GOAL.next([DEEDS, 4, 5]);
/// By whether the piece gives up a hold on an enemy.
const TARGET: Family<3> = TOWARD_HOME.next([DEEDS, 2, SETTINGS]);
/// How full the ring round either queen is, whether the piece leaves it, and whether it enters it.
const RINGS: Family<6> = TARGET.next([6, 6, 2, 2, 2, 2]);
/// How near it goes to the last move's piece, by the size of the hive.
const ANSWER: Family<3> = RINGS.next([DEEDS, 6, 4]);
const ORIGIN: Family<2> = ANSWER.next([DEEDS, SETTINGS]);
/// By the mover's pieces on the board, whether its queen is down, and the ring round the other.
const TIMING: Family<4> = ORIGIN.next([DEEDS, 7, 2, 3]);

/// How many inputs of moves there are.
pub const MOVE_INPUTS: usize = TIMING.end();

/// What all moves of one position share.
pub struct MoveContext<'a> {
    board: &'a Board,
    side: Color,
    looks: [u8; Piece::INDICES],
    /// The mover's queen, the opponent's, and the piece of the last move.
    landmarks: [Option<Cell>; 3],
    rings: [usize; 2],
    /// The pieces on the board: all, and the mover's.
    sizes: [usize; 2],
}

/// What all moves of one piece share.
#[derive(Clone, Copy, Default)]
struct Departure {
    from: Option<Cell>,
    /// The inputs, as if every number that depends on the target were 0.
    bases: [u16; 5],
    fixed: [u16; 2],
}

impl<'a> MoveContext<'a> {
    /// For the moves of this position.
    pub fn new(position: &'a Position) -> Self {
        let (board, side) = (position.board(), position.side_to_move());
        let queens = [side, side.opponent()];
        let [home, goal] = queens.map(|color| board.cell_of(Piece::queen(color)));
        let (loose, mut looks) = (board.loose(board.placed()), [0; Piece::INDICES]);
        for piece in board.placed() {
            let kind = u8::from(piece.color() == side) * KINDS as u8 + piece.bug() as u8;
            looks[piece.index()] = 2 * kind + u8::from(loose.contains(piece));
        }
        Self {
            board,
            side,
            looks,
            landmarks: [home, goal, position.last_piece().map(|piece| board.cell(piece))],
            rings: queens.map(|color| position.queen_neighbours(color).unwrap_or(0).into()),
            sizes: [board.placed().size(), position.turn().own_pieces().size()],
        }
    }

    /// None for a pass.
    pub fn inputs(&self, legal: Move) -> Option<impl Iterator<Item = usize> + Clone + use<>> {
        let (piece, to) = legal.0?;
        let departure = self.departure(piece);
        Some(self.arrival(&departure, to).into_iter().chain(departure.fixed.map(usize::from)))
    }

    /// Gives each move its prior: how likely it is to be the best, as a logit.
    #[inline(always)]
    pub fn rank(&self, net: &Net, moves: &mut [(i32, Move)]) {
        let weight = |input: usize| i32::from(net.prior[input]);
        let mut departures = [None; Piece::INDICES];
        for (rank, legal) in moves {
            let Some((piece, to)) = legal.0 else { continue };
            let (departure, fixed) = departures[piece.index()].get_or_insert_with(|| {
                let departure = self.departure(piece);
                (departure, departure.fixed.iter().map(|&input| weight(input.into())).sum::<i32>())
            });
            *rank = self.arrival(departure, to).into_iter().map(weight).sum::<i32>() + *fixed;
        }
    }

    fn departure(&self, piece: Piece) -> Departure {
        let ([home, goal, _], from) = (self.landmarks, self.board.cell_of(piece));
        let beneath = from.and_then(|_| self.board.under(piece));
        let how = usize::from(from.is_some()) + usize::from(piece.color() != self.side);
        let deed = match beneath {
            Some(_) => 3 * KINDS + usize::from(piece.bug() == Bug::Beetle),
            None => how * KINDS + piece.bug() as usize,
        };
        let [from_goal, from_home] =
            [goal, home].map(|queen| from.map_or(9, |from| distance(from, queen)));
        let leaves = |distance| usize::from(distance == 1 && beneath.is_none());
        let origin = from.map_or(0, |from| self.setting(from, from, beneath));
        let holds_enemy = (16..16 + LOOKS / 2).contains(&origin);
        let [own_ring, other_ring] = self.rings;
        let bases = [
            TOWARD_GOAL.at([deed, from_goal, 0]),
            TOWARD_HOME.at([deed, from_home, 0]),
            TARGET.at([deed, holds_enemy.into(), 0]),
            RINGS.at([own_ring, other_ring, leaves(from_home), leaves(from_goal), 0, 0]),
            ANSWER.at([deed, self.sizes[0] / 4, 0]),
        ];
        let fixed = [
            ORIGIN.at([deed, origin]),
            TIMING.at([
                deed,
                self.sizes[1] / 2,
                home.is_some().into(),
                other_ring.saturating_sub(3),
            ]),
        ];
        Departure {
            from,
            bases: bases.map(|input| input as u16),
            fixed: fixed.map(|input| input as u16),
        }
    }

    #[inline(always)]
    fn arrival(&self, departure: &Departure, to: Cell) -> [usize; 5] {
        let [home, goal, last] = self.landmarks;
        let (to_goal, to_home) = (distance(to, goal), distance(to, home));
        let base = |family: usize| usize::from(departure.bases[family]);
        [
            base(0) + to_goal.min(5),
            base(1) + to_home.min(4),
            base(2) + self.setting(to, departure.from.unwrap_or(to), self.board.top(to)),
            base(3) + 2 * usize::from(to_home == 1) + usize::from(to_goal == 1),
            base(4) + distance(to, last).min(3),
        ]
    }

    #[inline(always)]
    fn setting(&self, cell: Cell, vacated: Cell, beneath: Option<Piece>) -> usize {
        let look = |piece: Piece| usize::from(self.looks[piece.index()]);
        if let Some(piece) = beneath {
            return 16 + LOOKS + look(piece);
        }
        let around = self.board.around(cell).and(cell.away_from(vacated));
        let own = self.board.around_of(cell, self.side).and(around).size();
        let crowd = usize::from(4 * own.min(3) + (around.size() - own).min(3));
        let held =
            self.board.top_of_occupied(cell.neighbour(around.first().unwrap_or(Direction::EAST)));
        select_unpredictable(around.size() == 1, 16 + look(held), crowd)
    }
}

/// How surprising a legal move is to the prior: less the natural logarithm of its probability.
pub(crate) fn surprise(position: &Position, played: Move) -> f64 {
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(|legal| (0, legal)).collect();
    MoveContext::new(position).rank(&Net::built_in(), &mut moves);
    let logit = |&(rank, _): &(i32, Move)| f64::from(rank) / f64::from(LOGIT_ONE);
    // A piece that is placed out of its turn is not listed, but the first of its kind is.
    let kind = |own: Move| own.0.map(|(piece, to)| (piece.bug(), to));
    let own = moves.iter().find(|own| own.1 == played);
    let own = own.or_else(|| moves.iter().find(|own| kind(own.1) == kind(played)));
    own.map_or(0.0, |own| {
        moves.iter().map(|other| (logit(other) - logit(own)).exp()).sum::<f64>().ln()
    })
}
