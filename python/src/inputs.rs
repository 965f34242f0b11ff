//! Paths, bytes and file objects, with the flags that select their games.

use std::ffi::OsString;
use std::path::PathBuf;

use hivetool::{Archive, Rules};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::background::RunLink;
use crate::errors::{option_error, run_error};
use crate::file_object::{FileObject, Requests};
use crate::values::rules_of;

/// What `_inputs.py` makes of the arguments of a call that reads games.
#[pyclass(frozen, module = "hivetool._core")]
pub struct Inputs {
    archive: Archive,
    requests: Requests,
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
        let requests = Requests::new();
        let archive =
            sources.into_iter().fold(Archive::default(), |archive, source| match source {
                Source::Bytes(name, bytes) => archive.bytes(&name, &*bytes),
                Source::Reader(name, read) => {
                    archive.reader(&name, FileObject::new(read, &requests))
                }
                Source::Path(path) => archive.path(path),
            });
        archive.check_inputs().map_err(run_error)?;
        Ok(Self { archive, requests, flags, rules: rules_of(rules, repetition)? })
    }
}

impl Inputs {
    /// The archive for one run, before its flags.
    pub fn unselected(&self) -> (RunLink, Archive) {
        RunLink::new(self.archive.clone(), self.requests.clone())
    }

    /// The archive for one run.
    pub fn selected(&self) -> PyResult<(RunLink, Archive)> {
        let (link, archive) = self.unselected();
        Ok((link, archive.with_flags(&self.flags).map_err(option_error)?))
    }
}
