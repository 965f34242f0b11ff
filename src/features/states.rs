//! Which pieces are pinned, covered, aloft or able to move.

use std::ops::ControlFlow::Break;

use crate::rules::{Color, Mover, PieceSet, Position};

impl Position {
    /// The pieces that stand alone on their cells, and whose lifting would split the hive.
    ///
    /// ```
    /// let position: hivetool::Position = "Base:w:wQwS1bG1bQ".parse()?;
    /// assert!(position.pinned().eq(["wS1".parse()?, "bG1".parse()?]));
    /// # Ok::<(), hivetool::ParseError>(())
    /// ```
    pub fn pinned(&self) -> PieceSet {
        let on_top = self.board().placed().without(self.covered());
        on_top.without(self.board().loose(on_top))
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
        let (board, turn) = (self.board(), self.rested_turn(color));
        if !turn.is_queen_down() {
            return PieceSet::default();
        }
        let has_target = |&piece: &_| {
            Mover::<true>::new(board, piece).each_target(&mut |_| Break(())).is_break()
        };
        board.loose(turn.own_pieces()).filter(has_target).collect()
    }
}
