//! Checks one move without listing the others, and names the rule that a refused move breaks.

use super::movement::Mover;
use super::{Bug, Cell, Color, Move, MoveKind, Piece, Position};

/// The rule that a move breaks. It is displayed in a player's words.
///
/// Where a move breaks several, this is the one that a player would name first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// The text is no move, or names a piece that does not exist.
    BadMove,
    /// The variant lacks this expansion piece.
    PieceNotInGame(Piece),
    /// This reference piece is not on the board.
    UnplacedReference(Piece),
    /// The piece is the opponent's, and no throw explains the move.
    WrongTurn(Piece),
    /// This side opens with its queen under the tournament rules.
    QueenFirst(Color),
    /// This side must place its queen now.
    QueenByFourth(Color),
    /// This piece moves before the mover's queen is down.
    MoveBeforeQueen(Piece),
    /// This piece is placed next to an enemy.
    TouchesEnemy(Piece),
    /// This piece is placed away from the hive.
    Detached(Piece),
    /// This piece cannot go on top of another.
    Occupied(Piece),
    /// This piece lies under another.
    Covered(Piece),
    /// This piece, the one moved or its thrower, changed cell on the previous ply.
    Resting(Piece),
    /// Lifting this piece splits the hive.
    OneHive(Piece),
    /// A gap is too narrow for this piece.
    Gate(Piece),
    /// This piece does not move like that.
    Unreachable(Piece),
    /// A pass while a legal move exists.
    PassWithMoves,
    /// A move after the end of the game.
    GameOver,
}

impl Position {
    /// What a move does, or why it is refused.
    #[inline(always)]
    pub(crate) fn judge(&self, candidate: Move) -> Result<MoveKind, Violation> {
        if self.outcome().is_some() {
            return Err(Violation::GameOver);
        }
        match candidate.0 {
            None if self.has_move() => Err(Violation::PassWithMoves),
            None => Ok(MoveKind::Pass),
            Some((piece, to)) if self.board.placed().contains(piece) => {
                self.travel(piece, to).ok_or_else(|| self.why_not(piece, to))
            }
            Some((piece, to)) => self.judge_placement(piece, to),
        }
    }

    #[inline(always)]
    fn judge_placement(&self, piece: Piece, to: Cell) -> Result<MoveKind, Violation> {
        let is_first_turn = self.turn().own_pieces().is_empty();
        if !self.turn().placeable().contains(piece) {
            Err(self.why_not_placeable(piece))
        } else if self.board.height(to) > 0 {
            Err(Violation::Occupied(piece))
        } else if self.board.around(to).is_empty() && !self.board.placed().is_empty() {
            Err(Violation::Detached(piece))
        } else if !self.board.around_of(to, self.side.opponent()).is_empty() && !is_first_turn {
            Err(Violation::TouchesEnemy(piece))
        } else {
            Ok(MoveKind::Place)
        }
    }

    #[cold]
    fn why_not_placeable(&self, piece: Piece) -> Violation {
        if !self.in_play.contains(piece) {
            Violation::PieceNotInGame(piece)
        } else if piece.color() != self.side {
            Violation::WrongTurn(piece)
        } else if piece.bug() == Bug::Queen {
            Violation::QueenFirst(self.side)
        } else {
            Violation::QueenByFourth(self.side)
        }
    }

    /// Whether a placed piece gets to a cell by its own move or by a throw. `None` if neither is
    /// legal.
    #[inline(always)]
    pub(crate) fn travel(&self, piece: Piece, to: Cell) -> Option<MoveKind> {
        if !self.turn().is_queen_down() || !self.can_lift(piece) || self.board.cell(piece) == to {
            return None;
        }
        if piece.color() == self.side && Mover::<true>::new(&self.board, piece).reaches(to) {
            return Some(MoveKind::Move);
        }
        let mut throwers = self.turn().throwers().filter(|&thrower| Some(thrower) != self.resting);
        throwers.any(|thrower| self.throws::<true>(thrower, piece, to)).then_some(MoveKind::Throw)
    }

    /// The pieces that could make a legal move as a throw.
    pub(crate) fn throwers_of(&self, legal: Move) -> impl Iterator<Item = Piece> {
        let moved = legal.0.filter(|&(piece, _)| self.board.placed().contains(piece));
        let throws = move |&thrower: &Piece| {
            moved.is_some_and(|(piece, to)| self.throws::<true>(thrower, piece, to))
        };
        self.turn().throwers().filter(|&thrower| Some(thrower) != self.resting).filter(throws)
    }

    /// The rule that stops a placed piece from getting to a cell.
    #[cold]
    fn why_not(&self, piece: Piece, to: Cell) -> Violation {
        let board = &self.board;
        let is_own = piece.color() == self.side;
        let mover = Mover::<false>::new(board, piece);
        let thrower =
            self.turn().throwers().find(|&thrower| self.throws::<false>(thrower, piece, to));
        if !is_own && thrower.is_none() {
            Violation::WrongTurn(piece)
        } else if !self.turn().is_queen_down() {
            Violation::MoveBeforeQueen(piece)
        } else if !board.is_on_top(piece) {
            Violation::Covered(piece)
        } else if self.resting == Some(piece) {
            Violation::Resting(piece)
        } else if board.is_pinned(piece) {
            Violation::OneHive(piece)
        } else if board.cell(piece) == to {
            Violation::Unreachable(piece)
        } else if board.height(to) > 0 && !mover.gaits().any(|gait| gait == Bug::Beetle) {
            Violation::Occupied(piece)
        } else if let Some(thrower) = thrower.filter(|&thrower| Some(thrower) == self.resting) {
            Violation::Resting(thrower)
        } else if thrower.is_some() || mover.reaches(to) {
            Violation::Gate(piece)
        } else {
            Violation::Unreachable(piece)
        }
    }

    fn throws<const GATES: bool>(&self, thrower: Piece, piece: Piece, to: Cell) -> bool {
        let mover = Mover::<GATES>::new(&self.board, piece);
        self.board.height(self.board.cell(piece)) == 1
            && mover.thrown_over(self.board.cell(thrower)).any(|cell| cell == to)
    }

    /// Whether a placed piece is uncovered, not resting and not pinned.
    #[inline(always)]
    fn can_lift(&self, piece: Piece) -> bool {
        self.board.is_on_top(piece) && self.resting != Some(piece) && !self.board.is_pinned(piece)
    }
}
