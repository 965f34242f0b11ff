//! A report's table on a page. On a phone, a wide one is split into several that fit.

use std::ops::Range;

use maud::{Markup, html};

use super::Setting;
use crate::analysis::Score;
use crate::render::report::{ReportCell, ReportTable};
use crate::text::{printable, rounded};

/// A table with more columns than this is wide.
pub(super) const NARROW_COLUMNS: usize = 4;
/// The width of a phone, in digits.
const PHONE_WIDTH: usize = 46;
/// A longer text is wrapped.
const WIDEST_CELL: usize = 11;

/// A table of figures, whose first two columns say whose row it is.
pub(super) fn grid(table: &ReportTable, setting: &Setting) -> Markup {
    html! { div.grid { (whole_and_in_parts(table, 2, setting)) } }
}

/// If a wide table has text among its figures, a phone folds each row into lines instead.
pub(super) fn table(table: &ReportTable, setting: &Setting) -> Markup {
    let Some(first) = table.rows.first() else { return html! {} };
    let labels = first.iter().take_while(|cell| !cell.is_figure()).count();
    let is_text = |column: usize| !first[column].is_figure() && !table.headings[column].is_empty();
    let is_wide = first.len() > NARROW_COLUMNS;
    if is_wide && !(labels..first.len()).any(is_text) {
        whole_and_in_parts(table, labels, setting)
    } else {
        columns_of(table, &Vec::from_iter(0..first.len()), is_wide, setting)
    }
}

/// The style shows one of the two. Each part repeats the first columns, which are the `labels`.
fn whole_and_in_parts(table: &ReportTable, labels: usize, setting: &Setting) -> Markup {
    let whole = columns_of(table, &Vec::from_iter(0..table.headings.len()), false, setting);
    let parts = parts(table, labels);
    html! {
        @if parts.len() > 1 {
            div.on-wide-screen { (whole) }
            div.on-phone {
                @for part in parts { (columns_of(table, &Vec::from_iter((0..labels).chain(part)), false, setting)) }
            }
        } @else { div.fits-phone { (whole) } }
    }
}

/// Splits the columns after the labels into as few parts as fit a phone, of about equal width.
fn parts(table: &ReportTable, labels: usize) -> Vec<Range<usize>> {
    let widths: Vec<_> = (0..table.headings.len()).map(|column| width(table, column)).collect();
    let split = |room: usize| {
        let mut parts = Vec::<Range<usize>>::new();
        let mut used = 0;
        for (column, &width) in widths.iter().enumerate().skip(labels) {
            used += width;
            match parts.last_mut() {
                Some(part) if used <= room || width == 0 => part.end += 1,
                _ => {
                    parts.push(column..column + 1);
                    used = width;
                }
            }
        }
        parts
    };
    let room = PHONE_WIDTH.saturating_sub(widths.iter().take(labels).sum()).max(PHONE_WIDTH / 3);
    let fewest = split(room);
    (0..room).map(split).find(|parts| parts.len() <= fewest.len()).unwrap_or(fewest)
}

/// About how many digits wide a column is on a phone, with its margin. Bars are not drawn there.
fn width(table: &ReportTable, column: usize) -> usize {
    let longest_word = |text: &str| text.split(' ').map(|word| word.chars().count()).max();
    let of_cell = |cell: &ReportCell| match cell {
        ReportCell::Bar(_) => None,
        ReportCell::Text(remark) if table.headings[column].is_empty() => longest_word(remark),
        cell => Some(cell.plain().chars().count()),
    };
    let widest = table.rows.iter().filter_map(|row| of_cell(row.get(column)?)).max();
    // Headings are in smaller letters.
    let heading = (longest_word(&table.headings[column]).unwrap_or(0) * 4).div_ceil(5);
    widest.map_or(0, |widest| widest.max(heading).min(WIDEST_CELL) + 1)
}

/// In a table that `folds`, each cell carries its heading.
fn columns_of(table: &ReportTable, columns: &[usize], folds: bool, setting: &Setting) -> Markup {
    let Some(first) = table.rows.first() else { return html! {} };
    html! {
        div.scroll {
            table.folding[folds] {
                thead { tr {
                    @for &column in columns {
                        @let cell = &first[column];
                        th.figure[cell.is_figure()].plot[matches!(cell, ReportCell::Bar(_))] { (printable(&table.headings[column])) }
                        @if let ReportCell::Interval(_) = cell { th.plot.whiskers { (axis()) } }
                    }
                } }
                tbody {
                    @for row in &table.rows {
                        tr { @for &column in columns { (cell(&table.headings[column], &row[column], folds, setting)) } }
                    }
                }
            }
        }
    }
}

fn cell(heading: &str, cell: &ReportCell, folds: bool, setting: &Setting) -> Markup {
    let label = folds.then(|| printable(heading));
    html! {
        @match cell {
            ReportCell::Bar(fraction) => td.plot {
                svg width="100%" height="12" {
                    rect.bar width={ (rounded(100.0 * fraction, 1)) "%" } height="12" rx="2" {}
                }
            },
            ReportCell::Link(_, address) => td.address[cell.is_long_address()] data-heading=[label] { a href=(address) { (cell.plain()) } },
            ReportCell::Player(name) => td.player.address[cell.is_long_address()] data-heading=[label] { (setting.player(name)) },
            ReportCell::Games(games) => td.figure.games {
                @for (index, (text, page)) in games.iter().enumerate() {
                    @if index > 0 { " " }
                    @if let Some(page) = page { a href=(page) { (text) } } @else { span { (text) } }
                }
            },
            _ => td.figure[cell.is_figure()].remark[heading.is_empty()].address[cell.is_long_address()] data-heading=[label] { (cell.plain()) },
        }
        @if let ReportCell::Interval(score) = cell {
            td.plot.whiskers { @if let Some(score) = score { (whisker(*score)) } }
        }
    }
}

/// Scores are drawn from 25% to 75%, where the differences are.
fn place(score: f64) -> String {
    format!("{:.1}%", ((score - 0.25) * 200.0).clamp(0.0, 100.0))
}

fn axis() -> Markup {
    html! {
        svg width="100%" height="14" {
            @for score in [0.3, 0.5, 0.7] {
                text.tick x=(place(score)) y="11" { (format!("{:.0}%", 100.0 * score)) }
            }
        }
    }
}

fn whisker(score: Score) -> Markup {
    html! {
        svg width="100%" height="20" {
            line.rule x1="50%" x2="50%" y1="0" y2="20" {}
            line.whisker x1=(place(score.low)) x2=(place(score.high)) y1="10" y2="10" {}
            @if (0.25..=0.75).contains(&score.estimate) {
                circle.dot cx=(place(score.estimate)) cy="10" r="3.5" {}
            }
        }
    }
}
