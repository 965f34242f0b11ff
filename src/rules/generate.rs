//! Lists the legal moves, each once.

use std::ops::ControlFlow::{self, Break, Continue};

use super::cell_set::CellSet;
use super::movement::Mover;
use super::{Bug, Cell, Direction, Move, Piece, PieceSet, Position, Turn};

impl Position {
    /// Every legal move: only [`Move::PASS`] if there is no other, and none once a queen is
    /// surrounded. Of several pieces of one kind in hand, only the lowest number is offered. The
    /// order may differ between releases.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.legal_moves_into(&mut moves);
        moves
    }

    pub(super) fn has_move(&self) -> bool {
        self.each_move(|_| Break(())).is_break()
    }

    /// Visits the moves of a game that is not over, until `visit` breaks. A pass is not visited.
    pub(crate) fn each_move(
        &self,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let turn = self.turn();
        let pieces = turn.placeable().lowest_of_each_kind();
        if !pieces.is_empty() {
            turn.each_placement_cell(|cell| {
                pieces.into_iter().try_for_each(|piece| visit(Move::new(piece, cell)))
            })?;
        }
        turn.each_move_or_throw(visit)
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
        } else if self.turn().placeable().contains(piece) {
            self.turn().each_placement_cell(add)
        } else {
            self.turn().each_move_or_throw(|candidate| match candidate.0 {
                Some((moved, cell)) if moved == piece => add(cell),
                _ => Continue(()),
            })
        };
        cells
    }

    /// The resting piece, if there would be more legal moves without its rest.
    #[inline(always)]
    pub(crate) fn resting_that_matters(&self) -> Option<Piece> {
        let piece = self.resting?;
        let board = &self.board;
        // A quick test, which most positions fail.
        let is_beside = |bug| {
            let other = Piece::first(self.side, bug);
            board.placed().contains(other) & !board.cell(piece).toward(board.cell(other)).is_empty()
        };
        let may_matter =
            (piece.color() == self.side) | is_beside(Bug::Pillbug) | is_beside(Bug::Mosquito);
        (may_matter && self.rest_removes_a_move(piece)).then_some(piece)
    }

    #[inline(never)]
    fn rest_removes_a_move(&self, piece: Piece) -> bool {
        let board = &self.board;
        let turn = self.turn();
        let matters = if piece.color() == self.side {
            // The piece was thrown. Compare the counts, because another piece may be able to make a
            // throw that this one cannot make now.
            self.rested_turn(self.side).count_moves() != turn.count_moves()
        } else {
            let mover = Mover::<true>::new(board, piece);
            let can_throw = |thrower| mover.thrown_over(board.cell(thrower)).next().is_some();
            turn.throwers().any(can_throw) && board.level(piece) == 0 && !board.is_pinned(piece)
        };
        matters && turn.is_queen_down() && self.outcome().is_none()
    }
}

impl Turn<'_> {
    #[inline(always)]
    pub fn each_placement_cell(
        self,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let board = self.board;
        if self.own_pieces().is_empty() {
            let Some(first) = board.placed().first() else { return visit(Cell::ORIGIN) };
            let mut sides = Direction::ALL.into_iter();
            return sides.try_for_each(|side| visit(board.cell(first).neighbour(side)));
        }
        self.own_pieces().try_for_each(|piece| {
            board
                .placement_sides(piece)
                .try_for_each(|side| visit(board.cell(piece).neighbour(side)))
        })
    }

    #[inline(always)]
    fn each_move_or_throw(self, mut visit: impl FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        let Movers { loose, throwers, throwable } = self.movers();
        for piece in loose {
            let throwers = if throwable.contains(piece) { throwers } else { PieceSet::default() };
            self.each_target(piece, throwers, |cell| visit(Move::new(piece, cell)))?;
        }
        Continue(())
    }

    /// Visits each cell to which a loose piece can go, or be thrown by one of these.
    #[inline(always)]
    fn each_target(
        self,
        piece: Piece,
        throwers: PieceSet,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mover = Mover::<true>::new(self.board, piece);
        let mut seen = CellSet::default();
        let mut offer = |cell| if seen.insert(cell) { visit(cell) } else { Continue(()) };
        if piece.color() == self.side {
            mover.each_target(&mut offer)?;
        }
        for thrower in throwers {
            mover.thrown_over(self.board.cell(thrower)).try_for_each(&mut offer)?;
        }
        Continue(())
    }

    #[inline(always)]
    pub(super) fn movers(self) -> Movers {
        if !self.is_queen_down() {
            return Movers::default();
        }
        let board = self.board;
        let resting: PieceSet = self.resting.into_iter().collect();
        let throwers = self.throwers().without(resting);
        let mut throwable = PieceSet::default();
        for thrower in throwers {
            throwable = throwable.or(board.touching(board.cell(thrower)).collect());
        }
        let throwable = throwable.without(board.aloft());
        Movers {
            loose: board.loose(self.own_pieces().or(throwable).without(resting)),
            throwers,
            throwable,
        }
    }
}

#[derive(Default)]
pub(super) struct Movers {
    /// The pieces that may be lifted, to move or to be thrown.
    pub loose: PieceSet,
    pub throwers: PieceSet,
    /// The pieces that stand alone beside a thrower.
    pub throwable: PieceSet,
}
