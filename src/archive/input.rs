//! An input, which may name only a part of a file: a member of an archive, one game, or both.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::container::ContainerReader;
use super::source::{Chunk, ChunkSink, GameBlock};
use super::stream::Stream;
use super::{Archive, Error, is_stdin};

#[derive(Clone)]
pub(super) struct Input {
    /// A path as it was given, or the name of a stream.
    pub given: PathBuf,
    /// A caller's bytes or reader or, once a run has opened it, a pipe.
    pub stream: Option<Arc<Stream>>,
}

impl Input {
    /// The file or folder that holds what it names.
    pub fn path(&self) -> PathBuf {
        let is_callers = self.stream.as_ref().is_some_and(|stream| !stream.is_pipe);
        holder(&self.given).filter(|_| !is_callers).unwrap_or(self.given.clone())
    }
}

impl Archive {
    /// The files, folders and pipes that are read.
    pub(crate) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.inputs.iter().filter(|input| input.stream.is_none()).map(Input::path)
    }
}

/// None for a path that exists, as a file that really has such a name wins.
fn holder(given: &Path) -> Option<PathBuf> {
    let text = given.to_str().filter(|_| given.symlink_metadata().is_err())?;
    let source = Path::new(split_index(text).0);
    source.ancestors().find(|path| path.is_file() || is_stdin(path)).map(Path::to_owned)
}

fn split_index(text: &str) -> (&str, Option<u64>) {
    let split =
        text.rsplit_once('#').and_then(|(source, index)| Some((source, index.parse().ok()?)));
    split.map_or((text, None), |(source, index)| (source, Some(index)))
}

/// Lets through only the part of a file that an input names.
pub(super) struct AddressFilter<'a, 'b> {
    given: String,
    sink: &'a mut ChunkSink<'b>,
    has_found: bool,
    /// The games of the source that came before the wanted one.
    passed: Option<u64>,
    is_stopped: bool,
}

impl<'a, 'b> AddressFilter<'a, 'b> {
    pub fn new(given: &Path, sink: &'a mut ChunkSink<'b>) -> Self {
        let given = given.to_string_lossy().replace('\\', "/");
        Self { given, sink, has_found: false, passed: None, is_stopped: false }
    }

    /// Breaks once the wanted game has passed.
    pub fn add(&mut self, chunk: Chunk) -> ControlFlow<()> {
        let name = chunk.source_name().replace('\\', "/");
        let (source, index) = split_index(&self.given);
        if is_within(&name, &self.given) {
            return self.pass(chunk);
        }
        match (chunk, index) {
            // Its games are counted, or its members named, only once it is opened.
            (Chunk::Small(file), _) if is_within(source, &name) => {
                let source = file.source.clone();
                match file.load() {
                    Ok(bytes) => ContainerReader::new(&mut |chunk| self.add(chunk))
                        .open(&source, &mut &bytes[..]),
                    Err(error) => self.add(Chunk::io_fault(&source, &error)),
                }
            }
            (Chunk::Text(part), Some(_)) if name == source => {
                part.cut().map_or(Continue(()), |chunk| self.add(chunk))
            }
            (Chunk::Games(block), Some(index)) if name == source => self.pick(block, index),
            _ => Continue(()),
        }
    }

    fn pick(&mut self, mut block: GameBlock, index: u64) -> ControlFlow<()> {
        let end = block.index + block.games.len() as u64;
        self.passed = Some(end - 1);
        if !(block.index..end).contains(&index) {
            return Continue(());
        }
        block.games = vec![block.games.swap_remove((index - block.index) as usize)];
        self.pass(Chunk::Games(GameBlock { index, is_first: true, ..block }))?;
        Break(())
    }

    fn pass(&mut self, chunk: Chunk) -> ControlFlow<()> {
        self.has_found = true;
        let flow = (self.sink)(chunk);
        self.is_stopped = flow.is_break();
        flow
    }

    /// Whether the run goes on.
    ///
    /// # Errors
    ///
    /// The file has no such part.
    pub fn finish(self, given: &Path) -> Result<ControlFlow<()>, Error> {
        let reason = match self.passed {
            _ if self.has_found => {
                return Ok(if self.is_stopped { Break(()) } else { Continue(()) });
            }
            Some(1) => "that source has only game 1".to_owned(),
            Some(games) => format!("that source has games 1 to {games}"),
            None => "no game found there; `hivetool games` lists the addresses".to_owned(),
        };
        Err(Error::Input {
            path: given.to_owned(),
            cause: io::Error::new(io::ErrorKind::NotFound, reason),
        })
    }
}

/// Whether a name is that of a container, or of something in it.
fn is_within(name: &str, container: &str) -> bool {
    let rest = name.strip_prefix(container.trim_end_matches('/'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
