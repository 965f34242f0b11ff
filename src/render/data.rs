//! Reports as JSON and CSV.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::table::{Dialect, TableFormat, TableWriter};
use crate::analysis::{TabularReport, merged};
use crate::archive::Summary;
use crate::text::inert_json;

pub(super) fn pretty_json(value: &Value) -> String {
    format!("{}\n", inert_json(&format!("{value:#}")))
}

/// Writes what became of the games of a run, and the keys of its result.
pub(crate) fn write_json(
    report: &impl Serialize,
    summary: &Summary,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(pretty_json(&merged(json!(summary), json!(report))).as_bytes())
}

/// As [`write_json`], with a row to a line, and without holding all rows in memory.
pub(crate) fn write_long_json<R: TabularReport>(
    report: &R,
    summary: &Summary,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let head = pretty_json(&merged(json!(summary), report.head()));
    write!(out, "{},\n  \"{}\": [", head.strip_suffix("\n}\n").unwrap_or(&head), R::KEY)?;
    write_rows(report, TableFormat::JsonItems, out)?;
    out.write_all(b"\n  ]\n}\n")
}

pub(crate) fn write_csv(
    report: &impl TabularReport,
    dialect: Dialect,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    write_rows(report, TableFormat::Csv(dialect), out)
}

fn write_rows(
    report: &impl TabularReport,
    format: TableFormat,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let mut table = TableWriter::new(format, &report.columns(), out);
    report.for_each_row(|rows| table.write_rows(rows))?;
    table.finish()
}
