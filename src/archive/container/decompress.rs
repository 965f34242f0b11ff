//! Undoes each kind of compression, of a whole file or of a member of a zip.

use std::io::{self, BufRead, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::{DeflateDecoder, GzDecoder};
use lzma_rust2::XzReader;

/// A dictionary of 128 MiB, which is zstd's limit too and twice what `xz -9` uses, and the decoder.
const XZ_MEMORY_KIB: u32 = 129 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::archive) enum Compression {
    Stored,
    Deflate,
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

impl Compression {
    /// The compression of a file that begins with these bytes.
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            // The mark of a block or of the end follows.
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => Some(Self::Bzip2),
            _ => None,
        }
    }
}

/// Compressed streams, one after another. Unlike the decoders' own ways of joining them, it passes
/// over the zeros with which some tar programs pad their output.
pub(super) struct Decompressor<R: BufRead> {
    compression: Compression,
    /// Absent only if the next one could not be set up.
    stream: Option<Decoding<R>>,
}

impl<R: BufRead> Decompressor<R> {
    pub fn new(compression: Compression, input: R) -> io::Result<Self> {
        Ok(Self { compression, stream: Some(Decoding::new(compression, input)?) })
    }

    pub fn input(&mut self) -> Option<&mut R> {
        self.stream.as_mut().map(Decoding::input)
    }
}

impl<R: BufRead> Read for Decompressor<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.stream
            && !into.is_empty()
        {
            let count = stream.read(into)?;
            if count > 0 || self.compression == Compression::Deflate {
                return Ok(count);
            }
            let rest = stream.input();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            if rest.fill_buf()?.is_empty() {
                break;
            }
            let rest = self.stream.take().map(Decoding::into_input);
            self.stream = rest.map(|rest| Decoding::new(self.compression, rest)).transpose()?;
        }
        Ok(0)
    }
}

enum Decoding<R: BufRead> {
    Stored(R),
    Deflate(DeflateDecoder<R>),
    Gzip(GzDecoder<R>),
    Zstd(zstd::Decoder<'static, R>),
    Xz(Box<XzReader<R>>),
    Bzip2(BzDecoder<R>),
}

impl<R: BufRead> Decoding<R> {
    fn new(compression: Compression, input: R) -> io::Result<Self> {
        Ok(match compression {
            Compression::Stored => Self::Stored(input),
            Compression::Deflate => Self::Deflate(DeflateDecoder::new(input)),
            Compression::Gzip => Self::Gzip(GzDecoder::new(input)),
            Compression::Zstd => Self::Zstd(zstd::Decoder::with_buffer(input)?),
            Compression::Xz => {
                Self::Xz(Box::new(XzReader::new_mem_limit(input, false, XZ_MEMORY_KIB)))
            }
            Compression::Bzip2 => Self::Bzip2(BzDecoder::new(input)),
        })
    }

    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Stored(input) => input.read(into),
            Self::Deflate(decoder) => decoder.read(into),
            Self::Gzip(decoder) => decoder.read(into),
            Self::Zstd(decoder) => decoder.read(into),
            Self::Xz(decoder) => {
                // A read that fails drops all that it has decoded.
                let count = into.len().min(4 << 10);
                decoder.read(&mut into[..count]).map_err(name_the_limit)
            }
            Self::Bzip2(decoder) => decoder.read(into),
        }
    }

    fn input(&mut self) -> &mut R {
        match self {
            Self::Stored(input) => input,
            Self::Deflate(decoder) => decoder.get_mut(),
            Self::Gzip(decoder) => decoder.get_mut(),
            Self::Zstd(decoder) => decoder.get_mut(),
            Self::Xz(decoder) => decoder.inner_mut(),
            Self::Bzip2(decoder) => decoder.get_mut(),
        }
    }

    fn into_input(self) -> R {
        match self {
            Self::Stored(input) => input,
            Self::Deflate(decoder) => decoder.into_inner(),
            Self::Gzip(decoder) => decoder.into_inner(),
            Self::Zstd(decoder) => decoder.finish(),
            Self::Xz(decoder) => decoder.into_inner(),
            Self::Bzip2(decoder) => decoder.into_inner(),
        }
    }
}

fn name_the_limit(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::OutOfMemory {
        io::Error::new(io::ErrorKind::FileTooLarge, "the xz dictionary is larger than 128 MiB")
    } else {
        error
    }
}
