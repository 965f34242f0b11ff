//! The pages of a workbook become tables of text.

mod excel;
mod open_document;
mod page;

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;

use zip::ZipArchive;

use super::Source;
use super::container::{Opener, ReadSeek};
use super::other_programs::OtherProgram;
use super::source::{damaged, too_large};
use super::text::is_worth_reading;
use super::zip::within;
use crate::record::{Cause, Fault};

/// The most that a workbook may unpack to, and the most that its pages may take as text.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub(super) enum WorkbookKind {
    Xlsx,
    Xls,
    Ods,
}

impl WorkbookKind {
    pub fn of_zip(zip: &mut ZipArchive<impl Read + Seek>) -> Option<Self> {
        let is_ods = open_document_type(zip).starts_with("spreadsheet");
        zip.index_for_name("xl/workbook.xml").map(|_| Self::Xlsx).or(is_ods.then_some(Self::Ods))
    }
}

/// Such as `text` or `spreadsheet`, or nothing if the zip is no OpenDocument.
pub(super) fn open_document_type(zip: &mut ZipArchive<impl Read + Seek>) -> String {
    let media_type =
        zip.by_name("mimetype").ok().and_then(|member| io::read_to_string(member.take(100)).ok());
    let kind = media_type
        .as_deref()
        .and_then(|text| text.strip_prefix("application/vnd.oasis.opendocument."));
    kind.unwrap_or("").to_owned()
}

/// The name of each page that is not empty, and its rows as CSV.
pub(super) fn read_pages(
    kind: WorkbookKind,
    file: &mut dyn ReadSeek,
) -> io::Result<Vec<(String, String)>> {
    let mut pages = page::Pages::default();
    match kind {
        WorkbookKind::Xlsx => {
            check_size(&mut ZipArchive::new(&mut *file)?)?;
            excel::read_xlsx(file, &mut pages)
        }
        WorkbookKind::Ods => {
            let mut zip = ZipArchive::new(file)?;
            check_size(&mut zip)?;
            open_document::read(zip.by_name("content.xml")?, &mut pages)
        }
        WorkbookKind::Xls => excel::read_xls(file, &mut pages),
    }?;
    Ok(pages.finished)
}

/// Unpacks every part once, since a zip may state any size.
fn check_size(zip: &mut ZipArchive<impl Read + Seek>) -> io::Result<()> {
    let entries = (0..zip.len()).filter_map(|index| zip.by_index_data(index).ok());
    let sizes = entries.map(|entry| {
        // Excel's list of texts is held whole, and an empty text takes more in memory than in XML.
        let is_held = entry.name_raw().to_ascii_lowercase().ends_with(b"sharedstrings.xml");
        entry.size().saturating_mul(if is_held { 4 } else { 1 })
    });
    if sizes.fold(0, u64::saturating_add) > MAX_BYTES {
        return Err(past_the_limit());
    }
    for index in 0..zip.len() {
        let member = zip.by_index(index)?;
        io::copy(&mut within(member.size(), member), &mut io::sink())?;
    }
    Ok(())
}

fn past_the_limit() -> io::Error {
    too_large("the workbook unpacks to more than 256 MiB")
}

fn unreadable(error: impl std::fmt::Display) -> io::Error {
    damaged(format!("the workbook is damaged, or needs a password: {error}"))
}

impl Opener<'_, '_> {
    pub(super) fn open_workbook(
        &mut self,
        source: &Source,
        kind: WorkbookKind,
        file: &mut dyn ReadSeek,
    ) -> ControlFlow<()> {
        let pages = match read_pages(kind, file) {
            Ok(pages) => pages,
            Err(error) => return self.report(source, &error),
        };
        if let Err(error) =
            self.meter.add_unpacked(pages.iter().map(|(_, text)| text.len() as u64).sum())
        {
            return self.report(source, &error);
        }
        // A page's name must not look like an extension or a path.
        let pages = pages
            .into_iter()
            .map(|(name, text)| (source.member(&name.replace(['/', '\\', '.'], "_")), text));
        let has_games = |(page, text): &(Source, String)| {
            is_worth_reading(
                page,
                &text[..text.floor_char_boundary(64 << 10)],
                self.search.takes_positions,
            )
        };
        let pages: Vec<_> = pages.filter(has_games).collect();
        if pages.is_empty() {
            let reason =
                "no page of this workbook has games, or a heading such as Round,White,Black,Result";
            return (self.sink)(source.without_games(Fault::new(Cause::NotARecord, reason)));
        }
        pages.iter().try_for_each(|(page, text)| self.open_text(page, &mut text.as_bytes(), None))
    }

    /// Opens an old file of Office, which is told by the name of its main stream.
    pub(super) fn open_compound(
        &mut self,
        source: &Source,
        file: &mut dyn ReadSeek,
    ) -> ControlFlow<()> {
        let streams = cfb::CompoundFile::open(&mut *file).map(|compound| {
            ["Workbook", "Book", "WordDocument", "EncryptedPackage"]
                .map(|name| compound.is_stream(name))
        });
        let program = match streams {
            Ok([true, ..] | [_, true, ..]) => {
                return self.open_workbook(source, WorkbookKind::Xls, file);
            }
            Ok([.., true, _]) => OtherProgram::Word,
            Ok([.., true]) => OtherProgram::Locked,
            Err(error) if source.is_sheet() => return self.report(source, &unreadable(error)),
            _ if source.has_extension(&["doc"]) => OtherProgram::Word,
            _ => OtherProgram::Compound,
        };
        (self.sink)(program.found_in(source))
    }
}
