//! Keeps other threads from calling Python code while Python exits.
//!
//! Python ends such a thread where it stands, which aborts or hangs the process if Rust made the call.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;
use pyo3::types::PyCFunction;

/// A call may be stuck on a pipe, so the exit waits no longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

static STATE: Mutex<State> = Mutex::new(State::Running(None));

enum State {
    /// Each delay has a copy of the sender, so the channel closes with the last of them.
    Running(Option<Sender<()>>),
    Exiting(ThreadId),
}

/// Python's exit waits until this is dropped.
pub struct Delay {
    _sender: Option<Sender<()>>,
}

/// Once the exit has begun, this fails on any other thread with `SystemExit`, which ends it quietly.
pub fn delay() -> PyResult<Delay> {
    match &*state() {
        State::Running(sender) => Ok(Delay { _sender: sender.clone() }),
        State::Exiting(exiting) if *exiting == thread::current().id() => {
            Ok(Delay { _sender: None })
        }
        State::Exiting(_) => Err(PySystemExit::new_err(())),
    }
}

pub fn register(py: Python<'_>) -> PyResult<()> {
    let (sender, delays) = bounded(0);
    *state() = State::Running(Some(sender));
    let hook = PyCFunction::new_closure(py, None, None, move |arguments, _| {
        begin_exit(arguments.py(), &delays);
    })?;
    py.import("atexit")?.call_method1("register", (hook,)).map(drop)
}

fn begin_exit(py: Python<'_>, delays: &Receiver<()>) {
    *state() = State::Exiting(thread::current().id());
    let _ = py.detach(|| delays.recv_timeout(LONGEST_WAIT));
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
