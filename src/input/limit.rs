//! How much of a file is read, and how much it may unpack to.

use std::cell::Cell;
use std::io::{self, Read};

use super::source::too_large;

/// Any archive may unpack to so many bytes.
const ALLOWANCE: u64 = 256 << 20;
/// Beyond that, it may unpack to so many times its size. Only one byte again and again packs better.
const RATIO: u64 = 1000;
/// The limit of a small file that is an archive under another name. Its games wait in memory together.
const MISNAMED_ARCHIVE: u64 = 16 << 20;

/// The bytes of one file, and all that has been unpacked from them.
pub(super) struct Meter<'a> {
    /// The bytes of all inputs so far, and those before this file. A small file has no share in them.
    progress: Option<(&'a Cell<u64>, u64)>,
    unpacked: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn counting_in(progress: &'a Cell<u64>) -> Self {
        Self { progress: Some((progress, progress.get())), unpacked: Cell::new(0) }
    }

    pub fn of_small_file() -> Self {
        Self { progress: None, unpacked: Cell::new(0) }
    }

    /// Changes how many of the file's own bytes are read.
    pub fn update_packed(&self, update: impl FnOnce(u64) -> u64) {
        if let Some((progress, before)) = self.progress {
            progress.set(before.saturating_add(update(progress.get() - before)));
        }
    }

    pub fn add_unpacked(&self, bytes: u64) -> io::Result<()> {
        self.unpacked.update(|sum| sum.saturating_add(bytes));
        match (self.is_exceeded(), self.progress.is_none()) {
            (false, _) => Ok(()),
            (true, false) => {
                Err(too_large("the archive unpacks to more than 256 MiB and 1,000 times its size"))
            }
            (true, true) => Err(too_large(
                "this is an archive without its extension, such as .zip or .gz, and unpacks to more than 16 MiB",
            )),
        }
    }

    pub fn is_exceeded(&self) -> bool {
        let by_size =
            |(progress, before): (&Cell<u64>, u64)| RATIO.saturating_mul(progress.get() - before);
        let most =
            self.progress.map_or(MISNAMED_ARCHIVE, |progress| by_size(progress).max(ALLOWANCE));
        self.unpacked.get() > most
    }
}

/// A reader that shows each outcome to a function, which may turn it into an error.
pub(super) struct Watched<R, F>(pub R, pub F);

impl<R: Read, F: FnMut(io::Result<usize>) -> io::Result<usize>> Read for Watched<R, F> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if into.is_empty() { Ok(0) } else { (self.1)(self.0.read(into)) }
    }
}
