//! What the reports for programs share.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::table::{TableFormat, TableWriter};
use super::words::rounded;
use crate::analysis::Score;
use crate::text::inert_json;

/// The estimate and the ends of its interval.
pub(super) fn score_values(score: Option<Score>) -> [Option<f64>; 3] {
    score.map_or([None; 3], |score| {
        [score.estimate, score.low, score.high].map(|x| Some(rounded(x, 10)))
    })
}

pub(super) fn score_json(score: Option<Score>) -> Value {
    let [estimate, low, high] = score_values(score);
    json!({"estimate": estimate, "low": low, "high": high})
}

/// One object with the keys of two.
pub(super) fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

pub(super) fn pretty_json(value: &Value) -> String {
    format!("{}\n", inert_json(&format!("{value:#}")))
}

/// Writes an object whose last key holds rows, of which there may be too many to keep.
pub(super) fn write_json_with_rows(
    head: &Value,
    key: &str,
    columns: &[&str],
    out: &mut (dyn Write + Send),
    write_rows: impl FnOnce(&mut TableWriter) -> io::Result<()>,
) -> io::Result<()> {
    let head = pretty_json(head);
    write!(out, "{},\n  \"{key}\": [", head.strip_suffix("\n}\n").unwrap_or(&head))?;
    let mut table = TableWriter::new(TableFormat::JsonItems, columns, out);
    write_rows(&mut table)?;
    table.finish()?;
    out.write_all(b"\n  ]\n}\n")
}
