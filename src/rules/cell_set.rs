//! Sets of cells as bits.

use super::cell::ROW;
use super::{Cell, Direction, Directions, Hex};

/// A set of cells in or beside one hive. They span less than 32, so five bits an axis suffice.
#[derive(Default)]
pub(super) struct CellSet([u32; 32]);

impl CellSet {
    /// Adds the cell and says whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let row = &mut self.0[cell.index() / usize::from(ROW) % 32];
        let bit = 1 << (cell.index() % 32);
        let is_new = *row & bit == 0;
        *row |= bit;
        is_new
    }
}

/// A set of cells within three steps of a centre, as a square of eight by eight bits.
#[derive(Clone, Copy)]
pub(super) struct NearbyCells {
    corner: Cell,
    bits: u64,
}

impl NearbyCells {
    pub fn around(centre: Cell) -> Self {
        Self { corner: centre.shifted(Hex::new(-3, -3).cell()), bits: 0 }
    }

    /// Adds the neighbours on these sides of a cell that is within two steps of the centre.
    #[inline(always)]
    pub fn add_neighbours(&mut self, cell: Cell, sides: Directions) {
        /// For each set of sides, the bits of those neighbours of the cell in row 1, column 1.
        static NEIGHBOURS: [u32; 64] = {
            let mut sets = [0; 64];
            let mut sides = 1_usize;
            while sides < 64 {
                let offset =
                    Direction(sides.trailing_zeros() as u8).offset().seen_from(Cell::ORIGIN);
                sets[sides] = sets[sides & (sides - 1)] | 1 << (9 + offset.q + 8 * offset.r);
                sides += 1;
            }
            sets
        };
        let offset = cell.index().wrapping_sub(self.corner.index() + usize::from(ROW) + 1);
        self.bits |= u64::from(NEIGHBOURS[sides.index()]) << (offset & 7 | offset >> 3 & 0o70);
    }

    pub fn without(self, other: Self) -> Self {
        Self { bits: self.bits & !other.bits, ..self }
    }

    pub fn size(self) -> usize {
        self.bits.count_ones() as usize
    }
}

impl Iterator for NearbyCells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let bit = std::num::NonZero::new(self.bits)?.trailing_zeros() as u16;
        self.bits &= self.bits - 1;
        Some(self.corner.advanced(bit % 8 + bit / 8 * ROW))
    }
}
