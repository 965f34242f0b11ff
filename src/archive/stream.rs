//! A pipe, or standard input, that may have to be read more than once.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A stream up to this size is held in memory.
const LONGEST_HELD: u64 = 256 << 10;

pub(super) struct Stream(Mutex<Content>);

enum Content {
    Held(Vec<u8>),
    /// In a temporary file.
    Stored(File),
    /// It can be read only once.
    Flowing(Box<dyn Read + Send>),
}

impl Stream {
    /// Reads its start, which may be all of it.
    pub fn new(mut reader: impl Read + Send + 'static) -> Self {
        let mut start = Vec::new();
        let content = match reader.by_ref().take(LONGEST_HELD).read_to_end(&mut start) {
            Ok(length) if (length as u64) < LONGEST_HELD => Content::Held(start),
            // A failure is met again, and reported, when the games are read.
            _ => Content::Flowing(Box::new(Cursor::new(start).chain(reader))),
        };
        Self(Mutex::new(content))
    }

    pub fn can_be_read_again(&self) -> bool {
        !matches!(*self.content(), Content::Flowing(_))
    }

    /// Takes in all of it, so that it can be read again.
    pub fn store(&self) -> io::Result<()> {
        let mut content = self.content();
        if let Content::Flowing(reader) = &mut *content {
            let mut file = tempfile::tempfile()?;
            io::copy(reader, &mut file)?;
            *content = Content::Stored(file);
        }
        Ok(())
    }

    pub fn read<T>(&self, read: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        Ok(match &mut *self.content() {
            Content::Held(bytes) => read(&mut &bytes[..]),
            Content::Stored(file) => file.rewind().map(|()| read(file))?,
            Content::Flowing(reader) => read(reader),
        })
    }

    fn content(&self) -> MutexGuard<'_, Content> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
