//! Parquet with typed, nullable columns. Any thread encodes and compresses a row group.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, ConvertedType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor, Type};

use super::Out;
use crate::analysis::Cells;
use crate::select::{Kind, Value};

/// Texts are handed to the column writer so many at a time.
const TEXTS_AT_ONCE: usize = 1024;
/// Columns in which hardly a value comes twice, so that a dictionary and statistics only take time.
const EVER_NEW: [&str; 5] =
    ["position", "position_id", "moves", "legal_move_list", "legal_actions"];

pub(crate) struct ParquetSchema {
    descriptor: SchemaDescriptor,
    properties: Arc<WriterProperties>,
    kinds: Vec<Kind>,
}

/// The compressed columns of a row group.
type EncodedGroup = Vec<(Bytes, ColumnCloseResult)>;

impl ParquetSchema {
    pub fn new(columns: &[(&str, Kind)]) -> io::Result<Self> {
        let fields = columns.iter().map(|&(name, kind)| field(name, kind)).collect::<Result<_>>();
        let root = Type::group_type_builder("hivetool").with_fields(fields.map_err(into_io)?);
        // Statistics for each page would be held until the end of the file.
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_statistics_enabled(EnabledStatistics::Chunk);
        for name in EVER_NEW {
            properties = properties
                .set_column_dictionary_enabled(name.into(), false)
                .set_column_statistics_enabled(name.into(), EnabledStatistics::None);
        }
        Ok(Self {
            descriptor: SchemaDescriptor::new(Arc::new(root.build().map_err(into_io)?)),
            properties: Arc::new(properties.build()),
            kinds: columns.iter().map(|&(_, kind)| kind).collect(),
        })
    }

    pub fn group(&self) -> Group {
        let column = |&kind| Column { is_real: kind == Kind::Real, ..Column::default() };
        Group { columns: self.kinds.iter().map(column).collect(), next: 0 }
    }

    pub fn encode(&self, group: Group) -> Result<EncodedGroup> {
        let encode = |(column, descriptor): (Column, &ColumnDescPtr)| {
            let mut sink = TrackedWrite::new(Vec::new());
            let pages = Box::new(SerializedPageWriter::new(&mut sink));
            let mut writer = get_column_writer(descriptor.clone(), self.properties.clone(), pages);
            column.pour(&mut writer)?;
            let closed = writer.close()?;
            Ok((sink.into_inner()?.into(), closed))
        };
        group.columns.into_iter().zip(self.descriptor.columns()).map(encode).collect()
    }
}

fn field(name: &str, kind: Kind) -> Result<Arc<Type>> {
    let (physical, converted) = match kind {
        Kind::Integer => (Physical::INT64, ConvertedType::NONE),
        Kind::Real => (Physical::DOUBLE, ConvertedType::NONE),
        Kind::Flag => (Physical::BOOLEAN, ConvertedType::NONE),
        Kind::Text => (Physical::BYTE_ARRAY, ConvertedType::UTF8),
    };
    let field = Type::primitive_type_builder(name, physical).with_converted_type(converted);
    field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}

/// Nothing is written before the first row group or [`ParquetWriter::finish`].
pub(crate) struct ParquetWriter<'a> {
    schema: &'a ParquetSchema,
    /// The sink, until the file is started.
    out: Option<Out<'a>>,
    file: Option<SerializedFileWriter<Out<'a>>>,
}

impl<'a> ParquetWriter<'a> {
    pub fn new(schema: &'a ParquetSchema, out: Out<'a>) -> Self {
        Self { schema, out: Some(out), file: None }
    }

    pub fn write(&mut self, encoded: Result<EncodedGroup>) -> io::Result<()> {
        let write = || {
            let mut group = self.file()?.next_row_group()?;
            encoded?
                .into_iter()
                .try_for_each(|(bytes, closed)| group.append_column(&bytes, closed))?;
            group.close().map(drop)
        };
        write().map_err(into_io)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file().and_then(SerializedFileWriter::finish).map(drop).map_err(into_io)
    }

    fn file(&mut self) -> Result<&mut SerializedFileWriter<Out<'a>>> {
        if let Some(out) = self.out.take() {
            let root = self.schema.descriptor.root_schema_ptr();
            self.file = Some(SerializedFileWriter::new(out, root, self.schema.properties.clone())?);
        }
        self.file.as_mut().ok_or_else(|| ParquetError::General("the file was not started".into()))
    }
}

/// The values of a row group.
pub(crate) struct Group {
    columns: Vec<Column>,
    next: usize,
}

#[derive(Default)]
struct Column {
    is_real: bool,
    /// For each row, 1 if it has a value.
    levels: Vec<i16>,
    integers: Vec<i64>,
    reals: Vec<f64>,
    flags: Vec<bool>,
    text: Vec<u8>,
    spans: Vec<Range<u32>>,
}

impl Cells for Group {
    #[inline]
    fn put(&mut self, value: Value<&str>) {
        let column = &mut self.columns[self.next];
        self.next += 1;
        column.levels.push(i16::from(!matches!(value, Value::Null)));
        match value {
            Value::Null => {}
            Value::Integer(whole) if column.is_real => column.reals.push(whole as f64),
            Value::Integer(number) => column.integers.push(number),
            Value::Real(number) => column.reals.push(number),
            Value::Flag(flag) => column.flags.push(flag),
            Value::Text(text) | Value::Notation(text) | Value::Path(text) | Value::Words(text) => {
                let start = column.text.len() as u32;
                column.text.extend_from_slice(text.as_bytes());
                column.spans.push(start..column.text.len() as u32);
            }
        }
    }

    #[inline]
    fn repeat(&mut self) {
        fn repeat_last<T: Clone>(values: &mut Vec<T>) {
            if let Some(last) = values.last() {
                values.push(last.clone());
            }
        }
        let column = &mut self.columns[self.next];
        self.next += 1;
        repeat_last(&mut column.levels);
        if column.levels.last() == Some(&1) {
            // All but one of them are empty.
            repeat_last(&mut column.integers);
            repeat_last(&mut column.reals);
            repeat_last(&mut column.flags);
            repeat_last(&mut column.spans);
        }
    }

    fn end_row(&mut self) {
        self.next = 0;
    }
}

impl Column {
    fn pour(self, writer: &mut ColumnWriter) -> Result<usize> {
        let levels = Some(&self.levels[..]);
        match writer {
            ColumnWriter::Int64ColumnWriter(writer) => {
                writer.write_batch(&self.integers, levels, None)
            }
            ColumnWriter::DoubleColumnWriter(writer) => {
                writer.write_batch(&self.reals, levels, None)
            }
            ColumnWriter::BoolColumnWriter(writer) => writer.write_batch(&self.flags, levels, None),
            ColumnWriter::ByteArrayColumnWriter(writer) => {
                let text = Bytes::from(self.text);
                let slice = |span: Range<u32>| {
                    ByteArray::from(text.slice(span.start as usize..span.end as usize))
                };
                let mut texts = self.spans.into_iter().map(slice);
                let write = |levels: &[i16]| {
                    let present = levels.iter().filter(|&&level| level == 1).count();
                    writer.write_batch(
                        &texts.by_ref().take(present).collect::<Vec<_>>(),
                        Some(levels),
                        None,
                    )
                };
                self.levels.chunks(TEXTS_AT_ONCE).map(write).sum()
            }
            _ => Ok(0),
        }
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
