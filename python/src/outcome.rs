//! `Outcome`

use hivetool::Outcome::{Draw, Win};
use hivetool::{Color, Ending, GameInProgress};
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::values::score;

/// How a game has ended on the board.
#[pyclass(frozen, eq, hash, module = "hivetool")]
#[derive(PartialEq, Hash)]
pub struct Outcome(hivetool::Outcome, Ending);

#[pymethods]
impl Outcome {
    /// "white" or "black"; None for a draw.
    #[getter]
    fn winner(&self) -> Option<String> {
        (self.0 != Draw).then(|| self.0.to_string())
    }

    /// "surround", "double-surround" or "repetition".
    #[getter]
    fn termination(&self) -> String {
        self.1.to_string()
    }

    /// "1-0", "0-1" or "1/2-1/2".
    fn result(&self) -> &'static str {
        score(Some(self.0))
    }

    fn __repr__(&self) -> String {
        format!("<Outcome {} by {}>", self.result(), self.1)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str, String))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.result(), self.termination())))
    }

    #[staticmethod]
    fn _restore(result: &str, termination: &str) -> PyResult<Self> {
        let all = [
            Self(Win(Color::White), Ending::Surround),
            Self(Win(Color::Black), Ending::Surround),
            Self(Draw, Ending::DoubleSurround),
            Self(Draw, Ending::Repetition),
        ];
        all.into_iter()
            .find(|own| own.result() == result && own.termination() == termination)
            .ok_or_else(|| value_error("this is no pickled outcome"))
    }
}

impl Outcome {
    pub fn of(game: &GameInProgress) -> Option<Self> {
        let outcome = outcome_of(game)?;
        let ending = match game.position().outcome() {
            Some(Draw) => Ending::DoubleSurround,
            Some(Win(_)) => Ending::Surround,
            None => Ending::Repetition,
        };
        Some(Self(outcome, ending))
    }
}

/// A repetition counts at once, even where the rules let the players go on.
pub fn outcome_of(game: &GameInProgress) -> Option<hivetool::Outcome> {
    game.outcome().or(game.is_repeated().then_some(Draw))
}
