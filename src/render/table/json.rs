//! One JSON object to a line.

use std::io;

use super::Out;
use crate::analysis::Value;
use crate::text::inert_json;

pub(super) struct Encoder<'a> {
    out: Out<'a>,
    /// Each as `"name":`.
    keys: Vec<String>,
    is_in_array: bool,
    is_first: bool,
    line: Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub fn new<'n>(names: impl Iterator<Item = &'n str>, is_in_array: bool, out: Out<'a>) -> Self {
        let keys = names.map(|name| format!("\"{name}\":")).collect();
        Self { out, keys, is_in_array, is_first: true, line: Vec::new() }
    }

    pub fn write<'v>(&mut self, row: impl Iterator<Item = Value<&'v str>>) -> io::Result<()> {
        let line = &mut self.line;
        line.clear();
        if self.is_in_array {
            line.extend(if std::mem::take(&mut self.is_first) {
                &b"\n    "[..]
            } else {
                b",\n    "
            });
        }
        for (column, (key, value)) in self.keys.iter().zip(row).enumerate() {
            line.push(if column == 0 { b'{' } else { b',' });
            line.extend(key.as_bytes());
            let line = &mut *line;
            match value {
                Value::Null | Value::GameNumber => serde_json::to_writer(line, &()),
                Value::Integer(number) => serde_json::to_writer(line, &number),
                Value::Real(number) => serde_json::to_writer(line, &number),
                Value::Flag(flag) => serde_json::to_writer(line, &flag),
                Value::Text(text) | Value::Path(text) => serde_json::to_writer(line, text),
                Value::Words(text) => {
                    serde_json::to_writer(line, &text.split_whitespace().collect::<Vec<_>>())
                }
            }?;
        }
        line.extend(if self.is_in_array { &b"}"[..] } else { b"}\n" });
        let line = std::str::from_utf8(line).map_err(io::Error::other)?;
        self.out.write_all(inert_json(line).as_bytes())
    }
}
