//! The library's analyses of an archive, as plain Python values.

use std::io;

use hivetool::analysis::{GroupKey, OpeningTree, Regulations, Review, ReviewOptions};
use hivetool::analysis::{Scoring, System, Tiebreak};
use hivetool::{Archive, Error, Summary};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::background::{Background, Message, Outlet};
use crate::board::Board;
use crate::errors::{option_error, warn_of};
use crate::game::Game;
use crate::inputs::Inputs;
use crate::tree::GameTree;
use crate::values::{Named, from_json, to_json, within};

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
    report(py, inputs, move |archive| {
        archive.check_keys(&keys)?;
        archive.stats(&keys)
    })
}

#[pyfunction]
pub fn openings<'py>(
    py: Python<'py>,
    inputs: &Inputs,
    after: Option<&Board>,
    depth: Option<i128>,
    min_games: u64,
    judge: bool,
    against: Option<&str>,
) -> PyResult<Bound<'py, PyDict>> {
    let depth =
        depth.map(|depth| within("depth", depth, 1..=OpeningTree::MAX_DEPTH)).transpose()?;
    let depth = depth.unwrap_or(OpeningTree::usual_depth(against.is_some()));
    let tree = match after {
        Some(board) => OpeningTree::after(board.position(), depth),
        None => OpeningTree::new(depth),
    };
    let tree =
        against.into_iter().fold(if judge { tree.judged() } else { tree }, OpeningTree::against);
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
    let tiebreaks: Vec<_> = tiebreak.into_iter().map(|own| own.0).collect();
    Tiebreak::check_list(&tiebreaks).map_err(option_error)?;
    if !tiebreaks.is_empty() {
        regulations = regulations.tiebreaks(&tiebreaks);
    }
    if let Some(system) = system {
        regulations = regulations.system(system.0);
    }
    for name in withdrawn {
        regulations = regulations.withdrawn(&name);
    }
    report(py, inputs, move |archive| archive.standings(&regulations))
}

/// What `describe` makes of the review of each game.
fn each_review<T: Send + 'static>(
    py: Python<'_>,
    inputs: &Inputs,
    describe: impl Fn(Review) -> io::Result<T> + Send + 'static,
) -> PyResult<Vec<T>> {
    let options = inputs.nodes.into_iter().fold(ReviewOptions::new(), ReviewOptions::nodes);
    let (described, _) = collect(py, inputs, move |archive, outlet| {
        archive.reviews(&options, |review| outlet.send(describe(review)?))
    })?;
    Ok(described)
}

#[pyfunction]
pub fn reviews<'py>(py: Python<'py>, inputs: &Inputs) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let reviews = each_review(py, inputs, |review| to_json(&review))?;
    reviews.into_iter().map(|review| from_json(py, &review)).collect()
}

#[pyfunction]
pub fn reviewed_trees(py: Python<'_>, inputs: &Inputs) -> PyResult<Vec<GameTree>> {
    let repetition = inputs.repetition;
    each_review(py, inputs, move |review| {
        Ok(GameTree::of(&Game::of(review.annotated_game(), repetition)))
    })
}
