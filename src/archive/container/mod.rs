//! Tells containers by their content and opens them, one inside another.

mod decompress;
mod tar;
mod unsupported;
mod zip;

use std::io::{self, Read};
use std::ops::ControlFlow::{self, Continue};

use self::decompress::{Compression, Decompressor};
use self::unsupported::Unsupported;
use self::zip::ZipLayout;
use super::decode::{Decoder, decode};
use super::peek::{PeekReader, ReadSeek};
use super::source::{Chunk, ChunkSink, FileContent, SmallFile, Source};
use super::text;
use crate::record::{Fault, holds_games};

const MAX_DEPTH: usize = 4;
const HEAD_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Container {
    Zip,
    Tar,
    Compressed(Compression),
    Unsupported(Unsupported),
}

impl Container {
    /// The container that begins with these bytes.
    pub fn of(head: &[u8]) -> Option<Self> {
        if tar::is_header(head) {
            Some(Self::Tar)
        } else if let Some(unsupported) = Unsupported::of(head) {
            Some(Self::Unsupported(unsupported))
        } else if zip::begins(head) {
            Some(Self::Zip)
        } else {
            Compression::of(head).map(Self::Compressed)
        }
    }

    /// Whether a whole file needs an [`ContainerReader`] to tell what it is.
    pub fn may_be(bytes: &[u8]) -> bool {
        Self::of(bytes).is_some() || zip::may_end_in(bytes)
    }

    pub fn may_hold_games(self) -> bool {
        !matches!(self, Self::Unsupported(unsupported) if !unsupported.may_hide_games())
    }
}

/// Reads whatever a stream holds into a sink.
pub(super) struct ContainerReader<'a, 'b> {
    pub sink: &'a mut ChunkSink<'b>,
    /// Whether the last member reported damage, which the containers round it will meet again.
    has_reported: bool,
}

impl<'a, 'b> ContainerReader<'a, 'b> {
    pub fn new(sink: &'a mut ChunkSink<'b>) -> Self {
        Self { sink, has_reported: false }
    }

    pub fn open(&mut self, source: &Source, stream: &mut dyn Read) -> ControlFlow<()> {
        self.has_reported = false;
        self.open_layer(source, &mut PeekReader::of_stream(stream), false)
    }

    pub fn open_file(
        &mut self,
        source: &Source,
        file: &mut dyn ReadSeek,
        length: u64,
    ) -> ControlFlow<()> {
        self.has_reported = false;
        self.open_layer(source, &mut PeekReader::of_file(file, length), false)
    }

    fn open_layer(
        &mut self,
        source: &Source,
        input: &mut PeekReader,
        is_unpacked: bool,
    ) -> ControlFlow<()> {
        match Container::of(input.peek(HEAD_BYTES)) {
            None => self.open_unmarked(source, input),
            Some(Container::Unsupported(Unsupported::Compound)) => {
                (self.sink)(Unsupported::of_compound(source, input).chunk(source))
            }
            Some(Container::Unsupported(unsupported)) => (self.sink)(unsupported.chunk(source)),
            // A compressed tar is one level.
            Some(Container::Tar) if is_unpacked => {
                self.open_tar(&Source { depth: source.depth - 1, ..source.clone() }, input)
            }
            Some(_) if source.depth >= MAX_DEPTH => self.refuse_depth(source),
            Some(Container::Tar) => self.open_tar(source, input),
            Some(Container::Zip) => self.open_zip(source, ZipLayout::of(input), input),
            Some(Container::Compressed(compression)) => {
                let inner = Source { depth: source.depth + 1, ..source.clone() };
                match Decompressor::new(compression, input) {
                    Ok(mut unpacked) => {
                        self.open_layer(&inner, &mut PeekReader::of_stream(&mut unpacked), true)
                    }
                    Err(error) => self.report(source, &error),
                }
            }
        }
    }

    /// Opens a text, or a zip that does not begin as one.
    fn open_unmarked(&mut self, source: &Source, input: &mut PeekReader) -> ControlFlow<()> {
        let head = input.peek(HEAD_BYTES);
        let decoder = Decoder::new(head, source.encoding);
        // A zip whose first bytes are damaged still has its other members.
        let is_scarred_zip =
            source.has_extension(&["zip"]) && head.contains(&0) && !head.starts_with(b"\xff\xfe");
        let stub = zip::before_members(&head[..head.len().min(HEAD_BYTES)]);
        // No encoding needs guessing to tell games from the program of a self-extracting zip.
        let (stub, _) = decode(stub, Some(encoding_rs::UTF_8));
        let may_be_zip = is_scarred_zip || !holds_games(&stub);
        let layout = if may_be_zip { ZipLayout::of(input) } else { ZipLayout::Unknown };
        if !is_scarred_zip && !layout.has_members() {
            self.has_reported = text::read(source, decoder, input, self.sink)?;
            Continue(())
        } else if source.depth >= MAX_DEPTH {
            self.refuse_depth(source)
        } else {
            self.open_zip(source, layout, input)
        }
    }

    fn refuse_depth(&mut self, source: &Source) -> ControlFlow<()> {
        (self.sink)(Chunk::fault(source, Fault::limit("archives are nested more than 4 deep")))
    }

    fn report(&mut self, source: &Source, error: &io::Error) -> ControlFlow<()> {
        if std::mem::replace(&mut self.has_reported, true) {
            return Continue(());
        }
        (self.sink)(Chunk::io_fault(source, error))
    }

    fn hand_over(&mut self, source: Source, size: u64, content: FileContent) -> ControlFlow<()> {
        self.has_reported = false;
        if source.is_named_as_no_table() {
            return Continue(());
        }
        (self.sink)(Chunk::Small(SmallFile { source, size: size as usize, content }))
    }
}
