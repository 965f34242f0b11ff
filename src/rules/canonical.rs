//! Rotated and mirrored copies (images) of a position, and the canonical one among them.

use arrayvec::ArrayVec;

use super::{Cell, Frame, Move, Position, Renumbering, Symmetry};

impl Position {
    /// The canonical form, which is the same for all positions with this id. It is turned to one
    /// fixed orientation, and pieces of one kind are numbered in the order of its position string.
    ///
    /// ```
    /// use hivetool::Position;
    ///
    /// let across: Position = "Base:w:wS2bG1".parse()?;
    /// let down: Position = "Base:w:bG3/wS1".parse()?;
    /// assert_eq!(across.canonical().to_string(), down.canonical().to_string());
    /// # Ok::<(), hivetool::ParseError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        let frame = self.orient().0;
        let mut names = Renumbering::new();
        let mut image = Self::new(self.variant, self.rule_set);
        for (piece, hex) in self.in_order(frame.symmetry).places() {
            image.board.put(names.rename(piece), hex.cell());
        }
        image.side = self.side;
        image.resting = self.resting.map(|piece| names.rename(piece));
        image
    }

    /// Converts a legal move of this position to the same move in [`Position::canonical`]. If the
    /// position is symmetric, equivalent moves give the same result.
    pub fn canonical_move(&self, legal: Move) -> Move {
        self.in_frames(&self.canonical_frames(), legal)
    }

    /// The legal moves as [`Position::canonical_move`] gives them, some of them more than once.
    pub(crate) fn canonical_moves(&self) -> Vec<Move> {
        let frames = self.canonical_frames();
        self.legal_moves().into_iter().map(|legal| self.in_frames(&frames, legal)).collect()
    }

    /// Each frame that gives the canonical image, with the names that the pieces have there.
    fn canonical_frames(&self) -> ArrayVec<(Frame, Renumbering), 12> {
        let mut frames = ArrayVec::new();
        let least = self.digest();
        self.each_candidate(|frame, digest| {
            if digest == least {
                let mut names = Renumbering::new();
                for &piece in self.in_order(frame.symmetry).pieces() {
                    names.rename(piece);
                }
                frames.push((frame, names));
            }
        });
        frames
    }

    fn in_frames(&self, frames: &[(Frame, Renumbering)], legal: Move) -> Move {
        let Some((piece, to)) = legal.0 else { return legal };
        let images =
            frames.iter().map(|(frame, names)| (names.clone().rename(piece), frame.hex(to)));
        // Any order would work, but users store the resulting labels, so it must not change.
        let chosen = images.max_by_key(|&(piece, hex)| (hex.q, hex.r, std::cmp::Reverse(piece)));
        Move(chosen.map(|(piece, hex)| (piece, hex.cell())))
    }

    /// This position in one of twelve orientations, as `export --augment` numbers them: `2 k` is
    /// turned by `k` sixths clockwise, and `2 k + 1` has `q` and `r` swapped first. Pieces keep their names.
    ///
    /// ```
    /// let position: hivetool::Position = "Base:w:wQbQ".parse()?;
    /// let turned = position.oriented(6);
    /// assert_eq!(turned.to_string(), "Base:w:bQwQ");
    /// assert_eq!(turned.spell(position.oriented_move(position.parse_move("wS1 -wQ")?, 6)), "wS1 wQ-");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn oriented(&self, orientation: usize) -> Self {
        self.oriented_about(self, orientation)
    }

    /// The position that the moves from `start` to this one lead to from `start.oriented(..)`.
    pub(crate) fn oriented_about(&self, start: &Self, orientation: usize) -> Self {
        let mut image = Self {
            side: self.side,
            resting: self.resting,
            ..Self::new(self.variant, self.rule_set)
        };
        for &piece in self.reading_order().pieces() {
            image.board.put(piece, start.oriented_cell(self.board.cell(piece), orientation));
        }
        image
    }

    /// Converts a move of this position to the same move in [`Position::oriented`].
    pub fn oriented_move(&self, legal: Move, orientation: usize) -> Move {
        Move(legal.0.map(|(piece, to)| (piece, self.oriented_cell(to, orientation))))
    }

    fn oriented_cell(&self, cell: Cell, orientation: usize) -> Cell {
        let symmetry = Symmetry::ALL[orientation % Symmetry::ALL.len()];
        symmetry.apply(cell.seen_from(self.board.anchor())).cell()
    }
}
