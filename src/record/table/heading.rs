//! What the heading of a table says about its columns.

use compact_str::CompactString;

use super::row::{CsvCell, CsvRow, SEPARATORS, separator_of};
use super::{ColumnRole, Columns, holds_game};
use crate::record::claim::{StatedResult, is_score};
use crate::record::first_line;
use crate::record::lexer::{
    NEAR, Word, is_exact_piece_name, names_the_winner, standard_tag_name, unquoted,
};
use crate::record::own::is_own_heading;
use crate::text::{plain, quoted, trimmed};

/// Column names that mean moves, whatever the first rows hold.
const MOVE_COLUMNS: [&str; 5] = ["moves", "game_string", "gamestring", "uhp", "pgn"];
/// So many rows below a heading show what its columns hold.
const SAMPLE_ROWS: usize = 16;

struct TableHeading<'a> {
    separator: u8,
    names: Vec<CompactString>,
    /// The row itself, with its line end.
    text: &'a str,
    /// The first rows below it.
    rows: Vec<CsvRow<'a>>,
    /// Whether hivetool wrote it.
    is_own: bool,
}

impl<'a> TableHeading<'a> {
    /// The row that a text starts with, if it has no number of its own, no move and no result.
    fn at(text: &'a str) -> Option<Self> {
        let near = &text[..text.floor_char_boundary(2 * NEAR)];
        let line = first_line(near);
        if !line.contains(char::is_alphabetic) {
            return None;
        }
        let separator = separator_of(line);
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
        let names: Vec<_> = names.collect();
        let mut rows = Vec::new();
        let mut rest = near[row.length..].trim_start_matches(['\r', '\n']);
        while !rest.is_empty() && rows.len() < SAMPLE_ROWS {
            let next = CsvRow::at(rest, separator);
            rest = rest[next.length..].trim_start_matches(['\r', '\n']);
            rows.push(next);
        }
        let is_own = is_own_heading(&names);
        Some(Self { separator, names, text: &near[..row.length], rows, is_own })
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own.replace(' ', "_").eq_ignore_ascii_case(name))
    }

    /// The columns of a tag. `Result 2` and `White.1` are among them.
    fn columns_of(&self, tag: &str) -> Vec<usize> {
        let is_of_tag = |&column: &usize| {
            standard_tag_name(&self.names[column].replace(char::is_numeric, "")) == Some(tag)
        };
        (0..self.names.len()).filter(is_of_tag).collect()
    }

    /// The cells of the first rows that are not empty. A row with too many cells has them in the
    /// wrong columns.
    fn samples(&self, column: usize) -> impl Iterator<Item = CsvCell<'a>> {
        let rows = self.rows.iter().filter(|row| row.cells.len() <= self.names.len());
        rows.filter_map(move |row| row.cells.get(column).copied()).filter(|cell| !cell.is_empty())
    }

    /// The column in which the first rows have games or, failing that, the column whose name means
    /// moves.
    fn game_column(&self) -> Option<usize> {
        let named = MOVE_COLUMNS.iter().find_map(|name| self.position(name));
        if self.is_own {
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

    /// Whether it names the players and has results, so that its rows are games even without moves.
    fn lists_results(&self) -> bool {
        let has = |tag| !self.columns_of(tag).is_empty();
        let has_result = has("Result")
            || self.position("score").is_some()
            || (0..self.names.len()).any(|column| self.has_only_scores_in(column));
        let has_rows = self.rows.iter().any(|row| row.cells.len() > 2);
        has("White") && has("Black") && has_result && has_rows && !self.is_own
    }

    fn has_only_scores_in(&self, column: usize) -> bool {
        let is_result = |cell: CsvCell| is_score(trimmed(&cell.text()));
        self.samples(column).next().is_some() && self.samples(column).all(is_result)
    }

    /// Whether its rows are the turns of one game, with White's and Black's moves side by side.
    fn is_scoresheet(&self) -> bool {
        let white = self.columns_of("White").first().copied();
        let first = white.and_then(|white| self.rows.first()?.cells.get(white));
        first.is_some_and(|cell| Word::all(cell.raw).map(|word| word.0).eq([Word::Piece]))
            && self.columns_of("Result").is_empty()
    }

    fn roles(&self) -> Vec<ColumnRole> {
        let mut roles = Vec::new();
        for (column, name) in self.names.iter().enumerate() {
            let role = self.role(column);
            let is_repeated = matches!(role, ColumnRole::Tag(_)) && roles.contains(&role);
            roles.push(if is_repeated {
                ColumnRole::Other(format!("{name}_2").into())
            } else {
                role
            });
        }
        roles
    }

    fn role(&self, column: usize) -> ColumnRole {
        let name = self.names[column].to_ascii_lowercase();
        match name.as_str() {
            "recorded_result" => ColumnRole::RecordedResult,
            "ending" => ColumnRole::Ending,
            "forfeit" => ColumnRole::Forfeit,
            "played" => ColumnRole::Played,
            "tags" => ColumnRole::Tags,
            "round" if self.is_own && self.position("tags").is_some() => ColumnRole::Derived,
            "score" if self.result_columns(false).is_empty() && self.has_results_in(column) => {
                ColumnRole::Result
            }
            "tournament" if self.is_own => ColumnRole::Derived,
            _ => match standard_tag_name(&name) {
                Some("Result") => ColumnRole::Result,
                Some(tag) => ColumnRole::Tag(tag),
                None if self.is_own => ColumnRole::Derived,
                None => ColumnRole::Other(self.names[column].clone()),
            },
        }
    }

    /// Those such as `Winner`, or else those such as `Result`.
    fn result_columns(&self, of_winner: bool) -> Vec<usize> {
        let mut columns = self.columns_of("Result");
        columns.retain(|&column| names_the_winner(&self.names[column]) == of_winner);
        columns
    }

    fn has_results_in(&self, column: usize) -> bool {
        self.samples(column).any(|cell| StatedResult::read(&cell.text()).is_some())
    }

    /// Why the table cannot be read without losing games.
    fn refusal(&self, roles: &[ColumnRole]) -> Option<String> {
        let all = || 0..self.names.len();
        let has_games =
            |&column: &usize| self.samples(column).any(|cell| holds_game(cell, self.separator));
        let meanings = [
            ("White stands", self.columns_of("White")),
            ("Black stands", self.columns_of("Black")),
            ("the result stands", self.result_columns(false)),
            ("the winner stands", self.result_columns(true)),
            ("games stand", all().filter(has_games).collect()),
        ];
        let is_unknown = |&column: &usize| matches!(roles[column], ColumnRole::Other(_));
        let has_no_role = |columns: &[usize]| columns.iter().any(is_unknown);
        let reason = match meanings.iter().find(|(_, columns)| columns.len() > 1) {
            Some((what, columns)) => {
                format!("{what} in {} and in {}", self.label(columns[0]), self.label(columns[1]))
            }
            None => match meanings[..2].iter().find(|(_, columns)| has_no_role(columns)) {
                Some((_, columns)) => format!("{} is not understood", self.label(columns[0])),
                None => {
                    let column = all().filter(is_unknown).find(|&c| self.has_only_scores_in(c))?;
                    format!("{} holds results, but is not named Result", self.label(column))
                }
            },
        };
        Some(format!(
            "this table is not read, because {reason}; give each game a row of its own, \
             under a heading such as Round,White,Black,Result,Moves"
        ))
    }

    fn label(&self, column: usize) -> String {
        match self.names[column].as_str() {
            "" => format!("column {}", column + 1),
            name => format!("column {} ({})", column + 1, quoted(name)),
        }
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
        if game.is_none() && !heading.lists_results() || heading.is_scoresheet() {
            return None;
        }
        let roles = heading.roles();
        let is_blank = |&column: &usize| heading.samples(column).next().is_none();
        Some(Self {
            heading: heading.text.into(),
            separator: heading.separator,
            game,
            refusal: if heading.is_own { None } else { heading.refusal(&roles) },
            blank_columns: (0..roles.len()).filter(is_blank).collect(),
            is_own: heading.is_own,
            roles,
        })
    }
}

/// The names in the first line of a text, if it could be the heading of a table.
pub(crate) fn column_names(text: &str) -> Option<Vec<CompactString>> {
    TableHeading::at(text).map(|heading| heading.names)
}

/// Whether a text is a heading with known names, and no more.
pub(in crate::record) fn is_lone_heading(text: &str) -> bool {
    TableHeading::at(text).is_some_and(|heading| {
        let known = heading.names.iter().filter_map(|name| standard_tag_name(name));
        known.count() > 1 && trimmed(&text[heading.text.len()..]).is_empty()
    })
}
