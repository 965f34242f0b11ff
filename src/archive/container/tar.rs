//! Reads the members of a tar.

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use super::ContainerReader;
use crate::archive::decode::decode_name;
use crate::archive::peek::PeekReader;
use crate::archive::source::{Chunk, FileContent, Source};

const BLOCK: usize = 512;

/// Whether these bytes begin with the header of a member.
pub(super) fn is_header(bytes: &[u8]) -> bool {
    let has_mark = matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar "));
    (has_mark || has_checksum(bytes)) && bytes[..257].contains(&0)
}

/// Tars from before POSIX have no mark.
fn has_checksum(bytes: &[u8]) -> bool {
    const FIELD: Range<usize> = 148..156;
    let Some(header) = bytes.get(..BLOCK) else { return false };
    let digits = str::from_utf8(&header[FIELD]).unwrap_or("").trim_matches([' ', '\0']);
    let progress = |(at, &byte)| u32::from(if FIELD.contains(&at) { b' ' } else { byte });
    let sum = || header.iter().enumerate().map(progress).sum::<u32>();
    u32::from_str_radix(digits, 8).is_ok_and(|stated| stated == sum())
}

impl ContainerReader<'_, '_> {
    pub(super) fn open_tar(&mut self, source: &Source, input: &mut PeekReader) -> ControlFlow<()> {
        let mut has_scar = false;
        loop {
            let mut failure = self.open_tar_members(source, input)?.err();
            // The crate stops after the first of the two empty blocks that end a tar.
            if input.peek(BLOCK).len() < BLOCK {
                failure = Some(input.shortfall());
            }
            // Members may follow a damaged header, or the end of a first tar.
            while input.fill_buf().is_ok_and(|rest| !rest.is_empty())
                && !is_header(input.peek(BLOCK))
            {
                input.consume(BLOCK);
            }
            if let Some(error) = failure.or(input.fill_buf().err()).filter(|_| !has_scar) {
                has_scar = !self.has_reported;
                self.report(source, &error)?;
            }
            if input.peek(1).is_empty() {
                return Continue(());
            }
        }
    }

    fn open_tar_members(
        &mut self,
        tar: &Source,
        input: &mut PeekReader,
    ) -> ControlFlow<(), io::Result<()>> {
        let mut archive = tar::Archive::new(input);
        let entries = match archive.entries() {
            Ok(entries) => entries,
            Err(error) => return Continue(Err(error)),
        };
        for entry in entries {
            let Ok(entry) = entry else {
                return Continue(Err(io::Error::other("a header of the tar is damaged")));
            };
            let source = tar.member(&decode_name(&entry.path_bytes(), tar.encoding, latin));
            let kind = entry.header().entry_type();
            let size = entry.size();
            let mut content = ExactReader(entry.take(size));
            // An old tar tells a folder only by its name.
            if kind.is_dir() || source.name.ends_with('/') || kind.is_pax_global_extensions() {
                continue;
            } else if source.is_shadow() || !(kind.is_file() || kind.is_contiguous()) {
                (self.sink)(Chunk::Skipped(source.name))?;
            } else if source.is_small(size) {
                let mut bytes = Vec::with_capacity(size as usize);
                match content.read_to_end(&mut bytes) {
                    Ok(_) => self.hand_over(source, size, FileContent::Loaded(bytes))?,
                    Err(_) => self.open(&source, &mut bytes.chain(content))?,
                }
            } else {
                self.open(&source, &mut content)?;
            }
        }
        Continue(Ok(()))
    }
}

fn latin(name: &[u8]) -> String {
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0.into_owned()
}

/// A reader that fails if it ends before its limit.
struct ExactReader<R>(io::Take<R>);

impl<R: Read> Read for ExactReader<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self.0.read(into)? {
            0 if self.0.limit() > 0 && !into.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}
