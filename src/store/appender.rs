//! A file that grows by whole records.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::interrupt;

pub(crate) struct Appender {
    file: File,
    path: Box<Path>,
}

impl Appender {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: File::options().append(true).create(true).open(path)?, path: path.into() })
    }

    /// Adds all of a record or, as on a full disk, none of it. Ctrl-C waits for it.
    pub fn add(&mut self, record: &[u8]) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        interrupt::undisturbed(|| {
            self.file.write_all(record).inspect_err(|_| {
                // On Windows, a handle that appends cannot shorten its file.
                let _ = File::options()
                    .write(true)
                    .open(&self.path)
                    .and_then(|file| file.set_len(length));
            })
        })
    }
}
