//! The one-hive rule: which pieces cannot be lifted.
//!
//! A piece's occupied neighbours form arcs, with gaps of empty cells between them. The piece holds
//! the hive together exactly when two of its gaps belong to the same empty region: the outside, or
//! one hole.
//!
//! Most hives have no hole, and then the number of arcs decides. Otherwise a walk along the
//! boundary of a region decides. That boundary is called a shore here.

use super::{Board, Cell, Direction, Directions, Piece, PieceSet};

/// A step from piece to piece, with empty cells on its left.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ShoreStep {
    from: Cell,
    heading: Direction,
}

/// The next heading along a shore, indexed by the last heading and by the neighbours of the piece
/// that it led to.
static SHORE_TURNS: [[Direction; 64]; 8] = {
    let mut turns = [[Direction::EAST; 64]; 8];
    let mut entry = 0;
    while entry < 6 * 64 {
        let around = Directions((entry % 64) as u8);
        let mut heading = Direction((entry / 64) as u8).turned(5);
        while !around.contains(heading) && !around.is_empty() {
            heading = heading.turned(1);
        }
        turns[entry / 64][entry % 64] = heading;
        entry += 1;
    }
    turns
};

impl Board {
    /// Whether lifting this top piece would split the hive.
    #[inline]
    pub fn is_pinned(&self, piece: Piece) -> bool {
        let cell = self.cell(piece);
        let arcs = self.around(cell).arcs();
        if arcs < 2 || self.level(piece) > 0 {
            return false;
        }
        !self.has_holes_for(arcs) || self.has_gaps_on_one_shore(cell)
    }

    /// The pieces among these placed ones that are on top and not pinned.
    #[inline]
    pub fn loose(&self, pieces: PieceSet) -> PieceSet {
        let uncovered = pieces.without(self.covered());
        let mut loose = uncovered.and(self.aloft());
        for piece in uncovered {
            loose.insert_if(piece, self.around(self.cell(piece)).arcs() < 2);
        }
        if self.holes() > 0 { loose.or(self.in_rings(uncovered.without(loose))) } else { loose }
    }

    /// Each of these pieces has several gaps. Returns those that are not pinned, because they are
    /// part of a ring.
    fn in_rings(&self, mut undecided: PieceSet) -> PieceSet {
        let mut loose = PieceSet::default();
        if self.holes() == 1 {
            // With one hole there are two shores. A piece with two gaps that is met only once on
            // one shore has its other gap on the other shore.
            let Some(piece) = undecided.first() else { return loose };
            let (met, met_again) = self.shore_of(self.cell(piece));
            let has_two_gaps = |&piece: &Piece| self.around(self.cell(piece)).arcs() == 2;
            return undecided.and(met).without(met_again).filter(has_two_gaps).collect();
        }
        while let Some(piece) = undecided.first() {
            let (met, met_again) = self.shore_of(self.cell(piece));
            for piece in undecided.and(met).without(met_again) {
                let cell = self.cell(piece);
                let has_two_gaps = self.around(cell).arcs() == 2;
                loose.insert_if(piece, has_two_gaps || !self.has_gaps_on_one_shore(cell));
            }
            undecided = undecided.without(met);
        }
        loose
    }

    /// Whether a piece with this many arcs can be free. Each gap after the first needs its own
    /// hole.
    fn has_holes_for(&self, arcs: i8) -> bool {
        self.holes() + 1 >= arcs
    }

    fn has_gaps_on_one_shore(&self, cell: Cell) -> bool {
        self.first_steps(cell).skip(1).any(|start| {
            let mut step = self.next_step(start);
            while step.from != cell {
                step = self.next_step(step);
            }
            step != start
        })
    }

    /// The top pieces along the shore of one of a cell's gaps, and those that it passes twice.
    fn shore_of(&self, cell: Cell) -> (PieceSet, PieceSet) {
        let mut met = PieceSet::default();
        let mut met_again = PieceSet::default();
        let Some(start) = self.first_steps(cell).next() else { return (met, met_again) };
        let mut step = start;
        loop {
            let piece = self.top_of_occupied(step.from);
            met_again.insert_if(piece, met.contains(piece));
            met.insert(piece);
            step = self.next_step(step);
            if step == start {
                return (met, met_again);
            }
        }
    }

    /// For each gap of a cell, the first step along its shore.
    fn first_steps(&self, from: Cell) -> impl Iterator<Item = ShoreStep> + use<> {
        let around = self.around(from);
        around.without(around.turned(1)).map(move |heading| ShoreStep { from, heading })
    }

    #[inline(always)]
    fn next_step(&self, step: ShoreStep) -> ShoreStep {
        let from = step.from.neighbour(step.heading);
        ShoreStep {
            from,
            heading: SHORE_TURNS[step.heading.0 as usize % 8][self.around(from).index()],
        }
    }
}
