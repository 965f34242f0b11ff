//! What a zip says about a member: before its data, after it, or in the directory.

use std::io::{self, Read};

use encoding_rs::Encoding;
use flate2::Crc;
use oem_cp::code_table::DECODING_TABLE_CP437;

use crate::archive::compressed::damaged;
use crate::archive::decode::decode_name;
use crate::archive::peek::PeekReader;

pub(super) const MEMBER: &[u8] = b"PK\x03\x04";
pub(super) const LISTING: &[u8] = b"PK\x01\x02";
pub(super) const END: &[u8] = b"PK\x05\x06";
const DESCRIPTOR: &[u8] = b"PK\x07\x08";

pub(super) const LOCAL_BYTES: usize = 30;
const LISTING_BYTES: usize = 46;
pub(super) const LONGEST_DESCRIPTOR: usize = 24;

const ZIP64: u64 = 1;
const UNICODE_PATH: u64 = 0x7075;
/// Stands for a number that is in the zip64 field.
const TOO_LARGE: u64 = u32::MAX as u64;

/// A little-endian number, or 0 beyond the end.
pub(super) fn number(bytes: &[u8], at: usize, length: usize) -> u64 {
    let field = bytes.get(at..at + length).unwrap_or_default();
    field.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// What a writer knows only once it has written the data.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub crc: u32,
    pub packed_size: u64,
    pub size: u64,
}

pub(super) struct MemberHeader {
    flags: u64,
    pub method: u64,
    /// Absent if they follow the data in a descriptor.
    pub totals: Option<Totals>,
    pub raw_name: Vec<u8>,
    extra: Vec<u8>,
}

impl MemberHeader {
    /// Reads the header before a member's data.
    pub fn read_local(input: &mut PeekReader) -> io::Result<Self> {
        let mut fixed = [0; LOCAL_BYTES];
        input.read_exact(&mut fixed)?;
        let (mut header, mut totals) = Self::read_common(&fixed[6..], input)?;
        if let Some(wide) = header.field(ZIP64)
            && totals.packed_size.max(totals.size) == TOO_LARGE
        {
            totals.size = number(wide, 0, 8);
            totals.packed_size = number(wide, 8, 8);
        }
        let has_descriptor = header.flags & 8 != 0;
        header.totals = (!has_descriptor).then_some(totals);
        Ok(header)
    }

    /// Reads a member's record in the directory, and the offset of its local header.
    pub fn read_listing(input: &mut PeekReader) -> io::Result<(Self, u64)> {
        let mut fixed = [0; LISTING_BYTES];
        input.read_exact(&mut fixed)?;
        if !fixed.starts_with(LISTING) {
            return Err(damaged("the directory of the zip is damaged"));
        }
        let (mut header, mut totals) = Self::read_common(&fixed[8..], input)?;
        let comment_length = number(&fixed, 32, 2);
        input.seek(input.position() + comment_length);
        let mut offset = number(&fixed, 42, 4);
        let wide = header.field(ZIP64).unwrap_or_default().chunks_exact(8);
        let narrow = [&mut totals.size, &mut totals.packed_size, &mut offset];
        for (narrow, wide) in narrow.into_iter().filter(|value| **value == TOO_LARGE).zip(wide) {
            *narrow = number(wide, 0, 8);
        }
        header.totals = Some(totals);
        Ok((header, offset))
    }

    /// Both kinds of header are alike from the flags to the length of the extra fields.
    fn read_common(fixed: &[u8], input: &mut PeekReader) -> io::Result<(Self, Totals)> {
        let field = |at, length| number(fixed, at, length);
        let mut raw_name = vec![0; field(20, 2) as usize];
        input.read_exact(&mut raw_name)?;
        let mut extra = vec![0; field(22, 2) as usize];
        input.read_exact(&mut extra)?;
        let header =
            Self { flags: field(0, 2), method: field(2, 2), totals: None, raw_name, extra };
        let totals =
            Totals { crc: field(8, 4) as u32, packed_size: field(12, 4), size: field(16, 4) };
        Ok((header, totals))
    }

    fn field(&self, id: u64) -> Option<&[u8]> {
        let mut rest = &self.extra[..];
        loop {
            let (field, after) = rest.split_at_checked(4 + number(rest, 2, 2) as usize)?;
            if number(field, 0, 2) == id {
                return Some(&field[4..]);
            }
            rest = after;
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.flags & 1 != 0
    }

    pub fn name(&self, encoding: Option<&'static Encoding>) -> String {
        let cp437 = |name: &[u8]| oem_cp::decode_string_complete_table(name, &DECODING_TABLE_CP437);
        decode_name(self.unicode_path().unwrap_or(&self.raw_name), encoding, cp437)
    }

    /// It holds the checksum of the plain name, which shows if that alone was changed since.
    fn unicode_path(&self) -> Option<&[u8]> {
        let field = self.field(UNICODE_PATH)?;
        let mut crc = Crc::new();
        crc.update(&self.raw_name);
        field.get(5..).filter(|name| !name.is_empty() && number(field, 1, 4) as u32 == crc.sum())
    }
}

/// Passes over a local header, where the directory has said all that matters.
pub(super) fn skip_local(input: &mut PeekReader) -> io::Result<()> {
    let mut fixed = [0; LOCAL_BYTES];
    input.read_exact(&mut fixed)?;
    if !fixed.starts_with(MEMBER) {
        return Err(damaged("its header is damaged"));
    }
    input.seek(input.position() + number(&fixed, 26, 2) + number(&fixed, 28, 2));
    Ok(())
}

/// Finds a local header among other bytes, in which its mark alone could occur by chance.
pub(super) fn find_local(bytes: &[u8]) -> Option<usize> {
    memchr::memmem::find_iter(bytes, MEMBER).find(|&at| {
        let field = |offset, length| number(bytes, at + offset, length);
        let version = field(4, 1);
        let method = field(8, 2);
        let name_length = field(26, 2);
        version < 100 && method < 100 && (1..4096).contains(&name_length)
    })
}

/// Finds the descriptor after a member of which `taken` bytes came before these.
///
/// It is known by stating the number of bytes before it, and by a mark: its own, which is
/// optional, or that of the next header.
pub(super) fn find_descriptor(bytes: &[u8], taken: u64) -> Option<Totals> {
    let totals = |data_end: usize, fields: &[u8]| {
        let packed_size = taken + data_end as u64;
        // In zip64 the first of these is the empty upper half of the packed size.
        let sizes = [number(fields, 8, 4), number(fields, 12, 4)];
        let size = sizes.into_iter().find(|&size| size > 0).unwrap_or(0);
        let fits = number(fields, 4, 4) == packed_size & 0xffff_ffff;
        fits.then_some(Totals { crc: number(fields, 0, 4) as u32, packed_size, size })
    };
    memchr::memmem::find_iter(bytes, b"PK").find_map(|at| match bytes.get(at..at + 4)? {
        DESCRIPTOR => totals(at, bytes.get(at + 4..at + LONGEST_DESCRIPTOR)?),
        MEMBER | LISTING => {
            let mut starts = [20, 12].into_iter().filter_map(|length| at.checked_sub(length));
            starts.find_map(|start| totals(start, &bytes[start..at]))
        }
        _ => None,
    })
}
