//! Paths, archives and workbooks become named texts.
//!
//! `walk` finds the files, and `container` tells what each is by its content. Libraries unpack them
//! (`zip`, `tar`, `workbook`) and decode them (`text`). Everything goes to a [`Sink`], in order.

mod container;
mod limit;
mod listed;
mod other_programs;
mod own_output;
mod rewrite;
mod side_file;
mod small_file;
mod source;
mod tar;
mod text;
mod walk;
mod workbook;
mod zip;

use std::fs;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(crate) use container::is_plain_text;
pub(crate) use own_output::Existing;
pub(crate) use rewrite::{RewriteError, rewrite};
pub(crate) use side_file::read_side_file;
pub(crate) use small_file::SmallFile;
pub(crate) use source::{Source, fault_of};
pub use text::Encoding;
pub(crate) use text::{TextPart, TextReader};
pub(crate) use walk::Wanted;

use crate::record::Fault;
use crate::replay::Game;

/// What is found in the inputs.
pub(crate) enum Found<'a> {
    /// A text, which must be read now.
    Text(&'a Source, TextReader<'a>),
    /// A file that any thread can open later.
    Small(SmallFile),
    /// Something that cannot be read, and counts as one unreadable game.
    Fault(&'a Source, Fault),
    Skipped(Skipped),
}

/// A file that is not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Skipped {
    pub name: Arc<str>,
    pub reason: SkipReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SkipReason {
    NoGames,
    /// A manifest lists it as hivetool's own output.
    Listed,
    /// It is listed, and was changed since.
    Edited,
}

/// Takes what is found, or says to stop.
pub(crate) type Sink<'a> = dyn FnMut(Found) -> ControlFlow<()> + 'a;

/// The inputs of a run.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub list: Vec<Input>,
    /// That of every text without a byte-order mark. The default is UTF-8.
    pub encoding: Option<Encoding>,
    /// A folder inside the inputs to which the run writes.
    pub excluded: Option<PathBuf>,
}

#[derive(Clone)]
pub(crate) struct Input {
    /// A path, which may go on into an archive and name one game. For bytes and readers it is only a name.
    pub given: PathBuf,
    pub content: Content,
}

#[derive(Clone)]
pub(crate) enum Content {
    AtPath,
    Bytes(Arc<[u8]>),
    /// It can be read only once.
    Reader(Arc<Mutex<dyn Read + Send>>),
    /// Games that were read before. They have no text to walk.
    Games(Arc<[Game]>),
}

/// The part of a file that an input names: a member or a folder of an archive, one game, or both.
pub(crate) struct Address {
    /// With `/` between its parts.
    pub source: String,
    pub game: Option<u64>,
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Input {
    /// The file or folder that holds what it names. A file that really has the given name wins.
    pub fn path(&self) -> PathBuf {
        let holder = || {
            let is_address =
                matches!(self.content, Content::AtPath) && self.given.symlink_metadata().is_err();
            let source = Path::new(split_index(self.given.to_str().filter(|_| is_address)?).0);
            source.ancestors().find(|path| path.is_file() || is_stdin(path)).map(Path::to_owned)
        };
        holder().unwrap_or_else(|| self.given.clone())
    }

    pub fn address(&self) -> Option<Address> {
        let given = self.given.to_string_lossy().replace('\\', "/");
        let (source, game) = split_index(&given);
        (self.path() != self.given).then(|| Address { source: source.into(), game })
    }

    /// Whether it is standard input, a named pipe or a device.
    pub fn is_pipe(&self) -> bool {
        let path = self.path();
        let is_file_or_folder =
            || fs::metadata(&path).is_ok_and(|found| found.is_file() || found.is_dir());
        matches!(self.content, Content::AtPath) && (is_stdin(&path) || !is_file_or_folder())
    }
}

fn split_index(text: &str) -> (&str, Option<u64>) {
    let split =
        text.rsplit_once('#').and_then(|(source, index)| Some((source, index.parse().ok()?)));
    split.map_or((text, None), |(source, index)| (source, Some(index)))
}

impl Inputs {
    /// The files, folders and pipes that are read.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.list.iter().filter(|input| matches!(input.content, Content::AtPath)).map(Input::path)
    }

    /// Whether they are one file that is not named as an archive or a workbook.
    pub fn is_one_text(&self) -> bool {
        let is_text =
            |path: PathBuf| !path.is_dir() && !Source::found(&path.to_string_lossy()).is_packed();
        matches!(&self.list[..], [only] if is_text(only.path()))
    }

    /// The first input that does not exist, and what the system says of it.
    pub fn missing(&self) -> Option<(PathBuf, io::Error)> {
        let mut on_disk = self.list.iter().filter(|input| matches!(input.content, Content::AtPath));
        on_disk.find_map(|input| {
            let path = Some(input.path()).filter(|path| !is_stdin(path))?;
            Some((input.given.clone(), fs::metadata(path).err()?))
        })
    }

    /// The size of all the files, unless an input is a pipe.
    pub fn total_bytes(&self) -> Option<u64> {
        let sizes = self.files().filter_map(|file| file.metadata().ok()).map(|file| file.len());
        (!self.list.iter().any(Input::is_pipe)).then(|| sizes.sum())
    }
}
