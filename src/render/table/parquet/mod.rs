//! Parquet with typed, nullable columns. Any thread encodes and compresses a row group.

mod chunk;
mod column;

use std::io;
use std::sync::Arc;

use parquet::basic::{ConvertedType, Repetition, Type as Physical};
use parquet::errors::{ParquetError, Result};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{SchemaDescriptor, Type};

use self::chunk::Chunk;
use self::column::Column;
use super::Out;
use crate::analysis::Cells;
use crate::select::{Kind, Value};

/// Columns in which hardly a value comes twice, so that a dictionary would only take time.
const EVER_NEW: [&str; 5] =
    ["position", "position_id", "moves", "legal_move_list", "legal_actions"];

pub(crate) struct ParquetSchema {
    descriptor: SchemaDescriptor,
    /// The kind of each column, and whether it wants a dictionary.
    columns: Vec<(Kind, bool)>,
}

type EncodedGroup = Vec<Chunk>;

impl ParquetSchema {
    pub fn new(columns: &[(&str, Kind)]) -> io::Result<Self> {
        let fields = columns.iter().map(|&(name, kind)| field(name, kind)).collect::<Result<_>>();
        let root = Type::group_type_builder("hivetool").with_fields(fields.map_err(into_io)?);
        Ok(Self {
            descriptor: SchemaDescriptor::new(Arc::new(root.build().map_err(into_io)?)),
            columns: columns.iter().map(|(name, kind)| (*kind, !EVER_NEW.contains(name))).collect(),
        })
    }

    pub fn group(&self) -> Group {
        let columns = self
            .columns
            .iter()
            .map(|&(kind, wants_dictionary)| Column::new(kind, wants_dictionary));
        Group { columns: columns.collect(), row: 0, next: 0 }
    }

    pub fn encode(&self, group: Group) -> Result<EncodedGroup> {
        let columns = group.columns.into_iter().zip(self.descriptor.columns());
        columns
            .map(|(column, descriptor)| Chunk::new(column.into_pages(group.row), descriptor))
            .collect()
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
                .try_for_each(|Chunk { bytes, closed }| group.append_column(&bytes, closed))?;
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
            self.file = Some(SerializedFileWriter::new(out, root, Arc::default())?);
        }
        self.file.as_mut().ok_or_else(|| ParquetError::General("the file was not started".into()))
    }
}

/// The values of a row group.
pub(crate) struct Group {
    columns: Vec<Column>,
    row: usize,
    next: usize,
}

impl Cells for Group {
    #[inline(always)]
    fn put(&mut self, value: Value<&str>) {
        self.columns[self.next].push(self.row, value);
        self.next += 1;
    }

    #[inline(always)]
    fn repeat(&mut self, cells: usize) {
        self.next += cells;
    }

    fn end_row(&mut self) {
        self.row += 1;
        self.next = 0;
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

    /// Enough rows for dictionaries of every width, and for many pages.
    #[test]
    fn values_gaps_and_repeats_read_back() {
        let columns = [("number", Kind::Integer), ("move", Kind::Text), ("position", Kind::Text)];
        let schema = ParquetSchema::new(&columns).unwrap();
        let (mut group, mut random) = (schema.group(), fastrand::Rng::with_seed(1));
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
        writer.write(schema.encode(group)).unwrap();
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
