//! Rows of typed values, whatever format they will be written in.

use std::fmt::{Display, Write};

use crate::select::Value;

/// Takes the cells of rows one after another, in some format.
pub(crate) trait Cells {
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

    /// Passes on the rows, when each has `width` values.
    pub fn pour(&self, width: usize, cells: &mut impl Cells) {
        let text =
            |(start, end): (u32, u32)| self.text.get(start as usize..end as usize).unwrap_or("");
        for row in self.values.chunks(width.max(1)) {
            row.iter().for_each(|value| cells.put(value.map(text)));
            cells.end_row();
        }
    }
}
