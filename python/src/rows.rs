//! The rows of `export` as an Arrow stream.

use std::sync::Arc;

use arrow_array::builder::{Int64Builder, ListBuilder, StringBuilder};
use arrow_array::ffi::FFI_ArrowSchema;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, RecordBatchIterator, StringArray,
};
use arrow_schema::{ArrowError, Field, Schema, SchemaRef};
use hivetool::export::{CellValue, ColumnType, Dataset, ExportOptions, RowBatch};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::background::{Background, Message, RunLink};
use crate::errors::{run_error, value_error, warn_of};
use crate::exit;
use crate::inputs::{Inputs, from_keywords};
use crate::planes::View;
use crate::planes_column::PlanesColumn;

const BATCHES_AHEAD: usize = 4;

/// The rows of `hivetool export`, for pandas, Polars, DuckDB and any other reader of Arrow streams.
///
/// Each use reads the inputs anew, as it goes.
#[pyclass(frozen, module = "hivetool")]
pub struct Rows {
    inputs: Py<Inputs>,
    options: ExportOptions,
    planes: Option<PlanesColumn>,
    schema: SchemaRef,
}

#[pymethods]
impl Rows {
    /// The options are JSON. `planes` has the values of `crop` and `from_mover`.
    #[new]
    fn new(
        inputs: Py<Inputs>,
        options: &str,
        planes: Option<(Option<i64>, bool)>,
    ) -> PyResult<Self> {
        let mut options: ExportOptions = from_keywords(options)?;
        let mut schema = schema_of(&dataset_of(inputs.get(), &options)?.1);
        let view = planes.map(|(crop, from_mover)| View::new(crop, from_mover)).transpose()?;
        let planes = view.map(|view| PlanesColumn::new(view, &schema));
        if let Some(planes) = &planes {
            options.columns = planes.needed_columns();
            dataset_of(inputs.get(), &options)?;
            schema = planes.schema();
        }
        Ok(Self { inputs, options, planes, schema })
    }

    /// The names of the columns.
    #[getter]
    fn columns(&self) -> Vec<&String> {
        self.schema.fields().iter().map(|field| field.name()).collect()
    }

    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.schema).map_err(value_error)?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        rows: &Bound<'py, Self>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, own) = (rows.py(), rows.get());
        if let Some(schema) = requested_schema {
            let _delay = exit::delay()?;
            return py.import("hivetool._reading")?.call_method1("cast_stream", (rows, schema));
        }
        let batches = Batches::Unstarted(Box::new(dataset_of(own.inputs.get(), &own.options)?));
        let batches: Box<dyn Iterator<Item = _> + Send> = match own.planes.clone() {
            Some(planes) => Box::new(batches.flat_map(move |batch| planes.add_to(batch))),
            None => Box::new(batches),
        };
        let reader = RecordBatchIterator::new(batches, own.schema.clone());
        let stream = FFI_ArrowArrayStream::new(Box::new(reader));
        Ok(PyCapsule::new_with_value(py, stream, c"arrow_array_stream")?.into_any())
    }

    fn __repr__(&self) -> String {
        let names: Vec<_> = self.columns().into_iter().map(String::as_str).collect();
        format!("<Rows of {}>", names.join(", "))
    }
}

fn dataset_of(inputs: &Inputs, options: &ExportOptions) -> PyResult<(RunLink, Dataset)> {
    let (link, archive) = inputs.unchecked();
    Ok((link, archive.dataset(options).map_err(run_error)?))
}

fn schema_of(dataset: &Dataset) -> SchemaRef {
    let field =
        |(name, kind)| Field::new(name, array(kind, std::iter::empty()).data_type().clone(), true);
    Arc::new(Schema::new(dataset.columns().map(field).collect::<Vec<_>>()))
}

/// Some readers open a stream only to see its schema, so the run starts with the first batch.
enum Batches {
    Unstarted(Box<(RunLink, Dataset)>),
    Running(Background<Result<RecordBatch, ArrowError>>),
    Ended,
}

impl Batches {
    fn advance(&mut self, py: Python<'_>) -> PyResult<Option<RecordBatch>> {
        let run = match std::mem::replace(self, Self::Ended) {
            Self::Unstarted(dataset) => start(py, dataset.0, dataset.1)?,
            Self::Running(run) => run,
            Self::Ended => return Ok(None),
        };
        match run.next(py)? {
            Message::Item(batch) => {
                *self = Self::Running(run);
                batch.map(Some).map_err(value_error)
            }
            Message::End(summary) => warn_of(py, &summary).map(|()| None),
        }
    }
}

impl Iterator for Batches {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = |py: Python<'_>| self.advance(py).map_err(|error| to_arrow(py, &error));
        // Some readers ask from threads of their own, and go on while Python exits.
        let batch = exit::delay().ok().and_then(|_delay| Python::try_attach(next));
        let exiting = || Err(ArrowError::ExternalError("Python is exiting".into()));
        batch.unwrap_or_else(exiting).transpose()
    }
}

/// A stream can pass on only the text of an error, so Ctrl-C is raised again once Python has control.
fn to_arrow(py: Python<'_>, error: &PyErr) -> ArrowError {
    // Arrow would panic at a zero byte.
    let text = error.to_string().replace('\0', " ");
    if error.is_instance_of::<PyKeyboardInterrupt>(py) {
        let _ = py.import("_thread").and_then(|thread| thread.call_method0("interrupt_main"));
    }
    ArrowError::ExternalError(text.into())
}

fn start(
    py: Python<'_>,
    link: RunLink,
    dataset: Dataset,
) -> PyResult<Background<Result<RecordBatch, ArrowError>>> {
    let schema = schema_of(&dataset);
    Background::start(py, link, BATCHES_AHEAD, move |outlet| {
        let encode = |rows: &RowBatch| {
            let columns = dataset.columns().enumerate();
            let arrays = columns.map(|(index, (_, kind))| array(kind, rows.column(index)));
            RecordBatch::try_new(schema.clone(), arrays.collect())
        };
        dataset.scan(encode, |batch| outlet.send(batch))
    })
}

fn array<'a>(kind: ColumnType, cells: impl Iterator<Item = CellValue<'a>>) -> ArrayRef {
    let items = |cell: CellValue<'a>| Some(cell.as_text()?.split_terminator(';'));
    match kind {
        ColumnType::Integer => Arc::new(Int64Array::from_iter(cells.map(CellValue::as_integer))),
        ColumnType::Real => Arc::new(Float64Array::from_iter(cells.map(CellValue::as_real))),
        ColumnType::Flag => {
            Arc::new(BooleanArray::from(cells.map(CellValue::as_flag).collect::<Vec<_>>()))
        }
        ColumnType::IntegerList => {
            let mut lists = ListBuilder::new(Int64Builder::new());
            lists.extend(cells.map(|cell| Some(items(cell)?.map(|item| item.parse().ok()))));
            Arc::new(lists.finish())
        }
        ColumnType::TextList => {
            let mut lists = ListBuilder::new(StringBuilder::new());
            lists.extend(cells.map(|cell| Some(items(cell)?.map(Some))));
            Arc::new(lists.finish())
        }
        _ => Arc::new(StringArray::from_iter(cells.map(CellValue::as_text))),
    }
}
