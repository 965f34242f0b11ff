//! Lists the legal moves, each once.

use std::ops::ControlFlow::{self, Break, Continue};

use super::cell::CellSet;
use super::movement::Mover;
use super::{Cell, Direction, Move, Piece, PieceSet, Position};

impl Position {
    /// Every legal move: only [`Move::PASS`] if there is no other, and none once a queen is
    /// surrounded. Of like pieces in hand, only the lowest number is offered. The order may differ
    /// between releases.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        if self.outcome().is_none() {
            let _ = self.each_move(|legal| {
                moves.push(legal);
                Continue(())
            });
            if moves.is_empty() {
                moves.push(Move::PASS);
            }
        }
        moves
    }

    /// How many legal moves there are, not counting a pass.
    pub(crate) fn count_moves(&self) -> usize {
        if self.outcome().is_some() {
            return 0;
        }
        let kinds = self.placeable().lowest_of_each_kind().size();
        let cells = match self.own_pieces() {
            _ if kinds == 0 => 0,
            own if own.is_empty() && self.board.placed().is_empty() => 1,
            own if own.is_empty() => Direction::ALL.len(),
            own => own.map(|piece| usize::from(self.board.openings_beside(piece).size())).sum(),
        };
        let mut count = kinds * cells;
        let _ = self.each_travel(|_| {
            count += 1;
            Continue(())
        });
        count
    }

    pub(super) fn has_move(&self) -> bool {
        self.each_move(|_| Break(())).is_break()
    }

    /// Visits the moves of a game that is not over, until `visit` breaks. A pass is not visited.
    pub(crate) fn each_move(
        &self,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let pieces = self.placeable().lowest_of_each_kind();
        if !pieces.is_empty() {
            self.each_placement_cell(|cell| {
                pieces.into_iter().try_for_each(|piece| visit(Move::new(piece, cell)))
            })?;
        }
        self.each_travel(visit)
    }

    /// The cells to which this piece may be placed, moved or thrown.
    pub(crate) fn targets_of(&self, piece: Piece) -> Vec<Cell> {
        let mut cells = Vec::new();
        let mut add = |cell| {
            cells.push(cell);
            Continue(())
        };
        let _ = if self.outcome().is_some() {
            Continue(())
        } else if self.placeable().contains(piece) {
            self.each_placement_cell(add)
        } else {
            self.each_travel(|travel| match travel.0 {
                Some((moved, cell)) if moved == piece => add(cell),
                _ => Continue(()),
            })
        };
        cells
    }

    #[inline(always)]
    fn each_placement_cell(
        &self,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let board = &self.board;
        if self.own_pieces().is_empty() {
            let Some(first) = board.placed().first() else { return visit(Cell::ORIGIN) };
            let mut sides = Direction::ALL.into_iter();
            return sides.try_for_each(|side| visit(board.cell(first).neighbour(side)));
        }
        self.own_pieces().try_for_each(|piece| {
            board
                .openings_beside(piece)
                .try_for_each(|side| visit(board.cell(piece).neighbour(side)))
        })
    }

    #[inline(always)]
    fn each_travel(&self, mut visit: impl FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        if !self.is_queen_down() {
            return Continue(());
        }
        let board = &self.board;
        let (mut throwers, mut throwable) = (PieceSet::default(), PieceSet::default());
        for thrower in self.throwers().filter(|&thrower| Some(thrower) != self.resting) {
            throwers.insert(thrower);
            let beside = board.touching(board.cell(thrower));
            beside.filter(|&piece| board.level(piece) == 0).for_each(|p| throwable.insert(p));
        }
        let own = self.own_pieces();
        let mut free = own.or(throwable);
        self.resting.inspect(|&piece| free.remove(piece));
        for piece in board.loose(free) {
            let mover = Mover::<true>::new(board, piece);
            let mut seen = CellSet::default();
            let mut offer =
                |cell| if seen.insert(cell) { visit(Move::new(piece, cell)) } else { Continue(()) };
            if own.contains(piece) {
                mover.each_target(&mut offer)?;
            }
            if throwable.contains(piece) {
                for thrower in throwers {
                    mover.thrown_over(board.cell(thrower)).try_for_each(&mut offer)?;
                }
            }
        }
        Continue(())
    }

    /// The resting piece, if its rest takes a legal move away.
    pub(crate) fn resting_that_matters(&self) -> Option<Piece> {
        let piece = self.resting?;
        let board = &self.board;
        if self.outcome().is_some() || !self.is_queen_down() {
            return None;
        }
        let matters = if piece.color() == self.side {
            // It was thrown, and a throw that it cannot make now may be open to another piece.
            Self { resting: None, ..self.clone() }.count_moves() != self.count_moves()
        } else {
            let mover = Mover::<true>::new(board, piece);
            let can_throw = |thrower| mover.thrown_over(board.cell(thrower)).next().is_some();
            board.level(piece) == 0 && self.throwers().any(can_throw) && !board.is_pinned(piece)
        };
        matters.then_some(piece)
    }
}
