//! A run over an archive on a thread of its own, so that Python can go on and Ctrl-C is heard.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, select_biased};
use hivetool::{Archive, Error, Summary};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::run_error;
use crate::file_object::{ChunkRequest, Requests};

/// How often a long call asks Python about signals.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The caller's hold on the runs over an archive. They stop when it is dropped.
pub struct RunLink {
    is_dropped: Arc<AtomicBool>,
    requests: Requests,
}

impl RunLink {
    pub fn new(archive: Archive, requests: Requests) -> (Self, Archive) {
        let is_dropped = Arc::new(AtomicBool::new(false));
        let link = Self { is_dropped: is_dropped.clone(), requests };
        (link, archive.until(move || is_dropped.load(Relaxed)))
    }
}

impl Drop for RunLink {
    fn drop(&mut self) {
        self.is_dropped.store(true, Relaxed);
    }
}

pub enum Message<T> {
    Item(T),
    End(Box<Summary>),
}

type Sent<T> = Result<Message<T>, Error>;

pub struct Outlet<T>(Sender<Sent<T>>);

impl<T> Outlet<T> {
    pub fn send(&self, item: T) -> io::Result<()> {
        self.0.send(Ok(Message::Item(item))).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

/// Dropping it stops the run. It does not wait, since the run may be stuck on a pipe.
pub struct Background<T> {
    messages: Receiver<Sent<T>>,
    link: RunLink,
}

impl<T: Send + 'static> Background<T> {
    /// The run goes ahead by at most `ahead` items.
    pub fn start(
        link: RunLink,
        ahead: usize,
        run: impl FnOnce(&Outlet<T>) -> Result<Summary, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, messages) = bounded(ahead);
        // The library expects the stack of a main thread.
        std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
            let outlet = Outlet(sender);
            let end = run(&outlet).map(|summary| Message::End(Box::new(summary)));
            let _ = outlet.0.send(end);
        })?;
        Ok(Self { messages, link })
    }

    /// Waits without the interpreter's lock, and reads open files for the run meanwhile.
    pub fn next(&self, py: Python<'_>) -> PyResult<Message<T>> {
        loop {
            py.check_signals()?;
            // Giving up the lock for each item would be slow beside a busy thread.
            let event = match self.messages.try_recv() {
                Ok(sent) => Event::Sent(sent),
                Err(_) => py.detach(|| self.wait()),
            };
            match event {
                Event::Sent(sent) => return sent.map_err(run_error),
                Event::Request(request) => request.answer(py)?,
                Event::Timeout => {}
                Event::Gone => {
                    return Err(PyRuntimeError::new_err("the run has ended with an error"));
                }
            }
        }
    }

    fn wait(&self) -> Event<T> {
        select_biased! {
            recv(self.messages) -> sent => sent.map_or(Event::Gone, Event::Sent),
            recv(self.link.requests.receiver) -> request => request.map_or(Event::Gone, Event::Request),
            default(SIGNAL_INTERVAL) => Event::Timeout,
        }
    }
}

enum Event<T> {
    Sent(Sent<T>),
    Request(ChunkRequest),
    Timeout,
    Gone,
}
