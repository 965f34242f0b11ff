//! Reads a zip by its directory if it can seek and has one, and else front to back.
//!
//! The `zip` crate must seek to the directory and hold it whole. That rules out pipes, zips that
//! were cut off, and flat memory.

mod directory;
mod header;
mod member;

use std::io::{self, BufRead};
use std::ops::ControlFlow::{self, Continue};

use self::directory::ZipDirectory;
pub(super) use self::directory::ZipLayout;
use self::header::{END, LISTING, LOCAL_BYTES, LONGEST_DESCRIPTOR, MEMBER, MemberHeader};
use self::member::Member;
use super::ContainerReader;
use super::unsupported::Unsupported;
use crate::archive::compressed::damaged;
use crate::archive::peek::PeekReader;
use crate::archive::source::{Chunk, Source};

pub(super) fn begins(head: &[u8]) -> bool {
    head.starts_with(MEMBER) || head.starts_with(END)
}

pub(super) fn before_members(head: &[u8]) -> &[u8] {
    &head[..header::find_local(head).unwrap_or(head.len())]
}

/// Whether these bytes have the mark of an end record. Its third byte is never in a text.
pub(super) fn may_end_in(bytes: &[u8]) -> bool {
    memchr::memchr_iter(END[2], bytes).any(|at| bytes[at.saturating_sub(2)..].starts_with(END))
}

impl ContainerReader<'_, '_> {
    pub(super) fn open_zip(
        &mut self,
        zip: &Source,
        layout: ZipLayout,
        input: &mut PeekReader,
    ) -> ControlFlow<()> {
        let ZipLayout::Listed(directories) = layout else { return self.stream_zip(zip, input) };
        directories.into_iter().try_for_each(|directory| self.follow(zip, directory, input))
    }

    fn follow(
        &mut self,
        zip: &Source,
        mut directory: ZipDirectory,
        input: &mut PeekReader,
    ) -> ControlFlow<()> {
        if let Some(unsupported) = directory.unsupported {
            return (self.sink)(unsupported.chunk(zip));
        }
        loop {
            let page = match directory.next_page(input) {
                Ok(page) if page.is_empty() => return Continue(()),
                Ok(page) => page,
                Err(error) => return (self.sink)(Chunk::io_fault(zip, &error)),
            };
            for (header, position) in page {
                let source = zip.member(&header.name(zip.encoding));
                input.seek(position);
                match header::skip_local(input) {
                    Ok(()) => self.open_member(source, &mut Member::new(input, header))?,
                    Err(error) => (self.sink)(Chunk::io_fault(&source, &error))?,
                }
            }
        }
    }

    fn stream_zip(&mut self, zip: &Source, input: &mut PeekReader) -> ControlFlow<()> {
        let mut has_scar = false;
        loop {
            let step = match next_header(input) {
                Ok(Some(header)) => {
                    if let Some(unsupported) = Unsupported::of_zip_member(&header.raw_name) {
                        return (self.sink)(unsupported.chunk(zip));
                    }
                    let source = zip.member(&header.name(zip.encoding));
                    let mut member = Member::new(input, header);
                    self.open_member(source, &mut member)?;
                    member.finish()
                }
                Ok(None) => return Continue(()),
                Err(error) => Err(error),
            };
            if let Err(error) = step {
                // Rows are known by source and index, so the zip itself is reported once.
                if !has_scar {
                    has_scar = !self.has_reported;
                    self.report(zip, &error)?;
                }
                if input.peek(1).is_empty() {
                    return Continue(());
                }
            }
        }
    }

    fn open_member(&mut self, source: Source, member: &mut Member) -> ControlFlow<()> {
        if source.name.ends_with('/') {
            Continue(())
        } else if source.is_shadow() {
            (self.sink)(Chunk::Skipped(source.name))
        } else if let Some(size) = member.size().filter(|&size| source.is_small(size))
            && let Some(content) = member.take_packed()
        {
            self.hand_over(source, size, content)
        } else {
            match member.unpacked() {
                Ok(mut unpacked) => self.open(&source, &mut unpacked),
                Err(error) => (self.sink)(Chunk::io_fault(&source, &error)),
            }
        }
    }
}

/// Reads on to the header of the next member, of this zip or of one that is joined to it.
///
/// # Errors
///
/// Bytes had to be passed over, after which a further call goes on; or the zip is cut off.
fn next_header(input: &mut PeekReader) -> io::Result<Option<MemberHeader>> {
    let start = input.position();
    let find_mark = |bytes: &[u8]| {
        memchr::memchr_iter(b'P', bytes).find_map(|at| {
            let mut marks = [MEMBER, LISTING, END].into_iter();
            Some((at, marks.find(|mark| bytes[at..].starts_with(mark))?))
        })
    };
    let mark = input.skip_to(MEMBER.len(), find_mark).ok_or_else(|| input.shortfall())?;
    if input.position() - start > LONGEST_DESCRIPTOR as u64 {
        return Err(damaged("a part of the zip is damaged"));
    }
    let find_member = |bytes: &[u8]| Some((header::find_local(bytes)?, ()));
    if mark == MEMBER || input.skip_to(LOCAL_BYTES, find_member).is_some() {
        return MemberHeader::read_local(input).map(Some);
    }
    // A wrong checksum of what holds the zip adds nothing to those of its members.
    match input.fill_buf() {
        Err(error) if error.kind() != io::ErrorKind::InvalidData => Err(error),
        _ => Ok(None),
    }
}
