//! The public methods for moves: building one, asking about one, and visiting all.

use std::ops::ControlFlow::Continue;

use super::{Hex, Move, MoveKind, Piece, Position, Violation};

impl Position {
    /// The legal move that places, moves or throws a piece to a cell.
    ///
    /// ```
    /// use hivetool::{Hex, MoveKind, Position};
    ///
    /// let position: Position = "Base:w:wQbQ".parse()?;
    /// let step = position.move_to("wQ".parse()?, Hex::new(0, 1))?;
    /// assert_eq!(position.spell(step), "wQ /bQ");
    /// assert_eq!(position.origin_of(step), Some(Hex::ORIGIN));
    /// assert_eq!(position.kind_of(step), Ok(MoveKind::Move));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that such a move breaks. The first piece must go to [`Hex::ORIGIN`].
    pub fn move_to(&self, piece: Piece, target: Hex) -> Result<Move, Violation> {
        let is_off_origin = self.placed().is_empty() && target != Hex::ORIGIN;
        match self.cell_at(target).filter(|_| !is_off_origin) {
            Some(cell) => {
                let candidate = Move::new(piece, cell);
                self.judge(candidate).map(|_| candidate)
            }
            None if self.placed().contains(piece) => Err(Violation::Unreachable(piece)),
            None => Err(Violation::Detached(piece)),
        }
    }

    /// The cell that a move of this position leaves; `None` for a placement or a pass.
    pub fn origin_of(&self, candidate: Move) -> Option<Hex> {
        self.hex_of(candidate.piece()?)
    }

    /// The cell to which a move of this position goes; `None` for a pass.
    pub fn target_of(&self, candidate: Move) -> Option<Hex> {
        candidate.0.map(|(_, cell)| self.hex_of_cell(cell))
    }

    /// What a move of this position does, without playing it.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    pub fn kind_of(&self, candidate: Move) -> Result<MoveKind, Violation> {
        self.judge(candidate)
    }

    /// Calls `visit` for each of the [legal moves](Position::legal_moves), without building a list.
    pub fn for_each_legal_move(&self, mut visit: impl FnMut(Move)) {
        if self.outcome().is_some() {
            return;
        }
        let mut must_pass = true;
        let _ = self.each_move(|legal| {
            must_pass = false;
            visit(legal);
            Continue(())
        });
        if must_pass {
            visit(Move::PASS);
        }
    }

    /// Replaces the contents of `moves` with the [legal moves](Position::legal_moves), reusing its
    /// memory.
    pub fn legal_moves_into(&self, moves: &mut Vec<Move>) {
        moves.clear();
        self.for_each_legal_move(|legal| moves.push(legal));
    }
}
