//! Standings as CSV and JSON.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::messages::{code, sentences};
use super::notes::notes;
use super::{Competitor, PairingResult, PlayerGame, Scoring, Standings};
use crate::analysis::{Rows, TabularReport};

const COLUMNS: [&str; 8] =
    ["rank", "player", "games", "points", "wins", "draws", "losses", "performance"];

const MATCH_COLUMNS: [&str; 5] =
    ["matches", "match_wins", "match_draws", "match_losses", "game_points"];

fn columns(standings: &Standings) -> Vec<&'static str> {
    let tiebreaks = standings.tiebreaks.iter().map(|tiebreak| tiebreak.name());
    let of_matches = MATCH_COLUMNS.into_iter().filter(|_| standings.scoring == Scoring::Matches);
    COLUMNS.into_iter().chain(tiebreaks).chain(of_matches).chain(["performance_games"]).collect()
}

/// Those of the columns after the player's name.
fn figures(player: &Competitor, scoring: Scoring) -> impl Iterator<Item = Option<f64>> {
    let games = player.record();
    let mut figures = vec![Some(games.games() as f64), Some(player.points())];
    figures.extend([games.wins, games.draws, games.losses].map(|count| Some(count as f64)));
    figures.push(player.performance.map(|performance| performance.rating.round()));
    figures.extend(player.tiebreaks.iter().copied().map(Some));
    if scoring == Scoring::Matches {
        let matches = player.scored_record();
        figures.extend(
            [matches.games(), matches.wins, matches.draws, matches.losses]
                .map(|count| Some(count as f64)),
        );
        figures.push(Some(player.game_points()));
    }
    figures.push(Some(player.performance.map_or(0, |performance| performance.games) as f64));
    figures.into_iter()
}

impl TabularReport for Standings {
    const KEY: &str = "rows";

    fn head(&self) -> Value {
        all_keys(self)
    }

    fn columns(&self) -> Vec<&'static str> {
        columns(self)
    }

    fn for_each_row<E>(&self, mut visit: impl FnMut(&Rows) -> Result<(), E>) -> Result<(), E> {
        let mut rows = Rows::default();
        for player in &self.players {
            rows.count(player.rank);
            rows.text(player.name());
            for figure in figures(player, self.scoring) {
                rows.real(figure);
            }
        }
        visit(&rows)
    }
}

impl Serialize for Standings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.head().serialize(serializer)
    }
}

/// A whole number has no fraction.
fn number(figure: Option<f64>) -> Value {
    figure.filter(|figure| figure.fract() == 0.0).map_or(json!(figure), |whole| json!(whole as i64))
}

fn all_keys(standings: &Standings) -> Value {
    let result = |game: &PlayerGame| {
        let pairing = &standings.pairings[game.pairing];
        let kind = match pairing.result {
            PairingResult::Played(_) => "played",
            PairingResult::Forfeit(_) => "forfeit",
            PairingResult::Ruling(_) => "ruling",
            PairingResult::Bye(_) => "bye",
            _ => "left-out",
        };
        json!({
            "source": &*pairing.origin.source,
            "index": pairing.origin.index,
            "round": pairing.round.as_ref().map(ToString::to_string),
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
    let checks =
        checks.map(|(check, message)| json!({"code": code(check, standings), "message": message}));
    json!({
        "event": standings.event(),
        "system": standings.system.name(),
        "players": standings.players.iter().map(player).collect::<Value>(),
        "checks": checks.collect::<Value>(),
        "score": standings.scoring.name(),
        "tiebreaks": standings.tiebreaks.iter().map(|tiebreak| tiebreak.name()).collect::<Value>(),
        "notes": notes(standings),
    })
}
