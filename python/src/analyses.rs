//! The library's analyses of an archive, as plain Python values.

use hivetool::analysis::{GroupKey, OpeningTree, Regulations, ReviewOptions};
use hivetool::analysis::{Scoring, System, Tiebreak};
use hivetool::{Archive, Error, Summary};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::background::{Background, Message, Outlet};
use crate::board::Board;
use crate::errors::warn_of;
use crate::game::Game;
use crate::inputs::Inputs;
use crate::tree::GameTree;
use crate::values::{Named, from_json, to_json};

/// All that a run sends, and its summary.
fn collect<T: Send + 'static>(
    py: Python<'_>,
    inputs: &Inputs,
    run: impl FnOnce(Archive, &Outlet<T>) -> Result<Summary, Error> + Send + 'static,
) -> PyResult<(Vec<T>, Box<Summary>)> {
    let (link, archive) = inputs.unchecked();
    let run = Background::start(py, link, 1, move |outlet| run(archive, outlet))?;
    let mut values = Vec::new();
    loop {
        match run.next(py)? {
            Message::Item(value) => values.push(value),
            Message::End(summary) => return warn_of(py, &summary).map(|()| (values, summary)),
        }
    }
}

/// What the command gives with `--format json`.
fn report<'py, T: Serialize>(
    py: Python<'py>,
    inputs: &Inputs,
    analyse: impl FnOnce(Archive) -> Result<(T, Summary), Error> + Send + 'static,
) -> PyResult<Bound<'py, PyDict>> {
    let (results, summary) = collect(py, inputs, |archive, outlet| {
        let (result, summary) = analyse(archive)?;
        outlet.send(to_json(&result)?)?;
        Ok(summary)
    })?;
    let report = from_json(py, &to_json(&summary)?)?.cast_into::<PyDict>()?;
    report.update(from_json(py, &results.concat())?.cast()?)?;
    Ok(report)
}

#[pyfunction]
pub fn stats<'py>(
    py: Python<'py>,
    inputs: &Inputs,
    by: Vec<Named<GroupKey>>,
) -> PyResult<Bound<'py, PyDict>> {
    let keys: Vec<_> = by.into_iter().map(|key| key.0).collect();
    report(py, inputs, move |archive| archive.stats(&keys))
}

#[pyfunction]
pub fn openings<'py>(
    py: Python<'py>,
    inputs: &Inputs,
    after: Option<&Board>,
    depth: usize,
    min_games: u64,
) -> PyResult<Bound<'py, PyDict>> {
    let tree = match after {
        Some(board) => OpeningTree::after(board.position(), depth),
        None => OpeningTree::new(depth),
    };
    report(py, inputs, move |archive| archive.openings(tree.min_games(min_games)))
}

#[pyfunction]
pub fn ratings<'py>(py: Python<'py>, inputs: &Inputs) -> PyResult<Bound<'py, PyDict>> {
    report(py, inputs, |archive| archive.ratings())
}

#[pyfunction]
pub fn standings<'py>(
    py: Python<'py>,
    inputs: &Inputs,
    score: Named<Scoring>,
    tiebreak: Vec<Named<Tiebreak>>,
    system: Option<Named<System>>,
    withdrawn: Vec<String>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut regulations = Regulations::new().scoring(score.0);
    if !tiebreak.is_empty() {
        regulations = regulations.tiebreaks(&tiebreak.iter().map(|own| own.0).collect::<Vec<_>>());
    }
    if let Some(system) = system {
        regulations = regulations.system(system.0);
    }
    for name in withdrawn {
        regulations = regulations.withdrawn(&name);
    }
    report(py, inputs, move |archive| archive.standings(&regulations))
}

fn review_options(nodes: Option<u64>) -> ReviewOptions {
    nodes.into_iter().fold(ReviewOptions::new(), ReviewOptions::nodes)
}

#[pyfunction]
pub fn reviews<'py>(
    py: Python<'py>,
    inputs: &Inputs,
    nodes: Option<u64>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (reviews, _) = collect(py, inputs, move |archive, outlet| {
        archive.reviews(&review_options(nodes), |review| outlet.send(to_json(&review)?))
    })?;
    reviews.into_iter().map(|review| from_json(py, &review)).collect()
}

#[pyfunction]
pub fn reviewed_trees(
    py: Python<'_>,
    inputs: &Inputs,
    nodes: Option<u64>,
) -> PyResult<Vec<GameTree>> {
    let repetition = inputs.repetition;
    let (trees, _) = collect(py, inputs, move |archive, outlet| {
        archive.reviews(&review_options(nodes), |review| {
            outlet.send(GameTree::of(&Game::of(review.annotated_game(), repetition)))
        })
    })?;
    Ok(trees)
}
