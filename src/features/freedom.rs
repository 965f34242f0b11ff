//! What each side could do on its turn.

use std::ops::ControlFlow::Continue;

use crate::rules::{Color, Mover, Piece, Position};

impl Position {
    /// How many moves this side would have on its turn, not counting a pass. There are none once a
    /// queen is surrounded. The resting piece restricts only the side to move.
    pub fn mobility(&self, color: Color) -> usize {
        if color == self.side_to_move() || self.outcome().is_some() {
            self.count_moves()
        } else {
            self.rested_turn(color).count_moves()
        }
    }

    /// On how many cells this side could place a piece: none with an empty hand.
    pub fn placements(&self, color: Color) -> usize {
        if self.hand(color).is_empty() {
            0
        } else {
            self.rested_turn(color).count_placement_cells()
        }
    }

    /// How many of the cells on which this side could place a piece are beside the opponent's
    /// queen.
    pub fn direct_drops(&self, color: Color) -> usize {
        let Some(queen) = self.board().cell_of(Piece::queen(color.opponent())) else { return 0 };
        if self.hand(color).is_empty() {
            return 0;
        }
        let mut count = 0;
        let _ = self.rested_turn(color).each_placement_cell(|cell| {
            count += usize::from(!cell.toward(queen).is_empty());
            Continue(())
        });
        count
    }

    /// Whether this side has pieces in hand, and no cell to place one on.
    pub fn is_choked(&self, color: Color) -> bool {
        !self.hand(color).is_empty() && self.placements(color) == 0
    }

    /// Whether this side's pillbug or mosquito could throw its own queen. Rest is ignored.
    pub fn has_pillbug_defence(&self, color: Color) -> bool {
        self.pillbug_defender(color).is_some()
    }

    /// The pillbug or mosquito that could throw its own queen.
    pub(crate) fn pillbug_defender(&self, color: Color) -> Option<Piece> {
        let board = self.board();
        let queen = Piece::queen(color);
        board.cell_of(queen).filter(|&cell| board.height(cell) == 1)?;
        let mover = Mover::<true>::new(board, queen);
        let can_throw = |&thrower: &Piece| mover.thrown_over(board.cell(thrower)).next().is_some();
        self.rested_turn(color).throwers().find(can_throw).filter(|_| !board.is_pinned(queen))
    }
}
