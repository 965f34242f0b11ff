//! The sections of a report as cards, with their charts as SVG.

use maud::{Markup, html};

use super::Setting;
use crate::analysis::Score;
use crate::render::drawing;
use crate::render::report::{Block, ReportCell, ReportTable, Section};
use crate::render::words::share;
use crate::text::{grouped, printable, rounded};

/// A table with more columns than this takes the whole width of the page.
const NARROW_COLUMNS: usize = 4;
const COLUMNS_ON_A_PHONE: usize = 6;

pub(in crate::render) fn sections(sections: &[Section], setting: &Setting) -> Markup {
    let is_wide = |block: &Block| match block {
        Block::Table(table) => table.headings.len() > NARROW_COLUMNS && table.rows.len() > 1,
        Block::Grid(_) | Block::List(_) => true,
        _ => false,
    };
    let is_prose = |block: &Block| matches!(block, Block::Prose(_) | Block::Hint(_));
    let is_whole = |blocks: &[Block]| blocks.iter().any(is_wide) || blocks.iter().all(is_prose);
    html! {
        div.cards {
            @for section in sections {
                section.card.whole[is_whole(&section.blocks)] {
                    h2 { (printable(&section.title)) }
                    @for block in &section.blocks {
                        @match block {
                            Block::Prose(prose) => p { (printable(prose)) },
                            Block::Table(rows) => (table(rows, rows.headings.len() > NARROW_COLUMNS, setting)),
                            Block::Hint(_) => {},
                            Block::Grid(rows) => (grid(rows, setting)),
                            Block::List(items) => ul { @for item in items { li { (printable(item)) } } },
                            Block::Histogram(bins) => (histogram(bins)),
                            Block::Choice { position, played, better } => (drawing::choice(position, *played, *better)),
                        }
                    }
                }
            }
        }
    }
}

/// Its headings and its first two columns stay in view while the rest scrolls.
fn grid(rows: &ReportTable, setting: &Setting) -> Markup {
    html! {
        div.grid {
            @if rows.headings.len() > COLUMNS_ON_A_PHONE { p.sideways.faint { "Scroll sideways for more columns →" } }
            (table(rows, false, setting))
        }
    }
}

/// On a phone, each row of a wide table is folded into lines, and each cell carries its heading.
fn table(table: &ReportTable, folds: bool, setting: &Setting) -> Markup {
    let Some(first) = table.rows.first() else { return html! {} };
    html! {
        div.scroll {
            table.folding[folds] {
                thead { tr {
                    @for (heading, cell) in table.headings.iter().zip(first) {
                        th.figure[cell.is_figure()] { (printable(heading)) }
                        @if let ReportCell::Interval(_) = cell { th.plot.whiskers { (axis()) } }
                    }
                } }
                tbody {
                    @for row in &table.rows {
                        tr { @for (heading, value) in table.headings.iter().zip(row) { (cell(heading, value, setting)) } }
                    }
                }
            }
        }
    }
}

fn cell(heading: &str, cell: &ReportCell, setting: &Setting) -> Markup {
    html! {
        @if let ReportCell::Bar(fraction) = cell {
            td.plot {
                svg width="100%" height="12" {
                    rect.bar width={ (rounded(100.0 * fraction, 1)) "%" } height="12" rx="2" {}
                }
            }
        } @else if let ReportCell::Player(name) = cell {
            td.player data-heading=(printable(heading)) { (setting.player(name)) }
        } @else if let ReportCell::Games(games) = cell {
            td.figure {
                @for (index, (text, number)) in games.iter().enumerate() {
                    @if index > 0 { " " }
                    @match number.and_then(|number| setting.game_page(number)) {
                        Some(page) => a href=(page) { (text) },
                        None => (text),
                    }
                }
            }
        } @else {
            td.figure[cell.is_figure()].remark[heading.is_empty()] data-heading=(printable(heading)) { (cell.plain()) }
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

fn histogram(bins: &[(String, u64)]) -> Markup {
    const HEIGHT: f64 = 170.0;
    let most = bins.iter().map(|bin| bin.1).max().unwrap_or(0);
    let across =
        |bins_from_left: f64| format!("{:.2}%", 100.0 * bins_from_left / bins.len() as f64);
    html! {
        svg.chart width="100%" height=(HEIGHT + 36.0) role="img" aria-label="Games by length" {
            @for (index, (label, count)) in bins.iter().enumerate() {
                @let (left, height) = (index as f64, rounded(HEIGHT * share(*count, most), 1));
                @let first = label.split('-').next().unwrap_or("");
                @let top = rounded(HEIGHT + 16.0 - height, 1);
                rect.bar x=(across(left + 0.06)) y=(top) width=(across(0.88)) height=(height) rx="2" {
                    title { (label) " plies: " (grouped(*count)) }
                }
                @if *count == most {
                    text.tick x=(across(left + 0.5)) y="11" { (grouped(most)) }
                }
                @if index + 1 == bins.len() && index > 0 {
                    text.tick x=(across(left + 0.5)) y=(HEIGHT + 32.0) { (first) "+" }
                } @else if index % 2 == 0 {
                    text.tick x=(across(left)) y=(HEIGHT + 32.0) { (first) }
                }
            }
        }
    }
}
