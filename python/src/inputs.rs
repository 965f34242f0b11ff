//! Paths, bytes and file objects, with the keywords that select their games.

use std::path::PathBuf;
use std::str::FromStr;

use hivetool::{Archive, ParseError, Repetition, ReviewCache, Roster, Rules};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use serde::de::DeserializeOwned;

use crate::background::RunLink;
use crate::errors::{option_error, run_error, value_error};
use crate::file_object::{FileObject, Requests};
use crate::game::Game;
use crate::values::{Named, within};

/// Up to about so many bytes of text, a run gains nothing from threads.
const SMALL: usize = 16 << 10;
/// About the bytes of a ply, and of a game without any.
const PLY_BYTES: usize = 12;
const GAME_BYTES: usize = 256;

/// What `_inputs.py` makes of the arguments of a call that reads games.
#[pyclass(frozen, module = "hivetool._core")]
pub struct Inputs {
    archive: Archive,
    requests: Requests,
    is_small: bool,
    pub repetition: Repetition,
    pub nodes: Option<u64>,
}

enum Source {
    Games(Vec<hivetool::Game>),
    Bytes(String, PyBackedBytes),
    /// A name, and a function that gives some more bytes.
    Reader(String, Py<PyAny>),
    Path(PathBuf),
}

/// From its kind, its name and its content.
impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (kind, name, content): (PyBackedStr, Bound<PyAny>, Bound<PyAny>) = given.extract()?;
        Ok(match &*kind {
            "games" => {
                let games: Vec<Bound<Game>> = content.extract()?;
                Self::Games(games.iter().map(|game| game.get().game.clone()).collect())
            }
            "bytes" => Self::Bytes(name.extract()?, content.extract()?),
            "reader" => Self::Reader(name.extract()?, content.unbind()),
            _ => Self::Path(name.extract()?),
        })
    }
}

impl Source {
    /// About the bytes of its text, if that is at hand.
    fn size(&self) -> Option<usize> {
        match self {
            Self::Games(games) => {
                Some(games.iter().map(|game| GAME_BYTES + PLY_BYTES * game.plies()).sum())
            }
            // Other bytes may unpack to any size.
            Self::Bytes(_, bytes) if bytes.len() <= SMALL => {
                str::from_utf8(bytes).ok().map(str::len)
            }
            _ => None,
        }
    }
}

/// A file, or the pairs of a dictionary.
#[derive(FromPyObject)]
enum Table<T> {
    File(PathBuf),
    Pairs(Vec<(String, T)>),
}

impl<T> Table<T> {
    fn into_parts(table: Option<Self>) -> (Option<PathBuf>, Vec<(String, T)>) {
        match table {
            Some(Self::File(path)) => (Some(path), Vec::new()),
            Some(Self::Pairs(pairs)) => (None, pairs),
            None => (None, Vec::new()),
        }
    }
}

/// The keywords that say how games are read.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading<'py> {
    aliases: Option<Table<String>>,
    ratings: Option<Table<f64>>,
    encoding: Option<String>,
    rules: Option<Bound<'py, PyAny>>,
    repetition: Option<Bound<'py, PyAny>>,
    threads: Option<i128>,
    nodes: Option<i128>,
    no_cache: Option<bool>,
}

#[pymethods]
impl Inputs {
    /// The selection is JSON. A run that `searches` is never small.
    #[new]
    fn new(
        sources: Vec<Source>,
        selection: &str,
        reading: Reading,
        searches: bool,
    ) -> PyResult<Self> {
        let size: Option<usize> = sources.iter().map(Source::size).sum();
        let requests = Requests::new();
        let archive =
            sources.into_iter().fold(Archive::default(), |archive, source| match source {
                Source::Games(games) => archive.with_games(games),
                Source::Bytes(name, bytes) => archive.bytes(&name, &*bytes),
                Source::Reader(name, read) => {
                    archive.reader(&name, FileObject::new(read, &requests))
                }
                Source::Path(path) => archive.path(path),
            });
        let rules =
            Rules::new(named_or_usual(&reading.rules)?, named_or_usual(&reading.repetition)?);
        let nodes = reading
            .nodes
            .map(|nodes| within("nodes", nodes, 1..=Archive::MAX_NODES))
            .transpose()?;
        let archive = nodes.into_iter().fold(archive, Archive::nodes);
        let archive = reading.apply_to(archive)?.rules(rules).select(from_keywords(selection)?);
        let is_small = !searches && nodes.is_none() && size.is_some_and(|size| size <= SMALL);
        Ok(Self { archive, requests, is_small, repetition: rules.repetition(), nodes })
    }
}

fn named_or_usual<T: Default + FromStr<Err = ParseError>>(
    name: &Option<Bound<PyAny>>,
) -> PyResult<T> {
    name.as_ref().map_or(Ok(T::default()), |name| Ok(name.extract::<Named<T>>()?.0))
}

impl Reading<'_> {
    fn apply_to(self, archive: Archive) -> PyResult<Archive> {
        let encoding = self.encoding.as_deref().map(str::parse).transpose();
        let encoding = encoding.map_err(|error| value_error(format!("encoding: {error}")))?;
        let (alias_file, aliases) = Table::into_parts(self.aliases);
        let (rating_file, ratings) = Table::into_parts(self.ratings);
        let roster = Roster::from_aliases(aliases.iter().map(|(name, alias)| (&**name, &**alias)))
            .map_err(|error| value_error(format!("aliases: {error}")))?
            .with_files(alias_file.as_deref(), rating_file.as_deref(), encoding)
            .map_err(option_error)?
            .with_ratings(ratings.iter().map(|(name, rating)| (&**name, *rating)))
            .map_err(|error| value_error(format!("ratings: {error}")))?;
        let threads = within("threads", self.threads.unwrap_or(0), 0..=Archive::MAX_THREADS)?;
        let cache = if self.no_cache == Some(true) { None } else { ReviewCache::usual() };
        let archive = archive.roster(roster).threads(threads).cache(cache);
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
        RunLink::new(self.archive.clone(), self.requests.clone(), self.is_small)
    }

    /// The archive for one run.
    pub fn selected(&self) -> PyResult<(RunLink, Archive)> {
        self.archive.check().map_err(run_error)?;
        Ok(self.unchecked())
    }
}
