//! Players as CSV and JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{listed, opponents};
use crate::analysis::players::{Estimate, League};
use crate::analysis::{Balance, Rows};
use crate::render::account;
use crate::render::data::{merged, score_json, write_json_with_rows};
use crate::render::table::{Dialect, TableFormat, TableWriter};
use crate::render::words::rounded;

const COLUMNS: [&str; 20] = [
    "player",
    "games",
    "wins",
    "losses",
    "draws",
    "rating",
    "rating_error",
    "rating_low",
    "rating_high",
    "group",
    "rated_games",
    "white_games",
    "white_wins",
    "white_losses",
    "white_draws",
    "black_games",
    "black_wins",
    "black_losses",
    "black_draws",
    "unknown",
];

fn write_rows(
    league: &League,
    least_games: Option<u64>,
    table: &mut TableWriter,
) -> io::Result<()> {
    let mut rows = Rows::default();
    let add_record = |own: Balance, rows: &mut Rows| {
        [own.decided(), own.wins, own.losses, own.draws]
            .into_iter()
            .for_each(|count| rows.count(count));
    };
    for player in listed(league, least_games) {
        rows.text(player.name.as_str());
        add_record(player.record(), &mut rows);
        figures(player.rating).into_iter().for_each(|figure| rows.real(figure));
        rows.integer(player.group);
        rows.count(player.rated_games);
        player.by_side.into_iter().for_each(|own| add_record(own, &mut rows));
        rows.count(player.record().unknown);
    }
    table.write_rows(&rows)
}

/// The value, its error, and the ends of its interval.
fn figures(estimate: Option<Estimate>) -> [Option<f64>; 4] {
    estimate.map_or([None; 4], |estimate| {
        let [low, high] = estimate.interval();
        [estimate.value, estimate.error, low, high].map(|figure| Some(rounded(figure, 1)))
    })
}

pub(crate) fn write_csv(
    league: &League,
    least_games: Option<u64>,
    dialect: Dialect,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let mut table = TableWriter::new(TableFormat::Csv(dialect), &COLUMNS, out);
    write_rows(league, least_games, &mut table)?;
    table.finish()
}

pub(crate) fn write_json(
    league: &League,
    least_games: Option<u64>,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let record = |own: Balance| {
        json!({
            "games": own.decided(),
            "wins": own.wins,
            "losses": own.losses,
            "draws": own.draws,
            "score": score_json(own.score()),
        })
    };
    let [estimate, error, low, high] = figures(league.white_advantage);
    let mut head = json!({
        "rated_games": league.rated_games,
        "groups": league.groups,
        "white_advantage": {"estimate": estimate, "error": error, "low": low, "high": high},
    });
    if let Some(subject) = league.subject() {
        let opponents =
            opponents(league).map(|(name, _, own)| merged(json!({"opponent": name}), record(own)));
        let years =
            league.years.iter().map(|(year, &own)| merged(json!({"year": year}), record(own)));
        let own = json!({
            "player": subject.name.as_str(),
            "opponents": opponents.collect::<Value>(),
            "years": years.collect::<Value>(),
        });
        head = merged(head, own);
    }
    let head = merged(account::json(&league.summary), head);
    write_json_with_rows(&head, "players", &COLUMNS, out, |table| {
        write_rows(league, least_games, table)
    })
}
