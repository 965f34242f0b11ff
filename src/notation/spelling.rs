//! The one spelling in which moves are written.

use super::push_spellings;
use super::written::MARKS;
use crate::rules::{Cell, Direction, Directions, Move, Piece, Position};

impl Position {
    /// A legal move of this position as text, such as `wA1 -bQ`.
    pub fn spell(&self, legal: Move) -> String {
        let mut text = String::new();
        self.push_move(legal, &mut text);
        text
    }

    pub(crate) fn push_move(&self, legal: Move, text: &mut String) {
        let Some((piece, to)) = legal.0 else { return text.push_str("pass") };
        text.push_str(piece.name());
        if !self.board().placed().is_empty() {
            text.push(' ');
            self.push_reference(piece, to, text);
        }
    }

    /// Legal moves of this position, joined by `;`.
    pub(crate) fn spell_all(&self, moves: &[Move]) -> String {
        let mut text = String::new();
        push_spellings(moves.iter().map(|&legal| self.action(legal)), &mut text);
        text
    }

    /// Spells a sequence of moves that starts at this position.
    pub(crate) fn spell_line(&self, line: impl IntoIterator<Item = Move>) -> Vec<String> {
        let mut position = self.clone();
        let spell_and_play = |legal| {
            let text = position.spell(legal);
            position.play_unchecked(legal);
            text
        };
        line.into_iter().map(spell_and_play).collect()
    }

    /// Appends the move that led to this position. Returns `None` if that is unknown or a pass.
    pub(crate) fn push_last_move(&self, text: &mut String) -> Option<()> {
        // A move is spelled as if its piece were lifted, and that board is the same before and
        // after the move.
        let piece = self.last_piece()?;
        text.push_str(piece.name());
        if self.board().placed().size() > 1 {
            text.push(' ');
            self.push_reference(piece, self.board().cell(piece), text);
        }
        Some(())
    }

    pub(crate) fn push_reference(&self, mover: Piece, to: Cell, text: &mut String) {
        let Some((reference, side)) = self.reference(mover, to) else { return };
        let mark = MARKS.into_iter().find(|mark| Some(mark.2) == side);
        if let Some((mark, true, _)) = mark {
            text.push(mark);
        }
        text.push_str(reference.name());
        if let Some((mark, false, _)) = mark {
            text.push(mark);
        }
    }

    /// The reference piece for a cell: the piece that is on top there once `mover` is lifted. If
    /// the cell is empty, it is a neighbouring piece, with the side of that piece on which the cell
    /// lies.
    #[inline]
    pub(super) fn reference(&self, mover: Piece, to: Cell) -> Option<(Piece, Option<Direction>)> {
        /// By the occupied sides of a cell: the first of the marks that has a piece to stand beside.
        const FIRST_MARK: [Direction; 64] = {
            let mut first = [Direction::EAST; 64];
            let mut place = 64 * MARKS.len();
            while place > 0 {
                place -= 1;
                let (occupied, side) = (place % 64, MARKS[place / 64].2);
                if Directions::from_index(occupied).contains(side.opposite()) {
                    first[occupied] = side;
                }
            }
            first
        };
        let board = self.board();
        let top = |cell| match board.top_of_occupied(cell) {
            piece if piece == mover => board.under(mover),
            other => Some(other),
        };
        if board.height(to) > 0
            && let Some(beneath) = top(to)
        {
            return Some((beneath, None));
        }
        let vacated = board.cell_of(mover).filter(|&from| board.height(from) == 1).unwrap_or(to);
        let occupied = board.around(to).and(to.away_from(vacated));
        let side = FIRST_MARK[occupied.index()];
        top(to.neighbour(side.opposite()))
            .filter(|_| !occupied.is_empty())
            .map(|own| (own, Some(side)))
    }
}
