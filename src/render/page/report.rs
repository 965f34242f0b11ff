//! The sections of a report as cards, with their charts as SVG.

use maud::{Markup, html};

use super::Setting;
use super::table::{NARROW_COLUMNS, grid, table};
use crate::render::drawing;
use crate::render::report::{Block, Section};
use crate::render::words::share;
use crate::text::{grouped, printable, rounded};

pub(in crate::render) fn sections(sections: &[Section], setting: &Setting) -> Markup {
    let is_wide = |block: &Block| match block {
        Block::Table(table) => table.headings.len() > NARROW_COLUMNS && table.rows.len() > 1,
        Block::Grid(_) | Block::List(_) | Block::Lines(_) => true,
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
                            Block::Table(rows) => (table(rows, setting)),
                            Block::Hint(_) => {},
                            Block::Grid(rows) => (grid(rows, setting)),
                            Block::List(items) => ul { @for item in items { li { (printable(item)) } } },
                            Block::Lines(lines) => ul.lines { @for line in lines {
                                li { a href=(line.address) { (line.moves.replace(';', "; ")) } br; (printable(&line.note)) }
                            } },
                            Block::Histogram(bins) => (histogram(bins)),
                            Block::Choice { position, played, better } => (drawing::choice(position, *played, *better)),
                        }
                    }
                }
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
