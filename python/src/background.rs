//! A run over an archive on a thread of its own, so that Python can go on and Ctrl-C is heard.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::{Receiver, Sender, bounded, select_biased, unbounded};
use hivetool::{Archive, Error, Summary};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::run_error;
use crate::file_object::{ChunkRequest, Requests};
use crate::signals::{SIGNAL_INTERVAL, Watch};

/// The caller's hold on the runs over an archive. They stop when it is dropped.
pub struct RunLink {
    is_dropped: Arc<AtomicBool>,
    requests: Requests,
    /// A small run has one. It is done on the caller's thread, since any other would take longer to start.
    watch: Option<Arc<Mutex<Watch>>>,
}

impl RunLink {
    pub fn new(archive: Archive, requests: Requests, is_small: bool) -> (Self, Archive) {
        let is_dropped = Arc::new(AtomicBool::new(false));
        let watch = is_small.then(|| Arc::new(Mutex::new(Watch::new(None))));
        let link = Self { is_dropped: is_dropped.clone(), requests, watch: watch.clone() };
        let archive = match watch {
            Some(watch) => {
                let is_stopped =
                    move || watch.lock().unwrap_or_else(PoisonError::into_inner).is_stopped();
                archive.threads(1).until(is_stopped)
            }
            None => archive.until(move || is_dropped.load(Relaxed)),
        };
        (link, archive)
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
    /// The process that has the run's thread. A fork does not copy threads.
    process: Option<u32>,
}

impl<T> Background<T> {
    fn is_forked(&self) -> bool {
        self.process.is_some_and(|process| process != std::process::id())
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        // To close a channel takes its lock, which the lost thread may hold.
        if self.is_forked() {
            std::mem::forget((self.messages.clone(), self.link.requests.clone()));
        }
    }
}

impl<T: Send + 'static> Background<T> {
    /// Unless it is small, the run goes ahead by at most `ahead` items.
    pub fn start(
        py: Python<'_>,
        link: RunLink,
        ahead: usize,
        run: impl FnOnce(&Outlet<T>) -> Result<Summary, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, messages) = if link.watch.is_some() { unbounded() } else { bounded(ahead) };
        let run = move || {
            let outlet = Outlet(sender);
            let end = run(&outlet).map(|summary| Message::End(Box::new(summary)));
            let _ = outlet.0.send(end);
        };
        if let Some(watch) = &link.watch {
            py.detach(run);
            watch.lock().unwrap_or_else(PoisonError::into_inner).finish()?;
            return Ok(Self { messages, link, process: None });
        }
        // The library expects the stack of a main thread.
        std::thread::Builder::new().stack_size(8 << 20).spawn(run)?;
        Ok(Self { messages, link, process: Some(std::process::id()) })
    }

    /// Waits without the interpreter's lock, and reads open files for the run meanwhile.
    pub fn next(&self, py: Python<'_>) -> PyResult<Message<T>> {
        if self.is_forked() {
            return Err(PyRuntimeError::new_err(
                "this reading was begun before the process forked; begin it in the child",
            ));
        }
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
