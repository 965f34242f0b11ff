//! Every move as a row of CSV or JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Advice, OpeningGraph, OpeningTree, TreeMove};
use crate::analysis::{Rows, Score, TabularReport, WinDrawLoss};
use crate::rules::Color;
use crate::text::rounded;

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

impl TabularReport for OpeningTree {
    const KEY: &str = "moves";

    fn head(&self) -> Value {
        let mut head = json!({
            "after": self.start_line(),
            "depth": self.depth(),
            "player": self.subject,
            "reached": self.results().games(),
            "results": self.results(),
            "score": Score::json(self.score()),
        });
        if self.is_judged {
            head["costliest"] = self.costliest().iter().map(advice).collect();
        }
        if let Some(opponent) = &self.opponent {
            head["against"] = opponent.as_str().into();
            head["aims"] = self.aims().iter().map(advice).collect();
        }
        head
    }

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = Vec::from(COLUMNS);
        columns.extend(self.subject.as_ref().map(|_| "side"));
        columns.extend(self.opponent.iter().flat_map(|_| ["against_games", "against_score"]));
        if self.is_judged {
            columns.extend(["white_chance_after", "loss", "best", "judged_variant"]);
        }
        columns
    }

    fn for_each_row<E>(&self, mut visit: impl FnMut(&Rows) -> Result<(), E>) -> Result<(), E> {
        for graph in self.graphs() {
            graph.for_each_move(self.extent(), |found| {
                if found.is_detour() { Ok(()) } else { visit(&row(self, graph, found)) }
            })?;
        }
        Ok(())
    }
}

fn row(tree: &OpeningTree, graph: &OpeningGraph, found: &TreeMove) -> Rows {
    let mut row = Rows::with_capacity(COLUMNS.len());
    row.count(found.depth);
    row.text(found.line);
    row.text(found.spelled);
    row.results(found.tally.results());
    row.real(Some(rounded(found.share, 6)));
    row.score(graph.own(found.tally.results()).score());
    row.real(found.tally.average_rating().map(|rating| rounded(rating, 1)));
    row.path(&found.example.origin.source);
    row.count(found.example.origin.index);
    row.flag(found.is_transposition);
    if let Some(side) = graph.side {
        row.text(side.name());
    }
    if let Some(against) = found.against {
        row.count(against.played.games());
        row.real(estimate(against.played));
    }
    if tree.is_judged {
        row.real(found.judgement.map(|judged| judged.white_chance_after));
        row.real(found.judgement.map(|judged| judged.loss));
        row.display(found.best());
        row.text(found.judgement.map(|judged| judged.variant.name()));
    }
    row
}

fn estimate(results: WinDrawLoss) -> Option<f64> {
    Score::cells(results.score())[0]
}

fn advice(advice: &Advice) -> Value {
    let mut json = json!({
        "kind": advice.kind.name(),
        "side": advice.side.map(Color::name),
        "line": advice.line,
        "games": advice.own.games(),
        "score": estimate(advice.own),
        "white_chance_after": advice.judgement.white_chance_after,
        "loss": advice.judgement.loss,
        "best": advice.best,
    });
    if let Some(results) = advice.opponent_games() {
        json["against_games"] = results.games().into();
        json["against_score"] = estimate(results).into();
    }
    json
}

impl Serialize for OpeningTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
