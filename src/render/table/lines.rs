//! Rows as lines of text.

use std::ops::Range;

use super::{Dialect, TableFormat, json};
use crate::analysis::{Cells, Rows};
use crate::select::Value;

/// Only some of its values look like numbers, but a column should be of one kind.
const ID_COLUMN: &str = "position_id";

/// How the rows of one table are written.
pub(crate) struct LineFormat {
    pub(super) format: TableFormat,
    pub(super) heading: Vec<u8>,
    /// What stands before the value of each column.
    leads: Vec<Vec<u8>>,
    row_end: &'static [u8],
    id_column: Option<usize>,
}

impl LineFormat {
    pub fn new(format: TableFormat, names: &[&str]) -> Self {
        let (row_start, row_end, mark) = match format {
            TableFormat::Csv(Dialect::Plain) => ("", "\n", ""),
            TableFormat::Csv(Dialect::Excel) => ("", "\r\n", "\u{feff}"),
            TableFormat::JsonLines => ("{", "}\n", ""),
            TableFormat::JsonItems => (",\n    {", "}", ""),
        };
        let is_csv = matches!(format, TableFormat::Csv(_));
        let lead = |(column, name)| {
            let separator = if column == 0 { row_start } else { "," };
            if is_csv { separator.into() } else { format!("{separator}\"{name}\":").into() }
        };
        Self {
            format,
            heading: if is_csv {
                format!("{mark}{}{row_end}", names.join(",")).into()
            } else {
                Vec::new()
            },
            leads: names.iter().enumerate().map(lead).collect(),
            row_end: row_end.as_bytes(),
            id_column: names.iter().position(|&name| name == ID_COLUMN),
        }
    }

    /// Room for rows of about so many cells in all.
    pub fn lines(&self, cells: usize) -> Lines<'_> {
        let bytes = Vec::with_capacity(16 * cells);
        Lines { format: self, bytes, above: vec![0..0; self.leads.len()], column: 0 }
    }

    pub fn encode(&self, rows: &Rows) -> Vec<u8> {
        let mut lines = self.lines(self.leads.len());
        rows.pour(self.leads.len(), &mut lines);
        lines.bytes
    }
}

pub(crate) struct Lines<'a> {
    format: &'a LineFormat,
    pub bytes: Vec<u8>,
    /// Where the last value of each column stands, with its lead.
    above: Vec<Range<usize>>,
    column: usize,
}

impl Cells for Lines<'_> {
    #[inline(always)]
    fn put(&mut self, value: Value<&str>) {
        let start = self.bytes.len();
        let bytes = &mut self.bytes;
        match self.format.leads[self.column][..] {
            [separator] => bytes.push(separator),
            [] => {}
            ref lead => bytes.extend_from_slice(lead),
        }
        match self.format.format {
            TableFormat::Csv(dialect) => {
                dialect.push(value, self.format.id_column == Some(self.column), bytes);
            }
            _ => json::push(value, bytes),
        }
        self.above[self.column] = start..bytes.len();
        self.column += 1;
    }

    #[inline]
    fn repeat(&mut self, cells: usize) {
        // They were put side by side, in the first row of their game.
        let run = self.above[self.column].start..self.above[self.column + cells - 1].end;
        self.bytes.extend_from_within(run);
        self.column += cells;
    }

    #[inline]
    fn end_row(&mut self) {
        // Readers pass over an empty line.
        if matches!(&self.above[..], [only] if only.is_empty()) {
            self.bytes.extend_from_slice(b"\"\"");
        }
        self.bytes.extend_from_slice(self.format.row_end);
        self.column = 0;
    }
}
