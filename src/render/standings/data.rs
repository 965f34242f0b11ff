//! Standings as CSV and JSON, and likely twins as an alias file.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::checks::{code, sentences};
use crate::analysis::Rows;
use crate::analysis::standings::{Competitor, Pairing, Scoring, Standings, Verdict};
use crate::archive::Summary;
use crate::render::account;
use crate::render::data::pretty_json;
use crate::render::table::{Dialect, TableFormat, TableWriter};

const COLUMNS: [&str; 8] =
    ["rank", "player", "games", "points", "wins", "draws", "losses", "performance"];

const MATCH_COLUMNS: [&str; 5] =
    ["matches", "match_wins", "match_draws", "match_losses", "game_points"];

fn columns(standings: &Standings) -> Vec<&'static str> {
    let tiebreaks = standings.tiebreaks.iter().map(|tiebreak| tiebreak.name());
    let of_matches = MATCH_COLUMNS.into_iter().filter(|_| standings.scoring == Scoring::Matches);
    COLUMNS.into_iter().chain(tiebreaks).chain(of_matches).collect()
}

/// Those of the columns after the player's name.
fn figures(player: &Competitor, scoring: Scoring) -> impl Iterator<Item = Option<f64>> {
    let games = player.record();
    let mut figures = vec![Some(games.games() as f64), Some(player.points())];
    figures.extend([games.wins, games.draws, games.losses].map(|count| Some(count as f64)));
    figures.push(player.performance.map(f64::round));
    figures.extend(player.tiebreaks.iter().copied().map(Some));
    if scoring == Scoring::Matches {
        let matches = player.scored_record();
        figures.extend(
            [matches.games(), matches.wins, matches.draws, matches.losses]
                .map(|count| Some(count as f64)),
        );
        figures.push(Some(player.game_points()));
    }
    figures.into_iter()
}

pub(crate) fn write_csv(
    standings: &Standings,
    dialect: Dialect,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let mut rows = Rows::default();
    for player in &standings.players {
        rows.count(player.rank);
        rows.text(player.name.as_str());
        figures(player, standings.scoring).for_each(|figure| rows.real(figure));
    }
    let mut table = TableWriter::new(TableFormat::Csv(dialect), &columns(standings), out);
    table.write_rows(&rows)?;
    table.finish()
}

pub(crate) fn write_aliases(standings: &Standings, out: &mut (dyn Write + Send)) -> io::Result<()> {
    let mut rows = Rows::default();
    standings
        .aliases()
        .into_iter()
        .flat_map(|(name, alias)| [name, alias])
        .for_each(|name| rows.text(name));
    let mut table = TableWriter::new(TableFormat::Csv(Dialect::Plain), &["name", "alias"], out);
    table.write_rows(&rows)?;
    table.finish()
}

/// A whole number has no fraction.
fn number(figure: Option<f64>) -> Value {
    figure.filter(|figure| figure.fract() == 0.0).map_or(json!(figure), |whole| json!(whole as i64))
}

pub(crate) fn json(standings: &Standings, summary: &Summary) -> String {
    let result = |game: &Pairing| {
        let sheet = &standings.sheets[game.sheet];
        let kind = match sheet.verdict {
            Verdict::Played(_) => "played",
            Verdict::Forfeit(_) => "forfeit",
            Verdict::Ruling(_) => "ruling",
            Verdict::Bye(_) => "bye",
            _ => "left-out",
        };
        json!({
            "source": &*sheet.origin.source,
            "index": sheet.origin.index,
            "round": sheet.round.as_ref().map(ToString::to_string),
            "opponent": game.opponent.map(|opponent| standings.players[opponent].name.as_str()),
            "side": game.color.name(),
            "score": number(game.score),
            "kind": kind,
        })
    };
    let player = |player: &Competitor| {
        let values = [json!(player.rank), json!(player.name.as_str())]
            .into_iter()
            .chain(figures(player, standings.scoring).map(number));
        let mut row: Map<_, _> =
            columns(standings).into_iter().map(String::from).zip(values).collect();
        row.insert("rating".into(), number(player.rating));
        row.insert("withdrawn".into(), player.has_withdrawn.into());
        row.insert("results".into(), player.games.iter().map(result).collect());
        Value::Object(row)
    };
    let checks = standings.checks.iter().zip(sentences(standings));
    let mut report = account::json(summary);
    report["event"] = json!(standings.event());
    report["system"] = json!(standings.system.name());
    report["players"] = standings.players.iter().map(player).collect();
    report["checks"] = checks
        .map(|(check, message)| json!({"code": code(check, standings), "message": message}))
        .collect();
    report["score"] = json!(standings.scoring.name());
    report["tiebreaks"] = standings.tiebreaks.iter().map(|tiebreak| tiebreak.name()).collect();
    report["notes"] = json!(super::notes(standings));
    pretty_json(&report)
}
