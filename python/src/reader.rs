//! `Reader`, the iterator of `read`.

use hivetool::{Entry, Fault};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::background::{Background, Message};
use crate::errors::{game_error, warn_of};
use crate::game::Game;
use crate::inputs::Inputs;
use crate::values::{from_json, to_json};

const GAMES_AHEAD: usize = 256;

/// A bad game has its fault, its source and its index.
type Found = Result<Game, (Fault, String, u64)>;

/// The valid games of some inputs, in order. It reads as it goes, and only once.
#[pyclass(module = "hivetool")]
pub struct Reader {
    run: Option<Background<Found>>,
    is_strict: bool,
    /// A GameError for each game so far that is not valid.
    #[pyo3(get)]
    bad_games: Py<PyList>,
    /// Once all is read, what became of every file and game. None before.
    #[pyo3(get)]
    summary: Option<Py<PyAny>>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, inputs: &Inputs, strict: bool) -> PyResult<Self> {
        let (link, archive) = inputs.selected()?;
        let rules = inputs.rules;
        let own = move |entry: &Entry| match entry.game() {
            Ok(game) => Ok(Game::of_entry(entry, game, rules)),
            Err(fault) => Err((fault.clone(), entry.source().to_owned(), entry.index())),
        };
        let run = Background::start(link, GAMES_AHEAD, move |outlet| {
            archive.scan(own, |found| outlet.send(found))
        })?;
        let bad_games = PyList::empty(py).unbind();
        Ok(Self { run: Some(run), is_strict: strict, bad_games, summary: None })
    }

    fn __iter__(reader: PyRef<'_, Self>) -> PyRef<'_, Self> {
        reader
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Game>> {
        while let Some(run) = &self.run {
            match run.next(py)? {
                Message::Item(Ok(game)) => return Ok(Some(game)),
                Message::Item(Err((fault, source, index))) => {
                    let error = game_error(&fault, Some((&source, index)));
                    self.bad_games.bind(py).append(error.value(py))?;
                    if self.is_strict {
                        return Err(error);
                    }
                }
                Message::End(summary) => {
                    self.run = None;
                    self.summary = Some(from_json(py, &to_json(&summary)?)?.unbind());
                    warn_of(py, &summary)?;
                }
            }
        }
        Ok(None)
    }

    /// Stops the reading. Dropping the reader does that too.
    fn close(&mut self) {
        self.run = None;
    }
}
