//! Moves as numbers in one fixed space, for the output of a policy.
//!
//! Users store these numbers, so they never change.

use super::Written;
use crate::rules::{Cell, Direction, Move, Piece, Position};

const PIECES: usize = Piece::ALL.len();
/// The six sides of the reference, clockwise from the east, and its top.
const PLACES: usize = 7;
const ON_TOP: usize = PLACES - 1;
const PASS: usize = PIECES * PIECES * PLACES;

impl Move {
    /// How many numbers [`Position::action`] can give.
    pub const ACTIONS: usize = PASS + 1;
}

impl Position {
    /// A legal move as a number below [`Move::ACTIONS`]: `(28 × piece + reference) × 7 + place`,
    /// as the move is spelled. The last number is the pass.
    ///
    /// Pieces are numbered by [`Piece::ordinal`]. The places are the reference's east, south-east,
    /// south-west, west, north-west, north-east and top. The first piece of a game goes on top of
    /// itself.
    ///
    /// ```
    /// let position: hivetool::Position = "Base:b:wS1".parse()?;
    /// let reply = position.parse_move("bQ -wS1")?;
    /// assert_eq!(position.action(reply), (28 * 14 + 1) * 7 + 3);
    /// assert_eq!(position.move_of_action(position.action(reply)), Some(reply));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn action(&self, legal: Move) -> usize {
        let Some((piece, to)) = legal.0 else { return PASS };
        let (reference, side) = self.reference(piece, to).unwrap_or((piece, None));
        let place = Direction::ALL.into_iter().position(|other| Some(other) == side);
        (piece.ordinal() * PIECES + reference.ordinal()) * PLACES + place.unwrap_or(ON_TOP)
    }

    /// The legal move that has this number here, if there is one.
    pub fn move_of_action(&self, action: usize) -> Option<Move> {
        let nth = |ordinal: usize| Piece::ALL.get(ordinal).copied();
        let written = match nth(action / PLACES / PIECES) {
            None => Written::Pass,
            Some(piece) if self.board().placed().is_empty() => Written::Alone(piece),
            Some(piece) => Written::Relative {
                piece,
                reference: nth(action / PLACES % PIECES)?,
                offset: Direction::ALL
                    .get(action % PLACES)
                    .map_or(Cell::ORIGIN, |side| side.offset()),
            },
        };
        let named = written.resolve(self).ok()?;
        (self.judge(named).is_ok() && self.action(named) == action).then_some(named)
    }
}
