//! Rows of typed values, whatever format they will be written in.

use std::convert::Infallible;
use std::fmt::{Display, Write};

use serde_json::{Map, Value as Json, json};

use super::{Results, Score};
use crate::select::Value;

/// Takes the cells of rows one after another, in some format.
pub(crate) trait CellSink {
    fn put(&mut self, value: Value<&str>);
    /// Puts the values of so many cells above again.
    fn repeat(&mut self, cells: usize);
    fn end_row(&mut self);
}

/// Values row after row. All their text is in one buffer, so a game's rows cost two allocations.
#[derive(Default)]
pub(crate) struct Rows {
    values: Vec<Value<(u32, u32)>>,
    text: String,
}

impl Rows {
    pub fn with_capacity(values: usize) -> Self {
        Self { values: Vec::with_capacity(values), text: String::with_capacity(12 * values) }
    }

    pub fn value(&mut self, value: Value<&str>) {
        let stored = value.map(|text| self.append(|buffer| buffer.push_str(text)));
        self.values.push(stored);
    }

    pub fn integer<T: TryInto<i64>>(&mut self, number: Option<T>) {
        self.values.push(Value::integer(number));
    }

    pub fn count(&mut self, number: impl TryInto<i64>) {
        self.integer(Some(number));
    }

    pub fn real(&mut self, number: Option<f64>) {
        self.values.push(Value::real(number));
    }

    /// Five cells: all games, White's wins, Black's wins, draws, and games without a result.
    pub fn results(&mut self, results: Results) {
        for count in [results.games(), results.white, results.black, results.draw, results.unknown]
        {
            self.count(count);
        }
    }

    /// Three cells: the estimate and the ends of its interval.
    pub fn score(&mut self, score: Option<Score>) {
        for share in Score::cells(score) {
            self.real(share);
        }
    }

    pub fn flag(&mut self, flag: bool) {
        self.values.push(Value::Flag(flag));
    }

    pub fn text<'a>(&mut self, text: impl Into<Option<&'a str>>) {
        match text.into() {
            Some(text) => self.compose(|buffer| buffer.push_str(text)),
            None => self.values.push(Value::Null),
        }
    }

    pub fn display(&mut self, value: Option<impl Display>) {
        match value {
            Some(value) => self.compose(|buffer| write!(buffer, "{value}").unwrap_or(())),
            None => self.values.push(Value::Null),
        }
    }

    pub fn path(&mut self, path: &str) {
        let span = self.append(|buffer| buffer.push_str(path));
        self.values.push(Value::Path(span));
    }

    pub fn words<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        let span = self.append(|buffer| buffer.push_str(&words.collect::<Vec<_>>().join(" ")));
        self.values.push(Value::Words(span));
    }

    /// Adds the text that `write` appends.
    pub fn compose(&mut self, write: impl FnOnce(&mut String)) {
        let span = self.append(write);
        self.values.push(Value::Text(span));
    }

    fn append(&mut self, write: impl FnOnce(&mut String)) -> (u32, u32) {
        let start = self.text.len() as u32;
        write(&mut self.text);
        (start, self.text.len() as u32)
    }

    /// Adds the values of so many cells of the row above again, when each row has `width` values.
    pub fn repeat(&mut self, cells: usize, width: usize) {
        let above = self.values.len() - width;
        self.values.extend_from_within(above..above + cells);
    }

    fn resolve(&self, value: &Value<(u32, u32)>) -> Value<&str> {
        value.map(|(start, end)| self.text.get(start as usize..end as usize).unwrap_or(""))
    }

    pub fn column(&self, index: usize, width: usize) -> impl Iterator<Item = Value<&str>> {
        self.values.iter().skip(index).step_by(width).map(|value| self.resolve(value))
    }

    /// Passes on the rows, when each has `width` values.
    pub fn write_to(&self, width: usize, cells: &mut impl CellSink) {
        for row in self.values.chunks(width.max(1)) {
            for value in row.iter() {
                cells.put(self.resolve(value));
            }
            cells.end_row();
        }
    }

    /// An object for each row.
    pub fn to_json(&self, columns: &[&str]) -> Vec<Json> {
        let object = |row: &[Value<(u32, u32)>]| {
            let cells = columns
                .iter()
                .zip(row)
                .map(|(&name, value)| (name.to_owned(), to_json(self.resolve(value))));
            Json::Object(cells.collect::<Map<_, _>>())
        };
        self.values.chunks(columns.len()).map(object).collect()
    }
}

fn to_json(value: Value<&str>) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Integer(number) => json!(number),
        Value::Real(number) => json!(number),
        Value::Flag(flag) => json!(flag),
        Value::Text(text) | Value::Notation(text) | Value::Path(text) => json!(text),
        Value::Words(text) => text.split_whitespace().collect(),
    }
}

/// A result that is mainly a table. Its CSV has the rows, and its JSON some more keys before them.
pub(crate) trait TabularReport {
    /// The key of the rows in JSON.
    const KEY: &str;

    fn head(&self) -> Json;
    fn columns(&self) -> Vec<&str>;
    /// There may be too many rows to hold at once.
    fn for_each_row<E>(&self, visit: impl FnMut(&Rows) -> Result<(), E>) -> Result<(), E>;

    fn to_json(&self) -> Json {
        let columns = self.columns();
        let mut objects = Vec::new();
        let Ok(()) = self.for_each_row(|rows| -> Result<(), Infallible> {
            objects.extend(rows.to_json(&columns));
            Ok(())
        });
        merged(self.head(), json!({Self::KEY: objects}))
    }
}

/// One object with the keys of two.
pub(crate) fn merged(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
