//! A buffered reader that can look ahead, which telling formats by content needs, and can seek
//! in a file or a short stream, which the directory of a zip needs.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

const BUFFER_BYTES: usize = 64 << 10;
/// Added to the size of a buffer. Two of whole pages would lie in step in memory, and some
/// processors copy between such several times as slowly.
pub(super) const STAGGER: usize = 1536;
/// A file up to this size takes fewer system calls to hold than to seek in.
const LONGEST_HELD_FILE: u64 = 1 << 20;
const LONGEST_HELD_STREAM: usize = 4 << 20;

pub(super) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

enum Inner<'a> {
    Stream(&'a mut dyn Read),
    File { file: &'a mut dyn ReadSeek, length: u64 },
}

pub(super) struct PeekReader<'a> {
    inner: Inner<'a>,
    buffer: Vec<u8>,
    /// Where in the input the buffer begins.
    offset: u64,
    start: usize,
    end: usize,
    /// How the input ended. An error waits until the bytes before it have been read.
    ending: Option<io::Result<()>>,
}

impl<'a> PeekReader<'a> {
    pub fn of_stream(stream: &'a mut dyn Read) -> Self {
        Self::new(Inner::Stream(stream))
    }

    pub fn of_file(file: &'a mut dyn ReadSeek, length: u64) -> Self {
        Self::new(Inner::File { file, length })
    }

    fn new(inner: Inner<'a>) -> Self {
        let mut buffer = Vec::with_capacity(BUFFER_BYTES + STAGGER);
        buffer.resize(BUFFER_BYTES, 0);
        Self { inner, buffer, offset: 0, start: 0, end: 0, ending: None }
    }

    /// At least `count` of the next bytes, unless the input ends first or the buffer is smaller.
    pub fn peek(&mut self, count: usize) -> &[u8] {
        if self.end - self.start < count && self.ending.is_none() {
            self.buffer.copy_within(self.start..self.end, 0);
            self.offset += self.start as u64;
            self.end -= self.start;
            self.start = 0;
            while self.end < count.min(self.buffer.len()) && self.ending.is_none() {
                self.read_more();
            }
        }
        &self.buffer[self.start..self.end]
    }

    fn read_more(&mut self) {
        let room = &mut self.buffer[self.end..];
        let read = match &mut self.inner {
            Inner::Stream(stream) => stream.read(room),
            Inner::File { file, .. } => file.read(room),
        };
        match read {
            Ok(0) => self.ending = Some(Ok(())),
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.ending = Some(Err(error)),
        }
        let reached = self.offset + self.end as u64;
        if matches!(self.inner, Inner::File { length, .. } if length == reached) {
            self.ending = Some(Ok(()));
        }
    }

    /// Moves on to the first place where `find` sees something in the next `width` or more bytes.
    /// Without one, it moves to the end.
    pub fn skip_to<T>(
        &mut self,
        width: usize,
        find: impl Fn(&[u8]) -> Option<(usize, T)>,
    ) -> Option<T> {
        loop {
            let bytes = self.peek(width);
            let count = bytes.len();
            if let Some((at, found)) = find(bytes) {
                self.consume(at);
                return Some(found);
            } else if count < width {
                self.consume(count);
                return None;
            }
            self.consume(count + 1 - width);
        }
    }

    /// Gives the length of an input of which nothing is consumed yet, if it can seek.
    /// A stream can if it is short enough to be held whole.
    pub fn make_seekable(&mut self) -> Option<u64> {
        if let Inner::File { length, .. } = self.inner {
            if length <= LONGEST_HELD_FILE {
                self.hold(length as usize);
            }
            return Some(length);
        }
        while self.ending.is_none() && self.end < LONGEST_HELD_STREAM {
            self.hold(LONGEST_HELD_STREAM.min(2 * self.buffer.len()));
        }
        matches!(self.ending, Some(Ok(()))).then_some(self.end as u64)
    }

    fn hold(&mut self, count: usize) {
        self.buffer.resize(count.max(self.buffer.len()), 0);
        self.peek(count);
    }

    pub fn position(&self) -> u64 {
        self.offset + self.start as u64
    }

    /// Goes to a place in a seekable input. A failure shows at the next read.
    pub fn seek(&mut self, position: u64) {
        if (self.offset..=self.offset + self.end as u64).contains(&position) {
            self.start = (position - self.offset) as usize;
        } else if let Inner::File { file, .. } = &mut self.inner {
            self.ending = file.seek(SeekFrom::Start(position)).err().map(Err);
            self.offset = position;
            self.start = 0;
            self.end = 0;
        } else {
            self.start = self.end;
        }
    }

    /// Why the input ended before it should have.
    pub fn shortfall(&self) -> io::Error {
        match &self.ending {
            Some(Err(error)) => io::Error::new(error.kind(), error.to_string()),
            _ => io::ErrorKind::UnexpectedEof.into(),
        }
    }
}

impl BufRead for PeekReader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.peek(1).is_empty() && matches!(self.ending, Some(Err(_))) {
            return Err(self.shortfall());
        }
        // What is held whole still comes in parts, so that batches stay small.
        Ok(&self.buffer[self.start..self.end.min(self.start + BUFFER_BYTES)])
    }

    fn consume(&mut self, count: usize) {
        self.start = self.end.min(self.start + count);
    }
}

impl Read for PeekReader<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}
