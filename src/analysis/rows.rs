//! Rows of typed values, whatever format they will be written in.

use std::fmt::{Display, Write};

/// The type of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    Real,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<T> {
    Null,
    Integer(i64),
    Real(f64),
    Flag(bool),
    Text(T),
    /// The source of a game, where `-` is standard input and no formula.
    Path(T),
    /// Words parted by spaces, which JSON gives as an array.
    Words(T),
    /// The running number of the game, which is known only when the row is written.
    GameNumber,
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

    pub fn integer<T: TryInto<i64>>(&mut self, number: Option<T>) {
        self.values
            .push(number.and_then(|n| n.try_into().ok()).map_or(Value::Null, Value::Integer));
    }

    pub fn count(&mut self, number: impl TryInto<i64>) {
        self.integer(Some(number));
    }

    pub fn real(&mut self, number: Option<f64>) {
        self.values.push(match number {
            Some(whole) if whole.fract() == 0.0 => Value::Integer(whole as i64),
            other => other.map_or(Value::Null, Value::Real),
        });
    }

    pub fn flag(&mut self, flag: bool) {
        self.values.push(Value::Flag(flag));
    }

    pub fn game_number(&mut self) {
        self.values.push(Value::GameNumber);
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

    /// The rows, when each has `width` values.
    pub fn iter(&self, width: usize) -> impl Iterator<Item = impl Iterator<Item = Value<&str>>> {
        let text =
            |(start, end): (u32, u32)| self.text.get(start as usize..end as usize).unwrap_or("");
        self.values.chunks(width.max(1)).map(move |row| {
            row.iter().map(move |&value| match value {
                Value::Null => Value::Null,
                Value::Integer(number) => Value::Integer(number),
                Value::Real(number) => Value::Real(number),
                Value::Flag(flag) => Value::Flag(flag),
                Value::Text(span) => Value::Text(text(span)),
                Value::Path(span) => Value::Path(text(span)),
                Value::Words(span) => Value::Words(text(span)),
                Value::GameNumber => Value::GameNumber,
            })
        })
    }
}
