//! The cells of one row, each with its place, so that a fault can point into it.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::record::{first_line, line_ends};
use crate::text::{trimmed, unguarded};

pub(crate) const SEPARATORS: [u8; 4] = *b"\t,;|";

/// The separator that a heading has most often.
pub(super) fn separator_of(line: &str) -> u8 {
    let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
    SEPARATORS.into_iter().rev().max_by_key(count).unwrap_or(b',')
}

/// The rows of a whole table, each with the number of its line.
pub(crate) fn table_rows(
    mut text: &str,
    separator: u8,
) -> impl Iterator<Item = (u64, Vec<String>)> {
    let mut next_line = 1;
    std::iter::from_fn(move || {
        let row = (!text.is_empty()).then(|| CsvRow::at(text, separator))?;
        let line = next_line;
        next_line += line_ends(&text.as_bytes()[..row.length]);
        text = &text[row.length..];
        Some((line, row.cells.into_iter().map(CsvCell::text).collect()))
    })
}

#[derive(Clone, Copy)]
pub(super) struct CsvCell<'a> {
    /// Without the quotes around it, but with those inside it still doubled.
    pub raw: &'a str,
    pub is_quoted: bool,
}

pub(in crate::record) struct CsvRow<'a> {
    pub(super) cells: Vec<CsvCell<'a>>,
    /// With its line end.
    pub length: usize,
    /// Whether it has an open quote that more text could close.
    pub may_continue: bool,
    /// Whether a quote in it runs on into the next row.
    pub(super) runs_on: bool,
}

impl<'a> CsvCell<'a> {
    fn new(field: &'a str) -> Self {
        let field = field.trim_matches([' ', '\r', '\u{feff}']);
        let inner = field.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
        match inner.filter(|inner| inner.split("\"\"").all(|part| !part.contains('"'))) {
            Some(raw) => Self { raw, is_quoted: true },
            None => Self { raw: field, is_quoted: false },
        }
    }

    pub fn text(self) -> String {
        let text =
            if self.is_quoted { self.raw.replace("\"\"", "\"") } else { self.raw.to_owned() };
        unguarded(&text).to_owned()
    }

    pub fn is_empty(self) -> bool {
        trimmed(self.raw).is_empty()
    }

    /// Whether the cell has an unclosed quote, which made it swallow the cells after it.
    fn has_unclosed_quote(self, separator: u8) -> bool {
        !self.is_quoted && self.raw.contains(['\n', char::from(separator)])
    }
}

impl<'a> CsvRow<'a> {
    /// The row that a text starts with.
    pub(super) fn at(text: &'a str, separator: u8) -> Self {
        let (fields, length) = fields(text, separator);
        let cells: Vec<_> = fields.into_iter().map(CsvCell::new).collect();
        if !cells.iter().any(|cell| cell.has_unclosed_quote(separator)) {
            return Self { cells, length, may_continue: false, runs_on: false };
        }
        // An unclosed quote damages only its own row.
        Self { may_continue: length == text.len(), ..Self::of_line(text, separator) }
    }

    /// The first line of a text, split at every separator, also inside quotes.
    pub(super) fn of_line(text: &'a str, separator: u8) -> Self {
        let line = first_line(text);
        Self {
            cells: line.split(char::from(separator)).map(CsvCell::new).collect(),
            length: (line.len() + 1).min(text.len()),
            may_continue: false,
            runs_on: false,
        }
    }
}

/// The fields of the first record of a text as they are written, and the record's length.
fn fields(text: &str, separator: u8) -> (Vec<&str>, usize) {
    thread_local! {
        // Building a reader takes longer than reading a game.
        static READERS: RefCell<[Option<Reader>; SEPARATORS.len()]> = RefCell::default();
    }
    READERS.with_borrow_mut(|readers| {
        let index = SEPARATORS.iter().position(|&own| own == separator).unwrap_or(0);
        let reader = readers[index].get_or_insert_with(|| {
            let line_end = csv_core::Terminator::Any(b'\n');
            ReaderBuilder::new().delimiter(separator).terminator(line_end).build()
        });
        reader.reset();
        let mut fields = Vec::new();
        let mut unquoted = [0; 1024];
        let mut start = 0;
        let mut at = 0;
        while at < text.len() {
            let (result, count, _) = reader.read_field(&text.as_bytes()[at..], &mut unquoted);
            at += count;
            if let ReadFieldResult::Field { record_end } = result {
                fields.push(&text[start..at - 1]);
                start = at;
                if record_end {
                    return (fields, at);
                }
            }
        }
        fields.push(&text[start..]);
        (fields, at)
    })
}
