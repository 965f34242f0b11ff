//! What kinds of move a win needs, and how hard that makes it.

use super::ForcedWin;
use crate::rules::{Move, MoveKind, Piece, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Theme {
    Throw,
    Climb,
    /// The first move neither touches the queen nor moves her.
    QuietMove,
    /// A piece is placed beside the queen.
    DirectDrop,
}

impl Theme {
    const ALL: [Self; 4] = [Self::Throw, Self::Climb, Self::QuietMove, Self::DirectDrop];

    pub const fn name(self) -> &'static str {
        ["throw", "climb", "quiet-move", "direct-drop"][self as usize]
    }

    fn fits(self, position: &Position, played: Move) -> bool {
        let Some((piece, to)) = played.0 else { return self == Self::QuietMove };
        let board = position.board();
        let queen = Piece::queen(position.side_to_move().opponent());
        let touches_queen = board.cell_of(queen).is_some_and(|cell| cell.distance(to) <= 1);
        match self {
            Self::Throw => position.judge(played) == Ok(MoveKind::Throw),
            Self::Climb => board.height(to) > 0,
            Self::QuietMove => !touches_queen && piece != queen,
            Self::DirectDrop => touches_queen && !board.placed().contains(piece),
        }
    }
}

impl ForcedWin {
    /// Those of the attacker's moves in the solution.
    pub(crate) fn themes(&self) -> Vec<Theme> {
        let mut position = self.position.clone();
        let mut found = [false; Theme::ALL.len()];
        for (ply, &played) in self.line.iter().enumerate() {
            for theme in Theme::ALL {
                let counts = if theme == Theme::QuietMove { ply == 0 } else { ply % 2 == 0 };
                found[theme as usize] |= counts && theme.fits(&position, played);
            }
            position.play_unchecked(played);
        }
        Theme::ALL.into_iter().filter(|&theme| found[theme as usize]).collect()
    }

    /// Sorts the easiest first: by length, then by how hidden the idea is, then by the choice of moves.
    pub(crate) fn difficulty(&self) -> [usize; 3] {
        let hiddenness = |theme| match theme {
            Theme::QuietMove => 3,
            Theme::Throw => 2,
            Theme::Climb | Theme::DirectDrop => 1,
        };
        [
            self.line.len(),
            self.themes().into_iter().map(hiddenness).sum(),
            self.position.count_moves(),
        ]
    }
}
