//! What the evaluation sees of a position: for each side, some sparse inputs.
//!
//! An input is a combination of small numbers in one family. Any change here needs new weights.

use std::ops::ControlFlow::Continue;

use crate::rules::{Board, Bug, Cell, Color, Directions, Mover, Piece, PieceSet, Position};

/// A block of inputs: one for each combination of `N` numbers below these sizes.
#[derive(Clone, Copy)]
pub(super) struct Family<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Family<N> {
    pub const fn first(sizes: [usize; N]) -> Self {
        Self { start: 0, sizes }
    }

    pub const fn next<const M: usize>(self, sizes: [usize; M]) -> Family<M> {
        Family { start: self.end(), sizes }
    }

    pub const fn end(self) -> usize {
        let (mut count, mut axis) = (1, 0);
        while axis < N {
            count *= self.sizes[axis];
            axis += 1;
        }
        self.start + count
    }

    /// A number beyond its size counts as the greatest.
    #[inline(always)]
    pub fn at(self, numbers: [usize; N]) -> usize {
        let mut index = 0;
        for (number, size) in numbers.into_iter().zip(self.sizes) {
            index = index * size + number.min(size - 1);
        }
        self.start + index
    }
}

pub(super) const KINDS: usize = Bug::ALL.len();

#[derive(Clone, Copy)]
enum State {
    Free,
    Pinned,
    /// It may be lifted, but cannot slide out.
    Stuck,
    Covered,
    Aloft,
}

const STATES: usize = 5;

/// Whether it is to move, by whether either queen is down.
const TURN: Family<3> = Family::first([2, 2, 2]);
const IN_HAND: Family<2> = TURN.next([KINDS, 3]);
/// A piece by its state and its distance to the opponent's queen, and to its own.
const ATTACKER: Family<3> = IN_HAND.next([KINDS, STATES, 6]);
const DEFENDER: Family<3> = ATTACKER.next([KINDS, STATES, 4]);
/// A piece by the one that it alone touches, which it thus holds: its side and its kind.
const HOLDING: Family<3> = DEFENDER.next([KINDS, 2, KINDS]);
/// A beetle or a mosquito by the piece that it stands on.
const COVERING: Family<3> = HOLDING.next([2, 2, KINDS]);
const MIMICKING: Family<1> = COVERING.next([KINDS]);
/// The queen by her state and her neighbours.
const QUEEN: Family<2> = MIMICKING.next([STATES, 6]);
/// Her neighbours that her side cannot move away, and those that it can.
const RING: Family<2> = QUEEN.next([6, 4]);
/// Her free cells into which a piece can slide, and those into which none can.
const GAPS: Family<2> = RING.next([6, 4]);
/// Whether she can be thrown by her side, by her neighbours.
const ESCAPE: Family<1> = GAPS.next([6]);
/// A kind that can reach a free cell of the opponent's queen.
const ARRIVING: Family<1> = ESCAPE.next([KINDS]);
/// The free cells of the opponent's queen, those that can be reached, and whether it is to move.
const REACH: Family<3> = ARRIVING.next([6, 4, 2]);
/// Those free cells, and the pieces that can come.
const RESERVE: Family<2> = REACH.next([6, 5]);
const DROPS: Family<2> = RESERVE.next([4, 3]);
/// The cells for a placement, by the size of the hand.
const PLACEMENTS: Family<2> = DROPS.next([7, 4]);
const FREE_PIECES: Family<1> = PLACEMENTS.next([9]);
const FREE_ANTS: Family<2> = FREE_PIECES.next([5, 2]);
/// A piece beside a thrower, by its side and kind.
const THROWABLE: Family<2> = FREE_ANTS.next([2, KINDS]);
const RESTING: Family<2> = THROWABLE.next([2, KINDS]);

/// How many inputs there are.
pub const INPUTS: usize = RESTING.end();

/// Visits each active input with its side: 0 for the one to move, 1 for the other. A side has
/// fewer than 128.
#[inline(always)]
pub fn each_input(position: &Position, mut visit: impl FnMut(usize, usize)) {
    let mover = position.side_to_move();
    let loose = position.board().loose(position.placed());
    for (side, color) in [mover, mover.opponent()].into_iter().enumerate() {
        let view = View { position, board: position.board(), color, loose };
        view.describe(&mut |input| visit(side, input));
    }
    if let Some(piece) = position.resting_that_matters() {
        visit(0, RESTING.at([usize::from(piece.color() == mover), piece.bug() as usize]));
    }
}

/// To a queen that is in hand, it is too far to matter.
#[inline(always)]
pub(super) fn distance(cell: Cell, queen: Option<Cell>) -> usize {
    queen.map_or(9, |queen| cell.distance(queen).into())
}

struct View<'a> {
    position: &'a Position,
    board: &'a Board,
    color: Color,
    loose: PieceSet,
}

impl View<'_> {
    #[inline(always)]
    fn describe(&self, add: &mut impl FnMut(usize)) {
        let (position, board, color) = (self.position, self.board, self.color);
        let is_to_move = usize::from(color == position.side_to_move());
        let home = board.cell_of(Piece::queen(color));
        let goal = board.cell_of(Piece::queen(color.opponent()));
        add(TURN.at([is_to_move, home.is_some().into(), goal.is_some().into()]));
        let hand = position.hand(color);
        for piece in hand.lowest_of_each_kind() {
            add(IN_HAND
                .at([piece.bug() as usize, usize::from(piece.bug().count() - piece.number())]));
        }
        let (mut free, mut guards) = (PieceSet::default(), 0);
        for piece in position.rested_turn(color).own_pieces() {
            let (cell, kind, state) = (board.cell(piece), piece.bug() as usize, self.state(piece));
            let can_move = matches!(state, State::Free | State::Aloft);
            free.insert_if(piece, can_move);
            guards +=
                usize::from(can_move & (distance(cell, home) == 1) & (board.level(piece) == 0));
            add(ATTACKER.at([kind, state as usize, distance(cell, goal)]));
            add(DEFENDER.at([kind, state as usize, distance(cell, home)]));
            self.describe_hold(piece, add);
        }
        add(FREE_PIECES.at([free.size()]));
        let turn = position.rested_turn(color);
        if !hand.is_empty() {
            add(PLACEMENTS.at([turn.count_placement_cells(), hand.size() / 3]));
        }
        let Some(home) = home else { return };
        let neighbours = usize::from(board.around(home).size());
        let open = self.open_gaps(home);
        add(QUEEN.at([self.state(Piece::queen(color)) as usize, neighbours]));
        add(RING.at([neighbours - guards, guards]));
        add(GAPS.at([open.size().into(), 6 - neighbours - usize::from(open.size())]));
        let mut throwable = PieceSet::default();
        for thrower in turn.throwers() {
            throwable = throwable.or(board.touching(board.cell(thrower)).collect());
        }
        let throwable = throwable.and(self.loose).without(board.aloft());
        throwable.for_each(|piece| add(THROWABLE.at([self.owns(piece), piece.bug() as usize])));
        if throwable.contains(Piece::queen(color)) && position.has_pillbug_defence(color) {
            add(ESCAPE.at([neighbours]));
        }
        if let Some(goal) = goal {
            self.describe_attack(goal, free, is_to_move, add);
        }
    }

    fn owns(&self, piece: Piece) -> usize {
        usize::from(piece.color() == self.color)
    }

    #[inline(always)]
    fn state(&self, piece: Piece) -> State {
        let board = self.board;
        let slides = matches!(piece.bug(), Bug::Queen | Bug::Spider | Bug::Ant | Bug::Pillbug);
        let is_shut_in = slides & board.slides(board.cell(piece)).is_empty();
        // Which it is, is too random to branch on.
        let on_top = [State::Pinned, State::Free, State::Pinned, State::Stuck, State::Aloft];
        let on_ground = usize::from(self.loose.contains(piece)) + 2 * usize::from(is_shut_in);
        let index = if board.level(piece) > 0 { 4 } else { on_ground };
        if board.is_on_top(piece) { on_top[index] } else { State::Covered }
    }

    #[inline(always)]
    fn describe_hold(&self, piece: Piece, add: &mut impl FnMut(usize)) {
        let (board, cell) = (self.board, self.board.cell(piece));
        if let Some(covered) = board.under(piece) {
            add(COVERING.at([
                usize::from(piece.bug() == Bug::Beetle),
                self.owns(covered),
                covered.bug() as usize,
            ]));
        } else if board.around(cell).size() == 1 {
            for held in board.touching(cell) {
                add(HOLDING.at([piece.bug() as usize, self.owns(held), held.bug() as usize]));
            }
        }
    }

    /// The free cells round a queen into which something can slide.
    #[inline(always)]
    fn open_gaps(&self, queen: Cell) -> Directions {
        let gaps = self.board.around(queen).others();
        gaps.filter(|&side| !self.board.slides(queen.neighbour(side)).is_empty()).collect()
    }

    /// An ant is taken to reach every open gap, which spares its walk.
    #[inline(always)]
    fn describe_attack(
        &self,
        goal: Cell,
        free: PieceSet,
        is_to_move: usize,
        add: &mut impl FnMut(usize),
    ) {
        let board = self.board;
        let (gaps, open) = (board.around(goal).others(), self.open_gaps(goal));
        let (mut reached, mut arrivals, mut ants) = (Directions::NONE, 0, 0);
        for piece in free.without(PieceSet::of_bug(Bug::Queen)) {
            let (mover, away) =
                (Mover::<true>::new(board, piece), board.cell(piece).distance(goal));
            let mut reach = Directions::NONE;
            for gait in mover.gaits() {
                if piece.bug() == Bug::Mosquito {
                    add(MIMICKING.at([gait as usize]));
                }
                let range = match gait {
                    Bug::Ant => {
                        ants += usize::from(away > 1);
                        reach = reach.or(open);
                        continue;
                    }
                    Bug::Grasshopper => 9,
                    Bug::Spider | Bug::Ladybug => 4,
                    _ => 2,
                };
                if away <= range {
                    let _ = mover.each_target_as(gait, &mut |cell| {
                        reach = reach.or(goal.toward(cell));
                        Continue(())
                    });
                }
            }
            // One that leaves the ring for another of its cells gains nothing.
            let reach = reach.without(gaps.others());
            if !reach.is_empty() && (away != 1 || board.level(piece) > 0) {
                add(ARRIVING.at([piece.bug() as usize]));
                reached = reached.or(reach);
                arrivals += 1;
            }
        }
        let held = self.position.hand(self.color).size();
        if held > 0 && board.top(goal).is_some_and(|top| top.color() == self.color) {
            let is_clear =
                |&side: &_| board.around_of(goal.neighbour(side), self.color.opponent()).is_empty();
            let drops: Directions = gaps.filter(is_clear).collect();
            add(DROPS.at([drops.size().into(), held - 1]));
            reached = reached.or(drops);
        }
        let gaps = usize::from(gaps.size()).saturating_sub(1);
        add(REACH.at([gaps, reached.size().into(), is_to_move]));
        add(RESERVE.at([gaps, arrivals]));
        add(FREE_ANTS.at([ants, is_to_move]));
    }
}
