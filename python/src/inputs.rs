//! Paths, bytes and file objects, with the keywords that select their games.

use std::path::PathBuf;

use hivetool::{Archive, Roster, Rules};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde::de::DeserializeOwned;

use crate::background::RunLink;
use crate::errors::{option_error, run_error, value_error};
use crate::file_object::{FileObject, Requests};
use crate::values::rules_of;

/// What `_inputs.py` makes of the arguments of a call that reads games.
#[pyclass(frozen, module = "hivetool._core")]
pub struct Inputs {
    archive: Archive,
    requests: Requests,
    pub rules: Rules,
}

#[derive(FromPyObject)]
enum Source {
    Bytes(String, PyBackedBytes),
    /// A name, and a function that gives some more bytes.
    Reader(String, Py<PyAny>),
    Path(PathBuf),
}

/// The keywords that say how games are read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    aliases: Option<PathBuf>,
    ratings: Option<PathBuf>,
    encoding: Option<String>,
    rules: String,
    repetition: String,
    threads: i64,
}

#[pymethods]
impl Inputs {
    /// The selection is JSON.
    #[new]
    fn new(sources: Vec<Source>, selection: &str, reading: Reading) -> PyResult<Self> {
        let requests = Requests::new();
        let archive =
            sources.into_iter().fold(Archive::default(), |archive, source| match source {
                Source::Bytes(name, bytes) => archive.bytes(&name, &*bytes),
                Source::Reader(name, read) => {
                    archive.reader(&name, FileObject::new(read, &requests))
                }
                Source::Path(path) => archive.path(path),
            });
        archive.check().map_err(run_error)?;
        let rules = rules_of(&reading.rules, &reading.repetition)?;
        let archive = reading.apply_to(archive)?.rules(rules).select(from_keywords(selection)?);
        Ok(Self { archive, requests, rules })
    }
}

impl Reading {
    fn apply_to(&self, archive: Archive) -> PyResult<Archive> {
        let encoding = self.encoding.as_deref().map(str::parse).transpose();
        let encoding = encoding.map_err(|error| value_error(format!("encoding: {error}")))?;
        let roster = Roster::from_files(self.aliases.as_deref(), self.ratings.as_deref(), encoding);
        let threads = usize::try_from(self.threads).ok().filter(|&threads| threads <= 1024);
        let threads =
            threads.ok_or_else(|| value_error("threads: write a number from 0 to 1024"))?;
        let archive = archive.roster(roster.map_err(option_error)?).threads(threads);
        Ok(encoding.into_iter().fold(archive, Archive::encoding))
    }
}

/// Fills a struct of options from a JSON object of keywords. An error names its keyword.
pub fn from_keywords<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    let keywords: serde_json::Value = serde_json::from_str(json).map_err(value_error)?;
    serde_path_to_error::deserialize(keywords).map_err(value_error)
}

impl Inputs {
    /// The archive for one run. An export checks it itself, since a query may ask for its split.
    pub fn unchecked(&self) -> (RunLink, Archive) {
        RunLink::new(self.archive.clone(), self.requests.clone())
    }

    /// The archive for one run.
    pub fn selected(&self) -> PyResult<(RunLink, Archive)> {
        self.archive.check().map_err(run_error)?;
        Ok(self.unchecked())
    }
}
