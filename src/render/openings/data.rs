//! Every move as a row of CSV or JSON.

use std::io::{self, Write};

use serde_json::json;

use super::start_line;
use crate::analysis::Rows;
use crate::analysis::openings::{Book, Extent};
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

fn write_rows(book: &Book, least_games: Option<u64>, table: &mut TableWriter) -> io::Result<()> {
    book.each_branch(Extent::AtLeast(least_games.unwrap_or(1)), None, |branch| {
        let (mut row, results) = (Rows::with_capacity(COLUMNS.len()), branch.tally.results());
        row.count(branch.depth);
        row.text(branch.line);
        row.text(branch.spelled);
        for count in [results.games(), results.white, results.black, results.draw, results.unknown]
        {
            row.count(count);
        }
        row.real(Some(rounded(branch.share, 6)));
        score_values(branch.tally.score()).into_iter().for_each(|value| row.real(value));
        row.real(branch.tally.average_rating().map(|rating| rounded(rating, 1)));
        row.path(branch.example.0);
        row.count(branch.example.1);
        row.flag(branch.is_transposition);
        table.write_rows(&row)
    })
}

pub(crate) fn write_csv(
    book: &Book,
    least_games: Option<u64>,
    dialect: Dialect,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let mut table = TableWriter::new(TableFormat::Csv(dialect), &COLUMNS, out);
    write_rows(book, least_games, &mut table)?;
    table.finish()
}

pub(crate) fn write_json(
    book: &Book,
    least_games: Option<u64>,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let head = json!({
        "after": start_line(book),
        "depth": book.depth,
        "player": book.subject,
        "reached": book.reached.games(),
        "results": book.reached.results(),
        "score": score_json(book.reached.score()),
    });
    let head = merged(account::json(&book.summary), head);
    write_json_with_rows(&head, "moves", &COLUMNS, out, |table| {
        write_rows(book, least_games, table)
    })
}
