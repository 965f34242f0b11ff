//! Steps on the ground, as tables: which are open, and which follow the hive's wall.

use super::{Cell, Direction, Directions};

/// The side on which a walker keeps the hive, in sixths of a turn clockwise from its heading.
pub(super) const RIGHT_HAND: u8 = 1;
pub(super) const LEFT_HAND: u8 = 5;

/// The ground steps out of a cell, by its occupied neighbours.
pub(super) const fn slide_table(gates: bool) -> [Directions; 64] {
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

/// A walker along the wall.
#[derive(Clone, Copy)]
pub(super) struct Walk<const HAND: u8> {
    pub cell: Cell,
    /// Its heading times 64, and perhaps [`FORKED`]. With a cell's neighbours, it is an index.
    state: u16,
}

const FORKED: u16 = 8 * 64;
const STATES: usize = 2 * FORKED as usize;

impl<const HAND: u8> Walk<HAND> {
    pub const fn new(cell: Cell, heading: Direction) -> Self {
        Self { cell, state: heading.0 as u16 * 64 }
    }

    pub const fn heading(self) -> Direction {
        Direction((self.state % FORKED / 64) as u8)
    }

    /// Whether it has left a cell where it had a choice, between the two walls of a corridor.
    pub fn has_forked(self) -> bool {
        self.state >= FORKED
    }

    pub fn is_in_step_with(self, other: Self) -> bool {
        self.cell == other.cell && self.heading() == other.heading()
    }

    /// One step on from its cell, which has these neighbours.
    #[inline(always)]
    pub fn stepped<const GATES: bool>(self, around: Directions) -> Self {
        let step = &(const { &Self::steps(GATES) })
            [usize::from(self.state | u16::from(around.0)) % STATES];
        Self { cell: self.cell.shifted(step.cell), state: step.state }
    }

    /// Each step, as if from the origin.
    const fn steps(gates: bool) -> [Self; STATES] {
        let slides = slide_table(gates);
        let mut table = [Self::new(Cell::ORIGIN, Direction::EAST); STATES];
        let mut entry = 0;
        while entry < STATES {
            let before = Self { cell: Cell::ORIGIN, state: entry as u16 };
            let around = Directions((entry % 64) as u8);
            // Turn toward the wall, then away from it until a step is open.
            let (mut heading, mut tries) = (before.heading().turned(HAND), 0);
            while tries < 6
                && !(slides[around.index()].contains(heading)
                    && around.contains(heading.turned(HAND)))
            {
                heading = heading.turned(6 - HAND);
                tries += 1;
            }
            table[entry] = Self::new(heading.offset(), heading);
            table[entry].state |= if around.is_corridor() { FORKED } else { before.state & FORKED };
            entry += 1;
        }
        table
    }
}
