//! Parquet with typed, nullable columns, compressed with zstd and streamed in row groups.

use std::io;
use std::sync::Arc;

use parquet::basic::{Compression, ConvertedType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::Out;
use crate::analysis::{Kind, Value};

/// A row group is cut when its values take this much memory.
const GROUP_BYTES: usize = 24 << 20;
/// Texts are handed to the column writer so many at a time.
const TEXTS_AT_ONCE: usize = 4096;

pub(super) struct Encoder<'a> {
    /// The sink, until the first row group starts the file.
    out: Option<Out<'a>>,
    file: Option<SerializedFileWriter<Out<'a>>>,
    columns: Vec<Column>,
    bytes: usize,
}

/// The values of one column in the current row group.
struct Column {
    name: String,
    kind: Kind,
    /// For each row, 1 if it has a value.
    levels: Vec<i16>,
    integers: Vec<i64>,
    reals: Vec<f64>,
    text: Vec<u8>,
    text_ends: Vec<u32>,
}

impl<'a> Encoder<'a> {
    pub fn new(columns: &[(&str, Kind)], out: Out<'a>) -> Self {
        let columns = columns.iter().map(|&(name, kind)| Column::new(name, kind)).collect();
        Self { out: Some(out), file: None, columns, bytes: 0 }
    }

    pub fn write<'v>(&mut self, row: impl Iterator<Item = Value<&'v str>>) -> io::Result<()> {
        self.bytes += self
            .columns
            .iter_mut()
            .zip(row)
            .map(|(column, value)| column.push(value))
            .sum::<usize>();
        if self.bytes >= GROUP_BYTES { self.write_group().map_err(into_io) } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_group().map_err(into_io)?;
        self.file.map_or(Ok(()), |file| file.close().map(drop).map_err(into_io))
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        if let Some(out) = self.out.take() {
            let fields = self.columns.iter().map(Column::field).collect::<Result<_, _>>()?;
            let schema = Type::group_type_builder("hivetool").with_fields(fields).build()?;
            // Statistics for each page would be held until the end of the file.
            let properties = WriterProperties::builder()
                .set_compression(Compression::ZSTD(ZstdLevel::default()))
                .set_statistics_enabled(EnabledStatistics::Chunk);
            self.file = Some(SerializedFileWriter::new(
                out,
                Arc::new(schema),
                Arc::new(properties.build()),
            )?);
        }
        let has_rows = std::mem::take(&mut self.bytes) > 0;
        let Some(file) = self.file.as_mut().filter(|_| has_rows) else { return Ok(()) };
        let mut group = file.next_row_group()?;
        for column in &mut self.columns {
            if let Some(mut writer) = group.next_column()? {
                column.drain_into(writer.untyped())?;
                writer.close()?;
            }
        }
        group.close().map(drop)
    }
}

impl Column {
    fn new(name: &str, kind: Kind) -> Self {
        let (levels, integers, reals, text, text_ends) = Default::default();
        Self { name: name.to_owned(), kind, levels, integers, reals, text, text_ends }
    }

    fn field(&self) -> Result<Arc<Type>, ParquetError> {
        let (physical, converted) = match self.kind {
            Kind::Integer => (Physical::INT64, ConvertedType::NONE),
            Kind::Real => (Physical::DOUBLE, ConvertedType::NONE),
            Kind::Text => (Physical::BYTE_ARRAY, ConvertedType::UTF8),
        };
        let field =
            Type::primitive_type_builder(&self.name, physical).with_converted_type(converted);
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    }

    /// Adds a value, and gives the bytes that it takes.
    fn push(&mut self, value: Value<&str>) -> usize {
        self.levels.push(i16::from(value != Value::Null));
        match value {
            Value::Null | Value::GameNumber => {}
            Value::Integer(whole) if self.kind == Kind::Real => self.reals.push(whole as f64),
            Value::Integer(number) => self.integers.push(number),
            Value::Flag(flag) => self.integers.push(flag.into()),
            Value::Real(number) => self.reals.push(number),
            Value::Text(text) | Value::Path(text) | Value::Words(text) => {
                self.text.extend(text.as_bytes());
                self.text_ends.push(self.text.len() as u32);
                return size_of::<i16>() + size_of::<u32>() + text.len();
            }
        }
        size_of::<i16>() + size_of::<i64>()
    }

    fn drain_into(&mut self, writer: &mut ColumnWriter) -> Result<(), ParquetError> {
        let levels = Some(&self.levels[..]);
        match writer {
            ColumnWriter::Int64ColumnWriter(writer) => {
                writer.write_batch(&self.integers, levels, None)?;
            }
            ColumnWriter::DoubleColumnWriter(writer) => {
                writer.write_batch(&self.reals, levels, None)?;
            }
            ColumnWriter::ByteArrayColumnWriter(writer) => {
                let (mut ends, mut start) = (self.text_ends.iter().map(|&end| end as usize), 0);
                for levels in self.levels.chunks(TEXTS_AT_ONCE) {
                    let present = levels.iter().filter(|&&level| level == 1).count();
                    let next = |end| {
                        ByteArray::from(self.text[std::mem::replace(&mut start, end)..end].to_vec())
                    };
                    let texts: Vec<_> = ends.by_ref().take(present).map(next).collect();
                    writer.write_batch(&texts, Some(levels), None)?;
                }
            }
            _ => {}
        }
        self.levels.clear();
        self.integers.clear();
        self.reals.clear();
        self.text.clear();
        self.text_ends.clear();
        Ok(())
    }
}

/// Keeps the kind of an I/O error, so that a closed pipe is still known for one.
fn into_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => {
            cause.downcast().map_or_else(io::Error::other, |cause| *cause)
        }
        other => io::Error::other(other),
    }
}
