//! The cells of one row, as slices of its text, so that a fault can point into them.

use std::borrow::Cow;

use crate::record::first_line;
use crate::text::{trimmed, unguarded};

/// A quoted cell may run over so many bytes of further lines.
const LONGEST_CELL: usize = 6 << 10;

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    /// Without the quotes round it, but with those inside it still doubled.
    pub raw: &'a str,
    pub is_quoted: bool,
}

pub(super) struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    /// With its line end.
    pub length: usize,
}

impl<'a> Cell<'a> {
    pub fn text(self) -> Cow<'a, str> {
        if self.is_quoted && self.raw.contains('"') {
            unguarded(&self.raw.replace("\"\"", "\"")).to_owned().into()
        } else {
            unguarded(self.raw).into()
        }
    }

    pub fn is_empty(self) -> bool {
        trimmed(self.raw).is_empty()
    }
}

impl<'a> Row<'a> {
    /// The row that a text starts with.
    pub fn at(text: &'a str, separator: char) -> Self {
        let (mut rest, mut cells) = (text, Vec::new());
        loop {
            let (cell, after) = quoted_cell(rest, separator).unwrap_or_else(|| {
                let (raw, after) =
                    rest.split_at(rest.find([separator, '\n']).unwrap_or(rest.len()));
                (Cell { raw: raw.trim_matches([' ', '\r', '\u{feff}']), is_quoted: false }, after)
            });
            cells.push(cell);
            match after.strip_prefix(separator) {
                Some(next) => rest = next,
                None => return Self { cells, length: text.len() - after.len().saturating_sub(1) },
            }
        }
    }
}

/// A cell in quotes and what follows it. One that is not closed must not swallow the next rows.
fn quoted_cell(text: &str, separator: char) -> Option<(Cell<'_>, &str)> {
    let inner = text.trim_start_matches([' ', '\u{feff}']).strip_prefix('"')?;
    let mut end = 0;
    loop {
        end += inner[end..].find('"')?;
        if !inner[end + 1..].starts_with('"') {
            break;
        }
        end += 2;
    }
    let (raw, after) = (&inner[..end], inner[end + 1..].trim_start_matches([' ', '\r']));
    let is_closed = after.is_empty() || after.starts_with([separator, '\n']);
    let is_near = raw.len() - first_line(raw).len() <= LONGEST_CELL;
    (is_closed && is_near).then_some((Cell { raw, is_quoted: true }, after))
}
