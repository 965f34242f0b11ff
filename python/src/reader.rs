//! `Reader`, the iterator of `read`.

use hivetool::{Archive, Entry, Fault, Repetition, Summary};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::background::{Background, Message, RunLink};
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
    /// The run begins with the first game that is asked for, so a forked process can begin it.
    unstarted: Option<Box<(RunLink, Archive)>>,
    run: Option<Background<Found>>,
    repetition: Repetition,
    is_strict: bool,
    /// A GameError for each game so far that is not valid.
    #[pyo3(get)]
    bad_games: Py<PyList>,
    summary: Option<Box<Summary>>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, inputs: &Inputs, strict: bool) -> PyResult<Self> {
        Ok(Self {
            unstarted: Some(Box::new(inputs.selected()?)),
            run: None,
            repetition: inputs.repetition,
            is_strict: strict,
            bad_games: PyList::empty(py).unbind(),
            summary: None,
        })
    }

    /// Once all is read, what became of every file and game. None before.
    #[getter]
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.summary.as_ref().map(|summary| from_json(py, &to_json(summary)?)).transpose()
    }

    fn __iter__(reader: PyRef<'_, Self>) -> PyRef<'_, Self> {
        reader
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Game>> {
        if let Some(unstarted) = self.unstarted.take() {
            self.run = Some(start(py, *unstarted, self.repetition)?);
        }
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
                    warn_of(py, self.summary.insert(summary))?;
                }
            }
        }
        Ok(None)
    }

    /// Stops the reading. Dropping the reader does that too.
    fn close(&mut self) {
        self.unstarted = None;
        self.run = None;
    }
}

fn start(
    py: Python<'_>,
    (link, archive): (RunLink, Archive),
    repetition: Repetition,
) -> PyResult<Background<Found>> {
    let own = move |entry: &Entry| match entry.game() {
        Ok(game) => Ok(Game::of_entry(entry, game, repetition)),
        Err(fault) => Err((fault.clone(), entry.source().to_owned(), entry.index())),
    };
    Background::start(py, link, GAMES_AHEAD, move |outlet| {
        archive.scan(own, |found| outlet.send(found))
    })
}
