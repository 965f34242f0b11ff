//! A buffered reader that can look ahead, which telling formats by content needs.

use std::io::{self, BufRead, Read};

use super::source::BATCH_BYTES;

pub(super) struct Lookahead<'a> {
    inner: &'a mut dyn Read,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How the input ended. An error waits until the bytes before it have been read.
    ending: Option<io::Result<()>>,
}

impl<'a> Lookahead<'a> {
    pub fn new(inner: &'a mut dyn Read) -> Self {
        Self { inner, buffer: vec![0; BATCH_BYTES], start: 0, end: 0, ending: None }
    }

    /// At least `count` of the next bytes, unless the input ends first or the buffer is smaller.
    pub fn peek(&mut self, count: usize) -> &[u8] {
        if self.end - self.start < count && self.ending.is_none() {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            while self.end < count.min(self.buffer.len()) && self.ending.is_none() {
                match self.inner.read(&mut self.buffer[self.end..]) {
                    Ok(0) => self.ending = Some(Ok(())),
                    Ok(read) => self.end += read,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => self.ending = Some(Err(error)),
                }
            }
        }
        &self.buffer[self.start..self.end]
    }

    /// Why the input ended before it should have.
    pub fn shortfall(&self) -> io::Error {
        match &self.ending {
            Some(Err(error)) => io::Error::new(error.kind(), error.to_string()),
            _ => io::ErrorKind::UnexpectedEof.into(),
        }
    }
}

impl BufRead for Lookahead<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.peek(1).is_empty() && matches!(self.ending, Some(Err(_))) {
            return Err(self.shortfall());
        }
        Ok(&self.buffer[self.start..self.end])
    }

    fn consume(&mut self, count: usize) {
        self.start = self.end.min(self.start + count);
    }
}

impl Read for Lookahead<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}
