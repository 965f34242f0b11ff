//! Opens zip, tar, gzip and zstd, one inside another.

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow::{self, Continue};

use super::decode::Decoder;
use super::lookahead::Lookahead;
use super::readers::{Exact, Gunzip};
use super::source::{Content, Sink, SmallFile, Source, Unit};
use super::{text, zip};
use crate::record::Fault;

const MAX_DEPTH: usize = 4;
const TAR_BLOCK: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Container {
    Zip,
    Tar,
    Gzip,
    Zstd,
}

impl Container {
    /// The container that begins with these bytes.
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            _ if head.starts_with(zip::MEMBER) || head.starts_with(zip::END) => Some(Self::Zip),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            _ if head.get(257..263).is_some_and(|mark| mark == b"ustar\0" || mark == b"ustar ") => {
                head[..257].contains(&0).then_some(Self::Tar)
            }
            _ => None,
        }
    }
}

/// Reads whatever a stream holds into a sink.
pub(super) struct Opener<'a, 'b> {
    pub sink: &'a mut Sink<'b>,
    /// Whether the last member reported damage, which the containers round it will meet again.
    has_reported: bool,
}

impl<'a, 'b> Opener<'a, 'b> {
    pub fn new(sink: &'a mut Sink<'b>) -> Self {
        Self { sink, has_reported: false }
    }

    pub fn open(&mut self, source: &Source, input: &mut dyn Read) -> ControlFlow<()> {
        self.has_reported = false;
        self.open_layer(source, &mut Lookahead::new(input), false)
    }

    fn open_layer(
        &mut self,
        source: &Source,
        input: &mut Lookahead,
        is_unpacked: bool,
    ) -> ControlFlow<()> {
        let head = input.peek(TAR_BLOCK);
        // A zip whose first bytes are damaged still has its other members.
        let is_scarred_zip = || {
            source.has_extension(&["zip"]) && head.contains(&0) && !head.starts_with(b"\xff\xfe")
        };
        let Some(container) =
            Container::of(head).or_else(|| is_scarred_zip().then_some(Container::Zip))
        else {
            self.has_reported = text::read(source, Decoder::new(head), input, self.sink)?;
            return Continue(());
        };
        // A compressed tar is one level.
        let depth = source.depth - usize::from(is_unpacked && container == Container::Tar);
        if depth >= MAX_DEPTH {
            return (self.sink)(Unit::fault(
                source,
                Fault::limit("archives are nested more than 4 deep"),
            ));
        }
        let (source, inner) =
            (&Source { depth, ..source.clone() }, &Source { depth: depth + 1, ..source.clone() });
        match container {
            Container::Zip => self.open_zip(source, input),
            Container::Tar => self.open_tar(source, input),
            Container::Gzip => {
                self.open_layer(inner, &mut Lookahead::new(&mut Gunzip::new(input)), true)
            }
            Container::Zstd => match zstd::Decoder::with_buffer(input) {
                Ok(mut unpacked) => {
                    self.open_layer(inner, &mut Lookahead::new(&mut unpacked), true)
                }
                Err(error) => self.report(source, &error),
            },
        }
    }

    fn report(&mut self, source: &Source, error: &io::Error) -> ControlFlow<()> {
        if std::mem::replace(&mut self.has_reported, true) {
            return Continue(());
        }
        (self.sink)(Unit::io_fault(source, error))
    }

    fn hand_over(&mut self, source: Source, size: u64, content: Content) -> ControlFlow<()> {
        self.has_reported = false;
        (self.sink)(Unit::Small(SmallFile { source, size: size as usize, content }))
    }

    fn open_zip(&mut self, source: &Source, input: &mut Lookahead) -> ControlFlow<()> {
        let mut has_scar = false;
        loop {
            let step = match zip::seek_member(input) {
                Ok(true) => match zip::Member::open(input) {
                    Ok(mut member) => self
                        .open_zip_member(source, &mut member)
                        .map_continue(|()| member.finish())?,
                    Err(error) => Err(error),
                },
                Ok(false) => return Continue(()),
                Err(error) => Err(error),
            };
            if let Err(error) = step {
                // Rows are known by source and index, so the zip itself is reported once.
                if !has_scar {
                    has_scar = !self.has_reported;
                    self.report(source, &error)?;
                }
                if input.peek(1).is_empty() {
                    return Continue(());
                }
            }
        }
    }

    fn open_zip_member(&mut self, zip: &Source, member: &mut zip::Member) -> ControlFlow<()> {
        let source = zip.member(&member.name);
        if source.name.ends_with('/') {
            Continue(())
        } else if source.is_shadow() {
            (self.sink)(Unit::Skipped(source.name))
        } else if let Some(size) = member.size().filter(|&size| source.is_small(size))
            && let Some(bytes) = member.take_packed()
        {
            self.hand_over(source, size, Content::Zipped(member.packed, bytes))
        } else {
            let opened = member.stream(|unpacked| self.open(&source, unpacked));
            opened.unwrap_or_else(|error| (self.sink)(Unit::io_fault(&source, &error)))
        }
    }

    fn open_tar(&mut self, source: &Source, input: &mut Lookahead) -> ControlFlow<()> {
        let mut has_scar = false;
        loop {
            let mut failure = self.open_tar_members(source, input)?.err();
            // The crate stops after the first of the two empty blocks that end a tar.
            if input.peek(TAR_BLOCK).len() < TAR_BLOCK {
                failure = Some(input.shortfall());
            }
            // Members may follow a damaged header, or the end of a first tar.
            while input.fill_buf().is_ok_and(|rest| !rest.is_empty())
                && Container::of(input.peek(TAR_BLOCK)) != Some(Container::Tar)
            {
                input.consume(TAR_BLOCK);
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
        input: &mut Lookahead,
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
            let source = tar.member(&super::decode(&entry.path_bytes()));
            let (kind, size) = (entry.header().entry_type(), entry.size());
            let mut content = Exact(entry.take(size));
            if kind.is_dir() || kind.is_pax_global_extensions() {
                continue;
            } else if source.is_shadow() || !(kind.is_file() || kind.is_contiguous()) {
                (self.sink)(Unit::Skipped(source.name))?;
            } else if source.is_small(size) {
                let mut bytes = Vec::with_capacity(size as usize);
                match content.read_to_end(&mut bytes) {
                    Ok(_) => self.hand_over(source, size, Content::Loaded(bytes))?,
                    Err(_) => self.open(&source, &mut bytes.chain(content))?,
                }
            } else {
                self.open(&source, &mut content)?;
            }
        }
        Continue(Ok(()))
    }
}
