//! What the heading of a table says about its columns.

use compact_str::CompactString;

use super::cells::{Cell, Row};
use super::{Columns, Role};
use crate::record::claim::is_score;
use crate::record::find::{Kind, Line, NEAR};
use crate::record::pgn::{Word, usual_name};
use crate::record::{Syntax, first_line, uhp};
use crate::text::{plain, trimmed};

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
/// Headings that promise moves, whatever the first rows hold.
const OF_MOVES: [&str; 5] = ["moves", "game_string", "gamestring", "uhp", "pgn"];
/// Columns of hivetool's own tables that the moves and the header give again.
const DERIVED: [&str; 8] =
    ["game", "source", "index", "plies", "split", "opening", "shape", "tournament"];
/// Columns of `export` that have no `_` to tell them from a title, and whose values look like games.
const LONE_COLUMNS: [&str; 6] = ["move", "position", "pinned", "resting", "covered", "aloft"];
const LONGEST_NAME: usize = 48;

struct Heading {
    separator: char,
    names: Vec<CompactString>,
    length: usize,
}

impl Heading {
    /// The line that a text starts with, if it is short names with a separator between them.
    fn at(text: &str) -> Option<Self> {
        let line = first_line(&text[..text.floor_char_boundary(NEAR)]);
        if !line.contains(char::is_alphabetic) {
            return None;
        }
        let separator =
            SEPARATORS.into_iter().rev().max_by_key(|&mark| line.matches(mark).count())?;
        let cells = Row::at(line, separator).cells;
        let is_name = |cell: &Cell| {
            let is_value =
                |(kind, word)| matches!(kind, Word::Piece | Word::Reference) || is_score(word);
            cell.raw.len() <= LONGEST_NAME
                && !cell.raw.contains(['{', '"'])
                && !Word::all(cell.raw).any(is_value)
        };
        let names = cells.iter().map(|cell| trimmed(&plain(cell.raw)).into()).collect();
        let length = (first_line(text).len() + 1).min(text.len());
        cells.iter().all(is_name).then_some(Self { separator, names, length })
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own.replace(' ', "_").eq_ignore_ascii_case(name))
    }

    /// Whether hivetool wrote it.
    fn is_own(&self) -> bool {
        let has = |name| self.position(name).is_some();
        has("source") && has("index") || has("example_source")
    }

    /// The column in which the first rows have games or, failing that, whose name promises them.
    fn game_column(&self, text: &str) -> Option<usize> {
        let named = OF_MOVES.iter().find_map(|name| self.position(name));
        if self.is_own() {
            return named;
        }
        let mut rest = &text[self.length..text.floor_char_boundary(self.length + NEAR / 2)];
        let rows = std::iter::from_fn(|| {
            let row = (!rest.is_empty()).then(|| Row::at(rest, self.separator))?;
            rest = &rest[row.length..];
            Some(row)
        });
        let is_known = self.names.iter().any(|name| usual_name(name).is_some());
        // With no name to go by, only the first row can show that this is a heading.
        let is_named = is_known || named.is_some() || self.position("game").is_some();
        let fits =
            |row: &Row| is_named || row.cells.len() == self.names.len() && self.separator != ';';
        let found = rows.take(if is_named { 3 } else { 1 }).filter(fits).find_map(|row| {
            let mut cells = row.cells.iter().take(self.names.len());
            cells.position(|&cell| is_game(cell, self.separator))
        });
        found.or(named.filter(|_| is_known))
    }

    fn role(&self, column: usize) -> Role {
        let name = self.names[column].to_ascii_lowercase();
        match name.as_str() {
            "recorded_result" => Role::RecordedResult,
            "ending" => Role::Ending,
            "forfeit" => Role::Forfeit,
            "tags" => Role::Tags,
            "" => Role::Derived,
            "round" if self.is_own() && self.position("tags").is_some() => Role::Derived,
            name if self.is_own() && DERIVED.contains(&name) => Role::Derived,
            _ => match usual_name(&name) {
                Some("Result") => Role::Result,
                Some(tag) => Role::Tag(tag.into()),
                None if self.is_own() => Role::Derived,
                None => Role::Other(self.names[column].clone()),
            },
        }
    }
}

/// Whether a cell starts as a game does.
fn is_game(cell: Cell, separator: char) -> bool {
    let line = Line::at(cell.raw);
    // A list of legal moves has one piece after another, and no reply.
    let has_reply = || Word::all(cell.raw).take(8).any(Word::is_surely_a_move);
    match line.kind {
        Kind::Start(Syntax::Uhp) | Kind::Moves { opens_game: true } if has_reply() => true,
        // Between semicolons, a game string without quotes falls apart.
        Kind::Start(Syntax::Uhp) => {
            uhp::has_head(line.content) || separator == ';' && line.content.starts_with("Base")
        }
        kind => matches!(kind, Kind::Tag(_)),
    }
}

impl Columns {
    /// The columns of the table whose heading a text starts with, if it has games.
    pub(in crate::record) fn of_heading(text: &str) -> Option<Self> {
        let heading = Heading::at(text).filter(|heading| heading.names.len() > 1)?;
        let game = heading.game_column(text)?;
        let roles = (0..heading.names.len()).map(|column| heading.role(column)).collect();
        Some(Self { separator: heading.separator, game, roles })
    }
}

/// Whether a text is a table that a folder's games do not include: one that hivetool wrote, which
/// would count them twice, or one whose moves are not whole games.
pub(in crate::record) fn is_foreign_table(text: &str) -> bool {
    let Some(heading) = Heading::at(text) else { return false };
    let is_identifier = |name: &CompactString| {
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
    };
    if heading.is_own() || !heading.names.iter().all(is_identifier) {
        return heading.is_own();
    }
    let first_row = Row::at(&text[heading.length..], heading.separator).cells;
    let cell = |name| Some(first_row.get(heading.position(name)?)?.raw);
    // An export of chosen columns has bare moves, and words for results.
    let is_export = cell("moves")
        .is_some_and(|moves| !moves.starts_with("Base") && !moves.contains('.'))
        && cell("result").is_none_or(|result| result.bytes().all(|byte| byte.is_ascii_lowercase()));
    match &heading.names[..] {
        _ if is_export => true,
        [name] => name.contains('_') || LONE_COLUMNS.contains(&name.as_str()),
        _ => heading.game_column(text).is_none(),
    }
}

/// Whether a text is a table of hivetool's whose moves are not whole games.
pub(crate) fn is_table_without_games(text: &str) -> bool {
    Heading::at(text).is_some_and(|heading| heading.is_own() && heading.game_column(text).is_none())
}
