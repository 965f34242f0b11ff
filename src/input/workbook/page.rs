//! Gathers the filled cells of a page, and writes them as CSV.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Range;

use compact_str::CompactString;
use csv::{QuoteStyle, WriterBuilder};

use super::{MAX_BYTES, past_the_limit};
use crate::input::source::too_large;

/// As many as Excel allows.
const MAX_ROWS: u32 = 1 << 20;
/// What a cell takes in memory besides its text.
const CELL_BYTES: u64 = 32;
/// Short rows are filled up with empty cells as in a saved CSV, but only so far.
const PADDED_COLUMNS: usize = 32;

#[derive(Default)]
pub(super) struct Pages {
    /// Each with its name.
    pub finished: Vec<(String, String)>,
    /// Those of the current page: the row, the column and the text.
    cells: Vec<(u32, u32, CompactString)>,
    bytes: u64,
}

impl Pages {
    /// Puts a text in a column of one or more rows.
    pub fn fill(&mut self, rows: Range<u32>, column: u32, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        } else if rows.end > MAX_ROWS {
            return Err(too_large("a page has more than 1,048,576 rows"));
        }
        self.charge(rows.len() as u64 * CELL_BYTES.max(text.len() as u64))?;
        self.cells.extend(rows.map(|row| (row, column, text.into())));
        Ok(())
    }

    /// Repeats the value of each merged cell in the rows below it. Each is given by its rows and first column.
    pub fn merge(&mut self, merged: impl Iterator<Item = (Range<u32>, u32)>) -> io::Result<()> {
        let ends: BTreeMap<_, _> =
            merged.map(|(rows, column)| ((rows.start, column), rows.end)).collect();
        // A merged cell may be much longer than the table.
        let height = self.cells.iter().map(|(row, ..)| row + 1).max().unwrap_or(0);
        for place in 0..self.cells.len() {
            let (row, column, _) = self.cells[place];
            if let Some(&end) = ends.get(&(row, column)) {
                self.fill(row + 1..end.min(height), column, &self.cells[place].2.clone())?;
            }
        }
        Ok(())
    }

    /// Ends the current page. Each row keeps its number, and the columns that are empty are left out.
    pub fn finish_page(&mut self, name: &str) -> io::Result<()> {
        let mut cells = std::mem::take(&mut self.cells);
        // A merged cell hides what lies below it, and its repeats were added last.
        cells.reverse();
        cells.sort_by_key(|&(row, column, _)| (row, column));
        cells.dedup_by_key(|&mut (row, column, _)| (row, column));
        let columns: BTreeSet<_> = cells.iter().map(|&(_, column, _)| column).collect();
        let columns: Vec<_> = columns.into_iter().collect();
        let mut text = Vec::new();
        let mut next_row = 0;
        for row in cells.chunk_by(|a, b| a.0 == b.0) {
            let mut values = vec![""; columns.len().min(PADDED_COLUMNS)];
            for (_, column, value) in row {
                let place = columns.partition_point(|other| other < column);
                values.resize(values.len().max(place + 1), "");
                values[place] = value;
            }
            let empty_rows = (row[0].0 - next_row) as usize;
            next_row = row[0].0 + 1;
            self.charge((empty_rows + values.len()) as u64)?;
            text.extend(std::iter::repeat_n(b'\n', empty_rows));
            // A lone column is plain text.
            let quotes = if columns.len() == 1 { QuoteStyle::Never } else { QuoteStyle::Necessary };
            let mut writer = WriterBuilder::new()
                .quote_style(quotes)
                .buffer_capacity(256)
                .from_writer(&mut text);
            writer.write_record(values)?;
            writer.flush()?;
        }
        if !text.is_empty() {
            self.finished
                .push((name.to_owned(), String::from_utf8(text).map_err(io::Error::other)?));
        }
        Ok(())
    }

    fn charge(&mut self, bytes: u64) -> io::Result<()> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES { Err(past_the_limit()) } else { Ok(()) }
    }
}
