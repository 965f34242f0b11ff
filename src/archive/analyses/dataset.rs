//! The rows of an export as values, for programs.

use std::{fmt, io};

use super::BatchFormat;
use crate::analysis::export::{Export, ExportOptions};
use crate::analysis::{CellSink, Rows};
use crate::archive::{Archive, Error, Summary};
use crate::select::{Fact, Kind, Value};

/// The rows of `hivetool export`, from [`Archive::dataset`]. Nothing is read until it is scanned.
///
/// ```
/// use hivetool::export::{CellValue, ExportOptions};
///
/// let mut options = ExportOptions::default();
/// options.columns = vec!["ply".into(), "pinned".into()];
/// let dataset = hivetool::Archive::new(["data/club.pgn"]).dataset(&options)?;
/// let mut games = 0;
/// dataset.scan(
///     |rows| rows.column(0).filter(|&ply| ply == CellValue::Integer(0)).count(),
///     |starts| Ok(games += starts),
/// )?;
/// assert_eq!(games, 200);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Dataset {
    archive: Archive,
    export: Export,
}

/// What the cells of a column hold. Any cell may also be null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnType {
    /// Whole numbers.
    Integer,
    /// Any numbers.
    Real,
    /// True or false.
    Flag,
    /// Text.
    Text,
    /// Text that lists whole numbers, joined by `;`.
    IntegerList,
    /// Text that lists pieces or moves, joined by `;`.
    TextList,
}

/// The value of one column in one row.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CellValue<'a> {
    /// There is none.
    Null,
    /// Of [`ColumnType::Integer`].
    Integer(i64),
    /// Of [`ColumnType::Real`].
    Real(f64),
    /// Of [`ColumnType::Flag`].
    Flag(bool),
    /// Of the other types.
    Text(&'a str),
}

/// Some consecutive rows of a [`Dataset`].
pub struct RowBatch<'a> {
    columns: &'a [Fact],
    rows: Rows,
}

impl Archive {
    /// The rows that `hivetool export` writes of the selected games.
    ///
    /// # Errors
    ///
    /// An input is missing, or an option or a filter cannot be used.
    pub fn dataset(mut self, options: &ExportOptions) -> Result<Dataset, Error> {
        let export = options.export(self.criteria.has_query())?;
        self.criteria.split = export.split;
        self.check()?;
        Ok(Dataset { archive: self, export })
    }
}

impl Dataset {
    /// The name and the type of each column.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = (&str, ColumnType)> {
        self.export.columns.iter().map(|fact| (fact.name.as_str(), ColumnType::of(fact)))
    }

    /// Calls `map` on any thread with each batch of rows, and then `fold` on this thread with the
    /// results in order.
    ///
    /// # Errors
    ///
    /// An input is missing, there is no game, or `fold` fails, which ends the run.
    pub fn scan<T: Send>(
        &self,
        map: impl Fn(&RowBatch) -> T + Sync,
        fold: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        self.archive.export(&self.export, &Mapping { columns: &self.export.columns, map }, fold)
    }
}

impl ColumnType {
    fn of(fact: &Fact) -> Self {
        match (fact.kind(), fact.item_kind()) {
            (_, Some(Kind::Integer)) => Self::IntegerList,
            (_, Some(_)) => Self::TextList,
            (Kind::Integer, _) => Self::Integer,
            (Kind::Real, _) => Self::Real,
            (Kind::Flag, _) => Self::Flag,
            (Kind::Text, _) => Self::Text,
        }
    }
}

impl<'a> CellValue<'a> {
    /// Its whole number, if it has one.
    pub fn as_integer(self) -> Option<i64> {
        if let Self::Integer(value) = self { Some(value) } else { None }
    }

    /// Its real number, if it has one.
    pub fn as_real(self) -> Option<f64> {
        if let Self::Real(value) = self { Some(value) } else { None }
    }

    /// Its flag, if it has one.
    pub fn as_flag(self) -> Option<bool> {
        if let Self::Flag(value) = self { Some(value) } else { None }
    }

    /// Its text, if it has one.
    pub fn as_text(self) -> Option<&'a str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }
}

impl RowBatch<'_> {
    /// The cells of the column at this place in [`Dataset::columns`]. Beyond the last there are none.
    pub fn column(&self, index: usize) -> impl Iterator<Item = CellValue<'_>> {
        let kind = self.columns.get(index).map(Fact::kind);
        let values = kind.map(|_| self.rows.column(index, self.columns.len()));
        values.into_iter().flatten().map(move |value| match value {
            Value::Integer(whole) if kind == Some(Kind::Real) => CellValue::Real(whole as f64),
            Value::Integer(number) => CellValue::Integer(number),
            Value::Real(number) => CellValue::Real(number),
            Value::Flag(flag) => CellValue::Flag(flag),
            other => other.text().map_or(CellValue::Null, CellValue::Text),
        })
    }
}

impl CellSink for RowBatch<'_> {
    fn put(&mut self, value: Value<&str>) {
        self.rows.value(value);
    }

    fn repeat(&mut self, cells: usize) {
        self.rows.repeat(cells, self.columns.len());
    }

    fn end_row(&mut self) {}
}

struct Mapping<'a, M> {
    columns: &'a [Fact],
    map: M,
}

impl<T: Send, M: Fn(&RowBatch) -> T + Sync> BatchFormat for Mapping<'_, M> {
    type Sink<'a>
        = RowBatch<'a>
    where
        Self: 'a;
    type Batch = T;

    const CELLS: usize = 1 << 16;

    fn start(&self) -> RowBatch<'_> {
        RowBatch { columns: self.columns, rows: Rows::with_capacity(Self::CELLS) }
    }

    fn finish(&self, rows: RowBatch<'_>) -> T {
        (self.map)(&rows)
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dataset").field("archive", &self.archive).finish_non_exhaustive()
    }
}

impl fmt::Debug for RowBatch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RowBatch").finish_non_exhaustive()
    }
}
