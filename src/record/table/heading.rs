//! What the heading of a table says about its columns.

use compact_str::CompactString;

use super::row::{CsvRow, SEPARATORS};
use super::{ColumnRole, Columns, holds_game};
use crate::record::claim::{StatedResult, is_score};
use crate::record::first_line;
use crate::record::lexer::{NEAR, Word, is_exact_piece_name, standard_tag_name, unquoted};
use crate::text::{plain, trimmed};

/// Column names that mean moves, whatever the first rows hold.
const MOVE_COLUMNS: [&str; 5] = ["moves", "game_string", "gamestring", "uhp", "pgn"];
/// Columns of hivetool's own tables whose values can be computed from the moves and the header.
const DERIVED_COLUMNS: [&str; 8] =
    ["game", "source", "index", "plies", "split", "opening", "shape", "tournament"];
/// Columns of `export` whose values look like games. Their names have no `_`, so alone they could
/// be mistaken for a title.
const LONE_COLUMNS: [&str; 6] = ["move", "position", "pinned", "resting", "covered", "aloft"];

struct TableHeading<'a> {
    separator: u8,
    names: Vec<CompactString>,
    /// The row itself, with its line end.
    text: &'a str,
    /// The first rows below it.
    rows: Vec<CsvRow<'a>>,
}

impl<'a> TableHeading<'a> {
    /// The row that a text starts with, if it has no number of its own, no move and no result.
    fn at(text: &'a str) -> Option<Self> {
        let near = &text[..text.floor_char_boundary(2 * NEAR)];
        let line = first_line(near);
        if !line.contains(char::is_alphabetic) {
            return None;
        }
        let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
        let separator = SEPARATORS.into_iter().rev().max_by_key(count)?;
        let row = CsvRow::at(near, separator);
        let is_value = |(kind, word): (Word, &str)| {
            kind == Word::Reference || is_exact_piece_name(word) || is_score(word)
        };
        let is_name = |name: &str| !name.contains('{') && !Word::all(name).take(8).any(is_value);
        let is_numbered = row.cells.first().is_some_and(|cell| cell.raw.parse::<u32>().is_ok());
        if is_numbered
            || !row.cells.iter().all(|cell| is_name(cell.raw) && !holds_game(*cell, separator))
        {
            return None;
        }
        let names = row.cells.iter().map(|cell| trimmed(&plain(unquoted(cell.raw))).into());
        let mut rows = Vec::new();
        let mut rest = near[row.length..].trim_start_matches(['\r', '\n']);
        while !rest.is_empty() && rows.len() < 8 {
            let next = CsvRow::at(rest, separator);
            rest = rest[next.length..].trim_start_matches(['\r', '\n']);
            rows.push(next);
        }
        Some(Self { separator, names: names.collect(), text: &near[..row.length], rows })
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own.replace(' ', "_").eq_ignore_ascii_case(name))
    }

    /// The first column with this tag.
    fn column_of(&self, tag: &str) -> Option<usize> {
        self.names.iter().position(|name| standard_tag_name(name) == Some(tag))
    }

    /// Whether hivetool wrote it.
    fn is_own(&self) -> bool {
        let has = |name| self.position(name).is_some();
        has("source") && has("index") || has("example_source")
    }

    /// The column in which the first rows have games or, failing that, the column whose name means
    /// moves.
    fn game_column(&self) -> Option<usize> {
        let named = MOVE_COLUMNS.iter().find_map(|name| self.position(name));
        if self.is_own() {
            return named;
        }
        let is_known = self.names.iter().any(|name| standard_tag_name(name).is_some());
        let is_named = is_known || named.is_some() || self.position("game").is_some();
        let game_in = |row: &CsvRow| {
            let is_game = |column: &usize| {
                row.cells.get(*column).is_some_and(|&cell| holds_game(cell, self.separator))
            };
            named.into_iter().chain(0..self.names.len()).find(is_game)
        };
        let found = if is_named {
            self.rows.iter().filter(|row| row.cells.len() > 1).find_map(game_in)
        } else {
            // With no name to go by, only the first row can show that this is a heading.
            let fits =
                |row: &&CsvRow| row.cells.len() == self.names.len() && self.separator != b';';
            self.rows.first().filter(fits).and_then(game_in)
        };
        if is_known { found.or(named) } else { found }
    }

    /// Whether it names the players and the result, so that its rows are games even without moves.
    fn lists_results(&self) -> bool {
        let has_result = self.column_of("Result").or(self.position("score")).is_some();
        let has_rows = self.rows.iter().any(|row| row.cells.len() > 2);
        self.column_of("White").is_some()
            && self.column_of("Black").is_some()
            && has_result
            && has_rows
    }

    /// Whether its rows are the turns of one game, with White's and Black's moves side by side.
    fn is_scoresheet(&self) -> bool {
        let first = self.column_of("White").and_then(|white| self.rows.first()?.cells.get(white));
        first.is_some_and(|cell| Word::all(cell.raw).map(|word| word.0).eq([Word::Piece]))
            && self.column_of("Result").is_none()
    }

    fn role(&self, column: usize) -> ColumnRole {
        let name = self.names[column].to_ascii_lowercase();
        match name.as_str() {
            "recorded_result" => ColumnRole::RecordedResult,
            "ending" => ColumnRole::Ending,
            "forfeit" => ColumnRole::Forfeit,
            "played" => ColumnRole::Played,
            "tags" => ColumnRole::Tags,
            "round" if self.is_own() && self.position("tags").is_some() => ColumnRole::Derived,
            "score" if self.column_of("Result").is_none() && self.has_results_in(column) => {
                ColumnRole::Result
            }
            name if self.is_own() && DERIVED_COLUMNS.contains(&name) => ColumnRole::Derived,
            _ => match standard_tag_name(&name) {
                Some("Result") => ColumnRole::Result,
                Some(tag) => ColumnRole::Tag(tag),
                None if self.is_own() => ColumnRole::Derived,
                None => ColumnRole::Other(self.names[column].clone()),
            },
        }
    }

    fn has_results_in(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.cells.get(column));
        cells.any(|cell| StatedResult::read(&cell.text()).is_some())
    }
}

impl Columns {
    /// The columns of the table whose heading a text starts with, if its rows are games.
    pub(in crate::record) fn of_heading(text: &str) -> Option<Self> {
        if !first_line(text).bytes().take(NEAR).any(|byte| SEPARATORS.contains(&byte)) {
            return None;
        }
        let heading = TableHeading::at(text).filter(|heading| heading.names.len() > 1)?;
        let game = heading.game_column();
        let has_games = game.is_some() || (heading.lists_results() && !heading.is_own());
        if !has_games || heading.is_scoresheet() {
            return None;
        }
        Some(Self {
            heading: heading.text.into(),
            separator: heading.separator,
            game,
            roles: (0..heading.names.len()).map(|column| heading.role(column)).collect(),
        })
    }
}

/// Whether a text is a table that a folder's games do not include: one that hivetool wrote, which
/// would count them twice, or one whose moves are not whole games.
pub(in crate::record) fn is_foreign_table(text: &str) -> bool {
    let Some(heading) = TableHeading::at(text) else { return false };
    let is_identifier = |name: &CompactString| {
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
    };
    if heading.is_own() {
        return true;
    }
    if !heading.names.iter().all(is_identifier) {
        return false;
    }
    let cell = |name| Some(heading.rows.first()?.cells.get(heading.position(name)?)?.raw);
    // An export of chosen columns has bare moves or none, and words for results.
    let has_bare_moves = |moves: &str| !moves.starts_with("Base") && !moves.contains('.');
    let is_word = |result: &str| matches!(result, "white" | "black" | "draw" | "unknown");
    let is_export = match cell("moves") {
        Some(moves) => has_bare_moves(moves) && cell("result").is_none_or(is_word),
        None => heading.game_column().is_none() && cell("result").is_some_and(is_word),
    };
    match &heading.names[..] {
        _ if is_export => true,
        [name] => name.contains('_') || LONE_COLUMNS.contains(&name.as_str()),
        _ => Columns::of_heading(text).is_none(),
    }
}

/// Whether a text is a table of hivetool's whose moves are not whole games.
pub(crate) fn is_table_without_games(text: &str) -> bool {
    TableHeading::at(text)
        .is_some_and(|heading| heading.is_own() && heading.game_column().is_none())
}
