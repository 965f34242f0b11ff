//! A board in the terminal.

use std::fmt::Write;

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};

use super::words::{BAD, FAINT, GOOD};
use crate::rules::{Cell, Color, Hex, Move, Piece, PieceSet, Position};

/// Columns from one cell to the next. Each row is shifted by half as many.
const PITCH: i16 = 6;
pub(super) const LEGEND: &str =
    "Boards are before the move: [ ] moved to x, and the better move goes to *.";
const STACK: &str = "+ stack: ";

/// What to point out on a board.
#[derive(Default)]
pub(crate) struct Marks {
    /// Drawn in brackets.
    pub piece: Option<Piece>,
    /// Drawn as `x`: where a refused move went.
    pub refused: Option<Cell>,
    /// Drawn as `*`: where the piece may go.
    pub options: Vec<Cell>,
    /// Drawn as `o`: where the piece came from.
    pub vacated: Option<Cell>,
}

/// Each side has a background, so that it shows on a dark terminal and on a light one.
fn style_of(color: Color) -> Style {
    match color {
        Color::White => AnsiColor::Black.on(AnsiColor::BrightWhite),
        Color::Black => AnsiColor::BrightWhite.on(AnsiColor::BrightBlack).bold(),
    }
}

impl Position {
    /// The hive in lines of plain text, with brackets round the piece that moved last.
    pub fn to_diagram(&self) -> String {
        strip_str(&draw(self, &Marks { piece: self.last_piece(), ..Marks::default() })).to_string()
    }
}

/// The hive with a rim of empty cells, then its stacks. Every line ends in a line end.
pub(super) fn draw(position: &Position, marks: &Marks) -> String {
    let board = position.board();
    let frame = position.frame();
    let corner = board.placed().map(|piece| frame.hex(board.cell(piece)));
    let far =
        corner.fold(Hex::default(), |far, hex| Hex { q: far.q.max(hex.q), r: far.r.max(hex.r) });
    let hexes = (-1..=far.r + 1).flat_map(|r| (-1..=far.q + 1).map(move |q| Hex { q, r }));
    let is_shown =
        |cell| board.height(cell) > 0 || !board.around(cell).is_empty() || cell == board.anchor();
    let shown: Vec<_> = hexes.filter(|&hex| is_shown(frame.cell(hex))).collect();
    let column = |hex: &Hex| PITCH * hex.q + PITCH / 2 * hex.r;
    let margin = shown.iter().map(column).min().unwrap_or(0);
    let mut text = String::new();
    for row in shown.chunk_by(|a, b| a.r == b.r) {
        let mut line = String::new();
        let mut written = margin;
        for hex in row {
            line.extend(std::iter::repeat_n(' ', (column(hex) - written) as usize));
            line += &draw_cell(position, frame.cell(*hex), marks);
            written = column(hex) + PITCH;
        }
        let _ = writeln!(text, "{}", line.trim_end());
    }
    for top in board.placed().filter(|&piece| board.is_on_top(piece) && board.level(piece) > 0) {
        let stack: Vec<_> =
            std::iter::successors(Some(top), |&p| board.under(p)).map(Piece::name).collect();
        let _ = writeln!(text, "{STACK}{}", stack.join(" on "));
    }
    text
}

/// In fewer lines: with no row of empty cells alone, and all stacks in one.
fn draw_tight(position: &Position, marks: &Marks) -> String {
    let picture = draw(position, marks);
    let is_bare =
        |line: &&str| strip_str(line).all(|part| part.trim_matches(['.', ' ']).is_empty());
    let rows: String =
        picture.lines().filter(|line| !is_bare(line)).flat_map(|line| [line, "\n"]).collect();
    match rows.split_once(STACK) {
        Some((cells, stacks)) => {
            format!("{cells}{STACK}{}", stacks.replace(&format!("\n{STACK}"), "; "))
        }
        None => rows,
    }
}

/// The board before a move, with that move and a better one. [`LEGEND`] explains it.
pub(super) fn draw_choice(position: &Position, played: Option<Move>, better: Move) -> String {
    let (piece, refused) = played.and_then(|played| played.0).unzip();
    let options = better.0.iter().map(|&(_, to)| to).collect();
    draw_tight(position, &Marks { piece, refused, options, vacated: None })
}

/// Exactly [`PITCH`] columns.
fn draw_cell(position: &Position, cell: Cell, marks: &Marks) -> String {
    let sign = if marks.refused == Some(cell) {
        Some((BAD, 'x'))
    } else if marks.options.contains(&cell) {
        Some((GOOD, '*'))
    } else {
        None
    };
    let Some(piece) = position.board().top(cell) else {
        let (style, sign) =
            sign.unwrap_or((FAINT, if marks.vacated == Some(cell) { 'o' } else { '.' }));
        return format!("  {style}{sign}{style:#}   ");
    };
    let (before, after) = match sign {
        _ if marks.piece == Some(piece) => ("[".to_owned(), "]"),
        Some((style, sign)) => (format!("{style}{sign}{style:#}"), " "),
        None => (" ".to_owned(), " "),
    };
    let style = style_of(piece.color());
    let stack = if position.board().level(piece) > 0 { "+" } else { "" };
    let padding = &"   "[..4 - piece.name().len() - stack.len()];
    format!("{before}{style}{piece}{stack}{style:#}{after}{padding}")
}

/// What a side has in hand, as in `wQ wA2 wA3`.
pub(super) fn hand(pieces: PieceSet) -> String {
    let names: Vec<_> = pieces.map(Piece::name).collect();
    if names.is_empty() { "nothing".to_owned() } else { names.join(" ") }
}

pub(super) fn indented(text: &str) -> String {
    text.lines().flat_map(|line| ["  ", line, "\n"]).collect()
}
