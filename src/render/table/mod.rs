//! Rows as CSV, JSON Lines or Parquet. Any thread can encode some, for one to write in order.

mod csv;
mod excel;
mod json;
mod lines;
mod parquet;

use std::io::{self, Write};

pub(crate) use self::csv::Dialect;
pub(crate) use self::lines::LineFormat;
pub(crate) use self::parquet::{ParquetSchema, ParquetWriter};
use crate::analysis::Rows;

/// The formats that hold rows as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Csv(Dialect),
    JsonLines,
    /// The objects of JSON Lines, with commas between them, for the inside of an array.
    JsonItems,
}

type Out<'a> = &'a mut (dyn Write + Send);

/// Writes rows as they come. Nothing is written before the first row or [`TableWriter::finish`].
pub(crate) struct TableWriter<'a> {
    format: LineFormat,
    out: Out<'a>,
    has_begun: bool,
}

impl<'a> TableWriter<'a> {
    pub fn new(format: TableFormat, names: &[&str], out: Out<'a>) -> Self {
        Self { format: LineFormat::new(format, names), out, has_begun: false }
    }

    pub fn write_rows(&mut self, rows: &Rows) -> io::Result<()> {
        let bytes = self.format.encode(rows);
        self.write_encoded(&bytes)
    }

    /// Writes what a [`LineFormat`] with the same columns has made.
    pub fn write_encoded(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        if !bytes.is_empty() && !std::mem::replace(&mut self.has_begun, true) {
            self.out.write_all(&self.format.heading)?;
            if self.format.format == TableFormat::JsonItems {
                bytes = bytes.strip_prefix(b",").unwrap_or(bytes);
            }
        }
        self.out.write_all(bytes)
    }

    pub fn finish(self) -> io::Result<()> {
        if self.has_begun { Ok(()) } else { self.out.write_all(&self.format.heading) }
    }
}
