//! Values as JSON that is safe to show in a terminal.

use crate::select::Value;
use crate::text::inert_json;

pub(super) fn push(value: Value<&str>, bytes: &mut Vec<u8>) {
    // None of these can fail to be written to memory.
    let _ = match value {
        Value::Null => serde_json::to_writer(bytes, &()),
        Value::Integer(number) => serde_json::to_writer(bytes, &number),
        Value::Real(number) => serde_json::to_writer(bytes, &number),
        Value::Flag(flag) => serde_json::to_writer(bytes, &flag),
        Value::Notation(text) => serde_json::to_writer(bytes, text),
        Value::Words(text) => {
            serde_json::to_writer(bytes, &text.split_whitespace().collect::<Vec<_>>())
        }
        Value::Text(text) | Value::Path(text) => serde_json::to_string(text)
            .map(|json| bytes.extend_from_slice(inert_json(&json).as_bytes())),
    };
}
