//! CSV that is safe to open in a spreadsheet or to show in a terminal.

use std::io;

use super::Out;
use crate::analysis::Value;
use crate::text::{FORMULA_STARTS, is_plain_ascii};

pub(super) struct Encoder<'a> {
    writer: csv::Writer<Out<'a>>,
    /// The names, until they are written.
    heading: Option<csv::StringRecord>,
    record: csv::ByteRecord,
}

impl<'a> Encoder<'a> {
    pub fn new<'n>(names: impl Iterator<Item = &'n str>, out: Out<'a>) -> Self {
        let writer = csv::WriterBuilder::new().buffer_capacity(64 << 10).from_writer(out);
        Self { writer, heading: Some(names.collect()), record: csv::ByteRecord::new() }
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
        for value in row {
            match value {
                Value::Null | Value::GameNumber => record.push_field(b""),
                Value::Integer(number) => {
                    record.push_field(itoa::Buffer::new().format(number).as_bytes())
                }
                Value::Real(number) => record.push_field(number.to_string().as_bytes()),
                Value::Flag(flag) => record.push_field(if flag { b"true" } else { b"false" }),
                Value::Path(path) if path == "-" || path.starts_with("-/") => {
                    push_inert(path, "", record)
                }
                Value::Text(text) | Value::Path(text) | Value::Words(text) => {
                    push_text(text, record)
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

fn push_text(text: &str, record: &mut csv::ByteRecord) {
    push_inert(text, if text.starts_with(FORMULA_STARTS) { "'" } else { "" }, record);
}

/// Adds a text after its guard, without the characters that command a terminal.
fn push_inert(text: &str, guard: &str, record: &mut csv::ByteRecord) {
    if is_plain_ascii(text) && guard.is_empty() {
        return record.push_field(text.as_bytes());
    }
    let is_command =
        |character: char| character.is_control() && !matches!(character, '\t' | '\r' | '\n');
    record.push_field(format!("{guard}{}", text.replace(is_command, "\u{fffd}")).as_bytes());
}

/// Keeps the kind of an I/O error, so that a closed pipe is still known for one.
fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
