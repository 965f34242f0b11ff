//! CSV that is safe to open in a spreadsheet or to show in a terminal.

use std::borrow::Cow;
use std::io;

use super::{Out, excel};
use crate::analysis::Value;
use crate::text::{FORMULA_STARTS, inert_cell};

/// Only some of its values look like numbers, but a column should be of one kind.
const ID_COLUMN: &str = "position_id";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Plain,
    /// For a double click: a byte-order mark, CRLF, and text that stays text.
    Excel,
}

pub(super) struct Encoder<'a> {
    writer: csv::Writer<Out<'a>>,
    dialect: Dialect,
    id_column: Option<usize>,
    /// The names, until they are written.
    heading: Option<Vec<String>>,
    record: csv::ByteRecord,
}

impl<'a> Encoder<'a> {
    pub fn new<'n>(names: impl Iterator<Item = &'n str>, dialect: Dialect, out: Out<'a>) -> Self {
        let mut names: Vec<_> = names.map(String::from).collect();
        let id_column = names.iter().position(|name| name == ID_COLUMN);
        let mut builder = csv::WriterBuilder::new();
        if dialect == Dialect::Excel {
            builder.terminator(csv::Terminator::CRLF);
            if let Some(first) = names.first_mut() {
                first.insert(0, '\u{feff}');
            }
        }
        let writer = builder.buffer_capacity(64 << 10).from_writer(out);
        Self { writer, dialect, id_column, heading: Some(names), record: csv::ByteRecord::new() }
    }

    fn write_heading(&mut self) -> io::Result<()> {
        self.heading
            .take()
            .map_or(Ok(()), |names| self.writer.write_record(&names).map_err(into_io))
    }

    pub fn write<'v>(&mut self, row: impl Iterator<Item = Value<&'v str>>) -> io::Result<()> {
        self.write_heading()?;
        let record = &mut self.record;
        record.clear();
        for (column, value) in row.enumerate() {
            match value {
                Value::Null | Value::GameNumber => record.push_field(b""),
                Value::Integer(number) => {
                    record.push_field(itoa::Buffer::new().format(number).as_bytes())
                }
                Value::Real(number) => record.push_field(number.to_string().as_bytes()),
                Value::Flag(flag) => record.push_field(if flag { b"true" } else { b"false" }),
                Value::Path(path) if self.dialect.spares(path) => {
                    record.push_field(inert_cell(path).as_bytes())
                }
                Value::Text(text) | Value::Path(text) | Value::Words(text) => {
                    let is_id = self.id_column == Some(column);
                    record.push_field(self.dialect.guarded(text, is_id).as_bytes())
                }
            }
        }
        self.writer.write_byte_record(record).map_err(into_io)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_heading()?;
        self.writer.flush()
    }
}

impl Dialect {
    /// Whether a path's `-` is standard input and needs no guard. The name of a member is
    /// foreign text, so it is guarded where a spreadsheet is sure to see it.
    fn spares(self, path: &str) -> bool {
        path == "-" || self == Self::Plain && path.starts_with("-/")
    }

    fn guarded(self, text: &str, is_id: bool) -> Cow<'_, str> {
        let text = inert_cell(text);
        if text.starts_with(FORMULA_STARTS) {
            format!("'{text}").into()
        } else if self == Self::Excel
            && (is_id || excel::would_be_converted(&text))
            && excel::fits_a_string(&text)
        {
            format!("=\"{text}\"").into()
        } else {
            text
        }
    }
}

/// Keeps the kind of an I/O error, so that a closed pipe is still known for one.
fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
