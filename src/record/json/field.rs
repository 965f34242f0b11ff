//! A JSON value that knows its place in the text, and that is lenient about its type.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::notation::looks_like_position;
use crate::record::{Cause, Fault, Record, Span, span_of};
use crate::text::trimmed;

/// A value, or nothing for an absent key or `null`.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct JsonField<'a>(#[serde(borrow)] Option<&'a RawValue>);

impl<'a> From<&'a RawValue> for JsonField<'a> {
    fn from(value: &'a RawValue) -> Self {
        Self(Some(value))
    }
}

impl<'a> JsonField<'a> {
    pub fn is_present(self) -> bool {
        self.0.is_some()
    }

    pub fn is_string(self) -> bool {
        self.json().starts_with('"')
    }

    /// Whether it is neither an object nor an array.
    pub fn is_scalar(self) -> bool {
        !self.json().starts_with(['{', '['])
    }

    /// The value as it is written.
    pub fn json(self) -> &'a str {
        self.0.map_or("", RawValue::get)
    }

    /// The value as it is written, without the quotes of a string.
    pub fn raw(self) -> &'a str {
        let raw = self.json();
        raw.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(raw)
    }

    /// A string's text, or any other value as it is written.
    pub fn text(self) -> Cow<'a, str> {
        let escaped = self.0.filter(|value| value.get().contains('\\'));
        let decoded = escaped.and_then(|value| serde_json::from_str(value.get()).ok());
        decoded.map_or(Cow::Borrowed(self.raw()), Cow::Owned)
    }

    /// A string's text, with spaces added so that each `;` stays where it is written.
    pub fn text_in_place(self) -> String {
        let text = self.text();
        let parts = text.split(';').zip(self.raw().split(';').chain(std::iter::repeat("")));
        let padded = parts.map(|(part, raw)| {
            let padding = " ".repeat(raw.len().saturating_sub(part.len()));
            format!("{part}{padding}")
        });
        padded.collect::<Vec<_>>().join(";")
    }

    /// A whole number, even if it is written `1.0` or `"1"`.
    pub fn integer(self) -> Option<i64> {
        let raw = trimmed(self.raw());
        if let Ok(integer) = raw.parse() {
            return Some(integer);
        }
        let number: f64 = raw.parse().ok()?;
        (number.fract() == 0.0).then_some(number as i64)
    }

    /// This value if there is one, and else the other.
    pub fn or(self, other: Self) -> Self {
        if self.is_present() { self } else { other }
    }

    /// The value of a key, if this is an object.
    pub fn get(self, key: &str) -> Self {
        let object = self.parse::<HashMap<Cow<str>, Self>>();
        object.and_then(|object| object.get(key).copied()).unwrap_or_default()
    }

    /// Whether this is an object with a key, even if its value is `null`.
    pub fn has(self, key: &str) -> bool {
        self.parse::<HashMap<Cow<str>, Self>>().is_some_and(|object| object.contains_key(key))
    }

    /// The keys and values in their order, if this is an object.
    pub fn entries(self) -> Vec<(String, Self)> {
        let object = self.parse::<HashMap<String, &RawValue>>().unwrap_or_default();
        let mut entries: Vec<_> = object.into_iter().filter(|(_, v)| v.get() != "null").collect();
        entries.sort_by_key(|(_, value)| value.get().as_ptr());
        entries.into_iter().map(|(key, value)| (key, value.into())).collect()
    }

    /// The values, if this is an array.
    pub fn items(self) -> Option<Vec<Self>> {
        self.parse()
    }

    fn parse<T: Deserialize<'a>>(self) -> Option<T> {
        let json = self.0?.get();
        if !json.starts_with(['{', '[']) {
            return None;
        }
        serde_json::from_str(json).ok()
    }

    pub fn span(self, text: &str) -> Span {
        if self.is_present() { span_of(self.raw(), text) } else { 0..0 }
    }

    pub fn fault(self, message: impl Into<String>, text: &str) -> Fault {
        Fault::new(Cause::Syntax, message).at(self.span(text))
    }

    pub fn read_as_tag(self, name: &str, text: &str, record: &mut Record) {
        record.set_foreign_tag(name, &self.text(), self.span(text));
    }

    /// Reads a string of plies that are joined by `;`. The position from which they start may come first.
    pub fn read_as_moves(self, text: &str, record: &mut Record) -> Result<(), Fault> {
        // Unescaping changes offsets, so each ply's span is taken from the raw text.
        let mut raw_plies = self.raw().split(';');
        for (index, ply) in self.text().split(';').map(trimmed).enumerate() {
            let raw = raw_plies.next().unwrap_or(self.raw());
            if index == 0 && looks_like_position(ply) {
                record.read_start(ply);
            } else if !ply.is_empty() {
                record.push_text(ply, span_of(raw.trim(), text))?;
            }
        }
        Ok(())
    }

    pub fn read_as_variant(self, text: &str, record: &mut Record) -> Result<(), Fault> {
        if !trimmed(self.raw()).is_empty() {
            let variant = self.text().parse::<crate::rules::Variant>();
            record.variant = Some(variant.map_err(|error| self.fault(error.to_string(), text))?);
        }
        Ok(())
    }
}
