//! Reads Excel's workbooks, with `calamine`.

use std::io::{self, BufReader, Read};

use calamine::{Data, Dimensions, Reader, SheetType, Xls, Xlsx};

use super::page::Pages;
use super::{MAX_BYTES, past_the_limit, unreadable};
use crate::input::container::ReadSeek;

pub(super) fn read_xlsx(file: &mut dyn ReadSeek, pages: &mut Pages) -> io::Result<()> {
    let mut workbook = Xlsx::new(BufReader::new(file)).map_err(unreadable)?;
    for name in page_names(workbook.sheets_metadata()) {
        // A `Range` would take memory for every cell up to the last.
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            pages.fill(
                row..row.saturating_add(1),
                column,
                &text_of(&cell.get_value().clone().into()),
            )?;
        }
        drop(cells);
        finish_page(pages, &name, workbook.merge_cells_by_sheet_name(&name).map_err(unreadable)?)?;
    }
    Ok(())
}

pub(super) fn read_xls(file: &mut dyn ReadSeek, pages: &mut Pages) -> io::Result<()> {
    check_size_of_xls(file)?;
    file.rewind()?;
    let mut workbook = Xls::new(BufReader::new(file)).map_err(unreadable)?;
    for name in page_names(workbook.sheets_metadata()) {
        let range = workbook.worksheet_range(&name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let row = top + row as u32;
            pages.fill(row..row + 1, left + column as u32, &text_of(value))?;
        }
        finish_page(pages, &name, workbook.merge_cells_by_sheet_name(&name).map_err(unreadable)?)?;
    }
    Ok(())
}

/// `calamine` holds all pages of an `.xls` as grids up to their last cells, so those are measured first.
fn check_size_of_xls(file: &mut dyn ReadSeek) -> io::Result<()> {
    /// The records that start with a row and a column, and those that start a page.
    const CELLS: [u16; 8] = [0x0006, 0x00bd, 0x00d6, 0x00fd, 0x0203, 0x0204, 0x0205, 0x027e];
    const SEVERAL_NUMBERS: u16 = 0x00bd;
    const PAGE: u16 = 0x0809;
    /// A value, a formula, and the copy of the value that is handed out.
    const CELL_BYTES: u64 = 88;
    let mut compound = cfb::CompoundFile::open(file).map_err(unreadable)?;
    let name = if compound.is_stream("Workbook") { "Workbook" } else { "Book" };
    let stream = compound.open_stream(name).map_err(unreadable)?;
    let mut bytes = Vec::new();
    let mut total = stream.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64;
    let word = |at: usize| bytes.get(at..)?.first_chunk().map(|pair| u16::from_le_bytes(*pair));
    let (mut rows, mut columns, mut at) = (0, 0, 0);
    while let Some((kind, length)) = word(at).zip(word(at + 2)) {
        if kind == PAGE {
            total += std::mem::take(&mut rows) * std::mem::take(&mut columns) * CELL_BYTES;
        } else if let Some((row, column)) =
            word(at + 4).zip(word(at + 6)).filter(|_| CELLS.contains(&kind))
        {
            let further = if kind == SEVERAL_NUMBERS { length / 6 } else { 1 };
            rows = rows.max(u64::from(row) + 1);
            columns = columns.max(u64::from(column) + u64::from(further));
        }
        at += 4 + usize::from(length);
    }
    if total + rows * columns * CELL_BYTES > MAX_BYTES { Err(past_the_limit()) } else { Ok(()) }
}

fn page_names(pages: &[calamine::Sheet]) -> Vec<String> {
    pages
        .iter()
        .filter(|page| page.typ == SheetType::WorkSheet)
        .map(|page| page.name.clone())
        .collect()
}

fn finish_page(pages: &mut Pages, name: &str, merged: Vec<Dimensions>) -> io::Result<()> {
    pages.merge(
        merged
            .into_iter()
            .map(|Dimensions { start, end }| (start.0..end.0.saturating_add(1), start.1)),
    )?;
    pages.finish_page(name)
}

/// A date is written as in ISO 8601, however its cell shows it.
fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            if time.is_duration() || time.as_f64() < 1.0 {
                format!("{hour:02}:{minute:02}:{second:02}")
            } else {
                format!("{year}-{month:02}-{day:02}")
            }
        }
        other => other.to_string(),
    }
}
