//! The six sides of a cell, and sets of them.

use super::Cell;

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
        Cell::ORIGIN.advanced(self.offset_number())
    }

    /// The [`Cell::number`] of its offset.
    pub(super) const fn offset_number(self) -> u16 {
        // With eight entries, no bounds check is needed.
        const OFFSETS: [i16; 8] = [1, 64, 63, -1, -64, -63, 0, 0];
        OFFSETS[self.0 as usize % 8] as u16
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

    pub const fn from_index(index: usize) -> Self {
        Self(index as u8 & Self::ALL.0)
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
        // A table, because portable builds have no instruction that counts bits.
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

    /// The directions whose two adjacent directions are both in this set.
    pub(super) const fn flanked(self) -> Self {
        let twice = self.0 as u16 * 0o101;
        Self((twice >> 1 & twice >> 5) as u8 & Self::ALL.0)
    }

    /// Whether the set is exactly two opposite directions.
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
