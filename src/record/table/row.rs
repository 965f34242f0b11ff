//! The cells of one row, each with its place, so that a fault can point into it.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::record::first_line;
use crate::text::{trimmed, unguarded};

pub(super) const SEPARATORS: [u8; 4] = *b"\t,;|";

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
            return Self { cells, length, may_continue: false };
        }
        // Split this line without regard to quotes, so that an unclosed quote damages only its own
        // row.
        let line = first_line(text);
        Self {
            cells: line.split(char::from(separator)).map(CsvCell::new).collect(),
            length: (line.len() + 1).min(text.len()),
            may_continue: length == text.len(),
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
