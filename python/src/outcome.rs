//! `Outcome`

use hivetool::Ending;
use hivetool::Outcome::Draw;
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::values::score;

/// How a game has ended on the board.
#[pyclass(frozen, eq, hash, module = "hivetool")]
#[derive(PartialEq, Hash)]
pub struct Outcome(pub hivetool::Outcome, pub Ending);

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
        Ok(Self(result.parse().map_err(value_error)?, termination.parse().map_err(value_error)?))
    }
}
