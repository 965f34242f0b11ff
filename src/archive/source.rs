//! What the opening of the inputs yields.

use std::io::Read;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender};

use encoding_rs::Encoding;

use super::compressed::CompressedMember;
use crate::record::{Cause, Extent, Fault, Splitter};

/// The size of a batch, and of the largest file that is handed to another thread whole.
pub(super) const BATCH_BYTES: usize = 64 << 10;

/// Takes the next unit, or says to stop.
pub(super) type ChunkSink<'a> = dyn FnMut(Chunk) -> ControlFlow<()> + 'a;

/// A file, or a member of an archive.
#[derive(Clone)]
pub(super) struct Source {
    pub name: Arc<str>,
    /// Whether the user named it, and not a folder or archive that holds it.
    pub is_named: bool,
    /// Whether it is the run's only input.
    pub is_alone: bool,
    /// How many containers it is inside.
    pub depth: usize,
    /// The encoding of text and names that are not Unicode, if the user has named it.
    pub encoding: Option<&'static Encoding>,
    /// Whether a position on a line counts as a game.
    pub takes_positions: bool,
    /// Whether it is read only if it has rows of results.
    pub seeks_rows: bool,
}

impl Source {
    pub fn found(name: &str, encoding: Option<&'static Encoding>) -> Self {
        Self {
            name: name.into(),
            is_named: false,
            is_alone: false,
            depth: 0,
            encoding,
            takes_positions: false,
            seeks_rows: false,
        }
    }

    pub fn member(&self, name: &str) -> Self {
        if name.contains('\\') {
            return self.member(&name.replace('\\', "/"));
        }
        let path = [&self.name, "/", name.trim_start_matches("./")].concat();
        Self { depth: self.depth + 1, ..self.beside(&path) }
    }

    /// Another that is read in the same way.
    pub fn beside(&self, name: &str) -> Self {
        let Self { takes_positions, seeks_rows, .. } = *self;
        Self { takes_positions, seeks_rows, ..Self::found(name, self.encoding) }
    }

    /// Its name without any folder.
    pub fn file_name(&self) -> &str {
        &self.name[memchr::memrchr2(b'/', b'\\', self.name.as_bytes()).map_or(0, |at| at + 1)..]
    }

    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let name = self.name.rsplit_once('.');
        name.is_some_and(|(_, own)| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
    }

    /// Whether it counts as an unreadable game, and not as a skipped file, if it holds no game.
    pub fn promises_games(&self) -> bool {
        let unpacked = [".gz", ".zst", ".xz", ".bz2"]
            .iter()
            .fold(&*self.name, |name, end| name.trim_end_matches(end));
        let extension = unpacked.rsplit_once('.').map_or("", |(_, extension)| extension);
        self.is_named
            || extension.eq_ignore_ascii_case("sgf")
            || extension.eq_ignore_ascii_case("pgn")
    }

    /// Whether it is the shadow that macOS adds to a file, with the same extension.
    pub fn is_shadow(&self) -> bool {
        !self.is_named && (self.file_name().starts_with("._") || self.name.contains("/__MACOSX/"))
    }

    /// Whether its content is worth handing to another thread. The name is only a hint for
    /// sharing out the work: an archive by another name is read all the same.
    pub fn is_small(&self, size: u64) -> bool {
        const ARCHIVES: &[&str] = &["zip", "tar", "gz", "tgz", "zst", "xz", "txz", "bz2", "tbz2"];
        size <= BATCH_BYTES as u64 && !self.has_extension(ARCHIVES)
    }
}

pub(super) enum Chunk {
    Text(Box<TextPart>),
    Games(GameBlock),
    Small(SmallFile),
    Skipped(Arc<str>),
}

impl Chunk {
    /// A source that counts as one unreadable game.
    pub fn fault(source: &Source, fault: Fault) -> Self {
        let games = vec![(0..0, Err(fault))];
        Self::Games(GameBlock {
            source: source.name.clone(),
            text: String::new(),
            line: 1,
            index: 1,
            is_first: true,
            guessed: None,
            games,
        })
    }

    pub fn io_fault(source: &Source, error: &std::io::Error) -> Self {
        Self::fault(source, fault_of(error))
    }

    pub fn without_games(source: &Source, is_empty: bool) -> Self {
        if !source.promises_games() || is_empty && source.is_alone {
            Self::Skipped(source.name.clone())
        } else if is_empty {
            Self::fault(source, Fault::new(Cause::NotARecord, "this file holds no game"))
        } else {
            Self::fault(source, Fault::not_a_record())
        }
    }

    pub fn source_name(&self) -> &str {
        match self {
            Self::Text(part) => &part.source.name,
            Self::Games(block) => &block.source,
            Self::Small(file) => &file.source.name,
            Self::Skipped(name) => name,
        }
    }

    /// Roughly the bytes of text that it stands for.
    pub fn weight(&self) -> usize {
        const OVERHEAD: usize = 256;
        OVERHEAD
            + match self {
                Self::Text(part) => part.text.len(),
                Self::Games(block) => block.text.len(),
                Self::Small(file) => file.size,
                Self::Skipped(_) => 0,
            }
    }
}

pub(super) fn fault_of(error: &std::io::Error) -> Fault {
    if error.kind() == std::io::ErrorKind::UnexpectedEof {
        Fault::new(Cause::Truncated, "the archive is cut off here; whatever followed is lost")
    } else if error.kind() == std::io::ErrorKind::FileTooLarge {
        Fault::limit(&error.to_string())
    } else {
        let reason = error.to_string();
        Fault::new(Cause::Io, format!("cannot read this: {}", crate::text::printable(&reason)))
    }
}

/// A stretch of a text, which may start and end inside a game.
pub(super) struct TextPart {
    pub source: Source,
    pub text: String,
    /// The encoding of the text, if it was guessed.
    pub guessed: Option<&'static Encoding>,
    /// Tells where the part before it left off, unless it is the first.
    pub before: Option<Receiver<SplitState>>,
    pub end: PartEnd,
}

/// What follows a [`TextPart`].
pub(super) enum PartEnd {
    TextPart(SyncSender<SplitState>),
    End { error: Option<std::io::Error>, is_empty: bool },
}

/// How far the cutting of a text has come.
pub(super) struct SplitState {
    pub splitter: Splitter,
    /// What is not cut yet, and how long it must grow before another try.
    pub rest: String,
    pub wanted: usize,
    /// The line on which the rest starts, and the number of its first game.
    pub line: u64,
    pub index: u64,
}

/// Consecutive games of one source.
pub(super) struct GameBlock {
    pub source: Arc<str>,
    pub text: String,
    /// The line on which the text starts, and the number of its first game.
    pub line: u64,
    pub index: u64,
    /// Whether no block of its source is read before it.
    pub is_first: bool,
    /// The encoding of the text, if it was guessed.
    pub guessed: Option<&'static encoding_rs::Encoding>,
    pub games: Vec<(Range<usize>, Result<Extent, Fault>)>,
}

/// A file that another thread will load, decode and cut into games.
pub(super) struct SmallFile {
    pub source: Source,
    pub size: usize,
    pub content: FileContent,
}

pub(super) enum FileContent {
    OnDisk(PathBuf),
    Zipped(CompressedMember, Vec<u8>),
    Loaded(Vec<u8>),
}

impl SmallFile {
    pub fn load(self) -> std::io::Result<Vec<u8>> {
        match self.content {
            FileContent::Loaded(bytes) => Ok(bytes),
            FileContent::Zipped(packed, bytes) => packed.unpack(bytes),
            FileContent::OnDisk(path) => {
                // The size is known already, so this spares the system calls of `fs::read`.
                let mut bytes = Vec::with_capacity(self.size);
                std::fs::File::open(path)?.take(self.size as u64).read_to_end(&mut bytes)?;
                Ok(bytes)
            }
        }
    }
}
