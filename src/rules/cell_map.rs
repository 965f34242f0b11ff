//! A value for every cell, with fast access to the six neighbours of a cell.

use std::ops::{Index, IndexMut};

use wide::i16x8;

use super::cell::{CELLS, ROW};
use super::neighbour_lanes::NeighbourLanes;
use super::{Cell, Direction};

/// The greatest distance in memory between a cell and a neighbour, unless the seam (where the board
/// wraps around) runs between them.
const RADIUS: usize = ROW as usize;
const WINDOW: usize = 2 * RADIUS + 1;

#[derive(Clone, Copy)]
pub(super) struct CellMap<T>([T; CELLS]);

/// The index of a neighbour in a window that is centred on the cell.
const fn window_index(side: Direction) -> usize {
    (RADIUS + side.offset().number()) % CELLS
}

impl<T: Copy + Default> CellMap<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([T::default(); CELLS])
    }

    /// The values of `N` cells in a row, eastward from `first`.
    #[inline(always)]
    pub fn row<const N: usize>(&self, first: Cell) -> [T; N] {
        match self.0[first.index()..].first_chunk() {
            Some(&row) => row,
            None => self.row_over_the_seam(first),
        }
    }

    #[cold]
    fn row_over_the_seam<const N: usize>(&self, first: Cell) -> [T; N] {
        std::array::from_fn(|steps| self[first.advanced(steps as u16)])
    }

    /// Changes the values of a cell's neighbours.
    #[inline(always)]
    pub fn update_neighbours(&mut self, cell: Cell, change: impl Fn(Direction, &mut T)) {
        let start = cell.index().wrapping_sub(RADIUS);
        if start <= CELLS - WINDOW {
            for side in Direction::ALL {
                change(side, &mut self.0[start + window_index(side)]);
            }
        } else {
            self.update_neighbours_over_the_seam(cell, change);
        }
    }

    #[cold]
    fn update_neighbours_over_the_seam(&mut self, cell: Cell, change: impl Fn(Direction, &mut T)) {
        for side in Direction::ALL {
            change(side, &mut self[cell.neighbour(side)]);
        }
    }
}

impl CellMap<u16> {
    /// The values of a cell's neighbours.
    #[inline(always)]
    pub fn neighbour_lanes(&self, cell: Cell) -> NeighbourLanes {
        let start = cell.index().wrapping_sub(RADIUS);
        if start > CELLS - WINDOW {
            return self.lanes_over_the_seam(cell);
        }
        let places = [0, 1, 2 * RADIUS - 1, 2 * RADIUS, RADIUS - 1, RADIUS, RADIUS + 1, RADIUS + 2];
        NeighbourLanes(i16x8::from_array(std::array::from_fn(|lane| {
            self.0[start + places[lane]] as i16
        })))
    }

    #[cold]
    #[inline(never)]
    fn lanes_over_the_seam(&self, cell: Cell) -> NeighbourLanes {
        NeighbourLanes::of(|side| self[cell.neighbour(side)])
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Hex;

    #[test]
    fn every_cell_has_its_six_neighbours_even_at_the_seam() {
        let cells = (0..ROW as i16).flat_map(|q| (0..ROW as i16).map(move |r| Hex::new(q, r)));
        for cell in cells.map(Hex::cell) {
            let mut map = CellMap::<u16>::new();
            map.update_neighbours(cell, |side, value| *value += 1 + u16::from(side.0));
            assert_eq!(Direction::ALL.map(|side| map[cell.neighbour(side)]), [1, 2, 3, 4, 5, 6]);
            assert_eq!(map.row(cell.neighbour(Direction::WEST)), [4, 0, 1]);
            for side in Direction::ALL {
                let unlike = map.neighbour_lanes(cell).0 ^ i16x8::splat(1 + i16::from(side.0));
                assert!(NeighbourLanes(unlike).zeros().eq([side]));
            }
        }
    }
}
