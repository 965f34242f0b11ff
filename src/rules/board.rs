//! Which piece stands where, with the neighbourhood of every cell kept up to date.

use wide::{i16x8, u8x32};

use super::cell_map::CellMap;
use super::neighbour_lanes::NeighbourLanes;
use super::{Cell, Color, Directions, Piece, PieceSet};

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
}

/// The bits that a cell stores about a neighbour: it is occupied, and a black piece is on top.
const OCCUPIED: u16 = 1;
const BLACK: u16 = 1 << 8;

/// The data of every cell. It is large, so it must stay out of the stack frames of recursive
/// functions. It is `Copy`, so that cloning its box copies from heap to heap, not through the
/// stack.
#[derive(Clone, Copy)]
struct Grid {
    stacks: CellMap<Stack>,
    /// For each cell, the `OCCUPIED` and `BLACK` bits of each neighbour, shifted left by the
    /// neighbour's direction.
    views: CellMap<u16>,
    /// The directions in which each cell has a neighbour of two or more pieces.
    tall_neighbours: CellMap<u8>,
}

/// The placed pieces. The board checks no rule.
#[derive(Clone)]
pub(crate) struct Board {
    grid: Box<Grid>,
    cells: [Cell; Piece::INDICES],
    beneath: [Stack; Piece::INDICES],
    placed: PieceSet,
    /// The Euler characteristic: cells minus edges plus triangles. It equals the number of
    /// connected parts of the hive minus the number of holes.
    euler: i8,
    aloft: PieceSet,
}

impl Board {
    #[inline(never)]
    pub(super) fn new() -> Self {
        Self {
            grid: Box::new(Grid {
                stacks: CellMap::new(),
                views: CellMap::new(),
                tall_neighbours: CellMap::new(),
            }),
            cells: [Cell::ORIGIN; Piece::INDICES],
            beneath: [Stack(0); Piece::INDICES],
            placed: PieceSet::default(),
            euler: 0,
            aloft: PieceSet::default(),
        }
    }

    /// Takes every piece off, in less time than it takes to make a new board.
    pub(super) fn clear(&mut self) {
        for piece in std::mem::take(&mut self.placed) {
            let cell = self.cell(piece);
            self.grid.stacks[cell] = Stack(0);
            self.grid.views.update_neighbours(cell, |_, view| *view = 0);
        }
        for piece in std::mem::take(&mut self.aloft) {
            self.grid
                .tall_neighbours
                .update_neighbours(self.cell(piece), |_, tall_neighbours| *tall_neighbours = 0);
        }
        self.euler = 0;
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

    /// The directions in which a cell has neighbours of two or more pieces.
    pub(super) fn stacks_around(&self, cell: Cell) -> Directions {
        Directions(self.grid.tall_neighbours[cell])
    }

    /// A bit for each occupied cell of a row, eastward from the first. No hive is wider than that.
    #[inline(always)]
    pub fn occupied_from(&self, first: Cell) -> u32 {
        let stacks = u8x32::from_array(self.grid.stacks.row(first).map(|stack| stack.0));
        !stacks.simd_eq(u8x32::ZERO).to_bitmask()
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

    /// The cell of each piece, by [`Piece::index`]. The entry of a piece in hand is meaningless.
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
        self.grid.stacks[cell].height()
    }

    pub fn top(&self, cell: Cell) -> Option<Piece> {
        (self.height(cell) > 0).then_some(self.top_of_occupied(cell))
    }

    /// Meaningless for an empty cell.
    pub fn top_of_occupied(&self, cell: Cell) -> Piece {
        self.grid.stacks[cell].top()
    }

    /// Whether a placed piece has nothing on it.
    pub fn is_on_top(&self, piece: Piece) -> bool {
        self.top_of_occupied(self.cell(piece)) == piece
    }

    /// The directions in which a cell has occupied neighbours.
    pub fn around(&self, cell: Cell) -> Directions {
        Directions(self.grid.views[cell] as u8)
    }

    /// The directions in which a cell has neighbours topped by this colour.
    pub fn around_of(&self, cell: Cell, color: Color) -> Directions {
        let [occupied, black] = self.grid.views[cell].to_le_bytes();
        Directions(if color == Color::Black { black } else { occupied ^ black })
    }

    /// The top pieces of the neighbouring cells.
    pub fn touching(&self, cell: Cell) -> impl Iterator<Item = Piece> {
        self.around(cell).map(move |side| self.top_of_occupied(cell.neighbour(side)))
    }

    #[inline(always)]
    pub fn put(&mut self, piece: Piece, cell: Cell) {
        let stack = self.grid.stacks[cell];
        self.grid.stacks[cell] = stack.with(piece);
        self.beneath[piece.index()] = stack;
        self.cells[piece.index()] = cell;
        self.placed.insert(piece);
        if stack.height() > 0 {
            self.aloft.insert(piece);
            self.toggle_on_top(cell, piece, stack);
        } else {
            self.euler += self.euler_share(cell);
            self.toggle_on_ground(cell, piece);
        }
    }

    /// Takes a piece off the top of its stack.
    #[inline(always)]
    pub fn lift(&mut self, piece: Piece) {
        let cell = self.cell(piece);
        let stack = self.beneath[piece.index()];
        self.grid.stacks[cell] = stack;
        self.placed.remove(piece);
        if stack.height() > 0 {
            self.aloft.remove(piece);
            self.toggle_on_top(cell, piece, stack);
        } else {
            self.euler -= self.euler_share(cell);
            self.toggle_on_ground(cell, piece);
        }
    }

    /// What a piece on the ground adds to the Euler characteristic.
    fn euler_share(&self, cell: Cell) -> i8 {
        1 - self.around(cell).arcs()
    }

    #[inline(always)]
    fn toggle_on_ground(&mut self, cell: Cell, piece: Piece) {
        self.toggle(cell, OCCUPIED | (BLACK * piece.color() as u16));
    }

    #[inline(always)]
    fn toggle_on_top(&mut self, cell: Cell, piece: Piece, under: Stack) {
        self.toggle(cell, BLACK * u16::from(piece.color() != under.top().color()));
        let is_second = u8::from(under.height() == 1);
        self.grid.tall_neighbours.update_neighbours(cell, move |side, tall_neighbours| {
            *tall_neighbours ^= is_second << side.opposite().0
        });
    }

    /// Flips these bits in the view that each neighbour has of this cell.
    #[inline(always)]
    fn toggle(&mut self, cell: Cell, bits: u16) {
        self.grid
            .views
            .update_neighbours(cell, move |side, view| *view ^= bits << side.opposite().0);
    }

    /// How many groups of empty cells a hive of at least one piece encloses.
    pub fn holes(&self) -> i8 {
        1 - self.euler
    }

    /// The sides of a top piece on which its colour may place another piece. A cell can touch
    /// several pieces, but only one of them claims it, so no cell is reported twice.
    #[inline(always)]
    pub(super) fn placement_sides(&self, piece: Piece) -> Directions {
        let home = self.cell(piece);
        // One mask tests a neighbour's view: for enemies, and for pieces that claim the cell first.
        let claims = NeighbourLanes::of(|side| 0x3f00 | ((1 << side.opposite().0) - 1)).0;
        let views = self.grid.views.neighbour_lanes(home).0;
        let to_enemies = i16x8::splat(0x3f00 * piece.color() as i16);
        let open = NeighbourLanes((views ^ (views << 8 & to_enemies)) & claims).zeros();
        // A covered piece has no such sides: each one touches an enemy, or is claimed by the piece
        // on top.
        open.without(self.around(home)).and(Directions(63 * u8::from(self.is_on_top(piece))))
    }
}
