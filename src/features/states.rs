//! Which pieces are pinned, covered, aloft or able to move.

use std::ops::ControlFlow::Break;

use crate::rules::{Color, Mover, Piece, PieceSet, Position};

impl Position {
    /// The pieces that stand alone on their cells, and whose lifting would split the hive.
    ///
    /// ```
    /// let position: hivetool::Position = "Base:w:wQwS1bG1bQ".parse()?;
    /// assert!(position.pinned().eq(["wS1".parse()?, "bG1".parse()?]));
    /// # Ok::<(), hivetool::ParseError>(())
    /// ```
    pub fn pinned(&self) -> PieceSet {
        self.pinned_among(self.placed())
    }

    pub(crate) fn pinned_among(&self, placed: PieceSet) -> PieceSet {
        let board = self.board();
        placed.without(board.loose(placed)).filter(|&piece| board.is_on_top(piece)).collect()
    }

    /// The pinned pieces that their own side cannot release by lifting one movable piece.
    pub fn true_pins(&self) -> PieceSet {
        let mut pins = self.pinned();
        let mut board = self.board().clone();
        for helper in Color::ALL.into_iter().flat_map(|color| self.movable(color)) {
            let cell = board.cell(helper);
            board.lift(helper);
            pins = pins.without(board.loose(pins.and(PieceSet::of_color(helper.color()))));
            board.put(helper, cell);
        }
        pins
    }

    /// The pieces that have a piece on them.
    pub fn covered(&self) -> PieceSet {
        self.aloft().filter_map(|piece| self.board().under(piece)).collect()
    }

    /// The pieces that have a piece under them.
    pub fn aloft(&self) -> PieceSet {
        self.board().aloft()
    }

    /// This side's pieces that could move by their own power on its turn, which needs its queen
    /// down. Rest and the end of the game are ignored.
    pub fn movable(&self, color: Color) -> PieceSet {
        self.movable_among(self.placed().and(PieceSet::of_color(color)))
    }

    pub(crate) fn movable_among(&self, placed: PieceSet) -> PieceSet {
        let board = self.board();
        let has_target = |&piece: &Piece| {
            self.rested_turn(piece.color()).is_queen_down()
                && Mover::<true>::new(board, piece).each_target(&mut |_| Break(())).is_break()
        };
        board.loose(placed).filter(has_target).collect()
    }
}
