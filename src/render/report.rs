//! A report as sections of prose and tables, which is written once for the terminal and the page.

use std::fmt::Write;

use comfy_table::{CellAlignment, presets};

use super::words::{STRONG, interval, is_long_address, percent, with_interval};
use crate::analysis::{Score, WinDrawLoss};
use crate::rules::{Move, Position};
use crate::text::{grouped, printable};

const BAR_COLUMNS: f64 = 24.0;
const LINE_WIDTH: usize = 88;

pub(super) struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub(super) enum Block {
    Prose(String),
    /// It names a flag, so only a terminal shows it.
    Hint(String),
    Table(ReportTable),
    /// A table of short cells, whose rows would mean nothing if they were folded.
    Grid(ReportTable),
    /// Sentences, each on its own line.
    List(Vec<String>),
    /// Lines of moves, which a terminal does not wrap, so that they can be copied.
    Lines(Vec<NotedLine>),
    /// Labelled counts.
    Histogram(Vec<(String, u64)>),
    /// The board before a move, with that move and a better one.
    Choice {
        position: Box<Position>,
        played: Option<Move>,
        better: Move,
    },
}

pub(super) struct NotedLine {
    pub moves: String,
    pub note: String,
    /// Where a page shows it.
    pub address: String,
}

pub(super) struct ReportTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<ReportCell>>,
}

pub(super) enum ReportCell {
    Text(String),
    /// A name, which on a site leads to that player's page.
    Player(String),
    /// A text, and the address that a page links it to.
    Link(String, String),
    /// Aligned to the right.
    Figure(String),
    /// The results of some games, each with the link to its page on a site.
    Games(Vec<(String, Option<String>)>),
    /// A share of the longest bar there could be.
    Bar(f64),
    /// The interval of a score, which a page also draws.
    Interval(Option<Score>),
}

impl Section {
    pub fn new(title: &str, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { title: title.to_owned(), blocks: blocks.into_iter().collect() }
    }
}

impl Block {
    pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<ReportCell>>) -> Self {
        Self::Table(ReportTable::new(headings, rows))
    }

    pub fn grid(headings: &[&str], rows: impl IntoIterator<Item = Vec<ReportCell>>) -> Self {
        Self::Grid(ReportTable::new(headings, rows))
    }
}

impl ReportCell {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn count(number: u64) -> Self {
        Self::Figure(grouped(number))
    }

    pub fn percent(fraction: Option<f64>) -> Self {
        Self::Figure(fraction.map_or("-".to_owned(), percent))
    }

    /// The score of these games, and its interval unless there is only one.
    pub fn score_of(own: WinDrawLoss) -> [Self; 2] {
        let estimate = own.score().map(|score| score.estimate);
        [Self::percent(estimate), Self::Interval(with_interval(own))]
    }

    pub fn is_figure(&self) -> bool {
        matches!(self, Self::Figure(_) | Self::Games(_) | Self::Interval(_))
    }

    pub fn is_long_address(&self) -> bool {
        matches!(self, Self::Text(text) | Self::Player(text) | Self::Link(text, _) if is_long_address(text))
    }

    pub fn plain(&self) -> String {
        match self {
            Self::Text(text) | Self::Player(text) | Self::Link(text, _) | Self::Figure(text) => {
                printable(text).into_owned()
            }
            Self::Games(games) => {
                games.iter().map(|(text, _)| &**text).collect::<Vec<_>>().join(" ")
            }
            Self::Bar(fraction) => "█".repeat((fraction * BAR_COLUMNS).round() as usize),
            Self::Interval(score) => score.map_or("-".to_owned(), interval),
        }
    }
}

/// The sections for a terminal.
pub(super) fn text(sections: &[Section]) -> String {
    let mut text = String::new();
    for section in sections {
        let _ = writeln!(text, "{STRONG}{}{STRONG:#}", printable(&section.title));
        for block in &section.blocks {
            let body = match block {
                Block::Prose(prose) | Block::Hint(prose) => wrapped(&printable(prose)),
                Block::Table(table) if table.rows.is_empty() => continue,
                Block::Table(table) | Block::Grid(table) => table.text(),
                Block::List(items) => items
                    .iter()
                    .map(|item| format!("- {}\n", wrapped(&printable(item)).replace('\n', "\n  ")))
                    .collect(),
                Block::Lines(lines) => lines
                    .iter()
                    .map(|line| {
                        format!(
                            "{}\n  {}\n",
                            line.moves,
                            wrapped(&printable(&line.note)).replace('\n', "\n  ")
                        )
                    })
                    .collect(),
                Block::Histogram(bins) => histogram(bins).text(),
                Block::Choice { position, played, better } => {
                    super::board::draw_choice(position, *played, *better)
                }
            };
            text += &super::board::indented(&body);
            text.push('\n');
        }
    }
    text.pop();
    text
}

fn wrapped(prose: &str) -> String {
    let mut text = String::new();
    let mut column = 0;
    for word in prose.split(' ') {
        let width = word.chars().count();
        if column > 0 {
            let fits = column + 1 + width <= LINE_WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text += word;
        column += width;
    }
    text
}

fn histogram(bins: &[(String, u64)]) -> ReportTable {
    let most = bins.iter().map(|bin| bin.1).max().unwrap_or(0);
    let row = |(label, count): &(String, u64)| {
        vec![
            ReportCell::Figure(label.clone()),
            ReportCell::count(*count),
            ReportCell::Bar(super::words::share(*count, most)),
        ]
    };
    ReportTable {
        headings: ["Plies", "Games", ""].map(String::from).into(),
        rows: bins.iter().map(row).collect(),
    }
}

impl ReportTable {
    fn new(headings: &[&str], rows: impl IntoIterator<Item = Vec<ReportCell>>) -> Self {
        let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
        Self { headings, rows: rows.into_iter().collect() }
    }

    fn text(&self) -> String {
        let cells = |column: usize| self.rows.iter().filter_map(move |row| row.get(column));
        let mut order = Vec::from_iter(0..self.headings.len());
        order.sort_by_cached_key(|&column| cells(column).any(ReportCell::is_long_address));
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(order.iter().map(|&column| &self.headings[column]));
        for row in &self.rows {
            let cell = |&column: &usize| row.get(column).map(ReportCell::plain).unwrap_or_default();
            table.add_row(order.iter().map(cell));
        }
        for (column, &index) in table.column_iter_mut().zip(&order) {
            let is_figure = cells(index).next().is_some_and(ReportCell::is_figure);
            let alignment = if is_figure { CellAlignment::Right } else { CellAlignment::Left };
            column.set_padding((0, 2)).set_cell_alignment(alignment);
        }
        table.trim_fmt()
    }
}
