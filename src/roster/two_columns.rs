//! A table of aliases or ratings: a column of names, and the values beside them.

use crate::notation::ParseError;
use crate::record::{SEPARATORS, table_rows};
use crate::text::{plain, trimmed};

/// The names that the two columns may have.
pub(super) type Headings<'a> = [&'a [&'a str]; 2];

pub(super) struct TwoColumns {
    rows: Vec<(u64, Vec<String>)>,
    heading: Option<Vec<String>>,
    first: usize,
    /// The second column, and any more of its kind.
    seconds: Vec<usize>,
}

pub(super) struct Row<'a> {
    table: &'a TwoColumns,
    line: u64,
    cells: &'a [String],
}

impl TwoColumns {
    /// Reads the pages that have the heading. A lone page needs none: its columns are then the first
    /// and the rest.
    pub fn read(pages: &[String], headings: Headings) -> Result<Vec<Self>, ParseError> {
        let tables = pages.iter().filter_map(|text| Self::of_text(text, headings));
        let tables: Vec<_> =
            tables.filter(|table| table.heading.is_some() || pages.len() == 1).collect();
        if tables.is_empty() {
            let [first, second] = headings.map(|names| names[0]);
            let what = if pages.len() > 1 { "page with the heading" } else { "row of the form" };
            return Err(ParseError(format!("it has no {what} `{first},{second}`")));
        }
        for row in tables.iter().flat_map(Self::rows) {
            let is_open = |cell: &str| {
                cell.contains('\n') || cell.starts_with('"') && cell.matches('"').count() == 1
            };
            if row.seconds().chain([row.first()]).any(is_open) {
                return Err(row.error("a quote is not closed"));
            }
        }
        Ok(tables)
    }

    /// The separator is the one that gives a heading or, failing that, splits most rows.
    fn of_text(text: &str, headings: Headings) -> Option<Self> {
        let candidates = SEPARATORS.into_iter().rev().map(|separator| {
            let table = Self::split(text, separator, headings);
            let pairs = table.rows().filter(|row| row.seconds().next().is_some()).count();
            ((table.heading.is_some(), pairs, separator != b','), table)
        });
        let ((has_heading, pairs, _), table) = candidates.max_by_key(|&(merit, _)| merit)?;
        (has_heading || pairs > 0).then_some(table)
    }

    fn split(text: &str, separator: u8, headings: Headings) -> Self {
        // People type a space after the separator, which would make a quote part of the cell.
        let sign = char::from(separator);
        let text = text.replace(&format!("{sign} \""), &format!("{sign}\""));
        let cleaned =
            |(line, cells): (u64, Vec<String>)| (line, cells.iter().map(|raw| cell(raw)).collect());
        let rows = table_rows(&text, separator).map(cleaned);
        let mut rows: Vec<(u64, Vec<String>)> =
            rows.filter(|(_, cells): &(_, Vec<_>)| is_data(cells)).collect();
        let columns = |cells: &[String], names: &[&str]| -> Vec<usize> {
            (0..cells.len()).filter(|&column| names.contains(&&*title(&cells[column]))).collect()
        };
        let found = rows.iter().enumerate().find_map(|(index, (_, cells))| {
            let seconds =
                Some(columns(cells, headings[1])).filter(|seconds| !seconds.is_empty())?;
            Some((index, *columns(cells, headings[0]).first()?, seconds))
        });
        let widest = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let Some((index, first, mut seconds)) = found else {
            let first_used = |cells: &[String]| cells.iter().position(|cell| !cell.is_empty());
            let first = rows.iter().filter_map(|(_, cells)| first_used(cells)).min().unwrap_or(0);
            return Self { rows, heading: None, first, seconds: (first + 1..widest).collect() };
        };
        let heading = rows.drain(..=index).next_back().unwrap_or_default().1;
        // Files that were joined repeat their heading.
        rows.retain(|(_, cells)| *cells != heading);
        if seconds.last() == Some(&(used_width(&heading) - 1)) {
            seconds.extend(used_width(&heading)..widest);
        }
        Self { rows, heading: Some(heading), first, seconds }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = self.rows.iter().map(|(line, cells)| Row { table: self, line: *line, cells });
        rows.filter(|row| !row.first().is_empty() || row.seconds().next().is_some())
    }
}

impl<'a> Row<'a> {
    pub fn first(&self) -> &'a str {
        self.cells.get(self.table.first).map_or("", String::as_str)
    }

    /// The cells of the second column, and of any more of its kind, that are not empty.
    pub fn seconds(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let cells = self.cells;
        let columns = self.table.seconds.iter().map_while(move |&column| cells.get(column));
        columns.map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// Whether it has more cells than the heading or, without one, than two.
    pub fn is_too_long(&self) -> bool {
        match &self.table.heading {
            Some(heading) => {
                self.cells.len() > heading.len() || used_width(self.cells) > used_width(heading)
            }
            None => used_width(self.cells) > self.table.first + 2,
        }
    }

    pub fn error(&self, message: &str) -> ParseError {
        ParseError(format!("line {}: {message}", self.line))
    }
}

/// The number of cells up to the last that is not empty.
fn used_width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// A cell's text without padding or a word processor's quotes.
fn cell(raw: &str) -> String {
    let text = trimmed(raw);
    let unquoted = text.strip_prefix(['"', '“']).and_then(|inner| inner.strip_suffix(['"', '”']));
    unquoted.unwrap_or(text).to_owned()
}

/// `Alias 2` is another `alias`.
fn title(cell: &str) -> String {
    plain(cell).trim_matches(|character: char| !character.is_alphabetic()).to_lowercase()
}

fn is_data(cells: &[String]) -> bool {
    let is_remark =
        |first: &String| ["# ", "sep=", "```"].iter().any(|mark| first.starts_with(mark));
    used_width(cells) > 0 && !cells.first().is_some_and(is_remark)
}
