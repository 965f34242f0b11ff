//! Reads the members of a tar.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::ControlFlow::{self, Continue};

use super::container::Opener;
use super::limit::Watched;
use super::small_file::SmallContent;
use super::source::damaged;
use super::{SkipReason, Source};

const BLOCK: u64 = 512;

/// Whether these bytes begin with the header of a member. Tars from before POSIX have no mark, so
/// the checksum tells.
pub(super) fn is_header(bytes: &[u8]) -> bool {
    let Some(block) = bytes.get(..BLOCK as usize).filter(|block| block[..257].contains(&0)) else {
        return false;
    };
    let header = tar::Header::from_byte_slice(block);
    let mut checked = header.clone();
    checked.set_cksum();
    block[257..].starts_with(b"ustar")
        || header.cksum().is_ok_and(|stated| checked.cksum().is_ok_and(|own| own == stated))
}

impl Opener<'_, '_> {
    pub(super) fn open_tar(&mut self, source: &Source, stream: &mut dyn Read) -> ControlFlow<()> {
        let length = Cell::new(0);
        let has_ended = Cell::new(false);
        let count = |read: io::Result<usize>| {
            has_ended.set(!matches!(read, Ok(1..)));
            read.inspect(|&count| length.update(|sum| sum + count as u64))
        };
        let mut archive = tar::Archive::new(Watched(stream, count));
        // Another tar may follow the empty blocks that end one.
        archive.set_ignore_zeros(true);
        let error = match self.open_members(source, &mut archive)? {
            Ok(None) => return Continue(()),
            Ok(Some(end)) if length.get() >= end + BLOCK => return Continue(()),
            Ok(_) => io::ErrorKind::UnexpectedEof.into(),
            Err(error) if error.kind() != io::ErrorKind::Other => error,
            Err(_) if has_ended.get() => io::ErrorKind::UnexpectedEof.into(),
            Err(_) => damaged("a header of the tar is damaged; whatever followed is lost"),
        };
        self.report(source, &error)
    }

    /// Gives the end of the last member, or nothing if a member has reported that the tar fails.
    fn open_members(
        &mut self,
        tar: &Source,
        archive: &mut tar::Archive<impl Read>,
    ) -> ControlFlow<(), io::Result<Option<u64>>> {
        let entries = match archive.entries() {
            Ok(entries) => entries,
            Err(error) => return Continue(Err(error)),
        };
        let mut end = 0;
        for entry in entries {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => return Continue(Err(error)),
            };
            let source = tar.member(&self.search.decode_name(&entry.path_bytes(), None));
            let kind = entry.header().entry_type();
            let size = entry.size();
            end = entry
                .raw_file_position()
                .saturating_add(size.div_ceil(BLOCK).saturating_mul(BLOCK));
            // An old tar tells a folder only by its name.
            if kind.is_dir()
                || source.name.ends_with('/')
                || kind.is_pax_global_extensions()
                || !self.search.wants(&source)
            {
                continue;
            } else if source.is_shadow() || !(kind.is_file() || kind.is_contiguous()) {
                (self.sink)(source.skipped(SkipReason::NoGames))?;
            } else if !self.open_member(source, entry, size)? {
                return Continue(Ok(None));
            }
        }
        Continue(Ok(Some(end)))
    }

    /// Says whether its bytes could be read.
    fn open_member(
        &mut self,
        source: Source,
        entry: impl Read,
        size: u64,
    ) -> ControlFlow<(), bool> {
        let mut left = size;
        let mut is_sound = true;
        let mut content = Watched(entry, |read: io::Result<usize>| {
            let read = match read {
                Ok(0) if left > 0 => Err(io::ErrorKind::UnexpectedEof.into()),
                other => other.inspect(|&count| left = left.saturating_sub(count as u64)),
            };
            is_sound &= read.is_ok();
            read
        });
        if self.search.defers(&source, size) {
            let mut bytes = Vec::with_capacity(size as usize);
            match content.read_to_end(&mut bytes) {
                Ok(_) => self.defer(source, size, SmallContent::Loaded(bytes))?,
                Err(error) => self.report(&source, &error)?,
            }
        } else {
            self.open(&source, &mut content)?;
        }
        Continue(is_sound)
    }
}
