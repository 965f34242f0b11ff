//! Reads the members of a zip, by its directory.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow::{self, Continue};

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::container::{Opener, ReadSeek};
use super::limit::Watched;
use super::listed::{Listed, MAX_MANIFEST};
use super::other_programs::OtherProgram;
use super::small_file::SmallContent;
use super::source::{damaged, too_large};
use super::workbook::{WorkbookKind, open_document_type};
use super::{Found, SkipReason, Source};
use crate::record::{Cause, Fault};
use crate::store::Checksum;

/// A zip up to this size takes fewer system calls to hold than to seek in.
const LONGEST_HELD: u64 = 1 << 20;

/// Whether these bytes have the mark of a zip's end. Its third byte is never in a text.
pub(super) fn has_end(bytes: &[u8]) -> bool {
    memchr::memchr_iter(5, bytes).any(|at| bytes[at.saturating_sub(2)..].starts_with(b"PK\x05\x06"))
}

impl Opener<'_, '_> {
    pub(super) fn open_zip(&mut self, source: &Source, file: &mut dyn ReadSeek) -> ControlFlow<()> {
        if self.search.only_sheets && !source.is_sheet() && !may_list_a_sheet(file).unwrap_or(true)
        {
            return Continue(());
        }
        let mut bytes = Vec::new();
        let length = file.seek(SeekFrom::End(0)).and_then(|length| {
            file.rewind()?;
            if length <= LONGEST_HELD {
                bytes.resize(length as usize, 0);
                file.read_exact(&mut bytes)?;
            }
            Ok(length)
        });
        match length {
            Ok(length @ ..=LONGEST_HELD) => {
                self.open_directory(source, &mut io::Cursor::new(bytes), length)
            }
            Ok(length) => self.open_directory(
                source,
                &mut Buffered { reader: BufReader::new(file), position: 0 },
                length,
            ),
            Err(error) => self.report(source, &error),
        }
    }

    fn open_directory(
        &mut self,
        source: &Source,
        file: &mut dyn ReadSeek,
        length: u64,
    ) -> ControlFlow<()> {
        let mut start = [0; 4];
        let starts_as_zip = file.read_exact(&mut start).is_ok() && start.starts_with(b"PK");
        let mut zip = match ZipArchive::new(&mut *file) {
            Ok(zip) => zip,
            Err(ZipError::Io(error)) => return self.report(source, &error),
            Err(_) => {
                let reason =
                    "this zip is cut off or damaged: the directory at its end cannot be read";
                return (self.sink)(Found::Fault(source, Fault::new(Cause::Truncated, reason)));
            }
        };
        if let Some(kind) = WorkbookKind::of_zip(&mut zip) {
            return self.open_workbook(source, kind, file);
        } else if let Some(program) = other_program(&mut zip) {
            return (self.sink)(program.found_in(source));
        }
        let entries = || (0..zip.len()).filter_map(|index| zip.by_index_data(index).ok());
        if entries().map(|entry| u128::from(entry.compressed_size())).sum::<u128>() > length.into()
        {
            return self.report(
                source,
                &too_large("the members of this zip overlap, and so unpack to more than its size"),
            );
        } else if starts_as_zip && zip.offset() > 0 {
            return self.report(
                source,
                &damaged("these are several zips that were joined; give each by itself"),
            );
        }
        let last_listing = entries().map(|entry| entry.central_header_start()).max();
        let directory = zip.central_directory_start();
        let has_namesakes = zip.has_duplicate_names();
        self.open_zip_members(source, &mut zip)?;
        if has_namesakes {
            self.report(source, &damaged("several members of this zip have one name, and only the last is read; unzip it"))?;
        } else if lists_more(file, directory, last_listing).unwrap_or(false) {
            self.report(
                source,
                &damaged(
                    "this zip has more members than it says, and those are not read; unzip it",
                ),
            )?;
        }
        Continue(())
    }

    fn open_zip_members(
        &mut self,
        source: &Source,
        zip: &mut ZipArchive<impl Read + Seek>,
    ) -> ControlFlow<()> {
        let listed = listed_in(source, zip);
        for index in 0..zip.len() {
            let Ok(entry) = zip.by_index_data(index) else { continue };
            let member =
                source.member(&self.search.decode_name(entry.name_raw(), entry.name().ok()));
            let (size, crc) = (entry.size(), entry.crc32());
            if source.depth == 0 {
                self.meter.update_packed(|_| {
                    entry.header_start().saturating_add(entry.compressed_size())
                });
            }
            let is_simple = matches!(
                entry.compression(),
                CompressionMethod::Stored | CompressionMethod::Deflated
            );
            let is_small = is_simple
                && !entry.encrypted()
                && self.search.defers(&member, size.max(entry.compressed_size()));
            if member.name.ends_with('/') || !self.search.wants(&member) {
                continue;
            } else if member.is_shadow() {
                (self.sink)(member.skipped(SkipReason::NoGames))?;
            } else if let Some(reason) =
                listed.reason_to_skip(&member.name, || Some(Checksum::new(crc, size)))
            {
                (self.sink)(member.skipped(reason))?;
            } else if let Err(error) = self.meter.add_unpacked(size) {
                return self.report(source, &error);
            } else if is_small {
                match packed_content(zip, index) {
                    Ok(content) => self.defer(member, size, content)?,
                    Err(error) => self.report(&member, &error)?,
                }
            } else {
                match zip.by_index(index) {
                    Ok(content) => self.open(&member, &mut within(size, content))?,
                    Err(error) => self.report(&member, &explained(error))?,
                }
                if self.meter.is_exceeded() {
                    break;
                }
            }
        }
        Continue(())
    }
}

/// Searches the bytes of a zip's directory, which is many times faster than to parse them.
fn may_list_a_sheet(file: &mut dyn ReadSeek) -> io::Result<bool> {
    /// What follows the directory of a zip that has no long comment.
    const END_BYTES: u64 = 1024;
    const LONGEST_DIRECTORY: u32 = 64 << 20;
    let length = file.seek(SeekFrom::End(0))?;
    let mut last = |count: u64| {
        let mut bytes = vec![0; count.min(length) as usize];
        file.seek(SeekFrom::Start(length.saturating_sub(count)))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    };
    let end = last(END_BYTES)?;
    let size = memchr::memmem::rfind(&end, b"PK\x05\x06")
        .and_then(|at| end.get(at + 12..)?.first_chunk().copied().map(u32::from_le_bytes));
    match size {
        Some(size @ ..=LONGEST_DIRECTORY) => {
            Ok(Source::mentions_a_sheet(&last(u64::from(size) + END_BYTES)?))
        }
        _ => Ok(true),
    }
}

/// The program whose document a zip is, if it is one that is not read.
fn other_program(zip: &mut ZipArchive<impl Read + Seek>) -> Option<OtherProgram> {
    let is_text = open_document_type(zip).starts_with("text");
    let has = |name| zip.index_for_name(name).is_some();
    if has("xl/workbook.bin") || has("Index/CalculationEngine.iwa") {
        Some(OtherProgram::OtherWorkbook)
    } else {
        (is_text || has("word/document.xml") || has("word/document2.xml"))
            .then_some(OtherProgram::Word)
    }
}

/// The files that the manifests in a zip list.
fn listed_in(source: &Source, zip: &mut ZipArchive<impl Read + Seek>) -> Listed {
    let mut listed = Listed::default();
    let names = zip.file_names_raw().enumerate().filter(|(_, name)| Listed::may_be_manifest(name));
    let indices: Vec<_> = names.map(|(index, _)| index).collect();
    for index in indices {
        let Ok(member) = zip.by_index(index) else { continue };
        let name = source.member(&String::from_utf8_lossy(member.name_raw())).name;
        let text = io::read_to_string(member.take(MAX_MANIFEST)).unwrap_or_default();
        // A zip of a site or of copies alone is like that folder itself.
        let Some((folder, _)) = name[source.name.len()..].rsplit_once('/') else { continue };
        let is_inside = |name: &[u8]| name.starts_with(folder.trim_start_matches('/').as_bytes());
        let is_around = |name: &[u8]| name.starts_with(b"__MACOSX") || name.ends_with(b"/");
        let is_whole_input = zip.file_names_raw().all(|name| is_inside(name) || is_around(name));
        listed.add(&name, &text, is_whole_input);
    }
    listed
}

/// The packed bytes of a small member, which any thread can unpack.
fn packed_content(
    zip: &mut ZipArchive<impl Read + Seek>,
    index: usize,
) -> io::Result<SmallContent> {
    let mut member = zip.by_index_raw(index).map_err(explained)?;
    let mut bytes = vec![0; member.compressed_size() as usize];
    member.read_exact(&mut bytes)?;
    let is_deflated = member.compression() == CompressionMethod::Deflated;
    Ok(SmallContent::Zipped { bytes, is_deflated, crc: member.crc32() })
}

/// A reader that fails once it gives more than the size that its member states.
pub(super) fn within(mut size: u64, member: impl Read) -> impl Read {
    Watched(member, move |read: io::Result<usize>| {
        let count = read?;
        size = size
            .checked_sub(count as u64)
            .ok_or_else(|| damaged("it is larger than the zip says"))?;
        Ok(count)
    })
}

fn explained(error: ZipError) -> io::Error {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            damaged("it needs a password; unzip it first")
        }
        ZipError::Io(error) => error,
        other => damaged(format!("{other}; unzip it first")),
    }
}

/// Whether the directory goes on after its last counted entry. Some programs let the count wrap
/// round at 65,536.
fn lists_more(
    file: &mut dyn ReadSeek,
    directory: u64,
    last_listing: Option<u64>,
) -> io::Result<bool> {
    let mut listing = [0; 46];
    file.seek(SeekFrom::Start(last_listing.unwrap_or(directory)))?;
    if last_listing.is_some() {
        file.read_exact(&mut listing)?;
        let lengths =
            [28, 30, 32].map(|at| i64::from(u16::from_le_bytes([listing[at], listing[at + 1]])));
        file.seek(SeekFrom::Current(lengths.iter().sum()))?;
    }
    file.read_exact(&mut listing)?;
    Ok(listing.starts_with(b"PK\x01\x02"))
}

/// A `BufReader` that keeps its buffer over the seeks before each member.
struct Buffered<R> {
    reader: BufReader<R>,
    position: u64,
}

impl<R: Read> Read for Buffered<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.reader.read(into).inspect(|&count| self.position += count as u64)
    }
}

impl<R: Read + Seek> Seek for Buffered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(place) if let Some(step) = place.checked_signed_diff(self.position) => {
                self.reader.seek_relative(step).map(|()| place)?
            }
            SeekFrom::Current(0) => self.position,
            other => self.reader.seek(other)?,
        };
        Ok(self.position)
    }
}
