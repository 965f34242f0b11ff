//! A file or a member that is small enough for another thread to load and open.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::PathBuf;

use flate2::{Crc, Decompress, FlushDecompress};

use super::container::{Container, Opener};
use super::limit::Meter;
use super::source::damaged;
use super::walk::Search;
use super::{Encoding, Found, Sink, Source};

pub(super) const MAX_SMALL: u64 = 64 << 10;

pub(crate) struct SmallFile {
    source: Source,
    pub size: usize,
    content: SmallContent,
    encoding: Option<Encoding>,
    takes_positions: bool,
}

pub(super) enum SmallContent {
    OnDisk(PathBuf),
    Zipped { bytes: Vec<u8>, is_deflated: bool, crc: u32 },
    Loaded(Vec<u8>),
}

impl Opener<'_, '_> {
    pub(super) fn defer(
        &mut self,
        source: Source,
        size: u64,
        content: SmallContent,
    ) -> ControlFlow<()> {
        let Search { encoding, takes_positions, .. } = *self.search;
        (self.sink)(Found::Small(SmallFile {
            source,
            size: size as usize,
            content,
            encoding,
            takes_positions,
        }))
    }
}

impl SmallFile {
    /// Passes all that it holds to a sink, and no further small file.
    pub fn open(self, sink: &mut Sink) -> ControlFlow<()> {
        let Self { source, size, content, encoding, takes_positions } = self;
        let search = Search { encoding, takes_positions, ..Search::default() };
        let mut opener = Opener { search: &search, meter: &Meter::of_small_file(), sink };
        match content.load(size) {
            Ok(bytes) if Container::of_whole(&bytes).is_some() => {
                opener.open_file(&source, &mut Cursor::new(bytes))
            }
            Ok(bytes) => opener.open_text(&source, &mut &bytes[..], encoding),
            Err(error) => opener.report(&source, &error),
        }
    }
}

impl SmallContent {
    fn load(self, size: usize) -> io::Result<Vec<u8>> {
        match self {
            Self::Loaded(bytes) => Ok(bytes),
            Self::OnDisk(path) => {
                // The size is known already, so this spares the system calls of `fs::read`.
                let mut bytes = Vec::with_capacity(size);
                File::open(path)?.take(size as u64).read_to_end(&mut bytes)?;
                Ok(bytes)
            }
            Self::Zipped { bytes, is_deflated, crc } => {
                let bytes = if is_deflated { inflate(&bytes, size)? } else { bytes };
                let mut found = Crc::new();
                found.update(&bytes);
                if found.sum() == crc {
                    Ok(bytes)
                } else {
                    Err(damaged("it is damaged: its checksum is wrong"))
                }
            }
        }
    }
}

/// The `zip` crate would set up a new inflater for each member, which takes as long as inflating a game.
fn inflate(packed: &[u8], size: usize) -> io::Result<Vec<u8>> {
    thread_local! {
        static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(false));
    }
    let mut bytes = Vec::with_capacity(size + 512);
    INFLATER.with_borrow_mut(|inflater| {
        inflater.reset(false);
        let done = inflater.decompress_vec(packed, &mut bytes, FlushDecompress::Finish);
        done.map_err(|_| damaged("its packed data is damaged"))
    })?;
    Ok(bytes)
}
