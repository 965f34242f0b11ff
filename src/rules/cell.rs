//! Cells of the flat board.

use wide::i16x32;

use super::{Direction, Directions, Hex};

/// The number of cells in a row of the board. A hive and the cells around it span at most 30, which
/// is less than half a row. So subtracting two of its cells gives their true offset, even if the
/// hive has wrapped around the board.
pub(super) const ROW: u16 = 64;
pub(super) const CELLS: usize = (ROW * ROW) as usize;
const MIDDLE: u16 = CELLS as u16 / 2;

/// A place on the board, or the offset from one place to another: `q + 64 r`, modulo 4,096. It is
/// counted from the middle, so that a hive seldom comes near the seam where the board wraps around.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell(u16);

impl Cell {
    /// Where the first piece goes; as an offset, no distance.
    pub const ORIGIN: Self = Self(MIDDLE);

    /// This cell, shifted by the offset whose [`Cell::number`] is given.
    pub const fn advanced(self, number: u16) -> Self {
        Self(self.0.wrapping_add(number) % CELLS as u16)
    }

    /// Its `q + 64 r`.
    pub const fn number(self) -> usize {
        self.steps_from(Self::ORIGIN)
    }

    const fn steps_from(self, origin: Self) -> usize {
        self.0.wrapping_sub(origin.0) as usize % CELLS
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    pub const fn shifted(self, offset: Self) -> Self {
        self.advanced(offset.0.wrapping_sub(MIDDLE))
    }

    pub const fn neighbour(self, direction: Direction) -> Self {
        self.advanced(direction.offset_number())
    }

    /// The offset from `origin` to this cell. Both must be in or beside one hive.
    pub const fn seen_from(self, origin: Self) -> Hex {
        let half = ROW / 2;
        let centred = self.0.wrapping_sub(origin.0).wrapping_add(half + half * ROW);
        Hex {
            q: (centred % ROW) as i16 - half as i16,
            r: (centred / ROW % ROW) as i16 - half as i16,
        }
    }

    /// [`Cell::seen_from`] for 32 cells at once. Returns all `q` values and all `r` values.
    #[inline(always)]
    pub(super) fn all_seen_from(cells: &[Self; 32], origin: Self) -> [i16x32; 2] {
        let half = ROW as i16 / 2;
        let row = ROW as i16;
        let mut numbers = [0; 32];
        for (number, cell) in numbers.iter_mut().zip(cells) {
            *number = cell.0 as i16;
        }
        let centred = i16x32::from_array(numbers) + (half + half * row - origin.0 as i16);
        let within_row = |lanes: i16x32| (lanes & i16x32::splat(row - 1)) - half;
        [within_row(centred), within_row(centred >> ROW.ilog2())]
    }

    /// The number of steps to another cell. Both must be in or beside one hive.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u8 {
        static DISTANCES: [u8; CELLS] = {
            let mut distances = [0; CELLS];
            let mut index = 0;
            while index < CELLS {
                let Hex { q, r } = Cell::ORIGIN.advanced(index as u16).seen_from(Cell::ORIGIN);
                distances[index] = ((q.abs() + r.abs() + (q + r).abs()) / 2) as u8;
                index += 1;
            }
            distances
        };
        DISTANCES[other.steps_from(self)]
    }

    /// The direction in which a straight line leads to another cell in or beside one hive, if any.
    #[inline(always)]
    pub fn in_line_with(self, other: Self) -> Directions {
        static LINES: [u8; CELLS] = {
            let mut bits = [0; CELLS];
            let mut turn = 0;
            while turn < 6 {
                let mut cell = Cell::ORIGIN;
                let mut steps = 1;
                while steps < ROW / 2 {
                    cell = cell.neighbour(Direction(turn));
                    bits[cell.number()] = 1 << turn;
                    steps += 1;
                }
                turn += 1;
            }
            bits
        };
        Directions(LINES[other.steps_from(self)])
    }

    /// The direction in which `other` lies, or none unless it is a neighbour.
    #[inline(always)]
    pub fn toward(self, other: Self) -> Directions {
        Directions(self.away_from(other).0 ^ Directions::ALL.0)
    }

    /// The directions in which `other` is no neighbour.
    #[inline(always)]
    pub fn away_from(self, other: Self) -> Directions {
        // The table covers the board twice, so that a walk need not subtract and wrap on every
        // step.
        static AWAY: [u8; 2 * CELLS] = {
            let mut bits = [Directions::ALL.0; 2 * CELLS];
            let mut turn = 0;
            while turn < 6 {
                let here = Direction(turn).opposite().offset().number();
                bits[here] ^= 1 << turn;
                bits[CELLS + here] ^= 1 << turn;
                turn += 1;
            }
            bits
        };
        Directions(AWAY[CELLS - other.index()..][self.index()])
    }
}

impl Hex {
    /// The cell that lies this far from the origin.
    pub(crate) const fn cell(self) -> Cell {
        Cell::ORIGIN.advanced((self.q as u16).wrapping_add((self.r as u16).wrapping_mul(ROW)))
    }
}
