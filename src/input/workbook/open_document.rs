//! Reads the cells of an OpenDocument workbook.
//!
//! `calamine` cannot serve here: it does not tell merged cells, and it holds every page as a grid up
//! to its last cell, which a file of a few hundred bytes can put gigabytes away.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::page::Pages;
use super::unreadable;

pub(super) fn read(content: impl Read, pages: &mut Pages) -> io::Result<()> {
    let mut reader = Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut name = String::new();
    let mut merged = Vec::new();
    let mut rows = 0..0;
    let mut column = 0_u32;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(page) if page.name().0 == "table:table" => {
                name = attribute(&page, "table:name").unwrap_or_default();
                rows = 0..0;
            }
            Event::Start(row) if row.name().0 == "table:table-row" => {
                rows = stretch(rows.end, &row, "table:number-rows-repeated");
                column = 0;
            }
            Event::Start(cell)
                if matches!(cell.name().0, "table:table-cell" | "table:covered-table-cell") =>
            {
                let columns = stretch(column, &cell, "table:number-columns-repeated");
                let spanned = stretch(rows.start, &cell, "table:number-rows-spanned");
                merged.extend((spanned.len() > 1).then_some((spanned, column)));
                let shown = shown_text(&mut reader)?;
                let text = value_of(&cell).unwrap_or(shown);
                column = columns.end;
                if !text.is_empty() && cell.name().0 == "table:table-cell" && !rows.is_empty() {
                    columns
                        .into_iter()
                        .try_for_each(|column| pages.fill(rows.clone(), column, &text))?;
                }
            }
            Event::End(page) if page.name().0 == "table:table" => {
                pages.merge(merged.drain(..))?;
                pages.finish_page(&name)?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// The rows or columns from `start` on that an element stands for.
fn stretch(start: u32, element: &BytesStart, count: &str) -> Range<u32> {
    start
        ..start.saturating_add(
            attribute(element, count).and_then(|count| count.parse().ok()).unwrap_or(1),
        )
}

/// A cell's own date or number, however it is shown.
fn value_of(cell: &BytesStart) -> Option<String> {
    let day = attribute(cell, "office:date-value").map(|date| date.chars().take(10).collect());
    day.or_else(|| attribute(cell, "office:value"))
        .or_else(|| attribute(cell, "office:boolean-value"))
}

/// The text of the cell that has just started, without its notes and drawings.
fn shown_text(reader: &mut Reader<impl BufRead>) -> io::Result<String> {
    let mut text = String::new();
    let mut buffer = Vec::new();
    let mut depth = 0;
    loop {
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(other) if !other.name().0.starts_with("text:") => {
                reader.read_to_end_into(other.name(), &mut Vec::new()).map_err(unreadable)?;
            }
            Event::Start(part) => {
                depth += 1;
                match part.name().0 {
                    "text:p" | "text:line-break" if !text.is_empty() => text.push('\n'),
                    "text:s" | "text:tab" => text.push(' '),
                    _ => {}
                }
            }
            Event::Text(part) if depth > 0 => text.push_str(&part.xml10_content()),
            Event::GeneralRef(entity) => {
                text.push_str(
                    &quick_xml::escape::unescape(&format!("&{};", &*entity)).map_err(unreadable)?,
                );
            }
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) => return Ok(text),
            Event::Eof => return Err(unreadable("a cell has no end")),
            _ => {}
        }
        buffer.clear();
    }
}
