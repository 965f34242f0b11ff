//! CSV that is safe to open in a spreadsheet or to show in a terminal.

use std::borrow::Cow;

use super::excel;
use crate::select::Value;
use crate::text::{FORMULA_STARTS, inert_cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Plain,
    /// For a double click: a byte-order mark, CRLF, and text that stays text.
    Excel,
}

/// The digits of each, and how many count.
static SMALL_NUMBERS: [([u8; 2], u8); 100] = {
    let mut numbers = [([0; 2], 0); 100];
    let mut number = 0;
    while number < 100 {
        let tens = b'0' + number / 10;
        let ones = b'0' + number % 10;
        numbers[number as usize] = if number < 10 { ([ones, 0], 1) } else { ([tens, ones], 2) };
        number += 1;
    }
    numbers
};

impl Dialect {
    #[inline(always)]
    pub(super) fn push(self, value: Value<&str>, is_id: impl Fn() -> bool, bytes: &mut Vec<u8>) {
        match value {
            Value::Null => {}
            // Most numbers are this small. How many digits one has is too random to branch on.
            Value::Integer(number @ 0..100) => {
                let (digits, length) = SMALL_NUMBERS[number as usize];
                let end = bytes.len() + usize::from(length);
                bytes.extend_from_slice(&digits);
                bytes.truncate(end);
            }
            Value::Notation(text) if self == Self::Plain => {
                bytes.extend_from_slice(text.as_bytes())
            }
            _ => self.push_rare(value, is_id(), bytes),
        }
    }

    fn push_rare(self, value: Value<&str>, is_id: bool, bytes: &mut Vec<u8>) {
        match value {
            Value::Null => {}
            Value::Integer(number) => {
                bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
            Value::Real(number) => bytes.extend_from_slice(number.to_string().as_bytes()),
            Value::Flag(flag) => bytes.extend_from_slice(if flag { b"true" } else { b"false" }),
            Value::Path(path) if self.spares(path) => push_quoted(&inert_cell(path), bytes),
            Value::Text(text) | Value::Notation(text) | Value::Path(text) | Value::Words(text) => {
                push_quoted(&self.guarded(text, is_id), bytes);
            }
        }
    }

    /// Whether a path's `-` is standard input and needs no guard. The name of a member is
    /// foreign text, so it is guarded where a spreadsheet is sure to see it.
    fn spares(self, path: &str) -> bool {
        path == "-" || self == Self::Plain && path.starts_with("-/")
    }

    fn guarded(self, text: &str, is_id: bool) -> Cow<'_, str> {
        let text = inert_cell(text);
        if text.starts_with(FORMULA_STARTS) {
            format!("'{text}").into()
        } else if self == Self::Excel
            && (is_id || excel::would_be_converted(&text))
            && excel::fits_a_string(&text)
        {
            format!("=\"{text}\"").into()
        } else {
            text
        }
    }
}

/// Adds a cell, in quotes if it needs them.
fn push_quoted(text: &str, bytes: &mut Vec<u8>) {
    if text.contains([',', '"', '\n', '\r']) {
        bytes.extend_from_slice(format!("\"{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        bytes.extend_from_slice(text.as_bytes());
    }
}
