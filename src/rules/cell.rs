//! Cells of the flat board, and the six directions.

use wide::i16x32;

use super::Hex;

/// Cells in a row of the board. A hive and its rim span at most 30, less than half a row, so two
/// of its cells tell their offset by subtraction, however far it has wandered round the board.
const ROW: u16 = 64;
pub(super) const CELLS: usize = (ROW * ROW) as usize;

/// A place on the board, or the offset from one place to another: `q + 64 r`, modulo 4,096.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell(u16);

impl Cell {
    /// Where the first piece goes; as an offset, no distance.
    pub const ORIGIN: Self = Self(0);

    pub const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    pub const fn shifted(self, offset: Self) -> Self {
        Self(self.0.wrapping_add(offset.0) % CELLS as u16)
    }

    pub const fn neighbour(self, direction: Direction) -> Self {
        self.shifted(direction.offset())
    }

    /// The way from `origin` to here, for two cells in or beside one hive.
    pub const fn seen_from(self, origin: Self) -> Hex {
        let half = ROW / 2;
        let centred = self.0.wrapping_sub(origin.0).wrapping_add(half + half * ROW);
        Hex {
            q: (centred % ROW) as i16 - half as i16,
            r: (centred / ROW % ROW) as i16 - half as i16,
        }
    }

    /// As [`Cell::seen_from`] for many at once: each one's `q`, and each one's `r`.
    #[inline(always)]
    pub(super) fn all_seen_from(cells: &[Self; 32], origin: Self) -> [i16x32; 2] {
        let (half, row) = (ROW as i16 / 2, ROW as i16);
        let mut numbers = [0; 32];
        for (number, cell) in numbers.iter_mut().zip(cells) {
            *number = cell.0 as i16;
        }
        let centred = i16x32::from_array(numbers) + (half + half * row - origin.0 as i16);
        let within_row = |lanes: i16x32| (lanes & i16x32::splat(row - 1)) - half;
        [within_row(centred), within_row(centred >> ROW.ilog2())]
    }

    /// The steps to another cell in or beside one hive.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u8 {
        static DISTANCES: [u8; CELLS] = {
            let mut distances = [0; CELLS];
            let mut index = 0;
            while index < CELLS {
                let Hex { q, r } = Cell(index as u16).seen_from(Cell::ORIGIN);
                distances[index] = ((q.abs() + r.abs() + (q + r).abs()) / 2) as u8;
                index += 1;
            }
            distances
        };
        DISTANCES[other.0.wrapping_sub(self.0) as usize % CELLS]
    }

    /// Whether the two have two neighbours in common, and do not touch.
    pub fn is_across_a_step_from(self, other: Self) -> bool {
        let Hex { q, r } = other.seen_from(self);
        q * q + q * r + r * r == 3
    }

    /// The direction in which `other` lies, or none unless it is a neighbour.
    #[inline(always)]
    pub fn toward(self, other: Self) -> Directions {
        Directions(self.away_from(other).0 ^ Directions::ALL.0)
    }

    /// The directions in which `other` is no neighbour.
    #[inline(always)]
    pub fn away_from(self, other: Self) -> Directions {
        static AWAY: [u8; CELLS] = {
            let mut bits = [Directions::ALL.0; CELLS];
            let mut turn = 0;
            while turn < 6 {
                bits[Direction(turn).offset().index()] ^= 1 << turn;
                turn += 1;
            }
            bits
        };
        Directions(AWAY[other.0.wrapping_sub(self.0) as usize % CELLS])
    }
}

impl Hex {
    /// The cell that lies this far from the origin.
    pub(crate) const fn cell(self) -> Cell {
        Cell((self.q as u16).wrapping_add((self.r as u16).wrapping_mul(ROW)) % CELLS as u16)
    }
}

/// One of the six sides of a cell, numbered clockwise from the east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(pub(super) u8);

impl Direction {
    pub const EAST: Self = Self(0);
    pub const SOUTH_EAST: Self = Self(1);
    pub const SOUTH_WEST: Self = Self(2);
    pub const WEST: Self = Self(3);
    pub const NORTH_WEST: Self = Self(4);
    pub const NORTH_EAST: Self = Self(5);
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    pub const fn offset(self) -> Cell {
        // Eight entries spare a bounds check.
        const OFFSETS: [i16; 8] = [1, 64, 63, -1, -64, -63, 0, 0];
        Cell(OFFSETS[self.0 as usize % 8] as u16 % CELLS as u16)
    }

    pub const fn turned(self, sixths_clockwise: u8) -> Self {
        Self((self.0 + sixths_clockwise) % 6)
    }

    pub const fn opposite(self) -> Self {
        self.turned(3)
    }
}

/// A set of directions in six bits, such as those in which a cell has occupied neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Directions(pub(super) u8);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(63);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % 64
    }

    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.0 & 1 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn size(self) -> u8 {
        // Portable builds have no instruction for this.
        const SIZES: [u8; 64] = {
            let mut sizes = [0; 64];
            let mut bits = 1;
            while bits < 64 {
                sizes[bits] = sizes[bits / 2] + (bits % 2) as u8;
                bits += 1;
            }
            sizes
        };
        SIZES[self.index()]
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn others(self) -> Self {
        Self::ALL.without(self)
    }

    pub const fn first(self) -> Option<Direction> {
        if self.0 == 0 { None } else { Some(Direction(self.0.trailing_zeros() as u8)) }
    }

    pub(super) const fn turned(self, sixths_clockwise: u8) -> Self {
        Self((self.0 << sixths_clockwise | self.0 >> (6 - sixths_clockwise)) & 63)
    }

    /// Whether they are two opposite ones and no other.
    pub(super) const fn is_corridor(self) -> bool {
        (1_u64 << 0b001_001 | 1 << 0b010_010 | 1 << 0b100_100) >> self.index() & 1 != 0
    }

    /// How many unbroken arcs these directions form. A full ring has no arc.
    pub fn arcs(self) -> i8 {
        const ARCS: [i8; 64] = {
            let mut arcs = [0; 64];
            let mut bits = 0;
            while bits < 64 {
                let set = Directions(bits);
                arcs[bits as usize] = set.without(set.turned(1)).size() as i8;
                bits += 1;
            }
            arcs
        };
        ARCS[self.index()]
    }
}

impl FromIterator<Direction> for Directions {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Direction>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | 1 << side.0))
    }
}

impl Iterator for Directions {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        let direction = self.first()?;
        self.0 &= self.0 - 1;
        Some(direction)
    }
}

/// A set of cells in or beside one hive. They span less than 32, so five bits an axis suffice.
#[derive(Default)]
pub(super) struct CellSet([u32; 32]);

impl CellSet {
    /// Adds the cell and says whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let row = &mut self.0[(cell.0 / ROW % 32) as usize];
        let bit = 1 << (cell.0 % 32);
        let is_new = *row & bit == 0;
        *row |= bit;
        is_new
    }
}

/// A set of cells within three steps of a centre, as a square of eight by eight bits.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    corner: Cell,
    bits: u64,
}

impl Patch {
    pub fn around(centre: Cell) -> Self {
        Self { corner: centre.shifted(Hex::new(-3, -3).cell()), bits: 0 }
    }

    /// Adds the neighbours on these sides of a cell that is within two steps of the centre.
    #[inline(always)]
    pub fn add_neighbours(&mut self, cell: Cell, sides: Directions) {
        /// Those of the cell that is one down and one across.
        static NEIGHBOURS: [u32; 64] = {
            let (mut sets, mut sides) = ([0; 64], 1_usize);
            while sides < 64 {
                let way = Direction(sides.trailing_zeros() as u8).offset().seen_from(Cell::ORIGIN);
                sets[sides] = sets[sides & (sides - 1)] | 1 << (9 + way.q + 8 * way.r);
                sides += 1;
            }
            sets
        };
        let way = cell.0.wrapping_sub(self.corner.0).wrapping_sub(ROW + 1);
        self.bits |= u64::from(NEIGHBOURS[sides.index()]) << (way & 7 | way >> 3 & 0o70);
    }

    pub fn without(self, other: Self) -> Self {
        Self { bits: self.bits & !other.bits, ..self }
    }

    pub fn size(self) -> usize {
        self.bits.count_ones() as usize
    }
}

impl Iterator for Patch {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let bit = std::num::NonZero::new(self.bits)?.trailing_zeros() as u16;
        self.bits &= self.bits - 1;
        Some(self.corner.shifted(Cell(bit % 8 + bit / 8 * ROW)))
    }
}
