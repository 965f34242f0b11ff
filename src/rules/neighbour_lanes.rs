//! A number for each side of a cell, so that all six are tested at once.

use wide::i16x8;

use super::{Direction, Directions};

/// The lanes are in the order in which the cells lie in memory. Two of the eight are unused.
#[derive(Clone, Copy)]
pub(super) struct NeighbourLanes(pub i16x8);

impl NeighbourLanes {
    const SIDES: [Option<Direction>; 8] = [
        Some(Direction::NORTH_WEST),
        Some(Direction::NORTH_EAST),
        Some(Direction::SOUTH_WEST),
        Some(Direction::SOUTH_EAST),
        Some(Direction::WEST),
        None,
        Some(Direction::EAST),
        None,
    ];

    #[inline(always)]
    pub fn of(number: impl Fn(Direction) -> u16) -> Self {
        let mut lanes = [0; 8];
        for (lane, side) in lanes.iter_mut().zip(Self::SIDES) {
            *lane = side.map_or(0, &number) as i16;
        }
        Self(i16x8::from_array(lanes))
    }

    /// The sides whose number is zero.
    #[inline(always)]
    pub fn zeros(self) -> Directions {
        static BY_LANES: [Directions; 256] = {
            let mut sets = [Directions::NONE; 256];
            let mut lanes = 1_usize;
            while lanes < sets.len() {
                sets[lanes] = sets[lanes & (lanes - 1)];
                if let Some(side) = NeighbourLanes::SIDES[lanes.trailing_zeros() as usize] {
                    sets[lanes].0 |= 1 << side.0;
                }
                lanes += 1;
            }
            sets
        };
        BY_LANES[self.0.simd_eq(i16x8::ZERO).to_bitmask() as usize % 256]
    }
}
