//! A CSV or TSV with a game to each row, and its players, date and result in the columns beside it.

mod cells;
mod heading;

use compact_str::CompactString;

use cells::{Cell, Row};
pub(super) use heading::is_foreign_table;
pub(crate) use heading::is_table_without_games;

use super::find::{Kind, Line, undoubled};
use super::summary::Summary;
use super::{Fault, Record, Syntax, pgn, span_of, uhp};

/// How to read the rows below a heading.
#[derive(Debug)]
pub(crate) struct Columns {
    separator: char,
    /// The column with the moves.
    game: usize,
    roles: Vec<Role>,
}

#[derive(Debug, PartialEq)]
enum Role {
    /// One of the usual tags, by its name in PGN.
    Tag(CompactString),
    /// Carried along as a tag.
    Other(CompactString),
    Result,
    /// These four are those of `export --rows games`.
    RecordedResult,
    Ending,
    Forfeit,
    Tags,
    /// It tells nothing that the rest does not.
    Derived,
}

impl Columns {
    fn row<'a>(&self, text: &'a str) -> Row<'a> {
        let mut row = Row::at(text, self.separator);
        let surplus = row.cells.len().saturating_sub(self.roles.len());
        // Between semicolons, a game string without quotes falls apart.
        if self.separator == ';' && surplus > 0 && !row.cells[self.game].is_quoted {
            let [first, last] =
                [0, surplus].map(|more| span_of(row.cells[self.game + more].raw, text));
            row.cells[self.game].raw = &text[first.start..last.end];
            row.cells.drain(self.game + 1..=self.game + surplus);
        }
        row
    }

    fn cell<'a>(&self, row: &Row<'a>, role: &Role) -> Option<Cell<'a>> {
        let column = self.roles.iter().position(|own| own == role)?;
        row.cells.get(column).copied().filter(|cell| !cell.is_empty() && column != self.game)
    }

    /// The length of the row that a text starts with, unless it starts with anything else.
    pub(super) fn row_length(&self, text: &str) -> Option<usize> {
        let row = self.row(text);
        let game = row.cells.get(self.game)?;
        let is_row = match Line::at(game.raw).kind {
            // A bye or a forfeit has no moves.
            _ if game.is_empty() => self.cell(&row, &Role::Result).is_some(),
            Kind::Start(Syntax::Uhp) | Kind::Moves { .. } | Kind::Tag(_) if row.cells.len() > 1 => {
                true
            }
            _ => row.cells.len() == self.roles.len() && game.raw.contains(char::is_alphanumeric),
        };
        let first = row.cells.first().filter(|cell| !cell.is_quoted).map_or("", |cell| cell.raw);
        let is_other_format =
            matches!(Line::at(first).kind, Kind::Start(Syntax::Sgf | Syntax::Json))
                || pgn::starts_with_tag(first)
                || self.game > 0 && uhp::has_head(text) && !matches!(&self.roles[0], Role::Tag(_));
        let has_known_name = |other: Self| {
            other.roles.iter().any(|role| matches!(role, Role::Tag(_) | Role::Result))
        };
        let is_heading = || {
            !game.raw.contains([';', ' '])
                && Self::of_heading(text)
                    .is_some_and(|other| other.roles == self.roles || has_known_name(other))
        };
        (is_row && !is_other_format && !is_heading()).then_some(row.length)
    }

    pub(super) fn read(&self, text: &str, record: &mut Record) -> Result<(), Fault> {
        let row = self.row(text);
        let beside = row.cells.iter().zip(&self.roles).enumerate();
        for (_, (cell, role)) in beside.filter(|&(column, _)| column != self.game) {
            let span = span_of(cell.raw, text);
            match role {
                Role::Tag(name) => record.read_tag(name, &cell.text(), span)?,
                Role::Other(name) => record.set_foreign_tag(name, &cell.text(), span),
                Role::Tags => super::json::read_tags(&cell.text(), span, record),
                _ => {}
            }
        }
        if let Some(&game) = row.cells.get(self.game).filter(|cell| !cell.is_empty()) {
            read_game(game, text, record)?;
        }
        let value =
            |role| self.cell(&row, &role).map(|cell| (cell.text(), span_of(cell.raw, text)));
        let values = [Role::Result, Role::RecordedResult, Role::Ending, Role::Forfeit].map(value);
        let [result, recorded_result, ending, forfeit] = values
            .each_ref()
            .map(|value| value.as_ref().map(|(text, span)| (&**text, span.clone())));
        let is_forfeit = forfeit.is_some_and(|(flag, _)| flag.eq_ignore_ascii_case("true"));
        record.read_summary(Summary { result, recorded_result, ending, is_forfeit })
    }
}

fn read_game(game: Cell, text: &str, record: &mut Record) -> Result<(), Fault> {
    let span = span_of(game.raw, text);
    let cell = if game.is_quoted { undoubled(game.raw) } else { game.raw.to_owned() };
    // A reader sees the cell where it stands, and a line end unless the row may be cut off.
    let line_end = if span.end < text.len() { "\n" } else { "" };
    let alone = format!("{}{cell}{line_end}", " ".repeat(span.start));
    match Line::at(&cell).kind {
        Kind::Start(Syntax::Uhp) => uhp::read(&alone, record),
        Kind::Prose => record.push_text(game.raw, span),
        _ => pgn::read(&alone, record),
    }
}
