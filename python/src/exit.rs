//! Keeps other libraries' threads out of Python once it begins to exit, where they would hang.

use std::sync::{PoisonError, RwLock};

use pyo3::prelude::*;

/// A thread holds this for reading while it is in Python.
static HAS_BEGUN: RwLock<bool> = RwLock::new(false);

/// As `Python::attach`, for a thread that Python may not know of. None once it exits.
pub fn attach_unless_exiting<T>(work: impl FnOnce(Python<'_>) -> T) -> Option<T> {
    // Only the exit makes this fail, and waiting for it could hold up the interpreter's lock.
    let has_begun = HAS_BEGUN.try_read().ok()?;
    if *has_begun { None } else { Python::try_attach(work) }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let begin = wrap_pyfunction!(begin_exit, module)?;
    module.py().import("atexit")?.call_method1("register", (begin,)).map(drop)
}

/// Waits for the threads that are in Python, while it is still whole.
#[pyfunction]
fn begin_exit(py: Python<'_>) {
    py.detach(|| *HAS_BEGUN.write().unwrap_or_else(PoisonError::into_inner) = true);
}
