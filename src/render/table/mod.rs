//! Rows as CSV, JSON Lines or Parquet.

mod csv;
mod excel;
mod json;
mod parquet;

use std::io::{self, Write};

pub(crate) use self::csv::Dialect;
use crate::analysis::{Kind, Rows, Value};

/// The formats that hold rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Csv(Dialect),
    JsonLines,
    /// The objects of JSON Lines, with commas between them, for the inside of an array.
    JsonItems,
    Parquet,
}

type Out<'a> = &'a mut (dyn Write + Send);

enum Encoder<'a> {
    Csv(Box<csv::Encoder<'a>>),
    Json(json::Encoder<'a>),
    Parquet(Box<parquet::Encoder<'a>>),
}

/// Writes rows as they come. Nothing is written before the first row or [`TableWriter::finish`].
pub(crate) struct TableWriter<'a> {
    encoder: Encoder<'a>,
    width: usize,
}

impl<'a> TableWriter<'a> {
    /// For CSV and JSON, whose values show their own types.
    pub fn untyped(format: TableFormat, names: &[&str], out: Out<'a>) -> Self {
        Self::new(format, &names.iter().map(|&name| (name, Kind::Text)).collect::<Vec<_>>(), out)
    }

    pub fn new(format: TableFormat, columns: &[(&str, Kind)], out: Out<'a>) -> Self {
        let names = columns.iter().map(|&(name, _)| name);
        let encoder = match format {
            TableFormat::Csv(dialect) => {
                Encoder::Csv(Box::new(csv::Encoder::new(names, dialect, out)))
            }
            TableFormat::JsonLines => Encoder::Json(json::Encoder::new(names, false, out)),
            TableFormat::JsonItems => Encoder::Json(json::Encoder::new(names, true, out)),
            TableFormat::Parquet => Encoder::Parquet(Box::new(parquet::Encoder::new(columns, out))),
        };
        Self { encoder, width: columns.len() }
    }

    pub fn write_rows(&mut self, rows: &Rows) -> io::Result<()> {
        rows.iter(self.width).try_for_each(|row| self.write_row(0, row))
    }

    /// Writes a row of the game with this running number.
    pub fn write_row<'v>(
        &mut self,
        game: u64,
        row: impl Iterator<Item = Value<&'v str>>,
    ) -> io::Result<()> {
        let row =
            row.map(
                |value| {
                    if value == Value::GameNumber { Value::Integer(game as i64) } else { value }
                },
            );
        match &mut self.encoder {
            Encoder::Csv(encoder) => encoder.write(row),
            Encoder::Json(encoder) => encoder.write(row),
            Encoder::Parquet(encoder) => encoder.write(row),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.encoder {
            Encoder::Csv(encoder) => encoder.finish(),
            Encoder::Json(_) => Ok(()),
            Encoder::Parquet(encoder) => encoder.finish(),
        }
    }
}
