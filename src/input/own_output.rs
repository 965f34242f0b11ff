//! Tells hivetool's own tables and reports from the user's files, by their exact headings.

use std::fs::File;
use std::path::Path;

use super::container::Container;
use super::text::is_worth_reading;
use super::{Encoding, Source, TextReader};
use crate::record::{column_names, first_keys, is_own_heading, is_table};
use crate::select::{Fact, Scope};

/// The first keys of the reports in JSON.
const REPORTS: [&[&str]; 3] =
    [&["files", "read", "skipped", "games"], &["engines", "name", "id"], &["name", "id", "games"]];

fn names(head: &str) -> Vec<String> {
    match head.starts_with('{') {
        true => first_keys(head).into_iter().map(String::from).collect(),
        false => column_names(head).into_iter().flatten().map(String::from).collect(),
    }
}

/// Whether a text that begins like this is a table or a report of hivetool's. Its games, if it has
/// any, are in other files too.
pub(super) fn is_own(head: &str) -> bool {
    // Every heading of hivetool's starts with a small letter.
    if !head.starts_with(|first: char| first == '{' || first.is_ascii_lowercase()) {
        return false;
    }
    let names = names(head);
    let is_report =
        |keys: &&[&str]| head.starts_with('{') && names.iter().take(keys.len()).eq(keys.iter());
    is_own_heading(&names)
        || REPORTS.iter().any(is_report)
        || are_columns(&names, Scope::Position) && !are_columns(&names, Scope::Game)
}

pub(super) fn is_own_without_games(head: &str) -> bool {
    // A list of positions may be an input, and so may a lone column of moves.
    !head.starts_with('{') && is_own(head) && is_own_heading(&names(head)) && !is_table(head)
}

/// Whether there are names, and `export` has a column of each.
fn are_columns(names: &[String], scope: Scope) -> bool {
    let is_column = |name: &String| Fact::named(name, scope).is_some_and(|fact| fact.name == *name);
    !names.is_empty() && names.iter().all(is_column)
}

/// What a file that an output would replace is, by its first part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    /// A table or a report of hivetool's, or an empty file.
    Own,
    /// A table of games or results. `export` may have written it, if it has only that command's columns.
    Table {
        has_only_columns_of_export: bool,
    },
    /// Any other file that would be read as games, or as a container of them.
    Games,
    Other {
        has_only_columns_of_export: bool,
    },
}

impl Existing {
    pub fn at(path: &Path, encoding: Option<Encoding>) -> Self {
        let mut start = [0; 512];
        let length =
            File::open(path).and_then(|mut file| std::io::Read::read(&mut file, &mut start));
        let head = File::open(path)
            .map(|file| TextReader::new(file, encoding).part().text)
            .unwrap_or_default();
        let names = names(&head);
        let has_only_columns_of_export =
            are_columns(&names, Scope::Game) || are_columns(&names, Scope::Position);
        let source = Source::found(&path.to_string_lossy());
        match Container::of(&start[..length.unwrap_or(0)]) {
            Some(Container::Other(_)) if !source.promises_games() => {
                Self::Other { has_only_columns_of_export }
            }
            Some(_) => Self::Games,
            None if is_own(&head) || head.is_empty() => Self::Own,
            None if is_table(&head) => Self::Table { has_only_columns_of_export },
            None if source.promises_games() || is_worth_reading(&source, &head, false) => {
                Self::Games
            }
            None => Self::Other { has_only_columns_of_export },
        }
    }
}
