//! Statistics as JSON and CSV.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::label::GroupLabel;
use super::{GroupStats, Opponents, Perspective, PieceUse, SideStats, Stats};
use crate::analysis::{Rows, Score, TabularReport, WinDrawLoss, merged};
use crate::record::Ending;
use crate::rules::{Bug, Color, Variant};
use crate::text::rounded;

const GROUP_COLUMNS: [&str; 10] = [
    "games",
    "white",
    "black",
    "draw",
    "unknown",
    "white_score",
    "white_score_low",
    "white_score_high",
    "mean_plies",
    "verdict",
];

fn object<V: Into<Value>>(pairs: impl IntoIterator<Item = (impl ToString, V)>) -> Value {
    Value::Object(pairs.into_iter().map(|(key, value)| (key.to_string(), value.into())).collect())
}

/// These follow if the games have a `my` side.
const MY_COLUMNS: [&str; 6] =
    ["my_wins", "my_losses", "my_draws", "my_score", "my_score_low", "my_score_high"];

fn balance(own: WinDrawLoss) -> Value {
    json!({
        "games": own.games(),
        "wins": own.wins,
        "losses": own.losses,
        "draws": own.draws,
        "unknown": own.unknown,
        "score": Score::json(own.score()),
    })
}

fn tally(group: GroupStats, has_my: bool) -> Value {
    let results = group.results;
    let mut tally = json!({
        "games": results.games(),
        "results": results,
        "white_score": Score::json(results.score()),
        "verdict": results.verdict(),
    });
    if has_my {
        tally["my"] = balance(group.my_balance());
    }
    tally
}

fn queen_turns(conduct: &SideStats, describe: impl Fn(WinDrawLoss) -> Value) -> Value {
    let turns = [("1", 1), ("2", 2), ("3", 3), ("4", 4), ("never", 0)];
    object(turns.map(|(name, turn)| (name, describe(conduct.queen_turns[turn]))))
}

fn pieces(uses: [PieceUse; Bug::ALL.len()]) -> Value {
    object(Bug::ALL.into_iter().zip(uses).map(|(bug, usage)| (bug, json!(usage))))
}

fn perspective(stats: &Stats, Perspective { player, my, their }: &Perspective) -> Value {
    let conduct = |side: &SideStats| json!({"queen_turn": queen_turns(side, balance), "pieces": pieces(side.pieces)});
    let by_side = Color::ALL.map(|my| (my, balance(stats.all.by_my_side[my as usize].seen_by(my))));
    let own = merged(json!({"player": player}), balance(stats.all.my_balance()));
    json!({"my": merged(merged(own, json!({"by_side": object(by_side)})), conduct(my)), "their": conduct(their)})
}

fn all_keys(stats: &Stats) -> Value {
    let has_my = stats.perspective.is_some();
    let variants = Variant::ALL.map(|variant| (variant, stats.variants[variant.index()]));
    let queen_turns = Color::ALL.map(|color| {
        let describe = |own: WinDrawLoss| {
            json!({"games": own.games(), "results": own.of(color), "own_score": Score::json(own.score())})
        };
        (color, queen_turns(&stats.sides[color as usize], describe))
    });
    let bins = stats.length_histogram().into_iter();
    let bins = bins.map(|(from, to, games)| json!({"from": from, "to": to, "games": games}));
    let quantiles = [10, 25, 50, 75, 90].map(|percent| (percent, stats.length_quantile(percent)));
    let opponents =
        Opponents::ALL.map(|kind| (kind.name(), tally(stats.opponents[kind as usize], has_my)));
    let heights = stats.highest_stacks.into_iter().enumerate().filter(|&(_, games)| games > 0);
    let groups = stats.groups.iter().map(|(labels, group)| {
        let keys = object(stats.keys.names().zip(labels).map(|(name, label)| (name, &*label.text)));
        let tally = tally(*group, stats.has_sided_groups());
        merged(merged(keys, tally), json!({"mean_plies": mean_plies(*group)}))
    });
    let figures = json!({
        "results": stats.all.results,
        "endings": object(Ending::ALL.into_iter().zip(stats.endings)),
        "variants": object(variants.map(|(variant, group)| (variant, group.results.games()))),
        "plies": {
            "games": stats.all.games_with_moves,
            "total": stats.all.plies,
            "min": stats.length_quantile(0),
            "median": stats.length_quantile(50),
            "max": stats.length_quantile(100),
            "mean": mean_plies(stats.all),
            "quantiles": object(quantiles),
            "histogram": bins.collect::<Value>(),
        },
        "white_score": Score::json(stats.all.results.score()),
        "verdict": stats.all.results.verdict(),
        "by_variant": object(variants.map(|(variant, group)| (variant, tally(group, has_my)))),
        "by_opponents": object(opponents),
        "queen_turn": object(queen_turns),
        "pieces": pieces(stats.pieces()),
        "passes": {"total": stats.passes, "games": stats.games_with_passes},
        "throws": {"total": stats.throws(), "games": stats.games_with_throws},
        "self_surrounds": stats.self_surrounds,
        "highest_stack": object(heights),
        "groups": groups.collect::<Value>(),
    });
    let seen = stats.perspective.as_ref().map_or(Value::Null, |seen| perspective(stats, seen));
    merged(figures, seen)
}

fn mean_plies(group: GroupStats) -> Option<f64> {
    group.mean_plies().map(|mean| rounded(mean, 2))
}

/// It has a row for each group, or one for all games.
impl TabularReport for Stats {
    const KEY: &str = "rows";

    fn head(&self) -> Value {
        all_keys(self)
    }

    fn columns(&self) -> Vec<&str> {
        // The columns `white` and `black` count wins.
        let distinct = |name| match name {
            "white" => "white_player",
            "black" => "black_player",
            name => name,
        };
        let mut names: Vec<_> = self.keys.names().map(distinct).collect();
        names.extend(GROUP_COLUMNS);
        if self.has_sided_groups() {
            names.extend(MY_COLUMNS);
        }
        names
    }

    fn for_each_row<E>(&self, mut visit: impl FnMut(&Rows) -> Result<(), E>) -> Result<(), E> {
        if self.keys.is_empty() {
            return visit(&row(self, &[], self.all));
        }
        self.groups.iter().try_for_each(|(labels, &group)| visit(&row(self, labels, group)))
    }
}

fn row(stats: &Stats, labels: &[GroupLabel], group: GroupStats) -> Rows {
    let mut row = Rows::default();
    for label in labels {
        row.text(label.text.as_str());
    }
    row.results(group.results);
    row.score(group.results.score());
    row.real(mean_plies(group));
    row.text(group.results.verdict());
    if stats.has_sided_groups() {
        let own = group.my_balance();
        for count in [own.wins, own.losses, own.draws] {
            row.integer((own.games() > 0).then_some(count));
        }
        row.score(own.score());
    }
    row
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.head().serialize(serializer)
    }
}
