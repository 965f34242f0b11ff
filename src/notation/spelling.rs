//! The one spelling in which moves are written.

use super::written::MARKS;
use crate::rules::{Cell, Move, Piece, Position};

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
        for &legal in moves {
            self.push_move(legal, &mut text);
            text.push(';');
        }
        text.pop();
        text
    }

    /// Moves that follow each other from this position.
    pub(crate) fn spell_line(&self, line: impl IntoIterator<Item = Move>) -> Vec<String> {
        let mut position = self.clone();
        let spell_and_play = |legal| {
            let text = position.spell(legal);
            position.play_unchecked(legal);
            text
        };
        line.into_iter().map(spell_and_play).collect()
    }

    /// Names a cell by a piece that is on top there or beside it once `mover` is lifted.
    pub(crate) fn push_reference(&self, mover: Piece, to: Cell, text: &mut String) {
        let board = self.board();
        let top = |cell| match board.top(cell) {
            Some(piece) if piece == mover => board.under(mover),
            other => other,
        };
        if let Some(beneath) = top(to) {
            return text.push_str(beneath.name());
        }
        for (mark, stands_before, side) in MARKS {
            if let Some(reference) = top(to.neighbour(side.opposite())) {
                text.extend(stands_before.then_some(mark));
                text.push_str(reference.name());
                text.extend((!stands_before).then_some(mark));
                return;
            }
        }
    }
}
