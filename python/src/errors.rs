//! The exceptions and warnings of `hivetool/_errors.py`.

use std::fmt::Display;

use hivetool::{EditError, Fault, Position, Summary, Violation};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use crate::exit;

fn call<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let _delay = exit::delay()?;
    py.import("hivetool._errors")?.call_method1(name, arguments)
}

fn exception(name: &str, arguments: impl for<'py> PyCallArgs<'py>) -> PyErr {
    Python::attach(|py| call(py, name, arguments).map_or_else(|error| error, PyErr::from_value))
}

pub fn value_error(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// The reason names flags, which become keywords.
pub fn option_error(reason: impl Display) -> PyErr {
    exception("option_error", (reason.to_string(),))
}

/// A move that is refused, and why.
pub struct Refusal {
    pub code: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn of_rule(text: &str, rule: Violation) -> Self {
        let text = &text[..text.floor_char_boundary(80)];
        Self {
            code: rule.code(),
            reason: format!("{}: {rule}", text.replace(char::is_control, " ")),
        }
    }

    pub fn at(self, ply: usize, position: &Position) -> PyErr {
        let reason = format!("{}, in {position}", self.reason);
        exception("IllegalMoveError", (reason, self.code, ply))
    }
}

/// The fault of a game, which may have a source and an index.
pub fn game_error(fault: &Fault, address: Option<(&str, u64)>) -> PyErr {
    let class = if fault.violation().is_some() { "IllegalMoveError" } else { "GameError" };
    let (source, index) = address.map(|(source, index)| (source.to_owned(), index)).unzip();
    exception(class, (fault.to_string(), fault.code(), fault.ply(), fault.line(), source, index))
}

pub fn edit_error(error: EditError) -> PyErr {
    match error {
        EditError::Illegal(rule) => exception("IllegalMoveError", (rule.to_string(), rule.code())),
        other => value_error(other),
    }
}

pub fn run_error(error: hivetool::Error) -> PyErr {
    match error {
        hivetool::Error::Input { path, cause, .. } => {
            // This keeps the subclass, such as FileNotFoundError.
            let plain = PyErr::from(cause);
            Python::attach(|py| {
                let class = plain.get_type(py);
                let reason = format!("cannot read {}: {}", path.display(), plain.value(py));
                PyErr::from_type(class, reason)
            })
        }
        hivetool::Error::Output(cause) => PyOSError::new_err(cause.to_string()),
        hivetool::Error::NoGames => exception("GameError", (error.to_string(), "not-a-record")),
        other => option_error(other),
    }
}

pub fn warn_of(py: Python<'_>, summary: &Summary) -> PyResult<()> {
    let cautions = summary.cautions();
    if cautions.is_empty() { Ok(()) } else { call(py, "warn", (cautions,)).map(drop) }
}
