//! The column `planes` of `positions`, which is made from each row's position string.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, FixedSizeListArray, RecordBatch, UInt8Array};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, Schema, SchemaRef};
use hivetool::Position;

use crate::planes::View;

const POSITION: &str = "position";
/// Planes are thousands of times as large as other cells, so a batch is cut into parts of about so many bytes.
const PART_BYTES: usize = 8 << 20;

type Batch = Result<RecordBatch, ArrowError>;

#[derive(Clone)]
pub struct PlanesColumn {
    view: View,
    /// The columns that were asked for, and then this one.
    schema: SchemaRef,
}

impl PlanesColumn {
    pub fn new(view: View, others: &Schema) -> Self {
        // Arrow's own type for arrays of one shape.
        let tensor = HashMap::from([
            ("ARROW:extension:name".to_owned(), "arrow.fixed_shape_tensor".to_owned()),
            ("ARROW:extension:metadata".to_owned(), format!(r#"{{"shape":{:?}}}"#, view.shape())),
        ]);
        let kind = DataType::FixedSizeList(cell(), view.size() as i32);
        let own = Arc::new(Field::new("planes", kind, true).with_metadata(tensor));
        let fields: Vec<_> = others.fields().iter().cloned().chain([own]).collect();
        Self { view, schema: Arc::new(Schema::new(fields)) }
    }

    pub fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }

    fn other_columns(&self) -> impl Iterator<Item = &str> {
        let fields = self.schema.fields();
        fields.iter().take(fields.len() - 1).map(|field| field.name().as_str())
    }

    /// The columns of `export` that the rows are made from.
    pub fn needed_columns(&self) -> Vec<String> {
        let others = self.other_columns().filter(|&name| name != POSITION);
        others.chain([POSITION]).map(String::from).collect()
    }

    /// The parts of a batch of the needed columns. Each gets its planes only when it is asked for.
    pub fn add_to(&self, batch: Batch) -> Box<dyn Iterator<Item = Batch> + Send> {
        let Ok(batch) = batch else { return Box::new(std::iter::once(batch)) };
        let (own, rows) = (self.clone(), PART_BYTES / self.view.size());
        let starts = (0..batch.num_rows()).step_by(rows);
        Box::new(
            starts.map(move |start| {
                own.part(&batch.slice(start, rows.min(batch.num_rows() - start)))
            }),
        )
    }

    fn part(&self, batch: &RecordBatch) -> Batch {
        let column = |name: &str| Ok(batch.column(batch.schema_ref().index_of(name)?).clone());
        let size = self.view.size();
        let mut cells = vec![0_u8; batch.num_rows() * size];
        let texts: ArrayRef = column(POSITION)?;
        for (text, planes) in texts.as_string::<i32>().iter().zip(cells.chunks_mut(size)) {
            let position = text.unwrap_or_default().parse::<Position>();
            self.view
                .write(&position.map_err(|error| ArrowError::ExternalError(error.into()))?, planes);
        }
        let planes = FixedSizeListArray::try_new(
            cell(),
            size as i32,
            Arc::new(UInt8Array::from(cells)),
            None,
        )?;
        let columns = self.other_columns().map(column).chain([Ok(Arc::new(planes) as ArrayRef)]);
        RecordBatch::try_new(self.schema(), columns.collect::<Result<_, ArrowError>>()?)
    }
}

fn cell() -> FieldRef {
    Arc::new(Field::new_list_field(DataType::UInt8, true))
}
