//! A CSV or TSV with a game to each row: its players, date and result, and its moves if it has any.

mod ambiguity;
mod heading;
mod row;

use compact_str::CompactString;

pub(crate) use heading::column_names;
pub(super) use heading::is_lone_heading;
use row::{CsvCell, CsvRow};
pub(crate) use row::{SEPARATORS, table_rows};

use super::fields::ResultFields;
use super::lexer::signature::{
    has_game_string_head, opens_json, opens_sgf, opens_with_joined_moves,
};
use super::lexer::{
    FormatSignature, IgnoredText, LineKind, TextLine, Word, standard_tag_name, starts_with_tag,
    unescape_cell, unquoted, unwrapped,
};
use super::{Cause, Fault, Record, WarningKind, first_line, json, pgn, span_of, uhp};
use crate::text::quoted;

/// How to read the rows below a heading.
#[derive(Debug)]
pub(crate) struct Columns {
    /// As it is written, with its line end.
    heading: Box<str>,
    separator: u8,
    /// The column with the moves, unless the table has only results.
    game: Option<usize>,
    roles: Vec<ColumnRole>,
    /// The columns that are empty in the first rows.
    blank_columns: Vec<usize>,
    /// Whether hivetool wrote the table.
    is_own: bool,
    /// Why its rows are not read.
    pub(super) refusal: Option<String>,
}

#[derive(Debug, PartialEq)]
enum ColumnRole {
    /// One of the usual tags, by its name in PGN.
    Tag(&'static str),
    /// Carried along as a tag.
    Other(CompactString),
    Result,
    /// This role and the next four are columns of `export --rows games`.
    RecordedResult,
    Ending,
    Forfeit,
    Played,
    Tags,
    /// The column can be computed from the others, so it is not read.
    Derived,
}

/// What a line below a heading is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    Game,
    /// A row with neither moves nor players, such as the title of a section.
    Other,
    /// It has no cells, or starts a game in another format.
    NoRow,
}

impl RowKind {
    pub fn is_game(self) -> bool {
        self == Self::Game
    }
}

impl Columns {
    pub(super) fn heading_length(&self) -> usize {
        self.heading.len()
    }

    pub(super) fn has_moves_in(&self, row: &str) -> bool {
        self.moves(&self.row(row)).is_some()
    }

    pub(super) fn has_column_of_moves(&self) -> bool {
        self.game.is_some()
    }

    /// Whether a line that is no game has a name under White or Black.
    pub(super) fn has_name_in(&self, line: &str) -> bool {
        let row = self.row(line);
        let mut names = self
            .cells(&row, ColumnRole::Tag("White"))
            .chain(self.cells(&row, ColumnRole::Tag("Black")));
        row.cells.len() > 1
            && names.any(|cell| IgnoredText::of_text(cell.raw) == IgnoredText::Prose)
    }

    pub(super) fn has_standard_columns(&self) -> bool {
        self.roles.iter().any(|role| matches!(role, ColumnRole::Tag(_) | ColumnRole::Result))
    }

    pub(super) fn is_heading(&self, line: &str) -> bool {
        self.heading.lines().any(|own| unwrapped(own) == unwrapped(line))
    }

    /// The row that a text starts with.
    pub(super) fn row<'a>(&self, text: &'a str) -> CsvRow<'a> {
        // An email reply puts the same `>` marks before every row as before the heading.
        let quote = self.heading.len() - unquoted(&self.heading).len();
        let quote = &self.heading[..self.heading[..quote].rfind('>').map_or(0, |at| at + 1)];
        let cells = text.strip_prefix(quote).unwrap_or(text);
        let mut row = CsvRow::at(cells, self.separator);
        if row.cells.iter().any(|cell| cell.is_quoted) && self.joins_rows(&cells[..row.length]) {
            row = CsvRow { runs_on: true, ..CsvRow::of_line(cells, self.separator) };
        }
        row.length += text.len() - cells.len();
        let surplus = row.cells.len().saturating_sub(self.roles.len());
        // Between semicolons, a game string without quotes falls apart.
        if let Some(game) = self.game
            && self.separator == b';'
            && surplus > 0
            && !row.cells[game].is_quoted
        {
            let first = span_of(row.cells[game].raw, text);
            let last = span_of(row.cells[game + surplus].raw, text);
            row.cells[game].raw = &text[first.start..last.end];
            row.cells.drain(game + 1..=game + surplus);
        }
        row
    }

    /// The kind of the line that a text starts with.
    pub(super) fn row_at(&self, text: &str) -> RowKind {
        if self.is_no_row(text) { RowKind::NoRow } else { self.kind_of(&self.row(text)) }
    }

    /// The length of the row that a text starts with, if that is a game and surely ends there.
    pub(super) fn game_length(&self, text: &str) -> Option<usize> {
        if self.is_no_row(text) || self.refusal.is_some() {
            return None;
        }
        let row = self.row(text);
        (!row.may_continue && !row.runs_on && self.kind_of(&row).is_game()).then_some(row.length)
    }

    fn is_no_row(&self, text: &str) -> bool {
        let line = first_line(text);
        let start = unquoted(line);
        start.is_empty()
            || starts_with_tag(start)
            || opens_sgf(start)
            || opens_json(start)
            || has_game_string_head(start) && self.separator == b';' && self.game != Some(0)
    }

    pub(super) fn kind_of(&self, row: &CsvRow) -> RowKind {
        let has = |role: ColumnRole| self.cells(row, role).next().is_some();
        let names =
            usize::from(has(ColumnRole::Tag("White"))) + usize::from(has(ColumnRole::Tag("Black")));
        let name = |role: ColumnRole| self.cells(row, role).next().map(|cell| cell.raw);
        let is_full = 2 * row.cells.len() > self.roles.len();
        // A row may have `white` as its result, and even twice.
        let is_heading = || {
            let mut names = row.cells.iter().filter_map(|cell| standard_tag_name(cell.raw));
            // Its players may even be called White and Black.
            names.next().is_some_and(|first| names.any(|name| name != first))
                && !self.cells(row, ColumnRole::Result).any(|cell| super::claim::is_score(cell.raw))
        };
        let is_horizontal_line =
            || !row.cells.iter().any(|cell| cell.raw.contains(char::is_alphanumeric));
        let moves = self.moves(row).map(|column| row.cells[column]);
        // Text in the first column alone may be the title of a section.
        let has_move_text = moves.is_some() && self.game != Some(0);
        let has_two_players = || {
            names == 2
                && is_full
                && name(ColumnRole::Tag("White")) != name(ColumnRole::Tag("Black"))
        };
        let has_player_and_result = || names > 0 && has(ColumnRole::Result);
        if row.cells.len() == 1 && !row.may_continue {
            RowKind::NoRow
        } else if moves.is_some_and(|cell| holds_game(cell, self.separator)) {
            RowKind::Game
        } else if is_heading() || is_horizontal_line() || self.is_heading_row(row) {
            RowKind::Other
        } else if has_move_text || has_two_players() || has_player_and_result() {
            RowKind::Game
        } else {
            RowKind::Other
        }
    }

    fn is_heading_row(&self, row: &CsvRow) -> bool {
        let own = CsvRow::at(&self.heading, self.separator).cells;
        own.iter().map(|cell| cell.raw).eq(row.cells.iter().map(|cell| cell.raw))
    }

    /// The cells of the columns with this role, except for the empty ones.
    fn cells<'a>(&self, row: &CsvRow<'a>, role: ColumnRole) -> impl Iterator<Item = CsvCell<'a>> {
        let cells = row.cells.iter().zip(&self.roles).filter(move |(_, own)| **own == role);
        cells.map(|(cell, _)| *cell).filter(|cell| !cell.is_empty())
    }

    /// The column with a row's moves: the table's column of moves or, if that cell is empty, any
    /// other cell with a game.
    fn moves(&self, row: &CsvRow) -> Option<usize> {
        let has_text = |column: &usize| {
            row.cells.get(*column).is_some_and(|cell| cell.raw.contains(char::is_alphanumeric))
        };
        let is_game = |&column: &usize| {
            matches!(self.roles.get(column), None | Some(ColumnRole::Other(_)))
                && holds_game(row.cells[column], self.separator)
        };
        self.game.filter(has_text).or_else(|| (0..row.cells.len()).find(is_game))
    }

    /// The fault of a row whose quote runs on. It can be told only beside the rows below.
    pub(super) fn fault_of(&self, row: &CsvRow, text: &str) -> Option<Fault> {
        let reason = "a quote in this row runs on into the next; close it or, if it means \
                      \"the same as above\", write the value itself";
        row.runs_on.then(|| Fault::new(Cause::Ambiguous, reason).at_start_of(text))
    }

    pub(super) fn read(&self, text: &str, record: &mut Record) -> Result<(), Fault> {
        let mut row = self.row(text);
        let moves = self.moves(&row).map(|column| {
            let cell = row.cells[column];
            row.cells[column].raw = "";
            cell
        });
        if let Some(surplus) = row.cells.iter().skip(self.roles.len()).find(|cell| !cell.is_empty())
        {
            let message = "this row has more cells than the heading, so only its moves are read; \
                           put a cell that holds the separator in quotes, and name every column";
            record.warn(WarningKind::IgnoredText, span_of(surplus.raw, text), message);
            row.cells.clear();
        }
        for (cell, role) in row.cells.iter().zip(&self.roles).filter(|(cell, _)| !cell.is_empty()) {
            let span = span_of(cell.raw, text);
            match role {
                ColumnRole::Tag(name) => record.read_tag(name, &cell.text(), span)?,
                ColumnRole::Other(name) if name.is_empty() => {}
                ColumnRole::Other(name) => record.set_foreign_tag(name, &cell.text(), span),
                ColumnRole::Tags => json::read_tags(&cell.text(), span, record),
                _ => {}
            }
        }
        self.check_cells(&row, text, record)?;
        if let Some(moves) = moves {
            read_moves(moves, text, record)?;
        }
        self.read_results(&row, text, record)?;
        self.warn_of_unread_cells(&row, text, record);
        Ok(())
    }

    fn warn_of_unread_cells(&self, row: &CsvRow, text: &str, record: &mut Record) {
        for (column, (cell, role)) in row.cells.iter().zip(&self.roles).enumerate() {
            let ColumnRole::Other(name) = role else { continue };
            if cell.is_empty() {
                continue;
            }
            let span = span_of(cell.raw, text);
            let follows_player =
                matches!(self.roles[..column], [.., ColumnRole::Tag("White" | "Black")]);
            if name.is_empty() && follows_player && cell.raw.starts_with(char::is_uppercase) {
                let message = format!(
                    "{} may be part of a name, but is not read; write each name in one cell",
                    quoted(cell.raw)
                );
                record.warn_each(WarningKind::IgnoredText, span, message);
            } else {
                record.warn_of_unread_value(name, &cell.text(), span);
            }
        }
    }

    fn read_results(&self, row: &CsvRow, text: &str, record: &mut Record) -> Result<(), Fault> {
        let values =
            |role| self.cells(row, role).map(|cell| (cell.text(), span_of(cell.raw, text)));
        let mut results = values(ColumnRole::Result);
        let forfeit = values(ColumnRole::Forfeit).next();
        record.read_result_fields(ResultFields {
            result: results.next(),
            recorded_result: values(ColumnRole::RecordedResult).next(),
            ending: values(ColumnRole::Ending).next(),
            is_forfeit: forfeit.is_some_and(|(flag, _)| is_one_of(&flag, "true yes y x 1")),
        })?;
        for (result, span) in results {
            record.read_tag("Result", &result, span)?;
        }
        for (value, span) in values(ColumnRole::Played) {
            record.read_played(&value, span);
        }
        Ok(())
    }
}

fn is_one_of(value: &str, words: &str) -> bool {
    words.split(' ').any(|word| word.eq_ignore_ascii_case(value))
}

/// Whether a cell starts as a game does.
fn holds_game(cell: CsvCell, separator: u8) -> bool {
    // A list of legal moves has one piece after another, and no reply.
    let has_reply = || Word::all(cell.raw).take(8).any(Word::is_surely_a_move);
    if has_game_string_head(cell.raw) || opens_with_joined_moves(cell.raw) && has_reply() {
        return true;
    }
    let line = TextLine::at(cell.raw.trim_start());
    match line.kind {
        LineKind::Start(FormatSignature::GameString) | LineKind::Moves { opens_game: true }
            if has_reply() =>
        {
            true
        }
        // Between semicolons, a game string without quotes falls apart.
        LineKind::Start(FormatSignature::GameString) => {
            has_game_string_head(line.content)
                || separator == b';' && line.content.starts_with("Base")
        }
        kind => matches!(kind, LineKind::Tag(_)),
    }
}

fn read_moves(cell: CsvCell, text: &str, record: &mut Record) -> Result<(), Fault> {
    let span = span_of(cell.raw, text);
    let moves = if cell.is_quoted { unescape_cell(cell.raw) } else { cell.raw.to_owned() };
    // Pad the cell with spaces up to its offset, so that the reader's spans point into the original
    // text. Add a line end, unless the row may be cut off.
    let line_end = if span.end < text.len() { "\n" } else { "" };
    let padded = format!("{}{moves}{line_end}", " ".repeat(span.start));
    match TextLine::at(&moves).kind {
        LineKind::Start(FormatSignature::GameString) => {
            uhp::read(&padded, span.start..padded.len(), record)
        }
        LineKind::Prose if !moves.contains('\n') => record.push_text(cell.raw, span),
        _ => pgn::read(&padded, span.start..padded.len(), record),
    }
}
