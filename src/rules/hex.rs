//! Plain coordinates on an endless grid.

use std::ops::{Add, Sub};

/// A cell in axial coordinates, or the offset from one cell to another. Sums wrap on overflow.
///
/// The first piece of a game stands on [`Hex::ORIGIN`], and a parsed position has the coordinates
/// of its string. Coordinates do not change from move to move, with one exception: once a hive has
/// moved more than 31 cells from the origin, a move can shift them all by the same amount.
///
/// ```
/// use hivetool::Hex;
///
/// let [east, _, south_west, ..] = Hex::ORIGIN.neighbours();
/// assert_eq!((east, south_west), (Hex::new(1, 0), Hex::new(-1, 1)));
/// assert_eq!(east.distance(south_west), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hex {
    /// Grows to the east.
    pub q: i16,
    /// Grows to the south-east.
    pub r: i16,
}

impl Hex {
    /// Where the first piece goes.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell with these coordinates.
    pub const fn new(q: i16, r: i16) -> Self {
        Self { q, r }
    }

    /// The six cells around it, clockwise from the east.
    pub fn neighbours(self) -> [Self; 6] {
        [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)].map(|(q, r)| self + Self { q, r })
    }

    /// The fewest steps from here to there on an empty table.
    pub fn distance(self, other: Self) -> u32 {
        let q = i32::from(self.q) - i32::from(other.q);
        let r = i32::from(self.r) - i32::from(other.r);
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }
}

impl Add for Hex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { q: self.q.wrapping_add(other.q), r: self.r.wrapping_add(other.r) }
    }
}

impl Sub for Hex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { q: self.q.wrapping_sub(other.q), r: self.r.wrapping_sub(other.r) }
    }
}
