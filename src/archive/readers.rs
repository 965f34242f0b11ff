//! Readers that end exactly where they should.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// A reader that fails if it ends before its limit.
pub(super) struct Exact<R>(pub io::Take<R>);

impl<R: Read> Read for Exact<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self.0.read(into)? {
            0 if self.0.limit() > 0 && !into.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}

/// The members of a gzip file, one after another. Unlike `MultiGzDecoder`, it passes over the
/// zeros with which some tar programs pad their output.
pub(super) struct Gunzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Gunzip<R> {
    pub fn new(input: R) -> Self {
        Self(Some(GzDecoder::new(input)))
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(into)?;
            if count > 0 || into.is_empty() {
                return Ok(count);
            }
            let rest = member.get_mut();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self
                .0
                .take()
                .filter(|_| has_more)
                .map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}
