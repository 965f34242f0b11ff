//! Statistics as JSON and CSV.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::analysis::stats::{Group, Opponents, Stats};
use crate::analysis::{Results, Rows};
use crate::record::Ending;
use crate::render::account;
use crate::render::data::{merged, pretty_json, score_json, score_values};
use crate::render::table::{Dialect, TableFormat, TableWriter};
use crate::render::words::rounded;
use crate::rules::{Bug, Color, Variant};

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

fn tally(results: Results) -> Value {
    json!({
        "games": results.games(),
        "results": results,
        "white_score": score_json(results.score()),
        "verdict": results.verdict(),
    })
}

pub(crate) fn json(stats: &Stats) -> String {
    let variants = Variant::ALL.map(|variant| (variant, stats.variants[variant.index()]));
    let queen_turns = Color::ALL.map(|color| {
        let turns = [("1", 1), ("2", 2), ("3", 3), ("4", 4), ("never", 0)].map(|(name, turn)| {
            let results = stats.queen_turns[color as usize][turn];
            let score = score_json(results.seen_by(color).score());
            (name, json!({"games": results.games(), "results": results, "own_score": score}))
        });
        (color, object(turns))
    });
    let bins = stats.length_histogram().into_iter();
    let bins = bins.map(|(from, to, games)| json!({"from": from, "to": to, "games": games}));
    let quantiles = [10, 25, 50, 75, 90].map(|percent| (percent, stats.length_quantile(percent)));
    let opponents = Opponents::ALL.map(|kind| (kind.name(), tally(stats.opponents[kind as usize])));
    let heights = stats.highest_stacks.into_iter().enumerate().filter(|&(_, games)| games > 0);
    let groups = stats.groups.iter().map(|(labels, group)| {
        let keys =
            object(stats.keys.iter().zip(labels).map(|(key, label)| (key.name(), &*label.text)));
        merged(merged(keys, tally(group.results)), json!({"mean_plies": mean_plies(*group)}))
    });
    let figures = json!({
        "results": stats.all.results,
        "endings": object(Ending::ALL.into_iter().zip(stats.endings)),
        "variants": object(variants.map(|(variant, results)| (variant, results.games()))),
        "plies": {
            "total": stats.all.plies,
            "min": stats.length_quantile(0),
            "median": stats.length_quantile(50),
            "max": stats.length_quantile(100),
            "mean": mean_plies(stats.all),
            "quantiles": object(quantiles),
            "histogram": bins.collect::<Value>(),
        },
        "white_score": score_json(stats.all.results.score()),
        "verdict": stats.all.results.verdict(),
        "by_variant": object(variants.map(|(variant, results)| (variant, tally(results)))),
        "by_opponents": object(opponents),
        "queen_turn": object(queen_turns),
        "pieces": object(Bug::ALL.map(|bug| (bug, json!(stats.pieces[bug as usize])))),
        "passes": {"total": stats.passes, "games": stats.games_with_passes},
        "throws": {"total": stats.throws(), "games": stats.games_with_throws},
        "self_surrounds": stats.self_surrounds,
        "highest_stack": object(heights),
        "groups": groups.collect::<Value>(),
    });
    pretty_json(&merged(account::json(&stats.summary), figures))
}

fn mean_plies(group: Group) -> Option<f64> {
    group.mean_plies().map(|mean| rounded(mean, 2))
}

/// A row for each group, or one for all games.
pub(crate) fn write_csv(
    stats: &Stats,
    dialect: Dialect,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let names: Vec<_> = stats.keys.iter().map(|key| key.name()).chain(GROUP_COLUMNS).collect();
    let all = stats.keys.is_empty().then_some((&[][..], &stats.all));
    let mut rows = Rows::default();
    for (labels, &group) in
        stats.groups.iter().map(|(labels, group)| (&labels[..], group)).chain(all)
    {
        let results = group.results;
        labels.iter().for_each(|label| rows.text(label.text.as_str()));
        for count in [results.games(), results.white, results.black, results.draw, results.unknown]
        {
            rows.count(count);
        }
        score_values(results.score()).into_iter().for_each(|value| rows.real(value));
        rows.real(mean_plies(group));
        rows.text(results.verdict());
    }
    let mut table = TableWriter::new(TableFormat::Csv(dialect), &names, out);
    table.write_rows(&rows)?;
    table.finish()
}
