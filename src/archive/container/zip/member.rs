//! The data of one member of a zip.

use std::io::{self, BufRead, Read};

use flate2::Crc;

use super::header::{LONGEST_DESCRIPTOR, MemberHeader, find_descriptor};
use crate::archive::compressed::{CompressedMember, damaged, verify};
use crate::archive::container::decompress::{Compression, Decompressor};
use crate::archive::peek::PeekReader;
use crate::archive::source::FileContent;

/// Reading it gives its packed bytes.
pub(super) struct Member<'a, 'b> {
    input: &'a mut PeekReader<'b>,
    header: MemberHeader,
    /// How many packed bytes have been read, and how many are known to belong to the member.
    taken: u64,
    known: u64,
}

impl<'a, 'b> Member<'a, 'b> {
    /// The member whose data comes next.
    pub fn new(input: &'a mut PeekReader<'b>, header: MemberHeader) -> Self {
        let known = header.totals.map_or(0, |totals| totals.packed_size);
        let mut member = Self { input, header, taken: 0, known };
        member.look_for_descriptor();
        member
    }

    fn look_for_descriptor(&mut self) {
        const STRIDE: usize = 16 << 10;
        if self.header.totals.is_some() {
            return;
        }
        let bytes = self.input.peek(STRIDE);
        self.header.totals = find_descriptor(bytes, self.taken);
        let unsure = if bytes.len() < STRIDE { 0 } else { LONGEST_DESCRIPTOR };
        let sure = self.taken + (bytes.len() - unsure) as u64;
        self.known = self.header.totals.map_or(sure, |totals| totals.packed_size);
    }

    fn compression(&self) -> io::Result<Compression> {
        match self.header.method {
            _ if self.header.is_encrypted() => Err(damaged("it needs a password; unzip it first")),
            0 => Ok(Compression::Stored),
            8 => Ok(Compression::Deflate),
            12 => Ok(Compression::Bzip2),
            93 => Ok(Compression::Zstd),
            95 => Ok(Compression::Xz),
            method => {
                Err(damaged(&format!("compression method {method} is not read; unzip it first")))
            }
        }
    }

    /// The larger of its two sizes, if they are known already.
    pub fn size(&self) -> Option<u64> {
        self.header.totals.map(|totals| totals.packed_size.max(totals.size))
    }

    /// Takes the packed bytes of a small member, if they are all there and [`CompressedMember`] can unpack them.
    pub fn take_packed(&mut self) -> Option<FileContent> {
        let is_deflated = match self.compression() {
            Ok(Compression::Deflate) => true,
            Ok(Compression::Stored) => false,
            _ => return None,
        };
        let totals = self.header.totals?;
        let length = totals.packed_size as usize;
        let bytes = self.input.peek(length).get(..length)?.to_vec();
        self.consume(length);
        let packed = CompressedMember { is_deflated, crc: totals.crc, size: totals.size as usize };
        Some(FileContent::Zipped(packed, bytes))
    }

    /// The unpacked bytes, which end in an error if the checksum is wrong.
    pub fn unpacked(&mut self) -> io::Result<impl Read> {
        Ok(CrcCheckedReader {
            decompressor: Decompressor::new(self.compression()?, self)?,
            crc: Crc::new(),
        })
    }

    /// Passes over what is left of the member.
    pub fn finish(&mut self) -> io::Result<()> {
        io::copy(self, &mut io::sink()).map(drop)
    }
}

impl BufRead for Member<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken == self.known {
            self.look_for_descriptor();
        }
        let left = usize::try_from(self.known - self.taken).unwrap_or(usize::MAX);
        let is_done = left == 0 && self.header.totals.is_some();
        if !is_done && self.input.peek(1).is_empty() {
            return Err(self.input.shortfall());
        }
        let bytes = self.input.peek(1);
        Ok(&bytes[..left.min(bytes.len())])
    }

    fn consume(&mut self, count: usize) {
        self.taken += count as u64;
        self.input.consume(count);
    }
}

impl Read for Member<'_, '_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}

/// An unpacker that compares the checksum at its end, when a descriptor has given it too.
struct CrcCheckedReader<'m, 'a, 'b> {
    decompressor: Decompressor<&'m mut Member<'a, 'b>>,
    crc: Crc,
}

impl Read for CrcCheckedReader<'_, '_, '_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.decompressor.read(into)?;
        self.crc.update(&into[..count]);
        if count == 0
            && !into.is_empty()
            && let Some(member) = self.decompressor.input()
        {
            member.finish()?;
            verify(&self.crc, member.header.totals.map_or(0, |totals| totals.crc))?;
        }
        Ok(count)
    }
}
