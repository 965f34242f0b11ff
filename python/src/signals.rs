//! Lets work that runs without the interpreter's lock hear of Ctrl-C.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::exit;

/// How often a long call asks Python about signals.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Asks Python now and then whether some work should end.
pub struct Watch {
    /// A function of the caller's that says so.
    stop: Option<Py<PyAny>>,
    next_check: Instant,
    is_stopped: PyResult<bool>,
}

impl Watch {
    pub fn new(stop: Option<Py<PyAny>>) -> Self {
        Self { stop, next_check: Instant::now() + SIGNAL_INTERVAL, is_stopped: Ok(false) }
    }

    pub fn is_stopped(&mut self) -> bool {
        if matches!(self.is_stopped, Ok(false)) && Instant::now() >= self.next_check {
            self.is_stopped = Python::try_attach(|py| self.ask(py)).unwrap_or(Ok(false));
            self.next_check = Instant::now() + SIGNAL_INTERVAL;
        }
        !matches!(self.is_stopped, Ok(false))
    }

    fn ask(&self, py: Python<'_>) -> PyResult<bool> {
        py.check_signals()?;
        let Some(stop) = &self.stop else { return Ok(false) };
        let _delay = exit::delay()?;
        stop.bind(py).call0()?.is_truthy()
    }

    /// Raises what Python has raised meanwhile, such as KeyboardInterrupt.
    pub fn finish(&mut self) -> PyResult<()> {
        std::mem::replace(&mut self.is_stopped, Ok(false)).map(drop)
    }
}
