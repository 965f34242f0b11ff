//! BoardSpace's columns and rows.

use crate::rules::{Cell, Hex, Piece, PieceSet, Position};

/// The width of the lettered board. Old logs wrap around it. Newer ones count on past its edges.
const SIDE: i32 = 26;

/// The middle of that board, `N 13`.
pub(super) const CENTRE: SgfCell = SgfCell { column: 14, row: 13 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SgfCell {
    column: i32,
    row: i32,
}

impl SgfCell {
    /// Columns run `2A`, `1A`, `A` to `Z`, `1Z`, `2Z`.
    pub fn read(column: &str, row: &str) -> Option<Self> {
        let number =
            |digits: &str| digits.parse::<i32>().ok().filter(|n| n.unsigned_abs() < 1 << 24);
        let (digits, letter) = column.split_at_checked(column.len().checked_sub(1)?)?;
        let column = match (digits, letter.as_bytes()[0].to_ascii_uppercase()) {
            ("", letter @ b'A'..=b'Z') => i32::from(letter - b'@'),
            (_, b'A') => 1 - number(digits)?,
            (_, b'Z') => SIDE + number(digits)?,
            _ => return None,
        };
        Some(Self { column, row: number(row)? })
    }

    /// The fast path: coordinates such as `N 13`, at the end or before a space.
    #[inline]
    pub fn read_usual(bytes: &[u8]) -> Option<Self> {
        let (letter, tens, ones, rest) = match *bytes {
            [letter, b' ', tens @ b'0'..=b'9', ones @ b'0'..=b'9', ref rest @ ..] => {
                (letter, tens, ones, rest)
            }
            [letter, b' ', ones @ b'0'..=b'9', ref rest @ ..] => (letter, b'0', ones, rest),
            _ => return None,
        };
        let row = i32::from(10 * (tens - b'0') + (ones - b'0'));
        (letter.is_ascii_uppercase() && matches!(rest, [] | [b' ', ..]))
            .then(|| Self { column: i32::from(letter - b'@'), row })
    }

    pub fn shifted(self, offset: Hex) -> Self {
        Self { column: self.column + i32::from(offset.q), row: self.row - i32::from(offset.r) }
    }

    fn distance(self, other: Self) -> i32 {
        let across = self.column - other.column;
        let up = self.row - other.row;
        across.abs().max(up.abs()).max((across - up).abs())
    }

    fn is_inside_the_rim(self) -> bool {
        (2..SIDE).contains(&self.column) && (2..SIDE).contains(&self.row)
    }
}

impl std::fmt::Display for SgfCell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.column {
            ..1 => write!(f, "{}A", 1 - self.column),
            1..=SIDE => write!(f, "{}", char::from(b'@' + self.column as u8)),
            _ => write!(f, "{}Z", self.column - SIDE),
        }?;
        write!(f, " {}", self.row)
    }
}

/// Where the pieces of a log stand, on an unbounded plane.
#[derive(Default)]
pub(super) struct SgfBoard {
    spots: [SgfCell; Piece::INDICES],
    placed: PieceSet,
    first: SgfCell,
    has_reached_the_rim: bool,
}

impl SgfBoard {
    /// With the pieces of a game's start, whose string begins at the centre.
    pub fn at(start: &Position) -> Self {
        let mut board = Self { first: CENTRE, ..Self::default() };
        for (piece, hex) in start.reading_order().places() {
            board.spots[piece.index()] = CENTRE.shifted(hex);
            board.placed.insert(piece);
        }
        board
    }

    pub fn spot(&self, piece: Piece) -> Option<SgfCell> {
        self.placed.contains(piece).then_some(self.spots[piece.index()])
    }

    /// The cell that a log means. Old logs wrap around the board. So if the written cell does not
    /// touch the hive, but its copy beyond an edge does, the copy is meant.
    pub fn undo_wraparound(&self, written: SgfCell) -> SgfCell {
        if !self.has_reached_the_rim || self.is_near(written) {
            return written;
        }
        let nearest = |own: i32, to: i32| to + (own - to + SIDE / 2).rem_euclid(SIDE) - SIDE / 2;
        let images = self.placed.map(|piece| {
            let SgfCell { column, row } = self.spots[piece.index()];
            SgfCell { column: nearest(written.column, column), row: nearest(written.row, row) }
        });
        images.into_iter().find(|&image| self.is_near(image)).unwrap_or(written)
    }

    fn is_near(&self, spot: SgfCell) -> bool {
        self.placed.into_iter().any(|piece| self.spots[piece.index()].distance(spot) <= 1)
    }

    /// Puts a piece down, and returns its cell, with the first piece at the origin.
    pub fn put(&mut self, piece: Piece, spot: SgfCell) -> Cell {
        self.has_reached_the_rim |= !spot.is_inside_the_rim();
        let mut cell = self.cell(spot);
        match self.placed.first() {
            None => {
                self.first = spot;
                cell = Cell::ORIGIN;
            }
            Some(other) if self.has_reached_the_rim && !self.is_near(spot) => {
                // Our own board wraps around too, so a distant cell could land beside the hive. Use
                // one that surely does not.
                let far = Hex { q: 31, r: 31 };
                cell = self.cell(self.spots[other.index()].shifted(far));
            }
            Some(_) => {}
        }
        self.spots[piece.index()] = spot;
        self.placed.insert(piece);
        cell
    }

    fn cell(&self, spot: SgfCell) -> Cell {
        let q = spot.column - self.first.column;
        let r = self.first.row - spot.row;
        Hex { q: q as i16, r: r as i16 }.cell()
    }
}
