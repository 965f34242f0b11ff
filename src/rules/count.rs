//! Counts the legal moves without listing them. Each bug has a shortcut that usually works. Where
//! it does not, the moves are listed.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::Continue;

use super::cell_set::{CellSet, NearbyCells};
use super::generate::Movers;
use super::movement::Mover;
use super::{Bug, Direction, PieceSet, Position, Turn};

const ANTS: PieceSet = PieceSet::of_bug(Bug::Ant);
const STEPPERS: PieceSet = PieceSet::of_bug(Bug::Queen)
    .or(PieceSet::of_bug(Bug::Pillbug))
    .or(PieceSet::of_bug(Bug::Beetle))
    .or(PieceSet::of_bug(Bug::Grasshopper));

impl Position {
    /// How many legal moves there are, not counting a pass.
    pub(crate) fn count_moves(&self) -> usize {
        if self.outcome().is_some() { 0 } else { self.turn().count_moves() }
    }
}

impl Turn<'_> {
    /// Does not check whether the game is over. The caller must do that.
    pub fn count_moves(self) -> usize {
        let kinds = self.placeable().lowest_of_each_kind().size();
        let mut count = if kinds == 0 { 0 } else { kinds * self.count_placement_cells() };
        let Movers { loose, throwers, throwable } = self.movers();
        let mover = |piece| Mover::<true>::new(self.board, piece);
        // There is one loop for each way of counting, which avoids a branch for each piece.
        let own = loose.and(self.own_pieces());
        let single_steppers = own.and(STEPPERS).or(own.and(self.board.aloft()));
        for piece in single_steppers {
            count += mover(piece).count_by_neighbours();
        }
        for piece in own.and(ANTS) {
            count += mover(piece).count_as_ant().unwrap_or_else(|| mover(piece).count_by_listing());
        }
        for piece in own.without(single_steppers).without(ANTS) {
            count += mover(piece).count_targets();
        }
        for piece in loose.and(throwable) {
            count += self.count_throws(mover(piece), throwers);
        }
        count
    }

    /// Counts the throws that take a piece to a cell that it could not reach by itself.
    fn count_throws(self, mover: Mover<true>, throwers: PieceSet) -> usize {
        let mut landings = NearbyCells::around(mover.from);
        for thrower in throwers.map(|thrower| self.board.cell(thrower)) {
            landings.add_neighbours(thrower, mover.landings(thrower));
        }
        if mover.piece.color() != self.side {
            landings.size()
        } else if matches!(mover.piece.bug(), Bug::Queen | Bug::Pillbug) {
            let mut steps = NearbyCells::around(mover.from);
            steps.add_neighbours(mover.from, mover.slides(mover.from));
            landings.without(steps).size()
        } else {
            landings.filter(|&cell| !mover.reaches(cell)).count()
        }
    }

    /// Counts the cells on which the side could place a piece, even if its hand is empty.
    pub fn count_placement_cells(self) -> usize {
        match self.own_pieces() {
            _ if self.board.placed().is_empty() => 1,
            own if own.is_empty() => Direction::ALL.len(),
            own => own.map(|piece| usize::from(self.board.placement_sides(piece).size())).sum(),
        }
    }
}

impl Mover<'_, true> {
    fn count_targets(self) -> usize {
        let count = match self.piece.bug() {
            Bug::Spider => self.count_as_spider(),
            Bug::Ladybug => Some(self.ladybug_targets().size()),
            Bug::Mosquito if self.gaits().eq([Bug::Ant]) => self.count_as_ant(),
            _ => None,
        };
        count.unwrap_or_else(|| self.count_by_listing())
    }

    fn count_by_listing(self) -> usize {
        let mut seen = CellSet::default();
        let mut count = 0;
        let _ = self.each_target(&mut |cell| {
            count += usize::from(seen.insert(cell));
            Continue(())
        });
        count
    }

    /// Counts the moves of a piece that takes one step or one jump.
    #[inline(always)]
    fn count_by_neighbours(self) -> usize {
        let jumps_or_slides = select_unpredictable(
            self.piece.bug() == Bug::Grasshopper,
            self.board.around(self.from),
            self.board.slides(self.from),
        );
        let climbs = matches!(self.piece.bug(), Bug::Beetle | Bug::Mosquito);
        select_unpredictable(climbs, self.beetle_steps(), jumps_or_slides).size().into()
    }

    fn count_as_spider(self) -> Option<usize> {
        let [right, left] = self.spider_ends()?;
        Some(usize::from(right != self.from) + usize::from(left != right))
    }

    #[inline(always)]
    fn count_as_ant(self) -> Option<usize> {
        self.walk_ant(|_| false).continue_value()?
    }
}
