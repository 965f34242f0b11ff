//! A whole position as one word: `Base+MLP:w:.wA1bQ/wQ+bB1wG1:bB1`.
//!
//! The fields are the variant, the side to move, the rows of the board and, where its rest takes a
//! move away, the resting piece. No character needs quoting in a shell or in CSV.

use std::fmt;
use std::hint::select_unpredictable;
use std::str::FromStr;

use super::{ParseError, hop, read_piece};
use crate::rules::{Board, Color, Hex, Piece, Position, RuleSet, Setup, SetupError, Variant};
use crate::text::{is_blank, quoted, trimmed};

/// Enough bytes for the rows of any hive. The longest is 28 pieces in a diagonal line.
const CAPACITY: usize = 512;

/// Each piece's name, filled to four bytes with dots, and its length.
static PADDED_NAMES: [([u8; 4], u8); Piece::INDICES] = {
    let mut names = [([b'.'; 4], 0); Piece::INDICES];
    let mut ordinal = 0;
    while ordinal < Piece::ALL.len() {
        let piece = Piece::ALL[ordinal];
        let name = piece.name().as_bytes();
        let last = if name.len() == 3 { name[2] } else { b'.' };
        names[piece.index()] = ([name[0], name[1], last, b'.'], name.len() as u8);
        ordinal += 1;
    }
    names
};

/// A buffer that starts full of dots. So an empty cell only needs to be skipped, and the dots that
/// pad a name do no harm.
type RowBuffer = [u8; CAPACITY + 16];

/// Writes a piece's name, and returns the offset after it.
#[inline(always)]
fn write_piece(piece: Piece, at: usize, rows: &mut RowBuffer) -> usize {
    let (name, length) = PADDED_NAMES[piece.index()];
    rows[at % CAPACITY..][..name.len()].copy_from_slice(&name);
    at + usize::from(length)
}

/// Writes a piece after the pieces under it, and returns the offset after it.
fn write_stack(board: &Board, piece: Piece, mut at: usize, rows: &mut RowBuffer) -> usize {
    if let Some(under) = board.under(piece) {
        at = write_stack(board, under, at, rows) + 1;
        rows[(at - 1) % CAPACITY] = b'+';
    }
    write_piece(piece, at, rows)
}

impl Position {
    /// Writes the rows, and returns their length.
    #[inline(always)]
    fn write_rows(&self, rows: &mut RowBuffer) -> usize {
        let board = self.board();
        let corner = self.frame().cell(Hex::ORIGIN);
        let cell_at = |q: u32, r: usize| corner.shifted(Hex::new(q as i16, r as i16).cell());
        // A hive has no empty row.
        let mut occupied = [0; 32];
        for (r, bits) in occupied.iter_mut().enumerate() {
            *bits = board.occupied_from(cell_at(0, r));
            if *bits == 0 {
                break;
            }
        }
        // The processor cannot predict where a row ends, so one loop without that branch goes
        // through all rows.
        let mut r = 0;
        let mut left = occupied[0];
        let mut end = 0;
        // A cell's offset in the text is `start + q`.
        let mut start = 0;
        while left != 0 {
            let q = left.trailing_zeros();
            let cell = cell_at(q, r);
            let at = start + q as usize;
            end = match (board.height(cell), board.top_of_occupied(cell)) {
                (0..=1, piece) => write_piece(piece, at, rows),
                (_, top) => write_stack(board, top, at, rows),
            };
            left &= left - 1;
            let ends_row = left == 0;
            rows[end % CAPACITY] = select_unpredictable(ends_row, b'/', b'.');
            start = select_unpredictable(ends_row, end + 1, end - q as usize - 1);
            left = select_unpredictable(ends_row, occupied[(r + 1) % occupied.len()], left);
            r += usize::from(ends_row);
        }
        end
    }

    pub(crate) fn push_string(&self, text: &mut String) {
        text.push_str(self.variant().name());
        text.push_str(if self.side_to_move() == Color::White { ":w:" } else { ":b:" });
        let mut rows = [b'.'; _];
        let end = self.write_rows(&mut rows);
        // The UTF-8 check is many times faster on whole blocks of 16 bytes than on a few bytes at
        // the end.
        let checked = str::from_utf8(&rows[..end.next_multiple_of(16)]).unwrap_or_default();
        text.push_str(checked.get(..end).unwrap_or_default());
        if let Some(piece) = self.resting_that_matters() {
            text.push(':');
            text.push_str(piece.name());
        }
    }

    /// Reads a position string or HOP.
    pub(crate) fn from_string(text: &str, rule_set: RuleSet) -> Result<Self, ParseError> {
        let is_hop = text.contains(',') && !text.contains(':');
        let setup = if is_hop { hop::read(text)? } else { read(text)? };
        Self::from_setup(setup, rule_set)
    }

    /// The position with these pieces, or why there is none.
    pub(crate) fn from_setup(setup: Setup, rule_set: RuleSet) -> Result<Self, ParseError> {
        setup.build(rule_set).map_err(|error| ParseError(explain(error)))
    }
}

/// Whether a line is meant as a position string or as HOP, though it may be faulty. Moves may
/// follow it after a `;`.
pub(crate) fn looks_like_position(line: &str) -> bool {
    let head = trimmed(line.split_once(';').map_or(line, |(head, _)| head));
    let Some((variant, rest)) = head.split_once(':') else { return hop::resembles(head) };
    let is_variant = || variant.parse::<Variant>().is_ok();
    if matches!(rest.as_bytes(), [b'w' | b'W' | b'b' | b'B', b':', ..]) {
        variant.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+') || is_variant()
    } else {
        // A label such as `Base:` is followed by nothing or by a blank.
        !rest.is_empty() && !rest.contains(is_blank) && is_variant()
    }
}

fn read(text: &str) -> Result<Setup, ParseError> {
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
    Ok(Setup { variant: variant.parse()?, side, pieces: read_rows(rows)?, resting })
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

    /// Reads a position string or hivegame.com's HOP, to be played on under the standard rules.
    ///
    /// A string does not say where on the board the hive lay, so the [`Move`](crate::Move)s of
    /// the position that wrote it do not fit the one that is read. Pass them as text, or through
    /// [`Move::transfer`](crate::Move::transfer).
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_string(text, RuleSet::Standard)
    }
}

#[cfg(test)]
mod tests {
    use super::looks_like_position;

    #[test]
    fn positions_are_told_from_other_lines_even_if_faulty() {
        let sound = ["Base:w:", " base + m:b:wM\r", "Base:w:wQbQ;wQ /bQ", "QA-a2=B,b", ",w"];
        let faulty = ["Bsae:w:wQbQ", "Base:x:wQ", "Base:w:wQ bQ", "QA-x,w", "QA-a,x", "bse,Qq,w"];
        for line in sound.into_iter().chain(faulty) {
            assert!(looks_like_position(line), "{line}");
        }
        let games = ["Base;InProgress;Black[1];wS1", "wS1;bS1 wS1-", "1. wS1", "[Time \"1:b:2\"]"];
        let prose = ["", "Base:", "Base: wS1", "Note:this", "white,black", "sam,al", "1-0,12"];
        for line in games.into_iter().chain(prose).chain(["Well played, b", "Base,ann,bob"]) {
            assert!(!looks_like_position(line), "{line}");
        }
    }
}
