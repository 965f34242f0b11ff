//! Paths, bytes and file objects, with the flags that select their games.

use std::ffi::OsString;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use hivetool::{Archive, Rules};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::background::StopGuard;
use crate::errors::{option_error, run_error};
use crate::values::rules_of;

/// What `_inputs.py` makes of the arguments of a call that reads games.
#[pyclass(frozen, module = "hivetool._core")]
pub struct Inputs {
    archive: Archive,
    pub flags: Vec<OsString>,
    pub rules: Rules,
}

#[derive(FromPyObject)]
enum Source {
    Bytes(String, PyBackedBytes),
    /// A name, and a function that gives some more bytes.
    Reader(String, Py<PyAny>),
    Path(PathBuf),
}

#[pymethods]
impl Inputs {
    #[new]
    fn new(
        sources: Vec<Source>,
        flags: Vec<OsString>,
        rules: &str,
        repetition: &str,
    ) -> PyResult<Self> {
        let archive =
            sources.into_iter().fold(Archive::default(), |archive, source| match source {
                Source::Bytes(name, bytes) => archive.bytes(&name, &*bytes),
                Source::Reader(name, read) => {
                    archive.reader(&name, FileObject { read, chunk: Cursor::default() })
                }
                Source::Path(path) => archive.path(path),
            });
        archive.check_inputs().map_err(run_error)?;
        Ok(Self { archive, flags, rules: rules_of(rules, repetition)? })
    }
}

impl Inputs {
    /// The archive for one run, before its flags.
    pub fn unselected(&self) -> (StopGuard, Archive) {
        StopGuard::new(self.archive.clone())
    }

    /// The archive for one run.
    pub fn selected(&self) -> PyResult<(StopGuard, Archive)> {
        let (guard, archive) = self.unselected();
        Ok((guard, archive.with_flags(&self.flags).map_err(option_error)?))
    }
}

struct FileObject {
    read: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
}

impl Read for FileObject {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() >= self.chunk.get_ref().len() as u64 {
            let chunk = Python::try_attach(|py| {
                let read = || Ok(self.read.call0(py)?.extract::<PyBackedBytes>(py)?.to_vec());
                read().map_err(|error: PyErr| io::Error::other(error.to_string()))
            });
            self.chunk = Cursor::new(chunk.ok_or(io::ErrorKind::BrokenPipe)??);
        }
        self.chunk.read(buffer)
    }
}
