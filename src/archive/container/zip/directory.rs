//! Finds the directory at the end of a zip, which alone says what members the zip still has.

use std::io::{self, Read};
use std::ops::Range;

use memchr::memmem;

use super::header::{END, LOCAL_BYTES, MemberHeader, find_local, number};
use crate::archive::container::unsupported::Unsupported;
use crate::archive::peek::PeekReader;

const END_BYTES: usize = 22;
const LONGEST_COMMENT: usize = u16::MAX as usize;
const ZIP64_END: &[u8] = b"PK\x06\x06";
/// The end record of zip64 and its locator, which come before the plain end record.
const ZIP64_END_BYTES: usize = 56 + 20;
const MOST_JOINED_ZIPS: usize = 1024;

/// What the end of an input says about it.
pub(in crate::archive::container) enum ZipLayout {
    /// Whole zips, one after another, perhaps after the program that extracts them.
    Listed(Vec<ZipDirectory>),
    /// It ends in a zip, but has members that no directory accounts for.
    PartlyListed,
    /// It cannot seek, or does not end in a sound directory.
    Unknown,
}

impl ZipLayout {
    /// Looks at an input of which nothing is consumed yet, and leaves it so.
    pub fn of(input: &mut PeekReader) -> Self {
        let Some(length) = input.make_seekable() else { return Self::Unknown };
        let layout = Self::survey(input, length);
        input.seek(0);
        layout
    }

    fn survey(input: &mut PeekReader, mut end: u64) -> Self {
        let mut directories = Vec::new();
        while end > 0
            && directories.len() < MOST_JOINED_ZIPS
            && let Some(directory) = ZipDirectory::before(input, end)
        {
            end = directory.origin;
            directories.push(directory);
        }
        directories.reverse();
        if directories.iter().all(|directory| directory.listings.is_empty()) && end > 0 {
            Self::Unknown
        } else if has_member_before(input, end) {
            Self::PartlyListed
        } else {
            Self::Listed(directories)
        }
    }

    pub fn has_members(&self) -> bool {
        match self {
            Self::Listed(directories) => directories.iter().any(|one| !one.listings.is_empty()),
            Self::PartlyListed => true,
            Self::Unknown => false,
        }
    }
}

fn has_member_before(input: &mut PeekReader, end: u64) -> bool {
    input.seek(0);
    end > 0
        && input.skip_to(LOCAL_BYTES, |bytes| Some((find_local(bytes)?, ()))).is_some()
        && input.position() < end
}

pub(in crate::archive::container) struct ZipDirectory {
    /// The place from which its offsets count: after a stub, unless they were adjusted to it.
    origin: u64,
    /// Where the records lie that are not read yet.
    listings: Range<u64>,
    /// The kind of document that the zip is, if it is one.
    pub(super) unsupported: Option<Unsupported>,
}

impl ZipDirectory {
    /// The directory of the zip that ends at `end`, or in nothing but padding before it.
    fn before(input: &mut PeekReader, end: u64) -> Option<Self> {
        // Few zips have a long comment, so a short look comes first.
        let reaches = [1 << 10, ZIP64_END_BYTES + END_BYTES + LONGEST_COMMENT];
        reaches.into_iter().find_map(|reach| {
            let start = end.saturating_sub(reach as u64);
            let mut tail = vec![0; (end - start) as usize];
            input.seek(start);
            input.read_exact(&mut tail).ok()?;
            Self::stated_in(&tail, start)?.checked(input)
        })
    }

    /// What the end record says, in the `tail` of a zip that lies at `tail_start`.
    fn stated_in(tail: &[u8], tail_start: u64) -> Option<Self> {
        let after = |at: usize| tail.get(at + END_BYTES + number(tail, at + 20, 2) as usize..);
        let (at, rest) = memmem::rfind_iter(tail, END).find_map(|at| Some((at, after(at)?)))?;
        if find_local(rest).is_some() {
            return None;
        }
        let wide = at.checked_sub(ZIP64_END_BYTES).filter(|&at| tail[at..].starts_with(ZIP64_END));
        let (at, size, offset) = match wide {
            Some(at) => (at, number(tail, at + 40, 8), number(tail, at + 48, 8)),
            None => (at, number(tail, at + 12, 4), number(tail, at + 16, 4)),
        };
        let end = tail_start + at as u64;
        let start = end.checked_sub(size)?;
        Some(Self { origin: start.checked_sub(offset)?, listings: start..end, unsupported: None })
    }

    /// Reads all the records once, so that a damaged directory is known before it is followed.
    fn checked(mut self, input: &mut PeekReader) -> Option<Self> {
        let space = self.listings.start - self.origin;
        // Members that overlap could make a small file endless.
        let mut unclaimed = space;
        input.seek(self.listings.start);
        while input.position() < self.listings.end {
            let (header, offset) = MemberHeader::read_listing(input).ok()?;
            let length = header.totals?.packed_size.checked_add(LOCAL_BYTES as u64)?;
            unclaimed = unclaimed.checked_sub(length)?;
            if offset > space - length {
                return None;
            }
            self.unsupported = self.unsupported.or(Unsupported::of_zip_member(&header.raw_name));
        }
        (input.position() == self.listings.end).then_some(self)
    }

    /// The next members and where each lies: few enough for flat memory, and enough to seek seldom.
    pub(super) fn next_page(
        &mut self,
        input: &mut PeekReader,
    ) -> io::Result<Vec<(MemberHeader, u64)>> {
        const PAGE_BYTES: u64 = 60 << 10;
        let page_end = self.listings.end.min(self.listings.start + PAGE_BYTES);
        let mut page = Vec::new();
        while self.listings.start < page_end {
            input.seek(self.listings.start);
            let (header, offset) = MemberHeader::read_listing(input)?;
            page.push((header, self.origin.saturating_add(offset)));
            self.listings.start = input.position();
        }
        Ok(page)
    }
}
