//! Players as CSV and JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Estimate, RatedPlayer, Ratings};
use crate::analysis::{Rows, Score, TabularReport, WinDrawLoss, merged};
use crate::text::rounded;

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

impl TabularReport for Ratings {
    const KEY: &str = "players";

    fn head(&self) -> Value {
        let [estimate, error, low, high] = figures(self.white_advantage);
        let head = json!({
            "rated_games": self.rated_games,
            "groups": self.groups,
            "white_advantage": {"estimate": estimate, "error": error, "low": low, "high": high},
        });
        let Some(subject) = self.subject() else { return head };
        let opponents = self
            .opponents()
            .into_iter()
            .map(|(name, _, own)| merged(json!({"opponent": name}), record(own)));
        let years =
            self.years.iter().map(|(year, &own)| merged(json!({"year": year}), record(own)));
        let career = json!({
            "player": subject.name(),
            "opponents": opponents.collect::<Value>(),
            "years": years.collect::<Value>(),
        });
        merged(head, career)
    }

    fn columns(&self) -> Vec<&'static str> {
        COLUMNS.into()
    }

    fn for_each_row<E>(&self, mut visit: impl FnMut(&Rows) -> Result<(), E>) -> Result<(), E> {
        self.listed(self.least_games).try_for_each(|player| visit(&row(player)))
    }
}

fn row(player: &RatedPlayer) -> Rows {
    let add_record = |own: WinDrawLoss, row: &mut Rows| {
        for count in [own.decided(), own.wins, own.losses, own.draws] {
            row.count(count);
        }
    };
    let mut row = Rows::default();
    row.text(player.name());
    add_record(player.record(), &mut row);
    for figure in figures(player.rating) {
        row.real(figure);
    }
    row.integer(player.group);
    row.count(player.rated_games);
    for own in player.by_side {
        add_record(own, &mut row);
    }
    row.count(player.record().unknown);
    row
}

fn record(own: WinDrawLoss) -> Value {
    json!({
        "games": own.decided(),
        "wins": own.wins,
        "losses": own.losses,
        "draws": own.draws,
        "score": Score::json(own.score()),
    })
}

/// The value, its error, and the ends of its interval.
fn figures(estimate: Option<Estimate>) -> [Option<f64>; 4] {
    estimate.map_or([None; 4], |estimate| {
        let [low, high] = estimate.interval();
        [estimate.value, estimate.error, low, high].map(|figure| Some(rounded(figure, 1)))
    })
}

impl Serialize for Ratings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
