//! Reads a zip front to back, by the headers of its members.
//!
//! The `zip` crate goes by the directory at the end instead, which it must seek to and hold whole.
//! That rules out pipes, nested zips, zips that were cut off, and flat memory.

use std::cell::RefCell;
use std::io::{self, BufRead, Read};

use flate2::{Crc, Decompress, FlushDecompress};

use super::decode::decode;
use super::lookahead::Lookahead;

pub(super) const MEMBER: &[u8] = b"PK\x03\x04";
pub(super) const END: &[u8] = b"PK\x05\x06";
const DIRECTORY: &[u8] = b"PK\x01\x02";
const DESCRIPTOR: &[u8] = b"PK\x07\x08";
const HEADER_BYTES: usize = 30;
const LONGEST_DESCRIPTOR: usize = 24;

const STORED: u64 = 0;
const DEFLATED: u64 = 8;
const ZSTD: u64 = 93;

/// How a member is packed. A writer that could not seek gives the sizes after the data.
#[derive(Clone, Copy)]
pub(super) struct Packed {
    method: u64,
    is_encrypted: bool,
    crc: u64,
    packed_size: Option<u64>,
    size: u64,
}

fn number(bytes: &[u8], at: usize, length: usize) -> u64 {
    let field = bytes.get(at..at + length).unwrap_or_default();
    field.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn damaged(reason: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason)
}

/// Moves on to the next member, and says whether there is one.
///
/// # Errors
///
/// Bytes had to be passed over, after which a further call goes on; or the zip is cut off.
pub(super) fn seek_member(input: &mut Lookahead) -> io::Result<bool> {
    let mut passed = 0;
    loop {
        let bytes = input.peek(HEADER_BYTES);
        let is_mark =
            |&at: &usize| [MEMBER, DIRECTORY, END].iter().any(|m| bytes[at..].starts_with(m));
        if let Some(at) = memchr::memchr_iter(b'P', bytes).find(is_mark) {
            let is_member = bytes[at..].starts_with(MEMBER);
            input.consume(at);
            let is_intact = passed + at <= LONGEST_DESCRIPTOR;
            return if is_intact {
                Ok(is_member)
            } else {
                Err(damaged("a part of the zip is damaged"))
            };
        } else if bytes.len() < HEADER_BYTES {
            input.consume(HEADER_BYTES);
            return Err(input.shortfall());
        }
        let count = bytes.len() - (MEMBER.len() - 1);
        input.consume(count);
        passed += count;
    }
}

/// One member. Reading it gives its packed bytes.
pub(super) struct Member<'a, 'b> {
    input: &'a mut Lookahead<'b>,
    pub name: String,
    pub packed: Packed,
    /// How many packed bytes have been read, and how many are known to belong to the member.
    taken: u64,
    known: u64,
}

impl<'a, 'b> Member<'a, 'b> {
    /// Reads the header that [`seek_member`] found.
    pub fn open(input: &'a mut Lookahead<'b>) -> io::Result<Self> {
        let mut header = [0; HEADER_BYTES];
        input.read_exact(&mut header)?;
        let field = |at, length| number(&header, at, length);
        let mut rest = vec![0; (field(26, 2) + field(28, 2)) as usize];
        input.read_exact(&mut rest)?;
        let (name, mut extra) = rest.split_at(field(26, 2) as usize);
        let (mut packed_size, mut size) = (field(18, 4), field(22, 4));
        while extra.len() >= 4 {
            const ZIP64: u64 = 1;
            if number(extra, 0, 2) == ZIP64 && packed_size.max(size) == u64::from(u32::MAX) {
                (size, packed_size) = (number(extra, 4, 8), number(extra, 12, 8));
            }
            extra = extra.get(4 + number(extra, 2, 2) as usize..).unwrap_or_default();
        }
        let (is_encrypted, has_descriptor) = (field(6, 2) & 1 != 0, field(6, 2) & 8 != 0);
        let packed_size = (!has_descriptor).then_some(packed_size);
        let packed =
            Packed { method: field(8, 2), is_encrypted, crc: field(14, 4), packed_size, size };
        let known = packed_size.unwrap_or(0);
        let mut member = Self { input, name: decode(name), packed, taken: 0, known };
        member.look_for_descriptor();
        Ok(member)
    }

    /// A descriptor is known by its mark, and by stating the number of bytes before it.
    fn look_for_descriptor(&mut self) {
        if self.packed.packed_size.is_some() {
            return;
        }
        let (taken, bytes) = (self.taken, self.input.peek(16 << 10));
        let fits = |&at: &usize| number(bytes, at + 8, 4) == (taken + at as u64) & 0xffff_ffff;
        let whole = &bytes[..bytes.len().saturating_sub(LONGEST_DESCRIPTOR - DESCRIPTOR.len())];
        let found = memchr::memmem::find_iter(whole, DESCRIPTOR).find(fits);
        let unsure = if bytes.len() < 16 << 10 { 0 } else { LONGEST_DESCRIPTOR };
        self.known = taken + found.unwrap_or(bytes.len() - unsure) as u64;
        if let Some(at) = found {
            self.packed.packed_size = Some(self.known);
            self.packed.crc = number(bytes, at + 4, 4);
            // In a zip64 descriptor the first of these is the empty upper half of the packed size.
            let sizes = [number(bytes, at + 12, 4), number(bytes, at + 16, 4)];
            self.packed.size = sizes.into_iter().find(|&size| size > 0).unwrap_or(0);
        }
    }

    /// The unpacked size, if it is known already and [`Packed::unpack`] can produce it.
    pub fn size(&self) -> Option<u64> {
        let Packed { method, is_encrypted, packed_size, size, .. } = self.packed;
        let is_plain = matches!(method, STORED | DEFLATED) && !is_encrypted;
        packed_size.filter(|_| is_plain).map(|packed_size| packed_size.max(size))
    }

    /// Takes the packed bytes, unless the input ends among them.
    pub fn take_packed(&mut self) -> Option<Vec<u8>> {
        let length = usize::try_from(self.packed.packed_size?).ok()?;
        let bytes = self.input.peek(length).get(..length)?.to_vec();
        self.consume(length);
        Some(bytes)
    }

    /// Hands `read` the unpacked bytes, which end in an error if the checksum is wrong.
    pub fn stream<T>(&mut self, read: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        Ok(match self.packed.method {
            _ if self.packed.is_encrypted => {
                return Err(damaged("it needs a password; unzip it first"));
            }
            STORED => read(&mut Checked::new(self, |member| member)),
            DEFLATED => {
                read(&mut Checked::new(flate2::bufread::DeflateDecoder::new(self), |d| d.get_mut()))
            }
            ZSTD => read(&mut Checked::new(zstd::Decoder::with_buffer(self)?, |d| d.get_mut())),
            method => {
                return Err(damaged(&format!(
                    "compression method {method} is not read; unzip it first"
                )));
            }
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
        if self.packed.packed_size != Some(self.taken) && self.input.peek(1).is_empty() {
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
struct Checked<'a, 'b, R> {
    unpacker: R,
    member_of: fn(&mut R) -> &mut Member<'a, 'b>,
    crc: Crc,
}

impl<'a, 'b, R> Checked<'a, 'b, R> {
    fn new(unpacker: R, member_of: fn(&mut R) -> &mut Member<'a, 'b>) -> Self {
        Self { unpacker, member_of, crc: Crc::new() }
    }
}

impl<R: Read> Read for Checked<'_, '_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.unpacker.read(into)?;
        self.crc.update(&into[..count]);
        if count == 0 && !into.is_empty() {
            let member = (self.member_of)(&mut self.unpacker);
            member.finish()?;
            member.packed.verify(&self.crc)?;
        }
        Ok(count)
    }
}

impl Packed {
    /// Unpacks a small member.
    pub fn unpack(self, mut bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        thread_local! {
            // Setting one up takes as long as inflating a game.
            static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(false));
        }
        if self.method == DEFLATED {
            let mut unpacked = Vec::with_capacity(self.size as usize + 512);
            INFLATER
                .with_borrow_mut(|inflater| {
                    inflater.reset(false);
                    inflater.decompress_vec(&bytes, &mut unpacked, FlushDecompress::Finish)
                })
                .map_err(|_| damaged("its packed data is damaged"))?;
            bytes = unpacked;
        }
        let mut crc = Crc::new();
        crc.update(&bytes);
        self.verify(&crc).map(|()| bytes)
    }

    fn verify(self, crc: &Crc) -> io::Result<()> {
        if u64::from(crc.sum()) == self.crc {
            Ok(())
        } else {
            Err(damaged("it is damaged: its checksum is wrong"))
        }
    }
}
