//! The form of the hive: its rings, its gates, and the letter of its opening.

use crate::rules::{Cell, Color, Direction, Position};

impl Position {
    /// How many groups of empty cells the hive encloses.
    pub fn rings(&self) -> usize {
        if self.board().placed().is_empty() { 0 } else { self.board().holes() as usize }
    }

    /// How many gates there are. A gate is two adjacent empty cells with a piece on each side of
    /// the way between them, so that nothing can slide through.
    pub fn gates(&self) -> usize {
        let board = self.board();
        let gates_at = |post: Cell| {
            let empty = board.around(post).others();
            let is_gate = |side: Direction| {
                let other_post = post.neighbour(side).neighbour(side.turned(1));
                empty.contains(side)
                    & empty.contains(side.turned(1))
                    & (board.height(other_post) > 0)
            };
            Direction::ALL.into_iter().map(|side| usize::from(is_gate(side))).sum::<usize>()
        };
        let posts = board.placed().without(self.aloft()).map(|piece| board.cell(piece));
        posts.map(gates_at).sum::<usize>() / 2
    }
}

/// Where the queens stand relative to the first two pieces. The letters are those of Randy
/// Ingersoll's *Play Hive Like a Champion*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpeningShape {
    I,
    J,
    F,
    C,
    Z,
    X,
}

impl OpeningShape {
    pub const ALL: [Self; 6] = [Self::I, Self::J, Self::F, Self::C, Self::Z, Self::X];

    /// `firsts` are the cells of White's and Black's first pieces. `queens` are the cells of their
    /// queens.
    pub fn of(queens: [Cell; 2], firsts: [Cell; 2]) -> Option<Self> {
        // The sixths of a turn clockwise from the other side's cell to the queen.
        let bearing = |color: Color| {
            let queen = queens[color as usize];
            let own = firsts[color as usize];
            let other = firsts[color.opponent() as usize];
            let axis = own.toward(other).first()?;
            Some((0..6).find(|&turn| own.neighbour(axis.turned(turn)) == queen))
        };
        Some(match (bearing(Color::White)?, bearing(Color::Black)?) {
            (Some(3), Some(3)) => Self::I,
            (Some(3), Some(2 | 4)) => Self::J,
            (Some(2 | 4), Some(3)) => Self::F,
            (Some(2), Some(4)) | (Some(4), Some(2)) => Self::C,
            (Some(2), Some(2)) | (Some(4), Some(4)) => Self::Z,
            _ => Self::X,
        })
    }
}
