//! Parquet with typed, nullable columns. Any thread encodes and compresses a row group.

use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use bytes::{Bytes, BytesMut};
use parquet::basic::{Compression, ConvertedType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor, Type};

use super::Out;
use crate::analysis::CellSink;
use crate::archive::BatchFormat;
use crate::select::{Kind, Value};

/// Columns in which hardly a value comes twice, so that a dictionary would only take time.
const EVER_NEW: [&str; 5] =
    ["position", "position_id", "moves", "legal_move_list", "legal_actions"];

/// A page this small is compressed while it is still in the processor's cache.
const PAGE_BYTES: usize = 64 << 10;

pub(crate) struct ParquetSchema {
    descriptor: SchemaDescriptor,
    properties: WriterPropertiesPtr,
    kinds: Vec<Kind>,
    /// Emptied row groups. Filling one again is faster than getting new memory.
    spare: Mutex<Vec<RowGroup>>,
}

/// The compressed pages of each column of a row group.
type EncodedRowGroup = Vec<(Bytes, ColumnCloseResult)>;

impl ParquetSchema {
    pub fn new(columns: &[(&str, Kind)]) -> io::Result<Self> {
        let fields = columns.iter().map(|&(name, kind)| field(name, kind)).collect::<Result<_>>();
        let root = Type::group_type_builder("hivetool").with_fields(fields.map_err(into_io)?);
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_data_page_size_limit(PAGE_BYTES)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true);
        for &(name, kind) in columns {
            properties =
                properties.set_column_dictionary_enabled(name.into(), !EVER_NEW.contains(&name));
            if kind == Kind::Integer {
                properties =
                    properties.set_column_statistics_enabled(name.into(), EnabledStatistics::Chunk);
            }
        }
        Ok(Self {
            descriptor: SchemaDescriptor::new(Arc::new(root.build().map_err(into_io)?)),
            properties: Arc::new(properties.build()),
            kinds: columns.iter().map(|&(_, kind)| kind).collect(),
            spare: Mutex::default(),
        })
    }
}

impl BatchFormat for ParquetSchema {
    type Sink<'a> = RowGroup;
    type Batch = Result<EncodedRowGroup>;

    /// Readers of Parquet like large row groups, but each thread holds one.
    const CELLS: usize = 1 << 19;

    fn start(&self) -> RowGroup {
        let spare = self.spare.lock().ok().and_then(|mut spare| spare.pop());
        spare.unwrap_or_else(|| {
            let columns = self.kinds.iter().map(|&kind| ColumnBuffer::new(kind));
            RowGroup { columns: columns.collect(), next: 0 }
        })
    }

    fn finish(&self, mut group: RowGroup) -> Self::Batch {
        let columns = group.columns.iter_mut().zip(self.descriptor.columns());
        let encoded =
            columns.map(|(column, descriptor)| column.encode(descriptor, &self.properties));
        let encoded = encoded.collect::<Result<_>>()?;
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(group);
        }
        Ok(encoded)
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

    pub fn write(&mut self, encoded: Result<EncodedRowGroup>) -> io::Result<()> {
        let write = || {
            let mut group = self.file()?.next_row_group()?;
            for (bytes, closed) in encoded? {
                group.append_column(&bytes, closed)?;
            }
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

/// The values of a row group, column by column.
pub(crate) struct RowGroup {
    columns: Vec<ColumnBuffer>,
    next: usize,
}

impl CellSink for RowGroup {
    #[inline(always)]
    fn put(&mut self, value: Value<&str>) {
        self.columns[self.next].push(value);
        self.next += 1;
    }

    fn repeat(&mut self, cells: usize) {
        for column in &mut self.columns[self.next..][..cells] {
            column.repeat_last();
        }
        self.next += cells;
    }

    fn end_row(&mut self) {
        self.next = 0;
    }
}

struct ColumnBuffer {
    kind: Kind,
    /// Parquet's definition levels: 1 for a row with a value, and 0 for one without.
    levels: Vec<i16>,
    /// The values of a column that is not text. Those of a real are its bits.
    numbers: Vec<i64>,
    /// The values of a column of text, as places in one buffer.
    spans: Vec<Range<usize>>,
    text: BytesMut,
}

impl ColumnBuffer {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            levels: Vec::new(),
            numbers: Vec::new(),
            spans: Vec::new(),
            text: BytesMut::new(),
        }
    }

    #[inline(always)]
    fn push(&mut self, value: Value<&str>) {
        self.levels.push(i16::from(value != Value::Null));
        match value {
            Value::Null => {}
            Value::Flag(flag) => self.numbers.push(flag.into()),
            Value::Integer(number) if self.kind == Kind::Integer => self.numbers.push(number),
            Value::Integer(whole) => self.numbers.push((whole as f64).to_bits() as i64),
            Value::Real(number) => self.numbers.push(number.to_bits() as i64),
            Value::Text(text) | Value::Notation(text) | Value::Path(text) | Value::Words(text) => {
                self.spans.push(self.text.len()..self.text.len() + text.len());
                self.text.extend_from_slice(text.as_bytes());
            }
        }
    }

    fn repeat_last(&mut self) {
        let level = self.levels.last().copied().unwrap_or(0);
        self.levels.push(level);
        if level == 1 {
            self.numbers.extend(self.numbers.last().copied());
            self.spans.extend(self.spans.last().cloned());
        }
    }

    /// Leaves the buffer empty.
    fn encode(
        &mut self,
        descriptor: &ColumnDescPtr,
        properties: &WriterPropertiesPtr,
    ) -> Result<(Bytes, ColumnCloseResult)> {
        let mut sink = TrackedWrite::new(Vec::new());
        let pages = Box::new(SerializedPageWriter::new(&mut sink));
        let mut writer = get_column_writer(descriptor.clone(), properties.clone(), pages);
        let levels = Some(&self.levels[..]);
        match &mut writer {
            ColumnWriter::Int64ColumnWriter(writer) => {
                writer.write_batch(&self.numbers, levels, None)
            }
            ColumnWriter::DoubleColumnWriter(writer) => {
                let reals: Vec<_> =
                    self.numbers.iter().map(|&bits| f64::from_bits(bits as u64)).collect();
                writer.write_batch(&reals, levels, None)
            }
            ColumnWriter::BoolColumnWriter(writer) => {
                let flags: Vec<_> = self.numbers.iter().map(|&flag| flag == 1).collect();
                writer.write_batch(&flags, levels, None)
            }
            ColumnWriter::ByteArrayColumnWriter(writer) => {
                let text = self.text.split().freeze();
                let mut texts = self.spans.drain(..).map(|span| ByteArray::from(text.slice(span)));
                // A few rows at a time stay in the processor's cache.
                self.levels.chunks(1024).try_fold(0, |_, levels| {
                    let present = levels.iter().filter(|&&level| level == 1).count();
                    let texts: Vec<_> = texts.by_ref().take(present).collect();
                    writer.write_batch(&texts, Some(levels), None)
                })
            }
            _ => Err(ParquetError::General("no column has this type".into())),
        }?;
        self.levels.clear();
        self.numbers.clear();
        let closed = writer.close()?;
        Ok((sink.into_inner()?.into(), closed))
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

#[cfg(test)]
mod tests {
    use parquet::file::reader::{FileReader, SerializedFileReader};
    use parquet::record::Field;

    use super::*;

    /// Enough rows for many pages.
    #[test]
    fn values_gaps_and_repeats_read_back() {
        let columns = [("number", Kind::Integer), ("move", Kind::Text), ("position", Kind::Text)];
        let schema = ParquetSchema::new(&columns).unwrap();
        let mut group = schema.start();
        let mut random = fastrand::Rng::with_seed(1);
        let mut numbers = Vec::new();
        for row in 0..150_000 {
            if row > 0 && random.u8(..4) == 0 {
                numbers.push(numbers[row - 1]);
                group.repeat(columns.len());
            } else {
                let number = (random.u8(..8) > 0).then_some(row as i64);
                let text = number.map(|number| number.to_string());
                numbers.push(number);
                group.put(Value::integer(number));
                for _ in 0..2 {
                    group.put(text.as_deref().map_or(Value::Null, Value::Notation));
                }
            }
            group.end_row();
        }
        let mut bytes = Vec::new();
        let mut writer = ParquetWriter::new(&schema, &mut bytes);
        writer.write(schema.finish(group)).unwrap();
        writer.finish().unwrap();

        let file = SerializedFileReader::new(bytes::Bytes::from(bytes)).unwrap();
        let rows: Vec<_> = file.get_row_iter(None).unwrap().map(Result::unwrap).collect();
        assert_eq!(rows.len(), numbers.len());
        for (row, number) in rows.into_iter().zip(numbers) {
            let text = number.map_or(Field::Null, |number| Field::Str(number.to_string()));
            let fields: Vec<_> = row.into_columns().into_iter().map(|(_, field)| field).collect();
            assert_eq!(fields, [number.map_or(Field::Null, Field::Long), text.clone(), text]);
        }
    }
}
