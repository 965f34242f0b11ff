//! Which piece stands where, with the neighbourhood of every cell kept up to date.

use super::cell::{CELLS, Directions};
use super::{Cell, Color, Direction, Piece, PieceSet};

/// The height of a stack in the upper three bits and its top piece below. Zero is an empty cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Stack(u8);

impl Stack {
    const HEIGHT_SHIFT: u8 = 5;

    fn height(self) -> u8 {
        self.0 >> Self::HEIGHT_SHIFT
    }

    /// Meaningless for an empty cell, where it is a white piece.
    fn top(self) -> Piece {
        Piece::from_index(self.0)
    }

    fn with(self, piece: Piece) -> Self {
        Self((self.height() + 1) << Self::HEIGHT_SHIFT | piece.index() as u8)
    }

    /// What neighbours see of it: "occupied" in the low byte and "black" in the high one.
    fn look(self) -> u16 {
        u16::from(self.0 != 0) | (self.top().color() as u16) << 8
    }
}

#[derive(Clone)]
struct Grid {
    stacks: [Stack; CELLS],
    /// The [`Stack::look`] of each neighbour, shifted left by its direction.
    views: [u16; CELLS],
}

/// The pieces on the table. It checks no rule.
#[derive(Clone)]
pub(crate) struct Board {
    grid: Box<Grid>,
    cells: [Cell; Piece::INDICES],
    beneath: [Stack; Piece::INDICES],
    placed: PieceSet,
    /// Cells minus edges plus triangles: by Euler's formula, parts of the hive minus its holes.
    euler: i8,
    aloft: PieceSet,
    has_high_gate: bool,
}

impl Board {
    pub(super) fn new() -> Self {
        Self {
            grid: Box::new(Grid { stacks: [Stack(0); CELLS], views: [0; CELLS] }),
            cells: [Cell::ORIGIN; Piece::INDICES],
            beneath: [Stack(0); Piece::INDICES],
            placed: PieceSet::default(),
            euler: 0,
            aloft: PieceSet::default(),
            has_high_gate: false,
        }
    }

    pub fn placed(&self) -> PieceSet {
        self.placed
    }

    /// The pieces that stand on others.
    pub fn aloft(&self) -> PieceSet {
        self.aloft
    }

    /// The pieces that others stand on.
    #[inline(always)]
    pub fn covered(&self) -> PieceSet {
        self.aloft.map(|piece| self.beneath[piece.index()].top()).collect()
    }

    /// Whether two stacks stand on either side of some step.
    #[inline(always)]
    pub(super) fn has_high_gate(&self) -> bool {
        self.has_high_gate
    }

    fn find_high_gate(&mut self) {
        let mut stacks = self.aloft.map(|piece| self.cell(piece));
        let mut found = false;
        while let Some(post) = stacks.next() {
            found |= stacks.clone().any(|other| post.is_across_a_step_from(other));
        }
        self.has_high_gate = found;
    }

    /// Some cell of the hive.
    pub fn anchor(&self) -> Cell {
        self.placed.first().map_or(Cell::ORIGIN, |piece| self.cell(piece))
    }

    pub fn cell_of(&self, piece: Piece) -> Option<Cell> {
        self.placed.contains(piece).then_some(self.cell(piece))
    }

    /// The cell of a piece that is known to be placed.
    pub fn cell(&self, piece: Piece) -> Cell {
        self.cells[piece.index()]
    }

    /// By [`Piece::index`]. That of a piece in hand means nothing.
    pub(super) fn cells(&self) -> &[Cell; Piece::INDICES] {
        &self.cells
    }

    /// How many pieces lie under a placed piece.
    pub fn level(&self, piece: Piece) -> u8 {
        self.beneath[piece.index()].height()
    }

    /// The piece directly under a placed piece.
    pub fn under(&self, piece: Piece) -> Option<Piece> {
        let stack = self.beneath[piece.index()];
        (stack.height() > 0).then_some(stack.top())
    }

    pub fn height(&self, cell: Cell) -> u8 {
        self.grid.stacks[cell.index()].height()
    }

    pub fn top(&self, cell: Cell) -> Option<Piece> {
        (self.height(cell) > 0).then_some(self.top_of_occupied(cell))
    }

    /// Meaningless for an empty cell.
    pub fn top_of_occupied(&self, cell: Cell) -> Piece {
        self.grid.stacks[cell.index()].top()
    }

    /// Whether a placed piece has nothing on it.
    pub fn is_on_top(&self, piece: Piece) -> bool {
        self.top_of_occupied(self.cell(piece)) == piece
    }

    /// The directions in which a cell has occupied neighbours.
    pub fn around(&self, cell: Cell) -> Directions {
        Directions(self.grid.views[cell.index()] as u8)
    }

    /// The directions in which a cell has neighbours topped by this colour.
    pub fn around_of(&self, cell: Cell, color: Color) -> Directions {
        let [occupied, black] = self.grid.views[cell.index()].to_le_bytes();
        Directions(if color == Color::Black { black } else { occupied ^ black })
    }

    /// The top pieces of the neighbouring cells.
    pub fn touching(&self, cell: Cell) -> impl Iterator<Item = Piece> {
        self.around(cell).map(move |side| self.top_of_occupied(cell.neighbour(side)))
    }

    #[inline(always)]
    pub fn put(&mut self, piece: Piece, cell: Cell) {
        let stack = self.grid.stacks[cell.index()];
        self.beneath[piece.index()] = stack;
        self.cells[piece.index()] = cell;
        self.placed.insert(piece);
        if stack.height() > 0 {
            self.aloft.insert(piece);
            self.find_high_gate();
        } else {
            self.euler += self.euler_share(cell);
        }
        self.restack(cell, stack.with(piece));
    }

    /// Takes a piece off the top of its stack.
    #[inline(always)]
    pub fn lift(&mut self, piece: Piece) {
        let (cell, stack) = (self.cell(piece), self.beneath[piece.index()]);
        self.placed.remove(piece);
        if stack.height() > 0 {
            self.aloft.remove(piece);
            self.find_high_gate();
        } else {
            self.euler -= self.euler_share(cell);
        }
        self.restack(cell, stack);
    }

    /// What a piece on the ground adds to the Euler characteristic.
    fn euler_share(&self, cell: Cell) -> i8 {
        1 - self.around(cell).arcs()
    }

    #[inline(always)]
    fn restack(&mut self, cell: Cell, stack: Stack) {
        let before = std::mem::replace(&mut self.grid.stacks[cell.index()], stack);
        let change = before.look() ^ stack.look();
        for side in Direction::ALL {
            self.grid.views[cell.neighbour(side).index()] ^= change << side.opposite().0;
        }
    }

    /// How many groups of empty cells a hive of at least one piece encloses.
    pub fn holes(&self) -> i8 {
        1 - self.euler
    }

    /// The sides of a top piece on which its colour may place another. Of the pieces round such
    /// a cell, only one claims it.
    #[inline(always)]
    pub(super) fn openings_beside(&self, piece: Piece) -> Directions {
        let home = self.cell(piece);
        // One mask tests a neighbour's view: for enemies, and for pieces that claim the cell first.
        let to_enemies = if piece.color() == Color::Black { 0x3f00 } else { 0 };
        let spoiled = Direction::ALL.into_iter().fold(0, |spoiled, side| {
            let view = self.grid.views[home.neighbour(side).index()];
            let view = view ^ (view << 8 & to_enemies);
            spoiled | u8::from(view & (0x3f00 | ((1 << side.opposite().0) - 1)) != 0) << side.0
        });
        // All sides of a covered piece are spoiled, or claimed by the piece on top.
        Directions(spoiled | self.around(home).0 | (63 * u8::from(!self.is_on_top(piece)))).others()
    }
}
