//! Bytes, a reader or a pipe, which a run may have to read more than once.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::sync::{Mutex, MutexGuard};

use crate::text::lock;

/// A stream up to this size is held in memory.
const LONGEST_HELD: u64 = 256 << 10;

pub(super) struct Stream {
    content: Mutex<StreamContent>,
    pub is_pipe: bool,
}

enum StreamContent {
    Held(Vec<u8>),
    /// In a temporary file.
    Stored(File),
    /// It can be read only once.
    Flowing(Box<dyn Read + Send>),
}

impl Stream {
    pub fn new(reader: impl Read + Send + 'static) -> Self {
        Self { content: Mutex::new(StreamContent::Flowing(Box::new(reader))), is_pipe: false }
    }

    pub fn of_pipe(pipe: impl Read + Send + 'static) -> Self {
        Self { is_pipe: true, ..Self::new(pipe) }
    }

    pub fn of_bytes(bytes: Vec<u8>) -> Self {
        Self { content: Mutex::new(StreamContent::Held(bytes)), is_pipe: false }
    }

    /// Takes all of it into memory, if it is short.
    pub fn try_to_hold(&self) {
        let mut content = self.content();
        let StreamContent::Flowing(reader) = &mut *content else { return };
        let mut reader = std::mem::replace(reader, Box::new(io::empty()));
        let mut start = Vec::new();
        *content = match reader.by_ref().take(LONGEST_HELD).read_to_end(&mut start) {
            Ok(length) if (length as u64) < LONGEST_HELD => StreamContent::Held(start),
            Ok(_) => StreamContent::Flowing(Box::new(Cursor::new(start).chain(reader))),
            Err(error) => {
                StreamContent::Flowing(Box::new(Cursor::new(start).chain(FailedRead(error))))
            }
        };
    }

    pub fn can_be_read_again(&self) -> bool {
        !matches!(*self.content(), StreamContent::Flowing(_))
    }

    /// Takes in all of it, so that it can be read again.
    pub fn store(&self) -> io::Result<()> {
        let mut content = self.content();
        if let StreamContent::Flowing(reader) = &mut *content {
            let mut file = tempfile::tempfile()?;
            io::copy(reader, &mut file)?;
            *content = StreamContent::Stored(file);
        }
        Ok(())
    }

    pub fn read<T>(&self, read: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        Ok(match &mut *self.content() {
            StreamContent::Held(bytes) => read(&mut &bytes[..]),
            StreamContent::Stored(file) => file.rewind().map(|()| read(file))?,
            StreamContent::Flowing(reader) => read(reader),
        })
    }

    fn content(&self) -> MutexGuard<'_, StreamContent> {
        lock(&self.content)
    }
}

/// Repeats a failure, so that it is reported where the games are read.
struct FailedRead(io::Error);

impl Read for FailedRead {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0.kind(), self.0.to_string()))
    }
}
