//! Cells that can be read in two ways. Each is a fault of its row.

use super::row::{CsvCell, CsvRow};
use super::{ColumnRole, Columns, holds_game};
use crate::record::claim::{StatedResult, is_score};
use crate::record::date::looks_like_date_or_time;
use crate::record::{Cause, Fault, Record, first_line, span_of};
use crate::text::{quoted, trimmed};

/// What people write for "the same as above".
const DITTO_MARKS: [&str; 7] = ["\"", "''", "”", "“", "„", "〃", "-\"-"];

impl Columns {
    /// Whether a quote in these lines has made one row of several: the first line is a whole row by
    /// itself, and so is a later one.
    pub(super) fn joins_rows(&self, lines: &str) -> bool {
        let is_whole_row = |line: &str| {
            let row = CsvRow::of_line(line, self.separator);
            let has = |tag| self.cells(&row, ColumnRole::Tag(tag)).next().is_some();
            let is_result = |cell: CsvCell| {
                let is_name = |other: &&CsvCell| other.raw == cell.raw;
                StatedResult::read_field(cell.raw).is_some()
                    || row.cells.iter().filter(is_name).count() > 1
            };
            let is_pairing = || {
                has("White") && has("Black") && self.cells(&row, ColumnRole::Result).all(is_result)
            };
            let is_game = |column: usize| holds_game(row.cells[column], self.separator);
            row.cells.len() == self.roles.len() && (is_pairing() || self.game.is_some_and(is_game))
        };
        let first = first_line(lines);
        first.len() + 1 < lines.len()
            && is_whole_row(first)
            && lines.lines().skip(1).any(is_whole_row)
    }

    /// Call it once the players are read.
    pub(super) fn check_cells(
        &self,
        row: &CsvRow,
        text: &str,
        record: &Record,
    ) -> Result<(), Fault> {
        for (column, (cell, role)) in row.cells.iter().zip(&self.roles).enumerate() {
            if cell.is_empty() || self.is_own {
                continue;
            }
            let value = cell.text();
            let value = trimmed(&value);
            let span = span_of(cell.raw, text);
            let reason = match role {
                ColumnRole::Tag(_) | ColumnRole::Result if DITTO_MARKS.contains(&value) => {
                    "this quote may mean \"the same as above\"; write the value itself".to_owned()
                }
                ColumnRole::Result if record.header.result_of(value).is_some() => {
                    record.check_winner(&self.name_of(column), value, span)?;
                    continue;
                }
                ColumnRole::Result if looks_like_date_or_time(value) => format!(
                    "the result {} looks like a date or a time, which a spreadsheet makes of 1-0 or 1/2; \
                     format the column as text, and type the result again",
                    quoted(value)
                ),
                ColumnRole::Other(_) if self.blank_columns.contains(&column) && is_score(value) => {
                    format!(
                        "{} under {} may be the result of another game; give each game a row of its own",
                        quoted(value),
                        quoted(&self.name_of(column))
                    )
                }
                _ => continue,
            };
            return Err(Fault::new(Cause::Ambiguous, reason).at(span));
        }
        self.check_results_agree(row, text, record)
    }

    fn check_results_agree(&self, row: &CsvRow, text: &str, record: &Record) -> Result<(), Fault> {
        let stated =
            |cell: CsvCell<'_>| Some(record.header.result_of(trimmed(&cell.text()))?.claim);
        let mut cells = self.cells(row, ColumnRole::Result);
        let Some((first, second)) = cells.next().zip(cells.next()) else { return Ok(()) };
        match stated(first).zip(stated(second)) {
            Some((one, other)) if one.contradicts(other) => {
                let [one, other] = [first.raw, second.raw].map(quoted);
                let reason =
                    format!("the Result and the Winner of this row disagree: {one} and {other}");
                Err(Fault::new(Cause::Ambiguous, reason).at(span_of(second.raw, text)))
            }
            _ => Ok(()),
        }
    }

    fn name_of(&self, column: usize) -> String {
        let heading = CsvRow::at(&self.heading, self.separator);
        heading.cells.get(column).map_or(String::new(), |cell| cell.text())
    }
}
