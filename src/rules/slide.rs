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
        let left = Directions(bits).turned(1).0;
        let right = Directions(bits).turned(5).0;
        let in_contact = if gates { left ^ right } else { left | right };
        table[bits as usize] = Directions(in_contact & !bits);
        bits += 1;
    }
    table
}

/// A walker along the wall.
#[derive(Clone, Copy)]
pub(super) struct WallWalk<const HAND: u8> {
    pub cell: Cell,
    /// The heading, plus the flag [`FORKED`].
    state: u16,
}

const FORKED: u16 = 8;
const STATES: usize = 2 * FORKED as usize;

impl<const HAND: u8> WallWalk<HAND> {
    pub const fn new(cell: Cell, heading: Direction) -> Self {
        Self { cell, state: heading.0 as u16 }
    }

    pub const fn heading(self) -> Direction {
        Direction((self.state % FORKED) as u8)
    }

    /// Whether the walk has passed through a corridor, where it had a choice of two walls.
    pub fn has_forked(self) -> bool {
        self.state >= FORKED
    }

    pub fn is_in_step_with(self, other: Self) -> bool {
        self.cell == other.cell && self.heading() == other.heading()
    }

    /// Takes one step. `around` is the occupied neighbours of the current cell.
    #[inline(always)]
    pub fn stepped<const GATES: bool>(self, around: Directions) -> Self {
        let steps = &(const { &Self::steps(GATES) })[usize::from(self.state) % STATES];
        let (offset_number, state) = steps[usize::from(around.0)];
        Self { cell: self.cell.advanced(offset_number), state }
    }

    /// The table of steps, indexed by the state and the neighbours. An entry is the step's
    /// [`Direction::offset_number`] and the next state. A row has an entry for every byte, so that a step
    /// needs no mask.
    const fn steps(gates: bool) -> [[(u16, u16); 256]; STATES] {
        let slides = slide_table(gates);
        let mut table = [[(0, 0); 256]; STATES];
        let mut entry = 0;
        while entry < STATES * 64 {
            let before = Self { cell: Cell::ORIGIN, state: (entry / 64) as u16 };
            let around = Directions((entry % 64) as u8);
            // Turn toward the wall, then away from it until a step is open.
            let mut heading = before.heading().turned(HAND);
            let mut tries = 0;
            while tries < 6
                && !(slides[around.index()].contains(heading)
                    && around.contains(heading.turned(HAND)))
            {
                heading = heading.turned(6 - HAND);
                tries += 1;
            }
            let forked = if around.is_corridor() { FORKED } else { before.state & FORKED };
            table[entry / 64][entry % 64] = (heading.offset_number(), heading.0 as u16 | forked);
            entry += 1;
        }
        table
    }
}
