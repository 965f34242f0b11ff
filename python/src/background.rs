//! A run over an archive on a thread of its own, so that Python can go on and Ctrl-C is heard.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hivetool::{Archive, Error, Summary};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::run_error;

/// How often a long call asks Python about signals.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Stops the runs over an archive when it is dropped.
pub struct StopGuard(Arc<AtomicBool>);

impl StopGuard {
    pub fn new(archive: Archive) -> (Self, Archive) {
        let is_dropped = Arc::new(AtomicBool::new(false));
        (Self(is_dropped.clone()), archive.until(move || is_dropped.load(Relaxed)))
    }
}

impl Drop for StopGuard {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

pub enum Message<T> {
    Item(T),
    End(Box<Summary>),
}

type Sent<T> = Result<Message<T>, Error>;

pub struct Outlet<T>(SyncSender<Sent<T>>);

impl<T> Outlet<T> {
    pub fn send(&self, item: T) -> io::Result<()> {
        self.0.send(Ok(Message::Item(item))).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

/// Dropping it stops the run. It does not wait, since the run may need the interpreter to read a file.
pub struct Background<T> {
    messages: Mutex<Receiver<Sent<T>>>,
    _guard: StopGuard,
}

impl<T: Send + 'static> Background<T> {
    /// The run goes ahead by at most `ahead` items.
    pub fn start(
        guard: StopGuard,
        ahead: usize,
        run: impl FnOnce(&Outlet<T>) -> Result<Summary, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, messages) = sync_channel(ahead);
        // The library expects the stack of a main thread.
        std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
            let outlet = Outlet(sender);
            let end = run(&outlet).map(|summary| Message::End(Box::new(summary)));
            let _ = outlet.0.send(end);
        })?;
        Ok(Self { messages: Mutex::new(messages), _guard: guard })
    }

    /// Waits without the interpreter's lock.
    pub fn next(&self, py: Python<'_>) -> PyResult<Message<T>> {
        let messages = || self.messages.lock().unwrap_or_else(PoisonError::into_inner);
        py.check_signals()?;
        let mut sent = messages().try_recv().map_err(|_| RecvTimeoutError::Timeout);
        while let Err(RecvTimeoutError::Timeout) = sent {
            py.check_signals()?;
            sent = py.detach(|| messages().recv_timeout(SIGNAL_INTERVAL));
        }
        let sent = sent.map_err(|_| PyRuntimeError::new_err("the run has ended with an error"))?;
        sent.map_err(run_error)
    }
}
