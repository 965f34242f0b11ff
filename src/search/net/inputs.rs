//! What the net sees of a position: for each side, some sparse inputs.
//!
//! Any change here needs new weights, and a new `VERSION` of their file.

use std::ops::ControlFlow::Continue;

use super::family::{Family, KINDS};
use super::pattern::{BEARINGS, RING_PATTERNS, SHAPES, bearing, distance, pattern, shape};
use crate::rules::{
    Board, Bug, Cell, Color, Directions, Mover, Piece, PieceSet, Position, Variant,
};

#[derive(Clone, Copy)]
enum PieceState {
    Free,
    Pinned,
    /// It may be lifted, but cannot slide out.
    Stuck,
    Covered,
    Aloft,
}

const STATES: usize = 5;

/// Input 0 stands in a slot that is not used. Its weights are 0.
const UNUSED: Family<1> = Family::first([1]);
/// Whether the side is to move, by whether either queen is down.
const TURN: Family<3> = UNUSED.next([2, 2, 2]);
const IN_HAND: Family<2> = TURN.next([KINDS, 3]);
/// A piece by its state and its distance to the opponent's queen, and to its own.
const ATTACKER: Family<3> = IN_HAND.next([KINDS, STATES, 6]);
const DEFENDER: Family<3> = ATTACKER.next([KINDS, STATES, 4]);
/// A piece by the only one that it touches, which it thus holds: its side and its kind.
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
const NEAR_PILLBUG: Family<2> = SHARED.next([2, 4]);
/// A kind that can reach a free cell of the opponent's queen, by how many she has.
const ARRIVING: Family<2> = NEAR_PILLBUG.next([KINDS, 3]);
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
const VARIANT: Family<1> = RESTING.next([Variant::ALL.len()]);
/// A piece by whether it can move, its bearing to the opponent's queen and its distance to its own.
const PLACE: Family<4> = VARIANT.next([KINDS, 2, BEARINGS, 4]);
/// A piece on the ground by how its neighbours stand.
const SHAPE: Family<2> = PLACE.next([KINDS, SHAPES]);
/// A piece that is held, by its side, whether nothing else pins it, and its distances to the queens.
const HELD: Family<5> = SHAPE.next([KINDS, 2, 2, 3, 3]);
/// How the opponent's pieces, own fixed ones and own free ones stand round the queen.
const RING_PATTERN: Family<1> = HELD.next([RING_PATTERNS]);
/// A free cell of the opponent's queen: how many she has, the cell's other neighbours, whether an
/// ant reaches it, whether another piece does, and whether her side may place there.
const GAP: Family<5> = RING_PATTERN.next([4, 5, 2, 2, 2]);
/// A kind in hand, by how near to the opponent's queen it can be placed.
const ENTRY: Family<2> = GAP.next([KINDS, 6]);

/// How many inputs there are.
pub const INPUTS: usize = ENTRY.end();

/// Each piece has slots of its own. The others are the starts of sections, each with room for the
/// most inputs that it can have.
const SLOTS_OF_A_PIECE: usize = 6;
const GENERAL_SLOTS: usize = 14 * SLOTS_OF_A_PIECE;
const QUEEN_SLOTS: usize = GENERAL_SLOTS + 5;
const THROW_SLOTS: usize = QUEEN_SLOTS + 7;
const ATTACK_SLOTS: usize = THROW_SLOTS + 15;
const GAP_SLOTS: usize = ATTACK_SLOTS + 7;
const ARRIVAL_SLOTS: usize = GAP_SLOTS + 6;
pub(super) const SLOTS: usize = 192;

/// The active inputs of White and of Black. An input keeps its slot when others come or go, so two
/// positions that are a move apart differ in few slots.
#[derive(Clone)]
pub struct Inputs(pub(super) [[u16; SLOTS]; 2]);

impl Inputs {
    pub(super) const NONE: Self = Self([[0; SLOTS]; 2]);

    /// Those of a position.
    pub fn of(position: &Position) -> Self {
        let mut inputs = Self::NONE;
        inputs.fill(position);
        inputs
    }

    /// The active inputs of a side. Some may come more than once.
    pub fn active(&self, color: Color) -> impl Iterator<Item = u16> {
        self.0[color as usize].into_iter().filter(|&input| input != 0)
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, position: &Position) {
        let board = position.board();
        let loose = board.loose(position.placed());
        for color in Color::ALL {
            let slots = &mut self.0[color as usize];
            *slots = [0; SLOTS];
            let own_queen = board.cell_of(Piece::queen(color));
            let their_queen = board.cell_of(Piece::queen(color.opponent()));
            SideView { position, board, color, loose, own_queen, their_queen, slots, next: 0 }
                .describe();
        }
    }
}

/// Writes the inputs of one side.
struct SideView<'a> {
    position: &'a Position,
    board: &'a Board,
    color: Color,
    loose: PieceSet,
    own_queen: Option<Cell>,
    their_queen: Option<Cell>,
    slots: &'a mut [u16; SLOTS],
    next: usize,
}

impl SideView<'_> {
    #[inline(always)]
    fn add(&mut self, input: usize) {
        debug_assert_eq!(self.slots[self.next], 0, "a section has overflowed");
        self.slots[self.next] = input as u16;
        self.next += 1;
    }

    #[inline(always)]
    fn describe(&mut self) {
        let mut free = PieceSet::default();
        for piece in self.position.rested_turn(self.color).own_pieces() {
            let can_move = self.describe_piece(piece);
            free.insert_if(piece, can_move);
        }
        let placements = self.describe_hand();
        self.next = GENERAL_SLOTS;
        let queens = [self.own_queen, self.their_queen].map(|queen| usize::from(queen.is_some()));
        self.add(TURN.at([self.is_to_move().into(), queens[0], queens[1]]));
        self.add(VARIANT.at([self.position.variant().index()]));
        self.add(FREE_PIECES.at([free.size()]));
        let in_hand = self.position.hand(self.color).size();
        if in_hand > 0 {
            self.add(PLACEMENTS.at([placements, in_hand / 3]));
        }
        if self.is_to_move()
            && let Some(piece) = self.position.resting_that_matters()
        {
            self.add(RESTING.at([self.owns(piece), piece.bug() as usize]));
        }
        let Some(own_queen) = self.own_queen else { return };
        self.describe_queen(own_queen, free);
        self.describe_throws(own_queen);
        if let Some(their_queen) = self.their_queen {
            self.describe_attack(their_queen, free);
        }
    }

    /// Gives whether the piece can move.
    #[inline(always)]
    fn describe_piece(&mut self, piece: Piece) -> bool {
        let board = self.board;
        let cell = board.cell(piece);
        let kind = piece.bug() as usize;
        let state = self.state(piece);
        let can_move = matches!(state, PieceState::Free | PieceState::Aloft);
        let from_own = distance(cell, self.own_queen);
        self.next = first_slot(piece);
        self.add(ATTACKER.at([kind, state as usize, distance(cell, self.their_queen)]));
        self.add(DEFENDER.at([kind, state as usize, from_own]));
        self.add(PLACE.at([kind, can_move.into(), bearing(cell, self.their_queen), from_own]));
        if let Some(covered) = board.under(piece) {
            let is_beetle = usize::from(piece.bug() == Bug::Beetle);
            self.add(COVERING.at([is_beetle, self.owns(covered), covered.bug() as usize]));
            return can_move;
        }
        self.add(SHAPE.at([kind, shape(board, cell, self.color, Directions::ALL)]));
        if let Some(side) = board.around(cell).first().filter(|_| board.around(cell).size() == 1) {
            let beside = cell.neighbour(side);
            let held = board.top_of_occupied(beside);
            self.add(HOLDING.at([kind, self.owns(held), held.bug() as usize]));
            self.add(HELD.at([
                held.bug() as usize,
                self.owns(held),
                (board.around(beside).arcs() <= 2).into(),
                distance(beside, self.their_queen),
                distance(beside, self.own_queen),
            ]));
        }
        can_move
    }

    /// Gives the number of cells for a placement.
    #[inline(always)]
    fn describe_hand(&mut self) -> usize {
        let hand = self.position.hand(self.color);
        if hand.is_empty() {
            return 0;
        }
        let mut cells = 0;
        let mut nearest = usize::MAX;
        let _ = self.position.rested_turn(self.color).each_placement_cell(|cell| {
            cells += 1;
            nearest = nearest.min(distance(cell, self.their_queen));
            Continue(())
        });
        for piece in hand.lowest_of_each_kind() {
            let kind = piece.bug() as usize;
            self.next = first_slot(piece);
            self.add(IN_HAND.at([kind, hand.and(PieceSet::of_bug(piece.bug())).size() - 1]));
            self.add(ENTRY.at([kind, nearest.saturating_sub(1)]));
        }
        cells
    }

    #[inline(always)]
    fn describe_queen(&mut self, queen: Cell, free: PieceSet) {
        let board = self.board;
        let state = self.state(Piece::queen(self.color));
        let around = board.around(queen);
        let neighbours = usize::from(around.size());
        let open = usize::from(self.open_gaps(queen).size());
        let mut can_leave = Directions::NONE;
        for piece in free.without(board.aloft()) {
            can_leave = can_leave.or(queen.toward(board.cell(piece)));
        }
        let guards = usize::from(can_leave.size());
        let own = board.around_of(queen, self.color);
        self.next = QUEEN_SLOTS;
        self.add(QUEEN.at([state as usize, neighbours]));
        self.add(RING.at([neighbours - guards, guards]));
        self.add(GAPS.at([open, 6 - neighbours - open]));
        self.add(RING_PATTERN.at([pattern(own, around.without(own).or(can_leave))]));
        if let PieceState::Free = state {
            let after = board.slides(queen).map(|side| board.around(queen.neighbour(side)).size());
            let fewest = after.min().unwrap_or(0).saturating_sub(2);
            self.add(ESCAPE.at([0, neighbours, fewest.into()]));
        }
        let hand = self.position.hand(self.color);
        if !hand.is_empty() && !self.placeable_gaps(queen, self.color).is_empty() {
            let has_pillbug = hand.contains(Piece::first(self.color, Bug::Pillbug));
            self.add(GUARD.at([neighbours, has_pillbug.into()]));
        }
        if let Some(other) = self.their_queen.filter(|&other| queen.distance(other) <= 2) {
            let is_shared = |&side: &_| queen.neighbour(side).distance(other) == 1;
            let shared = around.others().filter(is_shared).count();
            if shared > 0 {
                self.add(SHARED.at([shared - 1, neighbours]));
            }
        }
    }

    #[inline(always)]
    fn describe_throws(&mut self, queen: Cell) {
        let board = self.board;
        let own_queen = Piece::queen(self.color);
        let mut throwable = PieceSet::default();
        let mut fewest_neighbours = None;
        self.next = THROW_SLOTS;
        for thrower in self.position.rested_turn(self.color).throwers() {
            let cell = board.cell(thrower);
            self.add(THROWER.at([cell.distance(queen).into(), distance(cell, self.their_queen)]));
            let touching: PieceSet = board.touching(cell).collect();
            let near = touching.and(self.loose).without(board.aloft());
            throwable = throwable.or(near);
            if near.contains(own_queen) {
                let landings = Mover::<true>::new(board, own_queen).thrown_over(cell);
                let after = landings.map(|to| board.around(to).and(to.away_from(queen)).size() - 1);
                fewest_neighbours = after.chain(fewest_neighbours).min();
            }
        }
        if let Some(fewest) = fewest_neighbours {
            self.add(ESCAPE.at([1, board.around(queen).size().into(), fewest.into()]));
        }
        for piece in throwable {
            let is_in_ring = board.cell(piece).distance(queen) == 1;
            self.add(THROWABLE.at([self.owns(piece), piece.bug() as usize, is_in_ring.into()]));
        }
    }

    /// Which of the side's pieces can get to the free cells of the opponent's queen.
    #[inline(always)]
    fn describe_attack(&mut self, queen: Cell, free: PieceSet) {
        let board = self.board;
        let gaps = board.around(queen).others();
        let gap_count = usize::from(gaps.size()).saturating_sub(1);
        let mut by_ants = Directions::NONE;
        let mut by_others = Directions::NONE;
        let mut arrivals = 0;
        let mut ants = 0;
        self.next = ARRIVAL_SLOTS;
        for piece in free.without(PieceSet::of_bug(Bug::Queen)) {
            let away = board.cell(piece).distance(queen);
            // One that leaves the ring for another of its cells gains nothing.
            let gains = away != 1 || board.level(piece) > 0;
            let mut arrives = false;
            for gait in Mover::<true>::new(board, piece).gaits() {
                if piece.bug() == Bug::Mosquito {
                    self.add(MIMICKING.at([gait as usize]));
                }
                ants += usize::from(gait == Bug::Ant && away > 1);
                if gains {
                    let reached = self.reach(piece, gait, queen).and(gaps);
                    let by_such = if gait == Bug::Ant { &mut by_ants } else { &mut by_others };
                    *by_such = by_such.or(reached);
                    arrives |= !reached.is_empty();
                }
            }
            if arrives {
                self.add(ARRIVING.at([piece.bug() as usize, gap_count]));
                arrivals += 1;
            }
        }
        let in_hand = self.position.hand(self.color).size();
        let can_drop = in_hand > 0 && board.top_of_occupied(queen).color() == self.color;
        let drops =
            if can_drop { self.placeable_gaps(queen, self.color) } else { Directions::NONE };
        by_others = by_others.or(drops);

        let is_to_move = self.is_to_move().into();
        self.next = ATTACK_SLOTS;
        self.add(REACH.at([gap_count, by_ants.or(by_others).size().into(), is_to_move]));
        self.add(RESERVE.at([gap_count, arrivals]));
        self.add(FREE_ANTS.at([ants, is_to_move]));
        if can_drop {
            self.add(DROPS.at([drops.size().into(), in_hand - 1]));
        }
        self.describe_climbers(free);
        self.describe_gaps(queen, by_ants, by_others);
    }

    /// The sides of a queen to which a piece gets by moving as this bug.
    #[inline(always)]
    fn reach(&self, piece: Piece, gait: Bug, queen: Cell) -> Directions {
        let mover = Mover::<true>::new(self.board, piece);
        let range = match gait {
            // The walk of an ant is long, so it is made only if the queen has few free cells.
            Bug::Ant if self.board.around(queen).size() < 4 => return self.open_gaps(queen),
            Bug::Ant => {
                let reaches = |&side: &_| mover.reaches_as(gait, queen.neighbour(side));
                return self.open_gaps(queen).filter(reaches).collect();
            }
            Bug::Grasshopper => 9,
            Bug::Spider | Bug::Ladybug => 4,
            _ => 2,
        };
        let mut sides = Directions::NONE;
        if self.board.cell(piece).distance(queen) <= range {
            let _ = mover.each_target_as(gait, &mut |cell| {
                sides = sides.or(queen.toward(cell));
                Continue(())
            });
        }
        sides
    }

    #[inline(always)]
    fn describe_climbers(&mut self, free: PieceSet) {
        let board = self.board;
        let pillbug = Piece::first(self.color.opponent(), Bug::Pillbug);
        let Some(cell) = board.cell_of(pillbug).filter(|_| board.is_on_top(pillbug)) else {
            return;
        };
        for piece in free.and(PieceSet::of_bug(Bug::Beetle).or(board.aloft())) {
            let away = usize::from(board.cell(piece).distance(cell));
            self.add(NEAR_PILLBUG.at([board.level(piece).into(), away - 1]));
        }
    }

    #[inline(always)]
    fn describe_gaps(&mut self, queen: Cell, by_ants: Directions, by_others: Directions) {
        let gaps = self.board.around(queen).others();
        let defender = self.color.opponent();
        let can_place = !self.position.hand(defender).is_empty();
        let guarded =
            if can_place { self.placeable_gaps(queen, defender) } else { Directions::NONE };
        self.next = GAP_SLOTS;
        for side in gaps {
            self.add(GAP.at([
                usize::from(gaps.size()) - 1,
                usize::from(self.board.around(queen.neighbour(side)).size()) - 1,
                by_ants.contains(side).into(),
                by_others.contains(side).into(),
                guarded.contains(side).into(),
            ]));
        }
    }

    #[inline(always)]
    fn state(&self, piece: Piece) -> PieceState {
        use PieceState::{Aloft, Covered, Free, Pinned, Stuck};
        let board = self.board;
        let slides = matches!(piece.bug(), Bug::Queen | Bug::Spider | Bug::Ant | Bug::Pillbug);
        let is_shut_in = slides & board.slides(board.cell(piece)).is_empty();
        // A table, because the processor cannot predict a branch on these.
        let on_top = [Pinned, Free, Pinned, Stuck, Aloft];
        let on_ground = usize::from(self.loose.contains(piece)) + 2 * usize::from(is_shut_in);
        let index = if board.level(piece) > 0 { 4 } else { on_ground };
        if board.is_on_top(piece) { on_top[index] } else { Covered }
    }

    /// The free cells round a queen on which a side may place.
    #[inline(always)]
    fn placeable_gaps(&self, queen: Cell, color: Color) -> Directions {
        let board = self.board;
        if board.top_of_occupied(queen).color() != color {
            return Directions::NONE;
        }
        let is_clear =
            |&side: &_| board.around_of(queen.neighbour(side), color.opponent()).is_empty();
        board.around(queen).others().filter(is_clear).collect()
    }

    /// The free cells round a queen into which something can slide.
    #[inline(always)]
    fn open_gaps(&self, queen: Cell) -> Directions {
        let gaps = self.board.around(queen).others();
        gaps.filter(|&side| !self.board.slides(queen.neighbour(side)).is_empty()).collect()
    }

    #[inline(always)]
    fn is_to_move(&self) -> bool {
        self.color == self.position.side_to_move()
    }

    #[inline(always)]
    fn owns(&self, piece: Piece) -> usize {
        usize::from(piece.color() == self.color)
    }
}

#[inline(always)]
fn first_slot(piece: Piece) -> usize {
    piece.with_color(Color::White).index() * SLOTS_OF_A_PIECE
}
