//! A position as one side would find it on its turn.

use super::board::Board;
use super::{Bug, Color, Piece, PieceSet, Position, RuleSet};

#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    position: &'a Position,
    pub(super) board: &'a Board,
    pub(super) side: Color,
    pub(super) resting: Option<Piece>,
}

impl Position {
    /// The turn of the side to move.
    #[inline(always)]
    pub(crate) fn turn(&self) -> Turn<'_> {
        Turn { resting: self.resting, ..self.rested_turn(self.side) }
    }

    /// The turn of either side, as if no piece were resting.
    #[inline(always)]
    pub(crate) fn rested_turn(&self, side: Color) -> Turn<'_> {
        Turn { position: self, board: &self.board, side, resting: None }
    }
}

impl Turn<'_> {
    #[inline(always)]
    pub fn is_queen_down(self) -> bool {
        self.board.placed().contains(Piece::queen(self.side))
    }

    #[inline(always)]
    pub fn own_pieces(self) -> PieceSet {
        self.board.placed().and(PieceSet::of_color(self.side))
    }

    /// The pieces in hand that the rules about the queen let the mover place.
    #[inline(always)]
    pub fn placeable(self) -> PieceSet {
        let hand = self.position.hand(self.side);
        let queens = PieceSet::of_bug(Bug::Queen);
        if self.is_queen_down() {
            return hand;
        }
        // Until the queen is down a side can only place, so its pieces count its turns.
        match self.own_pieces().size() {
            0 if self.position.rule_set == RuleSet::Tournament => hand.without(queens),
            0..3 => hand,
            _ => hand.and(queens),
        }
    }

    /// The mover's pieces that can throw: the pillbug, and the mosquito if it touches a pillbug.
    /// Each must be alone on its cell.
    #[inline]
    pub fn throwers(self) -> PieceSet {
        let board = self.board;
        let mut throwers = PieceSet::default();
        let is_alone = |piece| board.cell_of(piece).is_some_and(|cell| board.height(cell) == 1);
        let [pillbug, mosquito] =
            [Bug::Pillbug, Bug::Mosquito].map(|bug| Piece::first(self.side, bug));
        throwers.insert_if(pillbug, is_alone(pillbug));
        if is_alone(mosquito) {
            // Nothing is ever under a pillbug, so one that is on top is alone.
            let mut pillbugs = board.placed().and(PieceSet::of_bug(Bug::Pillbug));
            let can_copy = |other| {
                board.is_on_top(other) && !board.cell(other).toward(board.cell(mosquito)).is_empty()
            };
            throwers.insert_if(mosquito, pillbugs.any(can_copy));
        }
        throwers
    }
}
