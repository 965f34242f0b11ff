//! Two columns of a CSV file, as a spreadsheet saves it.

use crate::notation::ParseError;
use crate::text::{plain, trimmed, unguarded};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub(crate) struct TwoColumnCsv {
    rows: Vec<(u64, Vec<String>)>,
    first: usize,
    /// The second column, and any more of its kind.
    seconds: Vec<usize>,
}

pub(crate) struct TwoColumnRow<'a> {
    sheet: &'a TwoColumnCsv,
    line: u64,
    cells: &'a [String],
}

impl TwoColumnCsv {
    /// Reads a table whose two columns go by any of these `headings`. With no heading in the
    /// file, they are its first column and the rest.
    pub fn read(text: &str, headings: [&[&str]; 2]) -> Result<Self, ParseError> {
        // The separator is the one that gives a heading row or, failing that, splits most rows.
        let candidates = SEPARATORS.into_iter().rev().map(|separator| {
            let (sheet, has_heading) = Self::split(text, separator, headings);
            let pairs = sheet.rows().filter(|row| row.seconds().next().is_some()).count();
            ((has_heading, pairs, separator != b',' && pairs > 0), sheet)
        });
        let best = candidates.max_by_key(|&(merit, _)| merit);
        match best {
            Some(((has_heading, pairs, _), sheet)) if has_heading || pairs > 0 => sheet.checked(),
            _ => {
                let [first, second] = headings.map(|names| names[0]);
                Err(ParseError(format!("it has no row of the form `{first},{second}`")))
            }
        }
    }

    /// Splits the text at one separator. Also returns whether it has a heading row.
    fn split(text: &str, separator: u8, headings: [&[&str]; 2]) -> (Self, bool) {
        let mut rows = read_rows(text, separator);
        let columns = |cells: &[String], names: &[&str]| -> Vec<usize> {
            (0..cells.len()).filter(|&column| names.contains(&&*heading(&cells[column]))).collect()
        };
        let found = rows.iter().enumerate().find_map(|(index, (_, cells))| {
            let seconds = columns(cells, headings[1]);
            if seconds.is_empty() {
                return None;
            }
            let first = *columns(cells, headings[0]).first()?;
            Some((index, first, seconds))
        });
        let widest = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let Some((index, first, mut seconds)) = found else {
            let is_used = |column| {
                rows.iter()
                    .any(|(_, cells)| cells.get(column).is_some_and(|c: &String| !c.is_empty()))
            };
            let first = (0..widest).find(|&column| is_used(column)).unwrap_or(0);
            return (Self { rows, first, seconds: (first + 1..widest).collect() }, false);
        };
        let titles = rows.drain(..=index).next_back().unwrap_or_default().1;
        // Files that were joined repeat their heading.
        rows.retain(|(_, cells)| *cells != titles);
        if seconds.last() == titles.iter().rposition(|title| !title.is_empty()).as_ref() {
            seconds.extend(seconds[seconds.len() - 1] + 1..widest);
        }
        (Self { rows, first, seconds }, true)
    }

    /// Refuses a file with a quote that is never closed, which would swallow the rows after it.
    fn checked(self) -> Result<Self, ParseError> {
        let has_unclosed_quote =
            |row: &TwoColumnRow| row.seconds().chain([row.first()]).any(|cell| cell.contains('\n'));
        if let Some(row) = self.rows().find(has_unclosed_quote) {
            return Err(row.error("a cell runs over several lines; is a quote not closed?"));
        }
        Ok(self)
    }

    pub fn rows(&self) -> impl Iterator<Item = TwoColumnRow<'_>> {
        let rows =
            self.rows.iter().map(|(line, cells)| TwoColumnRow { sheet: self, line: *line, cells });
        rows.filter(|row| !row.first().is_empty() || row.seconds().next().is_some())
    }
}

impl<'a> TwoColumnRow<'a> {
    pub fn first(&self) -> &'a str {
        self.cells.get(self.sheet.first).map_or("", String::as_str)
    }

    /// The cells of the second column, and of any more of its kind, that are not empty.
    pub fn seconds(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let cells = self.cells;
        let columns = self.sheet.seconds.iter().map_while(move |&column| cells.get(column));
        columns.map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn error(&self, message: &str) -> ParseError {
        ParseError(format!("line {}: {message}", self.line))
    }
}

/// The rows that hold data, each with its line number.
fn read_rows(text: &str, separator: u8) -> Vec<(u64, Vec<String>)> {
    // People type a space after the separator, which would make a quote part of the cell.
    let sign = char::from(separator);
    let text = text.replace(&format!("{sign} \""), &format!("{sign}\""));
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true);
    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok) {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line = record.position().map_or(1, csv::Position::line);
        // The position of a record lies before the blank lines above it.
        let blanks = text.bytes().skip(start).take_while(u8::is_ascii_whitespace);
        let blank_lines = blanks.filter(|&byte| byte == b'\n').count() as u64;
        let cells: Vec<_> = record.iter().map(cell).collect();
        if is_data(&cells) {
            rows.push((line + blank_lines, cells));
        }
    }
    rows
}

/// A cell's text without padding, extra quotes, or the escape that stops a spreadsheet from running
/// it.
fn cell(raw: &str) -> String {
    let text = trimmed(raw);
    let unquoted = text.strip_prefix(['"', '“']).and_then(|inner| inner.strip_suffix(['"', '”']));
    unguarded(unquoted.unwrap_or(text)).to_owned()
}

/// `Alias 2` is another `alias`.
fn heading(cell: &str) -> String {
    let is_decoration = |character: char| !character.is_alphabetic();
    plain(cell).trim_matches(is_decoration).to_lowercase()
}

fn is_data(cells: &[String]) -> bool {
    let is_remark =
        |first: &String| ["# ", "sep=", "```"].iter().any(|mark| first.starts_with(mark));
    cells.iter().any(|cell| !cell.is_empty()) && !cells.first().is_some_and(is_remark)
}
