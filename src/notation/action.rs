//! Moves as numbers in one fixed space, for the output of a policy.
//!
//! Users store these numbers, so they never change.

use std::sync::LazyLock;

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

    /// The spelling that an [action](Position::action) stands for, wherever it is legal.
    ///
    /// ```
    /// assert_eq!(hivetool::Move::spell_action((28 * 14 + 1) * 7 + 3).unwrap(), "bQ -wS1");
    /// ```
    pub fn spell_action(action: usize) -> Option<String> {
        Some(match read_action(action)? {
            Written::Alone(piece) => piece.to_string(),
            written => written.spelled().unwrap_or_else(|| "pass".to_owned()),
        })
    }
}

/// Appends the spellings of these actions, joined by `;`. For long lists, a table is faster than
/// spelling each.
pub(crate) fn push_spellings(actions: impl Iterator<Item = usize>, text: &mut String) {
    const WIDTH: usize = 12;
    static PADDED: LazyLock<(String, Vec<u8>)> = LazyLock::new(|| {
        let spellings =
            (0..Move::ACTIONS).map(|action| Move::spell_action(action).unwrap_or_default() + ";");
        spellings.map(|own| (format!("{own:WIDTH$}"), own.len() as u8)).unzip()
    });
    let (table, lengths) = &*PADDED;
    let start = text.len();
    for action in actions {
        // A copy of a fixed size needs no call.
        let end = text.len() + usize::from(lengths[action]);
        text.push_str(&table[action * WIDTH..][..WIDTH]);
        text.truncate(end);
    }
    text.truncate(text.len().saturating_sub(1).max(start));
}

/// Each of these actions once, in ascending order.
pub(crate) fn in_order(actions: &[usize], mut visit: impl FnMut(usize)) {
    let mut words = [0_u64; Move::ACTIONS.div_ceil(64)];
    for action in actions {
        words[action / 64] |= 1 << (action % 64);
    }
    for (place, mut word) in words.into_iter().enumerate() {
        while word != 0 {
            visit(64 * place + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

fn read_action(action: usize) -> Option<Written> {
    if action == PASS {
        return Some(Written::Pass);
    }
    let piece = *Piece::ALL.get(action / PLACES / PIECES)?;
    let reference = Piece::ALL[action / PLACES % PIECES];
    Some(match Direction::ALL.get(action % PLACES) {
        Some(side) => Written::Relative { piece, reference, offset: side.offset() },
        None if reference == piece => Written::Alone(piece),
        None => Written::Relative { piece, reference, offset: Cell::ORIGIN },
    })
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
    #[inline]
    pub fn action(&self, legal: Move) -> usize {
        let Some((piece, to)) = legal.0 else { return PASS };
        let (reference, side) = self.reference(piece, to).unwrap_or((piece, None));
        let place = Direction::ALL.into_iter().position(|other| Some(other) == side);
        (piece.ordinal() * PIECES + reference.ordinal()) * PLACES + place.unwrap_or(ON_TOP)
    }

    /// The legal move that has this number here, if there is one.
    pub fn move_of_action(&self, action: usize) -> Option<Move> {
        let named = read_action(action)?.resolve(self).ok()?;
        (self.judge(named).is_ok() && self.action(named) == action).then_some(named)
    }
}
