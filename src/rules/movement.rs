//! How each bug travels. Turns, resting and the one-hive rule are the caller's concern.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::Board;
use super::cell::{CellSet, Directions};
use super::{Bug, Cell, Direction, Piece};

/// A top piece in the air: the board as it is without that piece, with no need to change it.
///
/// With `GATES` off no gap is too narrow, which tells why a move was refused.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a, const GATES: bool> {
    board: &'a Board,
    piece: Piece,
    from: Cell,
}

impl<'a, const GATES: bool> Mover<'a, GATES> {
    pub fn new(board: &'a Board, piece: Piece) -> Self {
        Self { board, piece, from: board.cell(piece) }
    }

    /// Visits the cells that the piece reaches by itself, some of them more than once.
    #[inline(always)]
    pub fn each_target(self, visit: &mut impl FnMut(Cell) -> ControlFlow<()>) -> ControlFlow<()> {
        for gait in self.gaits() {
            self.each_target_as(gait, visit)?;
        }
        Continue(())
    }

    /// How many cells the piece reaches by itself.
    pub fn count_targets(self) -> usize {
        if self.gaits().eq([Bug::Ant])
            && let Some(count) = self.count_ant_targets()
        {
            return count;
        }
        let (mut seen, mut count) = (CellSet::default(), 0);
        let _ = self.each_target(&mut |cell| {
            count += usize::from(seen.insert(cell));
            Continue(())
        });
        count
    }

    /// As [`Mover::count_targets`], for a [near-sighted](Board::near_sighted) piece.
    #[inline(always)]
    pub fn count_by_neighbours(self) -> usize {
        let bug = self.piece.bug();
        let slides = self.board.slides(self.from).size() * u8::from(bug != Bug::Grasshopper);
        let mounts = self.board.around(self.from).size()
            * u8::from(matches!(bug, Bug::Grasshopper | Bug::Beetle));
        usize::from(slides + mounts)
    }

    /// Whether the piece reaches another cell by itself.
    #[inline(always)]
    pub fn reaches(self, to: Cell) -> bool {
        match self.piece.bug() {
            Bug::Mosquito => self.gaits().any(|gait| self.reaches_as(gait, to)),
            bug => self.reaches_as(bug, to),
        }
    }

    /// The bugs as which the piece may move.
    pub fn gaits(self) -> impl Iterator<Item = Bug> {
        let bit = |bug| 1_u8 << bug as u8;
        let mut bugs = match self.piece.bug() {
            Bug::Mosquito if self.board.level(self.piece) > 0 => bit(Bug::Beetle),
            Bug::Mosquito => self.board.touching(self.from).fold(0, |set, p| set | bit(p.bug())),
            bug => bit(bug),
        };
        if bugs & bit(Bug::Ant) != 0 {
            // An ant goes wherever these do.
            bugs &= !(bit(Bug::Queen) | bit(Bug::Pillbug) | bit(Bug::Spider));
        }
        std::iter::from_fn(move || {
            let bug = *Bug::ALL.get(bugs.trailing_zeros() as usize)?;
            bugs &= bugs - 1;
            Some(bug)
        })
    }

    #[inline(always)]
    fn reaches_as(self, gait: Bug, to: Cell) -> bool {
        match gait {
            Bug::Beetle => self.from.toward(to).any(|side| self.can_step(self.from, side)),
            Bug::Queen | Bug::Pillbug => self.from.toward(to).0 & self.slides(self.from).0 != 0,
            Bug::Ladybug => {
                let steps_down =
                    |perch: Cell| perch.toward(to).any(|side| self.can_step(perch, side));
                self.board.height(to) == 0 && self.ladybug_perches().any(steps_down)
            }
            _ => {
                let mut stop_there = |cell| if cell == to { Break(()) } else { Continue(()) };
                self.each_target_as(gait, &mut stop_there).is_break()
            }
        }
    }

    #[inline(always)]
    pub fn each_target_as(
        self,
        gait: Bug,
        visit: &mut impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let from = self.from;
        match gait {
            Bug::Queen | Bug::Pillbug => self.slid(from).try_for_each(visit),
            Bug::Beetle => self.stepped(from, Directions::ALL).try_for_each(visit),
            Bug::Grasshopper => self.board.around(from).try_for_each(|side| visit(self.jump(side))),
            Bug::Spider => self.each_spider_target(visit),
            Bug::Ladybug => self.each_ladybug_target(visit),
            Bug::Ant => self.each_ant_target(visit),
            Bug::Mosquito => Continue(()),
        }
    }

    /// The empty cells to which a neighbouring thrower can carry this unstacked piece.
    pub fn thrown_over(self, thrower: Cell) -> impl Iterator<Item = Cell> {
        let can_mount = self.from.toward(thrower).any(|side| self.can_step(self.from, side));
        let empty = self.board.around(thrower).others();
        self.stepped(thrower, if can_mount { empty } else { Directions(0) })
    }

    fn jump(self, side: Direction) -> Cell {
        let mut cell = self.from.neighbour(side);
        while self.board.height(cell) > 0 {
            cell = cell.neighbour(side);
        }
        cell
    }

    fn each_spider_target(
        self,
        visit: &mut impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for first in self.slid(self.from) {
            for second in self.slid(first).filter(|&cell| cell != self.from) {
                let is_new = |&cell: &Cell| cell != first && cell != self.from;
                self.slid(second).filter(is_new).try_for_each(&mut *visit)?;
            }
        }
        Continue(())
    }

    fn each_ladybug_target(
        self,
        visit: &mut impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // The board still shows her on her own cell, which rules it out as a target.
        let mut perches = CellSet::default();
        for perch in self.ladybug_perches() {
            if perches.insert(perch) {
                self.stepped(perch, self.board.around(perch).others()).try_for_each(&mut *visit)?;
            }
        }
        Continue(())
    }

    /// Where a ladybug can be after her two steps on top.
    fn ladybug_perches(self) -> impl Iterator<Item = Cell> {
        let climb = move |cell| self.stepped(cell, self.around(cell));
        climb(self.from).flat_map(climb)
    }

    /// A hive is in one part, so all that an ant reaches lies on one walk along its wall. It is
    /// walked from both ends at once, as the processor overlaps the two, until they cross.
    #[inline]
    fn each_ant_target(self, visit: &mut impl FnMut(Cell) -> ControlFlow<()>) -> ControlFlow<()> {
        if self.slides(self.from).is_empty() {
            return Continue(());
        }
        let leaving = |heading| Walk { cell: self.from, heading };
        let mut right = self.follow_wall::<RIGHT_HAND>(leaving(Direction::EAST));
        let mut left = self.follow_wall::<LEFT_HAND>(leaving(right.heading.opposite()));
        let (start, mut behind_right, mut behind_left) = (right, self.from, self.from);
        loop {
            if right.cell != self.from {
                visit(right.cell)?;
            }
            if left.cell != self.from {
                visit(left.cell)?;
            }
            let ahead = self.follow_wall::<RIGHT_HAND>(right);
            let is_left_step = |from, to| (from == left.cell) & (to == behind_left);
            let has_crossed =
                is_left_step(behind_right, right.cell) | is_left_step(right.cell, ahead.cell);
            // Without gates a step can lie on the walk twice, so only a full round is sure.
            if if GATES { has_crossed } else { ahead == start } {
                return Continue(());
            }
            (behind_right, right) = (right.cell, ahead);
            (behind_left, left) = (left.cell, self.follow_wall::<LEFT_HAND>(left));
        }
    }

    /// Counts the steps of the ant's walk, unless it passes some cell twice: along both walls of a
    /// corridor.
    #[inline(always)]
    pub fn count_ant_targets(self) -> Option<usize> {
        if self.slides(self.from).is_empty() {
            return Some(0);
        }
        let mut right = Walk { cell: self.from, heading: Direction::EAST };
        let mut left = Walk {
            cell: self.from,
            heading: self.follow_wall::<RIGHT_HAND>(right).heading.opposite(),
        };
        let mut count = 0;
        loop {
            if self.around(right.cell).is_corridor() | self.around(left.cell).is_corridor() {
                return None;
            }
            let behind_left = left.cell;
            right = self.follow_wall::<RIGHT_HAND>(right);
            left = self.follow_wall::<LEFT_HAND>(left);
            if (right.cell == behind_left) | (right.cell == left.cell) {
                let has_met = right.cell == left.cell;
                return (!self.around(right.cell).is_corridor())
                    .then_some(count + usize::from(has_met));
            }
            count += 2;
        }
    }

    #[inline(always)]
    fn follow_wall<const HAND: u8>(self, walk: Walk) -> Walk {
        let turns = const { &wall_turns(GATES, HAND) };
        let turn = turns[walk.heading.0 as usize % 8][self.around(walk.cell).index()];
        Walk { cell: walk.cell.shifted(turn.cell), heading: turn.heading }
    }

    /// Occupied neighbours, for a piece that was lifted from the ground.
    fn around(self, cell: Cell) -> Directions {
        self.board.around(cell).without(cell.toward(self.from))
    }

    fn slides(self, cell: Cell) -> Directions {
        let table = const { &slide_table(GATES) };
        table[self.around(cell).index()]
    }

    /// The cells one ground step away.
    fn slid(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.slides(cell).map(move |side| cell.neighbour(side))
    }

    /// The cells on these sides to which a step at any height is open.
    fn stepped(self, cell: Cell, sides: Directions) -> impl Iterator<Item = Cell> {
        // With no stack, only a ground step can meet a gate or lose touch.
        let is_open = self.board.is_flat() && self.board.height(cell) > u8::from(cell == self.from);
        sides
            .filter(move |&side| is_open || self.can_step(cell, side))
            .map(move |side| cell.neighbour(side))
    }

    #[inline(always)]
    fn can_step(self, cell: Cell, side: Direction) -> bool {
        let height = |cell| self.board.height(cell) - u8::from(cell == self.from);
        let level = height(cell).max(height(cell.neighbour(side)));
        let left = height(cell.neighbour(side.turned(5)));
        let right = height(cell.neighbour(side.turned(1)));
        let is_gate = GATES & (left.min(right) > level);
        !is_gate & (level | left | right != 0)
    }
}

impl Board {
    /// The ground steps out of a cell, as the board stands.
    #[inline(always)]
    pub fn slides(&self, cell: Cell) -> Directions {
        (const { &slide_table(true) })[self.around(cell).index()]
    }
}

/// The side on which a walker keeps the hive, in sixths of a turn clockwise from its heading.
const RIGHT_HAND: u8 = 1;
const LEFT_HAND: u8 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Walk {
    cell: Cell,
    heading: Direction,
}

/// The ground steps out of a cell, by its occupied neighbours.
const fn slide_table(gates: bool) -> [Directions; 64] {
    let mut table = [Directions(0); 64];
    let mut bits = 0;
    while bits < 64 {
        let (left, right) = (Directions(bits).turned(1).0, Directions(bits).turned(5).0);
        let in_contact = if gates { left ^ right } else { left | right };
        table[bits as usize] = Directions(in_contact & !bits);
        bits += 1;
    }
    table
}

/// The next step along the wall, by the last heading and the occupied neighbours.
const fn wall_turns(gates: bool, hand: u8) -> [[Walk; 64]; 8] {
    let slides = slide_table(gates);
    let mut table = [[Walk { cell: Cell::ORIGIN, heading: Direction::EAST }; 64]; 8];
    let mut entry = 0;
    while entry < 6 * 64 {
        let (came, around) = (Direction((entry / 64) as u8), Directions((entry % 64) as u8));
        // Turn toward the wall, then away from it until a step is open.
        let mut heading = came.turned(hand);
        let mut tries = 0;
        while tries < 6
            && !(slides[around.index()].contains(heading) && around.contains(heading.turned(hand)))
        {
            heading = heading.turned(6 - hand);
            tries += 1;
        }
        table[entry / 64][entry % 64] = Walk { cell: heading.offset(), heading };
        entry += 1;
    }
    table
}
