//! A list of games: as rows, or for the terminal a page of lines at a time, so that memory stays flat.

use std::borrow::Cow;
use std::fmt::Write;

use compact_str::{CompactString, ToCompactString, format_compact};
use unicode_width::UnicodeWidthStr;

use super::board::{self, Marks};
use super::words::{FAINT, STRONG, is_long_address};
use crate::analysis::Rows;
use crate::archive::ListedGame;
use crate::rules::{Color, Variant};
use crate::select::{Fact, Scope};
use crate::text::printable;

const PAGE_LINES: usize = 2_000;
const LONGEST_NAME: usize = 40;

/// Each with whether it holds figures.
const COLUMNS: [(&str, bool); 12] = [
    ("Game", false),
    ("Date", false),
    ("White", false),
    ("Black", false),
    ("Result", false),
    ("Ending", false),
    ("Plies", true),
    ("Variant", false),
    ("Opening", false),
    ("Ply", true),
    ("Side", false),
    ("Event", false),
];

pub(crate) struct GameLine {
    cells: [CompactString; COLUMNS.len()],
    board: Option<String>,
}

impl GameLine {
    pub fn new(&ListedGame { entry, game, ply, my }: &ListedGame, has_board: bool) -> Self {
        let shown = |value: Option<&dyn std::fmt::Display>| {
            value.map(|value| format_compact!("{value}")).unwrap_or_default()
        };
        let player = |color| match (game.player(color).map(shortened), game.rating(color)) {
            (name, Some(rating)) => format_compact!("{} ({rating:.0})", name.unwrap_or("?".into())),
            (name, None) => name.unwrap_or_default().into(),
        };
        let shape = game.opening_shape().map_or("", |shape| shape.name());
        let cells = [
            format_compact!("{}#{}", printable(entry.source()), entry.index()),
            shown(game.date().as_ref().map(|date| date as _)),
            player(Color::White),
            player(Color::Black),
            game.score_in_words().unwrap_or("*").into(),
            game.ending_in_words().into(),
            game.plies().to_compact_string(),
            game.known_variant().map_or("", Variant::name).into(),
            game.opening()
                .map(|opening| format_compact!("{} {shape}", opening.name()))
                .unwrap_or_default(),
            shown(ply.as_ref().map(|ply| ply as _)),
            my.map_or("", Color::name).into(),
            game.event().map(shortened).unwrap_or_default().into(),
        ];
        let board = has_board.then(|| {
            let position = game.position_after(ply.unwrap_or(game.plies()));
            let marks = Marks { piece: position.last_piece(), ..Marks::default() };
            board::indented(&board::draw(&position, &marks))
        });
        Self { cells, board }
    }
}

fn shortened(name: &str) -> Cow<'_, str> {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((cut, _)) => format!("{}…", printable(&name[..cut])).into(),
        None => printable(name),
    }
}

/// A column that is empty throughout is left out.
#[derive(Default)]
pub(crate) struct Pager {
    lines: Vec<GameLine>,
    widths: [usize; COLUMNS.len()],
    is_address_last: bool,
}

impl Pager {
    /// Gives the text of a page once it is full.
    pub fn add(&mut self, line: GameLine) -> Option<String> {
        self.lines.push(line);
        (self.lines.len() == PAGE_LINES).then(|| self.page())
    }

    /// The lines so far, under a heading if the columns have changed.
    pub fn page(&mut self) -> String {
        let before = (self.widths, self.is_address_last);
        for line in &self.lines {
            self.is_address_last |= is_long_address(&line.cells[0]);
            for ((width, cell), (heading, _)) in
                self.widths.iter_mut().zip(&line.cells).zip(COLUMNS)
            {
                *width = (*width).max(if cell.is_empty() {
                    0
                } else {
                    width_of(cell).max(heading.len())
                });
            }
        }
        let mut text = String::new();
        if (self.widths, self.is_address_last) != before {
            let _ = write!(text, "{FAINT}");
            self.push_cells(COLUMNS.map(|(heading, _)| heading), &mut text);
            let _ = writeln!(text, "{FAINT:#}");
        }
        for line in std::mem::take(&mut self.lines) {
            let cells = line.cells.each_ref().map(CompactString::as_str);
            if let Some(board) = line.board {
                let _ = write!(text, "{STRONG}");
                self.push_cells(cells, &mut text);
                let _ = write!(text, "{STRONG:#}\n\n{board}");
            } else {
                self.push_cells(cells, &mut text);
            }
            text.push('\n');
        }
        text
    }

    fn push_cells(&self, cells: [&str; COLUMNS.len()], text: &mut String) {
        let columns = cells.into_iter().zip(self.widths).zip(COLUMNS);
        let columns = columns.cycle().skip(self.is_address_last.into()).take(COLUMNS.len());
        for ((cell, width), (_, is_figure)) in columns.filter(|((_, width), _)| *width > 0) {
            let padding = width - width_of(cell);
            let before = if is_figure { padding } else { 0 };
            push_spaces(before, text);
            text.push_str(cell);
            push_spaces(padding - before + 2, text);
        }
        text.truncate(text.trim_end_matches(' ').len());
    }
}

fn push_spaces(count: usize, text: &mut String) {
    const SPACES: &str = "                ";
    let end = text.len() + count;
    while text.len() < end {
        text.push_str(SPACES);
    }
    text.truncate(end);
}

fn width_of(cell: &str) -> usize {
    if cell.is_ascii() { cell.len() } else { cell.width() }
}

pub(crate) const ROW_COLUMNS: [&str; 19] = [
    "source",
    "index",
    "date",
    "white",
    "black",
    "result",
    "ending",
    "plies",
    "variant",
    "event",
    "round",
    "opening",
    "shape",
    "ply",
    "side",
    "white_rating",
    "black_rating",
    "position",
    "played",
];

/// Makes the rows of a list. Most of their cells are facts.
pub(crate) struct RowMaker {
    facts: Vec<Option<Fact>>,
    has_boards: bool,
}

impl RowMaker {
    pub fn new(has_boards: bool) -> Self {
        Self { facts: ROW_COLUMNS.map(|name| Fact::named(name, Scope::Game)).into(), has_boards }
    }

    pub fn row(&self, &ListedGame { entry, game, ply, my }: &ListedGame) -> Rows {
        let scene = entry.scene(game);
        let mut row = Rows::with_capacity(ROW_COLUMNS.len());
        let mut buffer = String::new();
        for (name, fact) in ROW_COLUMNS.into_iter().zip(&self.facts) {
            match (name, fact) {
                (_, Some(fact)) => row.value(fact.value(&scene, &mut buffer)),
                ("ply", _) => row.integer(ply),
                ("side", _) => row.text(my.map(Color::name)),
                _ => row.display(
                    self.has_boards.then(|| game.position_after(ply.unwrap_or(game.plies()))),
                ),
            }
        }
        row
    }
}
