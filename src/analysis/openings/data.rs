//! Every move as a row of CSV or JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{OpeningGraph, OpeningTree, TreeMove};
use crate::analysis::{Rows, Score, TabularReport};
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
        json!({
            "after": self.start_line(),
            "depth": self.depth(),
            "player": self.subject,
            "reached": self.results().games(),
            "results": self.results(),
            "score": Score::json(self.score()),
        })
    }

    /// A player's rows also have that player's colour.
    fn columns(&self) -> Vec<&'static str> {
        COLUMNS.into_iter().chain(self.subject.as_ref().map(|_| "side")).collect()
    }

    fn for_each_row<E>(&self, mut visit: impl FnMut(&Rows) -> Result<(), E>) -> Result<(), E> {
        for graph in self.graphs() {
            graph.for_each_move(self.extent_of_data(), |found| visit(&row(graph, found)))?;
        }
        Ok(())
    }
}

fn row(graph: &OpeningGraph, found: &TreeMove) -> Rows {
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
    row
}

impl Serialize for OpeningTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
