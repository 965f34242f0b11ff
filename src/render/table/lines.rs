//! Rows as lines of text.

use super::{Dialect, TableFormat, json};
use crate::analysis::{CellSink, Rows};
use crate::archive::BatchFormat;
use crate::select::Value;

/// Only some of its values look like numbers, but a column should be of one kind.
const ID_COLUMN: &str = "position_id";

/// How the rows of one table are written.
pub(crate) struct LineFormat {
    pub(super) format: TableFormat,
    pub(super) heading: Vec<u8>,
    /// What stands before the value of each column in JSON.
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
            format!("{}\"{name}\":", if column == 0 { row_start } else { "," }).into()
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
    fn lines(&self, cells: usize) -> LineBuffer<'_> {
        let bytes = Vec::with_capacity(16 * cells);
        LineBuffer { format: self, bytes, starts: vec![0; self.leads.len() + 1], column: 0 }
    }

    pub fn encode(&self, rows: &Rows) -> Vec<u8> {
        let mut lines = self.lines(self.leads.len());
        rows.write_to(self.leads.len(), &mut lines);
        lines.bytes
    }
}

impl BatchFormat for LineFormat {
    type Sink<'a> = LineBuffer<'a>;
    type Batch = Vec<u8>;

    /// So many cells of text take a few milliseconds, and fit a processor's cache.
    const CELLS: usize = 1 << 15;

    fn start(&self) -> LineBuffer<'_> {
        self.lines(Self::CELLS)
    }

    fn finish(&self, lines: LineBuffer) -> Vec<u8> {
        lines.bytes
    }
}

pub(crate) struct LineBuffer<'a> {
    format: &'a LineFormat,
    bytes: Vec<u8>,
    /// Where the last value of each column starts, with its lead, and where the last row ends.
    starts: Vec<usize>,
    column: usize,
}

impl CellSink for LineBuffer<'_> {
    #[inline(always)]
    fn put(&mut self, value: Value<&str>) {
        let format = self.format;
        let bytes = &mut self.bytes;
        self.starts[self.column] = bytes.len();
        if let TableFormat::Csv(dialect) = format.format {
            if self.column > 0 {
                bytes.push(b',');
            }
            dialect.push(value, || format.id_column == Some(self.column), bytes);
        } else {
            bytes.extend_from_slice(&format.leads[self.column]);
            json::push(value, bytes);
        }
        self.column += 1;
    }

    #[inline]
    fn repeat(&mut self, cells: usize) {
        let first = self.column;
        let last = self.column + cells;
        let start = self.bytes.len();
        self.bytes.extend_from_within(self.starts[first]..self.starts[last]);
        // A run is repeated whole, so only its ends matter.
        self.starts[first] = start;
        self.column = last;
    }

    #[inline]
    fn end_row(&mut self) {
        self.starts[self.column] = self.bytes.len();
        // Readers pass over an empty line.
        if matches!(self.starts[..], [start, end] if start == end) {
            self.bytes.extend_from_slice(b"\"\"");
        }
        self.bytes.extend_from_slice(self.format.row_end);
        self.column = 0;
    }
}
