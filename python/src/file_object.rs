//! An open file of Python's, as the input of a run.
//!
//! Python may exit while a run goes on, and a thread that calls it then crashes the process.
//! So the run only asks for each chunk, and the thread that waits for the run reads it.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, bounded};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::exit;

const INTERRUPTED: &str = "the reading was interrupted";

pub struct FileObject {
    read: Arc<Py<PyAny>>,
    requests: Sender<ChunkRequest>,
    chunk: Cursor<Vec<u8>>,
}

impl FileObject {
    /// `read` is a function that gives some more bytes.
    pub fn new(read: Py<PyAny>, requests: &Requests) -> Self {
        Self { read: Arc::new(read), requests: requests.sender.clone(), chunk: Cursor::default() }
    }

    fn next_chunk(&self) -> io::Result<Vec<u8>> {
        let (reply, answer) = bounded(1);
        let request = ChunkRequest { read: self.read.clone(), reply };
        self.requests.send(request).map_err(|_| io::Error::other(INTERRUPTED))?;
        answer.recv().map_err(|_| io::Error::other(INTERRUPTED))?
    }
}

impl Read for FileObject {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() >= self.chunk.get_ref().len() as u64 {
            self.chunk = Cursor::new(self.next_chunk()?);
        }
        self.chunk.read(buffer)
    }
}

/// Where files ask for chunks. It has a sender of its own, so it stays open without any file.
#[derive(Clone)]
pub struct Requests {
    sender: Sender<ChunkRequest>,
    pub receiver: Receiver<ChunkRequest>,
}

impl Requests {
    pub fn new() -> Self {
        // No request waits in the channel, so each one fails once nobody listens.
        let (sender, receiver) = bounded(0);
        Self { sender, receiver }
    }
}

pub struct ChunkRequest {
    read: Arc<Py<PyAny>>,
    reply: Sender<io::Result<Vec<u8>>>,
}

impl ChunkRequest {
    /// A failure of the file goes to the run, which reports it. Ctrl-C and the like are raised.
    pub fn answer(self, py: Python<'_>) -> PyResult<()> {
        let _delay = exit::delay()?;
        let chunk = match self.read_chunk(py) {
            Err(error) if !error.is_instance_of::<PyException>(py) => return Err(error),
            chunk => chunk.map_err(|error| io::Error::other(error.to_string())),
        };
        let _ = self.reply.send(chunk);
        Ok(())
    }

    fn read_chunk(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        Ok(self.read.call0(py)?.extract::<PyBackedBytes>(py)?.to_vec())
    }
}
