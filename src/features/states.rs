//! Which pieces are pinned, covered, aloft or able to move.

use std::ops::ControlFlow::Break;

use crate::rules::{Bug, Color, Mover, Piece, PieceSet, Position};

/// The pieces that surely have a move if they can slide one step, or jump.
const SIMPLE: PieceSet = PieceSet::ALL
    .without(PieceSet::of_bug(Bug::Spider))
    .without(PieceSet::of_bug(Bug::Ladybug))
    .without(PieceSet::of_bug(Bug::Mosquito));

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
        placed.without(board.loose(placed)).without(board.covered())
    }

    /// The pinned pieces that their own side cannot release by lifting one movable piece.
    pub fn true_pins(&self) -> PieceSet {
        self.true_pins_among(self.placed())
    }

    pub(crate) fn true_pins_among(&self, placed: PieceSet) -> PieceSet {
        let board = self.board();
        // Lifting a piece never connects anything. So it helps only if the pinned piece is its only
        // neighbour.
        let can_be_released = |piece: Piece| {
            let cell = board.cell(piece);
            let is_leaf = |&helper: &Piece| board.around(board.cell(helper)).size() == 1;
            let neighbours: PieceSet = board.touching(cell).collect();
            let own = neighbours.and(PieceSet::of_color(piece.color())).without(board.aloft());
            let releases_it = |helper| {
                let mut without_it = board.clone();
                without_it.lift(helper);
                !without_it.is_pinned(piece)
            };
            let helpers: PieceSet = own.filter(is_leaf).collect();
            !helpers.is_empty()
                && self.movable_among(helpers).any(|helper| {
                    board.around(cell).arcs() == 2 || board.holes() > 0 && releases_it(helper)
                })
        };
        self.pinned_among(placed).filter(|&piece| !can_be_released(piece)).collect()
    }

    /// The pieces that have a piece on them.
    pub fn covered(&self) -> PieceSet {
        self.board().covered()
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
        let mut loose = board.loose(placed);
        for color in Color::ALL {
            if !self.rested_turn(color).is_queen_down() {
                loose = loose.without(PieceSet::of_color(color));
            }
        }
        // A quick test first: most pieces can slide or jump, and for the simple ones that is
        // enough.
        let mut movable = PieceSet::default();
        for piece in loose.and(SIMPLE) {
            let cell = board.cell(piece);
            let can_jump = (piece.bug() == Bug::Grasshopper) & !board.around(cell).is_empty();
            movable.insert_if(piece, can_jump | !board.slides(cell).is_empty());
        }
        let has_target = |&piece: &Piece| {
            Mover::<true>::new(board, piece).each_target(&mut |_| Break(())).is_break()
        };
        movable.or(loose.without(movable).filter(has_target).collect())
    }
}
