//! A whole position as one word: `Base+MLP:w:.wA1bQ/wQ+bB1wG1:bB1`.
//!
//! The fields are the variant, the side to move, the rows of the board and, where its rest takes a
//! move away, the resting piece. No character needs quoting in a shell or in CSV.

use std::fmt;
use std::str::FromStr;

use super::{ParseError, read_piece};
use crate::rules::{Color, Hex, Piece, Position, RuleSet, Setup, SetupError};
use crate::text::quoted;

impl Position {
    pub(crate) fn push_string(&self, text: &mut String) {
        text.push_str(self.variant().name());
        text.extend([':', self.side_to_move().letter(), ':']);
        // Writing a little too much into a row of dots, and counting only what belongs there,
        // needs no branch. A hive of 28 in a diagonal line takes the most room.
        let mut rows = [b'.'; 512];
        let (mut end, mut next) = (0, Hex::default());
        for (piece, hex) in self.reading_order() {
            let (is_new_row, is_stacked) = (hex.r > next.r, (hex.r == next.r) & (hex.q < next.q));
            rows[end] = [b'.', b'/', b'+'][usize::from(is_new_row) + 2 * usize::from(is_stacked)];
            let gap = hex.q - next.q * i16::from(!is_new_row);
            end += usize::from(is_new_row | is_stacked) + gap.max(0) as usize;
            let name = piece.name().as_bytes();
            rows[end..end + 3].copy_from_slice(&[name[0], name[1], name[name.len() - 1]]);
            end += name.len();
            next = Hex { q: hex.q + 1, r: hex.r };
        }
        text.push_str(str::from_utf8(&rows[..end]).unwrap_or_default());
        if let Some(piece) = self.resting_that_matters() {
            text.push(':');
            text.push_str(piece.name());
        }
    }

    pub(crate) fn from_string(text: &str, rule_set: RuleSet) -> Result<Self, ParseError> {
        let fields: Vec<_> = text.trim().split(':').collect();
        let (variant, side, rows, resting) = match fields[..] {
            [variant, side, rows] => (variant, side, rows, None),
            [variant, side, rows, resting] => (variant, side, rows, Some(resting.parse()?)),
            _ => {
                let hint = "one looks like Base+MLP:w:wQwS1bG1bQ";
                return Err(ParseError(format!("{} is no position string; {hint}", quoted(text))));
            }
        };
        let side = match side {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            _ => return Err(ParseError(format!("{} is no side; write w or b", quoted(side)))),
        };
        let setup = Setup { variant: variant.parse()?, side, pieces: read_rows(rows)?, resting };
        setup.build(rule_set).map_err(|error| ParseError(explain(error)))
    }
}

fn read_rows(mut rest: &str) -> Result<Vec<(Piece, Hex)>, ParseError> {
    let mut pieces: Vec<(Piece, Hex)> = Vec::new();
    let mut next = Hex::default();
    let mut follows_piece = false;
    while let Some(first) = rest.bytes().next() {
        let is_stacked = first == b'+' && follows_piece;
        follows_piece = !matches!(first, b'.' | b'/');
        let mut length = 1;
        if first == b'/' {
            next = Hex { q: 0, r: next.r.saturating_add(1) };
        } else if first == b'.' {
            next.q = next.q.saturating_add(1);
        } else {
            rest = &rest[usize::from(is_stacked)..];
            let piece;
            (piece, length) = read_piece(rest.as_bytes()).ok_or_else(|| {
                ParseError(format!("the position string has no piece at {}", quoted(rest)))
            })?;
            next.q -= i16::from(is_stacked);
            pieces.push((piece, next));
            next.q = next.q.saturating_add(1);
        }
        rest = &rest[length..];
    }
    Ok(pieces)
}

fn explain(error: SetupError) -> String {
    let reason = match error {
        SetupError::NotInGame(piece) => format!("its variant has no {}", piece.bug()),
        SetupError::Twice(piece) => format!("{piece} is on the board twice"),
        SetupError::CannotClimb(piece) => format!("{piece} cannot stand on another piece"),
        SetupError::CannotRest(piece) => format!("the resting {piece} is not on top of the board"),
        SetupError::Split => "the pieces do not form one hive".to_owned(),
        SetupError::QueenLate(color) => format!("{} has four pieces but no queen", color.title()),
        SetupError::OutOfTurn => "the sides did not take turns".to_owned(),
    };
    format!("no game reaches this position: {reason}")
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.push_string(&mut text);
        f.pad(&text)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl FromStr for Position {
    type Err = ParseError;

    /// Reads a position string, to be played on under the standard rules.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_string(text, RuleSet::Standard)
    }
}
