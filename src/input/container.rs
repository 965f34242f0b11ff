//! Tells what a file is by its content, and opens the containers, one inside another.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;

use flate2::bufread::MultiGzDecoder;

use super::limit::{Meter, Watched};
use super::other_programs::OtherProgram;
use super::source::too_large;
use super::walk::Search;
use super::{Found, Sink, Source, tar, zip};
use crate::record::Fault;

const MAX_DEPTH: usize = 4;
/// The header of a tar is the longest mark.
const HEAD_BYTES: u64 = 512;
/// A zip after other bytes is known by its end, which lies within so many bytes.
const TAIL_BYTES: u64 = 1024;
/// A container that must seek is held in memory up to this size, and else in a temporary file.
const LONGEST_HELD: usize = 4 << 20;
/// A dictionary of 128 MiB, which is zstd's limit too and twice what `xz -9` uses, and the decoder.
const XZ_MEMORY_KIB: u32 = 129 << 10;

pub(super) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Container {
    Zip,
    Tar,
    /// The wrapper of old Excel and Word files, and of much else, such as `Thumbs.db`.
    Compound,
    Gzip,
    Zstd,
    Xz,
    Bzip2,
    Other(OtherProgram),
}

/// Whether a file that begins with these bytes is neither packed nor UTF-16, so that text can be added to it.
pub(crate) fn is_plain_text(head: &[u8]) -> bool {
    Container::of(head).is_none() && !head.contains(&0)
}

impl Container {
    /// The container that begins with these bytes.
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            _ if tar::is_header(head) => Some(Self::Tar),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, ..] => Some(Self::Compound),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            // The mark of a block or of the end follows.
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => Some(Self::Bzip2),
            _ => OtherProgram::of(head).map(Self::Other),
        }
    }

    /// As [`Container::of`], for a whole file, which may be a zip after other bytes.
    pub fn of_whole(bytes: &[u8]) -> Option<Self> {
        let tail = &bytes[bytes.len().saturating_sub(TAIL_BYTES as usize)..];
        Self::of(bytes).or_else(|| zip::has_end(tail).then_some(Self::Zip))
    }

    fn decompressor<'a>(self, input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
        let input = BufReader::new(input);
        Ok(match self {
            Self::Gzip => Box::new(PaddedGzip(MultiGzDecoder::new(input))),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(input)?),
            Self::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(input)),
            _ => {
                let name_the_limit = |read: io::Result<usize>| match read {
                    Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                        Err(too_large("the xz dictionary is larger than 128 MiB"))
                    }
                    other => other,
                };
                let decoder = lzma_rust2::XzReader::new_mem_limit(input, true, XZ_MEMORY_KIB);
                // A read that fails drops all that it has decoded, so the reads are short.
                Box::new(ShortReads(Watched(decoder, name_the_limit)))
            }
        })
    }
}

/// The tar of macOS fills a piped gzip up with zeros, which are no further member.
struct PaddedGzip<R>(MultiGzDecoder<R>);

impl<R: BufRead> Read for PaddedGzip<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.0.read(into).or_else(|error| {
            let is_padding = error.to_string() == "invalid gzip header"
                && self.0.get_mut().bytes().all(|byte| byte.is_ok_and(|byte| byte == 0));
            if is_padding { Ok(0) } else { Err(error) }
        })
    }
}

struct ShortReads<R>(R);

impl<R: Read> Read for ShortReads<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = into.len().min(4 << 10);
        self.0.read(&mut into[..count])
    }
}

/// Opens one file, and passes what it holds to a sink.
pub(super) struct Opener<'a, 'b> {
    pub search: &'a Search,
    pub meter: &'a Meter<'a>,
    pub sink: &'a mut Sink<'b>,
}

impl Opener<'_, '_> {
    pub fn open_file(&mut self, source: &Source, file: &mut dyn ReadSeek) -> ControlFlow<()> {
        match container_of(file) {
            Err(error) => self.report(source, &error),
            Ok(Some(container @ (Container::Zip | Container::Compound))) => {
                self.open_seekable(source, container, file)
            }
            Ok(_) => self.open_outermost(source, file),
        }
    }

    /// Opens a stream that is in no container.
    pub fn open_outermost(&mut self, source: &Source, stream: &mut dyn Read) -> ControlFlow<()> {
        let meter = self.meter;
        let count = |read: io::Result<usize>| {
            read.inspect(|&count| meter.update_packed(|sum| sum + count as u64))
        };
        self.open(source, &mut Watched(stream, count))
    }

    pub fn open(&mut self, source: &Source, stream: &mut dyn Read) -> ControlFlow<()> {
        self.open_layer(source, stream, false)
    }

    fn open_layer(
        &mut self,
        source: &Source,
        stream: &mut dyn Read,
        is_unpacked: bool,
    ) -> ControlFlow<()> {
        let mut head = Vec::with_capacity(HEAD_BYTES as usize);
        // What comes before an error is still read, but a decoder that has failed is not asked again.
        let mut failure = stream.take(HEAD_BYTES).read_to_end(&mut head).err();
        let rest = stream.take(if failure.is_some() { 0 } else { u64::MAX });
        let rest = Watched(rest, |read| failure.take().map_or(read, Err));
        let named_as_zip =
            (source.has_extension(&["zip"]) && head.contains(&0)).then_some(Container::Zip);
        let container = Container::of(&head).or(named_as_zip);
        let stream = &mut head.chain(rest);
        match container {
            None => self.open_text(source, stream, self.search.encoding),
            Some(Container::Other(program)) => (self.sink)(program.found_in(source)),
            Some(container @ (Container::Zip | Container::Compound)) => {
                let mut copy = tempfile::SpooledTempFile::new(LONGEST_HELD);
                match io::copy(stream, &mut copy) {
                    Ok(_) => self.open_seekable(source, container, &mut copy),
                    Err(error) => self.report(source, &error),
                }
            }
            // A compressed tar is one level.
            Some(Container::Tar) if is_unpacked => {
                self.open_tar(&Source { depth: source.depth - 1, ..source.clone() }, stream)
            }
            Some(_) if source.depth >= MAX_DEPTH => self.refuse_depth(source),
            Some(Container::Tar) => self.open_tar(source, stream),
            Some(compression) => match compression.decompressor(stream) {
                Ok(unpacked) => {
                    let meter = self.meter;
                    let charge = |read: io::Result<usize>| {
                        read.and_then(|count| meter.add_unpacked(count as u64).map(|()| count))
                    };
                    let inner = Source { depth: source.depth + 1, ..source.clone() };
                    self.open_layer(&inner, &mut Watched(unpacked, charge), true)
                }
                Err(error) => self.report(source, &error),
            },
        }
    }

    fn open_seekable(
        &mut self,
        source: &Source,
        container: Container,
        file: &mut dyn ReadSeek,
    ) -> ControlFlow<()> {
        match container {
            _ if source.depth >= MAX_DEPTH => self.refuse_depth(source),
            Container::Compound => self.open_compound(source, file),
            _ => self.open_zip(source, file),
        }
    }

    fn refuse_depth(&mut self, source: &Source) -> ControlFlow<()> {
        (self.sink)(Found::Fault(source, Fault::limit("archives are nested more than 4 deep")))
    }

    pub fn report(&mut self, source: &Source, error: &io::Error) -> ControlFlow<()> {
        (self.sink)(source.unreadable(error))
    }
}

/// Looks at both ends of a file, and goes back to its start.
fn container_of(file: &mut dyn ReadSeek) -> io::Result<Option<Container>> {
    let mut ends = Vec::with_capacity((HEAD_BYTES + TAIL_BYTES) as usize);
    file.take(HEAD_BYTES).read_to_end(&mut ends)?;
    if Container::of(&ends).is_none() {
        let length = file.seek(SeekFrom::End(0))?;
        file.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES).max(ends.len() as u64)))?;
        file.take(TAIL_BYTES).read_to_end(&mut ends)?;
    }
    file.rewind()?;
    Ok(Container::of_whole(&ends))
}
