//! Where the pieces of a position stand, in plain coordinates.

use arrayvec::ArrayVec;

use super::{Cell, Hex, Piece, PieceSet, Position};

/// Four beetles and two mosquitoes on one other piece.
const TALLEST_STACK: usize = 7;

impl Position {
    /// The pieces on the board, covered ones included.
    pub fn placed(&self) -> PieceSet {
        self.board.placed()
    }

    /// Where a piece stands; `None` unless it is on the board.
    ///
    /// ```
    /// use hivetool::{Hex, Piece, Position};
    ///
    /// let position: Position = "Base:w:wQbQ+wB1".parse()?;
    /// let [queen, beetle]: [Piece; 2] = ["bQ".parse()?, "wB1".parse()?];
    /// assert_eq!(position.hex_of(beetle), Some(Hex::new(1, 0)));
    /// assert_eq!(position.level_of(beetle), Some(1));
    /// assert!(position.stack_at(Hex::new(1, 0)).eq([queen, beetle]));
    /// # Ok::<(), hivetool::ParseError>(())
    /// ```
    pub fn hex_of(&self, piece: Piece) -> Option<Hex> {
        self.board.cell_of(piece).map(|cell| self.hex_of_cell(cell))
    }

    /// How many pieces lie under a piece; `None` unless it is on the board.
    pub fn level_of(&self, piece: Piece) -> Option<u8> {
        self.placed().contains(piece).then(|| self.board.level(piece))
    }

    /// The piece that is seen on a cell from above.
    pub fn top_at(&self, hex: Hex) -> Option<Piece> {
        self.board.top(self.cell_at(hex)?)
    }

    /// The pieces on a cell, from the bottom up.
    pub fn stack_at(
        &self,
        hex: Hex,
    ) -> impl DoubleEndedIterator<Item = Piece> + ExactSizeIterator + use<> {
        let downward = std::iter::successors(self.top_at(hex), |&piece| self.board.under(piece));
        downward.collect::<ArrayVec<_, TALLEST_STACK>>().into_iter().rev()
    }

    /// The piece that changed cell on the previous ply, if there would be more legal moves without
    /// its rest.
    pub fn resting_piece(&self) -> Option<Piece> {
        self.resting_that_matters()
    }

    /// The coordinates of a cell. They are measured through the hive's anchor, so that they do not
    /// jump at the seam where the board wraps around.
    pub(crate) fn hex_of_cell(&self, cell: Cell) -> Hex {
        let anchor = self.board.anchor();
        anchor.seen_from(Cell::ORIGIN) + cell.seen_from(anchor)
    }

    /// The cell with these coordinates. `None` if they are so far from the hive that they would
    /// wrap around to the cell of other coordinates.
    pub(crate) fn cell_at(&self, hex: Hex) -> Option<Cell> {
        Some(hex.cell()).filter(|&cell| self.hex_of_cell(cell) == hex)
    }
}
