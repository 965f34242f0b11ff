//! What the evaluation sees of a position: for each side, some sparse inputs.
//!
//! Any change here needs new weights.

use std::ops::ControlFlow::Continue;

use super::family::{Family, KINDS, distance};
use crate::rules::{Board, Bug, Cell, Color, Directions, Mover, Piece, PieceSet, Position};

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
/// Whether she gets away by a step or by a throw, by her neighbours now and the fewest after it.
const ESCAPE: Family<3> = GAPS.next([2, 6, 4]);
/// A free cell of hers on which her side can place, by her neighbours and whether it holds a pillbug.
const GUARD: Family<2> = ESCAPE.next([6, 2]);
/// The free cells that both queens have in common.
const SHARED: Family<2> = GUARD.next([2, 6]);
/// A climber by whether it is aloft, and its distance to the opponent's pillbug.
const STALKING: Family<2> = SHARED.next([2, 4]);
/// A kind that can reach a free cell of the opponent's queen, by how many she has.
const ARRIVING: Family<2> = STALKING.next([KINDS, 3]);
/// The free cells of the opponent's queen, those that can be reached, and whether it is to move.
const REACH: Family<3> = ARRIVING.next([6, 4, 2]);
/// Those free cells, and the pieces that can come.
const RESERVE: Family<2> = REACH.next([6, 5]);
const DROPS: Family<2> = RESERVE.next([4, 3]);
/// The cells for a placement, by the size of the hand.
const PLACEMENTS: Family<2> = DROPS.next([7, 4]);
const FREE_PIECES: Family<1> = PLACEMENTS.next([9]);
const FREE_ANTS: Family<2> = FREE_PIECES.next([5, 2]);
/// A piece beside a thrower, by its side, its kind, and whether it touches this side's queen.
const THROWABLE: Family<3> = FREE_ANTS.next([2, KINDS, 2]);
/// A thrower by the distances to its own queen and to the other.
const THROWER: Family<2> = THROWABLE.next([4, 4]);
const RESTING: Family<2> = THROWER.next([2, KINDS]);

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
        self.describe_queen(home, goal, guards, add);
        self.describe_throws(home, goal, add);
        if let Some(goal) = goal {
            self.describe_attack(goal, free, is_to_move, add);
        }
    }

    #[inline(always)]
    fn describe_queen(
        &self,
        home: Cell,
        goal: Option<Cell>,
        guards: usize,
        add: &mut impl FnMut(usize),
    ) {
        let (board, state) = (self.board, self.state(Piece::queen(self.color)));
        let (neighbours, gaps) =
            (usize::from(board.around(home).size()), board.around(home).others());
        let open = usize::from(self.open_gaps(home).size());
        add(QUEEN.at([state as usize, neighbours]));
        add(RING.at([neighbours - guards, guards]));
        add(GAPS.at([open, 6 - neighbours - open]));
        if let State::Free = state {
            let crowds =
                board.slides(home).map(|side| board.around(home.neighbour(side)).size() - 2);
            add(ESCAPE.at([0, neighbours, crowds.min().unwrap_or(0).into()]));
        }
        let hand = self.position.hand(self.color);
        if !hand.is_empty() && !self.clear_gaps(home).is_empty() {
            add(GUARD
                .at([neighbours, hand.contains(Piece::first(self.color, Bug::Pillbug)).into()]));
        }
        if let Some(goal) = goal.filter(|&goal| home.distance(goal) <= 2) {
            let shared = gaps.filter(|&side| home.neighbour(side).distance(goal) == 1).count();
            if shared > 0 {
                add(SHARED.at([shared - 1, neighbours]));
            }
        }
    }

    #[inline(always)]
    fn describe_throws(&self, home: Cell, goal: Option<Cell>, add: &mut impl FnMut(usize)) {
        let (board, queen) = (self.board, Piece::queen(self.color));
        let (mut throwable, mut refuge) = (PieceSet::default(), None);
        for thrower in
            self.position.rested_turn(self.color).throwers().map(|piece| board.cell(piece))
        {
            add(THROWER.at([thrower.distance(home).into(), distance(thrower, goal)]));
            let near = board
                .touching(thrower)
                .collect::<PieceSet>()
                .and(self.loose)
                .without(board.aloft());
            throwable = throwable.or(near);
            if near.contains(queen) {
                let landings = Mover::<true>::new(board, queen).thrown_over(thrower);
                let crowds =
                    landings.map(|cell| board.around(cell).and(cell.away_from(home)).size() - 1);
                refuge = crowds.chain(refuge).min();
            }
        }
        for piece in throwable {
            let is_in_ring = board.cell(piece).distance(home) == 1;
            add(THROWABLE.at([self.owns(piece), piece.bug() as usize, is_in_ring.into()]));
        }
        if let Some(crowd) = refuge {
            add(ESCAPE.at([1, board.around(home).size().into(), crowd.into()]));
        }
    }

    /// The free cells round a queen on which this side may place.
    #[inline(always)]
    fn clear_gaps(&self, queen: Cell) -> Directions {
        let board = self.board;
        if board.top_of_occupied(queen).color() != self.color {
            return Directions::NONE;
        }
        let is_clear =
            |&side: &_| board.around_of(queen.neighbour(side), self.color.opponent()).is_empty();
        board.around(queen).others().filter(is_clear).collect()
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
                add(ARRIVING.at([piece.bug() as usize, usize::from(gaps.size()).saturating_sub(1)]));
                reached = reached.or(reach);
                arrivals += 1;
            }
        }
        let pillbug = Piece::first(self.color.opponent(), Bug::Pillbug);
        if let Some(prey) = board.cell_of(pillbug).filter(|_| board.is_on_top(pillbug)) {
            for piece in free.and(PieceSet::of_bug(Bug::Beetle).or(board.aloft())) {
                add(STALKING.at([
                    board.level(piece).into(),
                    usize::from(board.cell(piece).distance(prey)) - 1,
                ]));
            }
        }
        let held = self.position.hand(self.color).size();
        if held > 0 && board.top_of_occupied(goal).color() == self.color {
            let drops = self.clear_gaps(goal);
            add(DROPS.at([drops.size().into(), held - 1]));
            reached = reached.or(drops);
        }
        let gaps = usize::from(gaps.size()).saturating_sub(1);
        add(REACH.at([gaps, reached.size().into(), is_to_move]));
        add(RESERVE.at([gaps, arrivals]));
        add(FREE_ANTS.at([ants, is_to_move]));
    }
}
