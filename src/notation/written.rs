//! A move as it is written. Turning it into a [`Move`] needs a position.

use crate::rules::{Bug, Cell, Color, Direction, Move, Piece, Position, Violation};
use crate::text::plain;

/// One ply of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Written {
    /// A piece, and the offset of its target from a reference piece.
    Relative {
        piece: Piece,
        reference: Piece,
        offset: Cell,
    },
    /// A piece with no reference, which only the first move may be.
    Alone(Piece),
    /// A piece and its target by coordinates, with the first piece at the origin.
    Absolute(Piece, Cell),
    Pass,
    /// Text that is no move.
    Garbled,
}

/// The longest move in its usual spelling, `wA1 -bA2`, with room for a second mark.
const MAX_MOVE_LENGTH: usize = 9;

impl Written {
    /// Reads a move in any spelling.
    pub fn parse(text: &str) -> Self {
        let whole = |text: &str| {
            Self::read_relative(text.as_bytes()).filter(|&(_, length)| length == text.len())
        };
        if let Some((written, _)) = whole(text) {
            return written;
        } else if let Some((piece, _)) = read_piece(text.as_bytes()).filter(|p| p.1 == text.len()) {
            return Self::Alone(piece);
        }
        let text = plain(text);
        let mut words = text.split_ascii_whitespace();
        let first = words.next().unwrap_or("");
        // A move that was copied out of SGF keeps its backslash doubled.
        let reference = words.collect::<String>().replace(r"\\", r"\");
        match reference.as_str() {
            "" | "." if first.eq_ignore_ascii_case("pass") => Self::Pass,
            "" | "." => first.parse().map_or(Self::Garbled, Self::Alone),
            // BoardSpace marks a climb with a dot.
            _ => whole(&format!("{first} {}", reference.trim_end_matches('.')))
                .map_or(Self::Garbled, |(written, _)| written),
        }
    }

    /// Reads a piece, one space and a reference with at most one mark from the start of `bytes`, in
    /// any letter case, and gives their length.
    pub fn read_relative(bytes: &[u8]) -> Option<(Self, usize)> {
        let offset_by_mark = |at: usize, before: bool| {
            let sign = char::from(*bytes.get(at)?);
            let mark = MARKS.into_iter().find(|mark| (mark.0, mark.1) == (sign, before));
            mark.map(|(_, _, side)| side.offset())
        };
        let (piece, space) = read_piece(bytes).filter(|&(_, end)| bytes.get(end) == Some(&b' '))?;
        let before = offset_by_mark(space + 1, true);
        let start = space + 1 + usize::from(before.is_some());
        let (reference, length) = read_piece(bytes.get(start..)?)?;
        let after = if before.is_none() { offset_by_mark(start + length, false) } else { None };
        let offset = before.or(after).unwrap_or(Cell::ORIGIN);
        let end = start + length + usize::from(after.is_some());
        Some((Self::Relative { piece, reference, offset }, end))
    }

    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::Relative { piece, .. } | Self::Alone(piece) | Self::Absolute(piece, _) => {
                Some(piece)
            }
            Self::Pass | Self::Garbled => None,
        }
    }

    /// Its piece, and its reference.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let reference =
            if let Self::Relative { reference, .. } = self { Some(reference) } else { None };
        self.piece().into_iter().chain(reference)
    }

    /// In the usual spelling, if it has a reference.
    pub fn spelled(self) -> Option<String> {
        let Self::Relative { piece, reference, offset } = self else { return None };
        Some(match MARKS.into_iter().find(|mark| mark.2.offset() == offset) {
            Some((mark, true, _)) => format!("{piece} {mark}{reference}"),
            Some((mark, false, _)) => format!("{piece} {reference}{mark}"),
            None => format!("{piece} {reference}"),
        })
    }

    /// The piece and its cell, if they are given by a placed reference or by coordinates.
    #[inline(always)]
    pub fn target(self, position: &Position) -> Option<(Piece, Cell)> {
        if let Self::Relative { piece, reference, offset } = self {
            return Some((piece, position.board().cell_of(reference)?.shifted(offset)));
        }
        // Without this hint, every ply would go through a jump table.
        std::hint::cold_path();
        if let Self::Absolute(piece, cell) = self { Some((piece, cell)) } else { None }
    }

    /// The move that this means in a position, legal or not.
    pub fn resolve(self, position: &Position) -> Result<Move, Violation> {
        if let Some((piece, to)) = self.target(position) {
            return Ok(Move::new(piece, to));
        }
        let board = position.board();
        match self {
            Self::Alone(piece) if board.placed().is_empty() => Ok(Move::new(piece, Cell::ORIGIN)),
            Self::Pass => Ok(Move::PASS),
            Self::Relative { reference, .. } => Err(Violation::UnplacedReference(reference)),
            _ => Err(Violation::BadMove),
        }
    }
}

impl Position {
    /// The move that a text such as `wA1 -bQ` means here. It may still be illegal.
    ///
    /// # Errors
    ///
    /// The text is no move, or its reference piece is not on the board.
    pub fn parse_move(&self, text: &str) -> Result<Move, Violation> {
        Written::parse(text).resolve(self)
    }
}

/// A mark, whether it stands before the reference, and the side that it names; in the order
/// in which they are preferred for writing.
pub(crate) const MARKS: [(char, bool, Direction); 6] = [
    ('-', false, Direction::EAST),
    ('-', true, Direction::WEST),
    ('/', false, Direction::NORTH_EAST),
    ('\\', false, Direction::SOUTH_EAST),
    ('\\', true, Direction::NORTH_WEST),
    ('/', true, Direction::SOUTH_WEST),
];

/// Reads the name of a piece, in any letter case, from the start of `bytes`, and gives its length.
#[inline]
pub(crate) fn read_piece(bytes: &[u8]) -> Option<(Piece, usize)> {
    let [color, letter, digit] = [0, 1, 2].map(|index| bytes.get(index).copied().unwrap_or(0));
    let names = const { &PieceNameTables::new() };
    let number = names.digits[usize::from(digit)];
    let index = names.colors[usize::from(color)] | names.letters[usize::from(letter)] | number;
    Some((names.pieces[usize::from(index)]?, 2 + usize::from(number != 0)))
}

/// Each of the three bytes of a name gives some bits of an index into `pieces`.
struct PieceNameTables {
    colors: [u8; 256],
    letters: [u8; 256],
    /// 0 stands for no digit.
    digits: [u8; 256],
    pieces: [Option<Piece>; 256],
}

impl PieceNameTables {
    const BLACK: u8 = 32;
    const UNKNOWN: u8 = 64;

    const fn new() -> Self {
        let unknown = [Self::UNKNOWN; 256];
        let mut names =
            Self { colors: unknown, letters: unknown, digits: [0; 256], pieces: [None; 256] };
        let mut index = 0;
        while index < Self::UNKNOWN {
            let (color, color_letter) =
                if index < Self::BLACK { (Color::White, b'W') } else { (Color::Black, b'B') };
            let bug = Bug::ALL[index as usize / 4 % 8];
            let number = index % 4;
            Self::enter(&mut names.colors, color_letter, index & Self::BLACK);
            Self::enter(&mut names.letters, bug.letter() as u8, 4 * bug as u8);
            names.digits[(b'0' + number) as usize] = number;
            let number = if number == 0 && bug.count() == 1 { 1 } else { number };
            names.pieces[index as usize] = Piece::new(color, bug, number);
            index += 1;
        }
        names
    }

    const fn enter(table: &mut [u8; 256], capital: u8, bits: u8) {
        table[capital as usize] = bits;
        table[capital.to_ascii_lowercase() as usize] = bits;
    }
}

/// Whether the text of this ply, counted from 1, is only the beginning of a move.
pub(crate) fn is_partial_move(text: &str, ply: usize) -> bool {
    let is_whole = |text: &str| match Written::parse(text) {
        Written::Alone(_) => ply == 1,
        written => written != Written::Garbled,
    };
    let endings = ["Q", "1", "wQ", " wQ", "Q wQ", "1 wQ", "ass", "ss", "s"];
    !text.is_empty()
        && text.len() <= MAX_MOVE_LENGTH
        && !is_whole(text)
        && endings.iter().any(|ending| is_whole(&format!("{text}{ending}")))
}
