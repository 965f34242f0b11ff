//! Every move as a row of CSV or JSON.

use std::io::{self, Write};

use serde_json::json;

use super::start_line;
use crate::analysis::Rows;
use crate::analysis::openings::{Book, Extent, Repertoire};
use crate::render::account;
use crate::render::data::{merged, score_json, score_values, write_json_with_rows};
use crate::render::table::{Dialect, TableFormat, TableWriter};
use crate::render::words::rounded;

const COLUMNS: [&str; 16] = [
    "depth",
    "line",
    "move",
    "games",
    "white",
    "black",
    "draw",
    "unknown",
    "share",
    "score",
    "score_low",
    "score_high",
    "average_rating",
    "example_source",
    "example_index",
    "transposition",
];

/// A player's rows also have that player's colour.
fn columns(repertoire: &Repertoire) -> Vec<&'static str> {
    COLUMNS.into_iter().chain(repertoire.subject.as_ref().map(|_| "side")).collect()
}

fn write_rows(
    repertoire: &Repertoire,
    least_games: Option<u64>,
    table: &mut TableWriter,
) -> io::Result<()> {
    repertoire.books.iter().try_for_each(|book| write_book(book, least_games, table))
}

fn write_book(book: &Book, least_games: Option<u64>, table: &mut TableWriter) -> io::Result<()> {
    book.each_branch(Extent::AtLeast(least_games.unwrap_or(1)), |branch| {
        let (mut row, results) = (Rows::with_capacity(COLUMNS.len()), branch.tally.results());
        row.count(branch.depth);
        row.text(branch.line);
        row.text(branch.spelled);
        for count in [results.games(), results.white, results.black, results.draw, results.unknown]
        {
            row.count(count);
        }
        row.real(Some(rounded(branch.share, 6)));
        score_values(book.own(branch.tally).score()).into_iter().for_each(|value| row.real(value));
        row.real(branch.tally.average_rating().map(|rating| rounded(rating, 1)));
        row.path(&branch.example.origin.source);
        row.count(branch.example.origin.index);
        row.flag(branch.is_transposition);
        book.side.into_iter().for_each(|side| row.text(side.name()));
        table.write_rows(&row)
    })
}

pub(crate) fn write_csv(
    repertoire: &Repertoire,
    least_games: Option<u64>,
    dialect: Dialect,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let mut table = TableWriter::new(TableFormat::Csv(dialect), &columns(repertoire), out);
    write_rows(repertoire, least_games, &mut table)?;
    table.finish()
}

pub(crate) fn write_json(
    repertoire: &Repertoire,
    least_games: Option<u64>,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let head = json!({
        "after": start_line(repertoire),
        "depth": repertoire.depth,
        "player": repertoire.subject,
        "reached": repertoire.results().games(),
        "results": repertoire.results(),
        "score": score_json(repertoire.score()),
    });
    let head = merged(account::json(&repertoire.summary), head);
    write_json_with_rows(&head, "moves", &columns(repertoire), out, |table| {
        write_rows(repertoire, least_games, table)
    })
}
