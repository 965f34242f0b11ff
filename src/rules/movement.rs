//! How each bug moves. The caller checks whose turn it is, resting and the one-hive rule.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::Board;
use super::cell_set::NearbyCells;
use super::slide::{LEFT_HAND, RIGHT_HAND, WallWalk, slide_table};
use super::{Bug, Cell, Direction, Directions, Piece};

/// A top piece that is about to move. It sees the board as if the piece were lifted, without
/// changing the board.
///
/// With `GATES` off, no gap is too narrow. That is used to find out why a move was refused.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a, const GATES: bool> {
    pub(super) board: &'a Board,
    pub(super) piece: Piece,
    pub(super) from: Cell,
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

    /// The kinds of bug whose movement the piece may use.
    pub fn gaits(self) -> impl Iterator<Item = Bug> {
        let bit = |bug| 1_u8 << bug as u8;
        let mut bugs = match self.piece.bug() {
            Bug::Mosquito if self.board.level(self.piece) > 0 => bit(Bug::Beetle),
            Bug::Mosquito => self.board.touching(self.from).fold(0, |set, p| set | bit(p.bug())),
            bug => bit(bug),
        };
        if bugs & bit(Bug::Ant) != 0 {
            // An ant reaches every cell that these do.
            bugs &= !(bit(Bug::Queen) | bit(Bug::Pillbug) | bit(Bug::Spider));
        }
        std::iter::from_fn(move || {
            let bug = *Bug::ALL.get(bugs.trailing_zeros() as usize)?;
            bugs &= bugs - 1;
            Some(bug)
        })
    }

    #[inline(always)]
    pub fn each_target_as(
        self,
        gait: Bug,
        visit: &mut impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let from = self.from;
        match gait {
            Bug::Queen | Bug::Pillbug => self.slide_targets(from).try_for_each(visit),
            Bug::Beetle => self.beetle_steps().try_for_each(|side| visit(from.neighbour(side))),
            Bug::Grasshopper => self.board.around(from).try_for_each(|side| visit(self.jump(side))),
            Bug::Spider => self.each_spider_target(visit),
            Bug::Ladybug => self.ladybug_targets().try_for_each(visit),
            Bug::Ant => self.each_ant_target(visit),
            Bug::Mosquito => Continue(()),
        }
    }

    /// The empty cells to which a neighbouring thrower can carry this unstacked piece.
    pub fn thrown_over(self, thrower: Cell) -> impl Iterator<Item = Cell> {
        self.landings(thrower).map(move |side| thrower.neighbour(side))
    }

    /// The sides of the thrower on which the cells of [`Mover::thrown_over`] lie.
    #[inline(always)]
    pub(super) fn landings(self, thrower: Cell) -> Directions {
        if self.high_steps(self.from, self.from.toward(thrower)).is_empty() {
            return Directions::NONE;
        }
        self.high_steps(thrower, self.board.around(thrower).others())
    }

    #[inline(always)]
    pub(super) fn beetle_steps(self) -> Directions {
        let from = self.from;
        let is_aloft = self.board.aloft().contains(self.piece);
        let high = if is_aloft { Directions::ALL } else { self.board.around(from) };
        self.high_steps(from, high).or(self.slides(from).without(high))
    }

    pub(super) fn jump(self, side: Direction) -> Cell {
        let mut cell = self.from.neighbour(side);
        while self.board.height(cell) > 0 {
            cell = cell.neighbour(side);
        }
        cell
    }

    pub(super) fn each_spider_target(
        self,
        visit: &mut impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for first in self.slide_targets(self.from) {
            for second in self.slide_targets(first).filter(|&cell| cell != self.from) {
                let is_new = |&cell: &Cell| cell != first && cell != self.from;
                self.slide_targets(second).filter(is_new).try_for_each(&mut *visit)?;
            }
        }
        Continue(())
    }

    /// The board still has the ladybug on its own cell, so that cell is never a target.
    pub(super) fn ladybug_targets(self) -> NearbyCells {
        let mut targets = NearbyCells::around(self.from);
        for top_cell in self.ladybug_top_cells() {
            targets.add_neighbours(
                top_cell,
                self.high_steps(top_cell, self.board.around(top_cell).others()),
            );
        }
        targets
    }

    /// The cells on which a ladybug can be after its two steps on top of the hive.
    #[inline(always)]
    pub(super) fn ladybug_top_cells(self) -> NearbyCells {
        let mut perches = NearbyCells::around(self.from);
        for side in self.high_steps(self.from, self.board.around(self.from)) {
            let cell = self.from.neighbour(side);
            perches.add_neighbours(cell, self.high_steps(cell, self.around(cell)));
        }
        perches
    }

    /// A hive is connected, so every cell that an ant reaches lies on one walk along its wall. The
    /// wall is walked in both directions until the two walks cross. That is faster than one walk,
    /// because the processor runs the two in parallel.
    #[inline]
    pub(super) fn each_ant_target(
        self,
        visit: &mut impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.slides(self.from).is_empty() {
            return Continue(());
        }
        let (right, left) = self.walks();
        let mut right = self.follow_wall(right);
        let mut left = self.follow_wall(left);
        let start = right;
        let mut behind_right = self.from;
        let mut behind_left = self.from;
        loop {
            if right.cell != self.from {
                visit(right.cell)?;
            }
            if left.cell != self.from {
                visit(left.cell)?;
            }
            let ahead = self.follow_wall(right);
            let is_left_step = |from, to| (from == left.cell) & (to == behind_left);
            let has_crossed =
                is_left_step(behind_right, right.cell) | is_left_step(right.cell, ahead.cell);
            // Without gates, a walk can take the same step twice. So it must go all the way around.
            let is_done = if GATES { has_crossed } else { ahead.is_in_step_with(start) };
            if is_done {
                return Continue(());
            }
            (behind_right, right) = (right.cell, ahead);
            (behind_left, left) = (left.cell, self.follow_wall(left));
        }
    }

    /// Walks along the wall in both directions. Breaks if it reaches a goal. Otherwise it stops
    /// where the walks meet, and returns the number of cells, or `None` if it may have passed a
    /// cell twice or missed some.
    #[inline(always)]
    pub(super) fn walk_ant(self, is_goal: impl Fn(Cell) -> bool) -> ControlFlow<(), Option<usize>> {
        if self.slides(self.from).is_empty() {
            return Continue(Some(0));
        }
        let (mut right, mut left) = self.walks();
        let mut count = 0;
        loop {
            let behind_left = left.cell;
            right = self.follow_wall(right);
            left = self.follow_wall(left);
            if is_goal(right.cell) | is_goal(left.cell) {
                return Break(());
            } else if (right.cell == behind_left) | (right.cell == left.cell) {
                let forks =
                    right.has_forked() | left.has_forked() | self.around(right.cell).is_corridor();
                return Continue((!forks).then_some(count + usize::from(right.cell == left.cell)));
            }
            count += 2;
        }
    }

    /// The two cells on which a spider ends, one for each direction along the wall. `None` if it
    /// has a choice of walls. If it has no move, as in a hole of three cells, both are its own
    /// cell.
    #[inline(always)]
    pub(super) fn spider_ends(self) -> Option<[Cell; 2]> {
        if self.slides(self.from).is_empty() {
            return Some([self.from; 2]);
        }
        let (mut right, mut left) = self.walks();
        for _ in 0..3 {
            right = self.follow_wall(right);
            left = self.follow_wall(left);
        }
        (!right.has_forked() && !left.has_forked()).then_some([right.cell, left.cell])
    }

    /// Two walks that start along the same wall, in opposite directions.
    #[inline(always)]
    fn walks(self) -> (WallWalk<RIGHT_HAND>, WallWalk<LEFT_HAND>) {
        let right = WallWalk::new(self.from, Direction::EAST);
        (right, WallWalk::new(self.from, self.follow_wall(right).heading().opposite()))
    }

    #[inline(always)]
    fn follow_wall<const HAND: u8>(self, walk: WallWalk<HAND>) -> WallWalk<HAND> {
        walk.stepped::<GATES>(self.around(walk.cell))
    }

    /// Occupied neighbours, for a piece that was lifted from the ground.
    pub(super) fn around(self, cell: Cell) -> Directions {
        self.board.around(cell).and(cell.away_from(self.from))
    }

    pub(super) fn slides(self, cell: Cell) -> Directions {
        let table = const { &slide_table(GATES) };
        table[self.around(cell).index()]
    }

    /// The cells one ground step away.
    fn slide_targets(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.slides(cell).map(move |side| cell.neighbour(side))
    }

    /// The steps among `sides` that no gate blocks. Each must start or end on top of the hive, so
    /// only two stacks can block it.
    #[inline(always)]
    pub(super) fn high_steps(self, cell: Cell, sides: Directions) -> Directions {
        let may_be_blocked = GATES && !self.board.stacks_around(cell).flanked().is_empty();
        if may_be_blocked { self.open_steps(cell, sides) } else { sides }
    }

    #[cold]
    fn open_steps(self, cell: Cell, sides: Directions) -> Directions {
        sides.filter(|&side| !self.is_gate(cell, side)).collect()
    }

    fn is_gate(self, cell: Cell, side: Direction) -> bool {
        let height = |cell| self.board.height(cell) - u8::from(cell == self.from);
        let level = height(cell).max(height(cell.neighbour(side)));
        let left = height(cell.neighbour(side.turned(5)));
        let right = height(cell.neighbour(side.turned(1)));
        left.min(right) > level
    }
}

impl Board {
    /// The ground steps out of a cell, as the board stands.
    #[inline(always)]
    pub fn slides(&self, cell: Cell) -> Directions {
        (const { &slide_table(true) })[self.around(cell).index()]
    }
}
