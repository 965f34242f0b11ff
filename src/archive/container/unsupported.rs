//! Files that are not read, but are known well enough to tell the user what to do with them.

use memchr::memmem;

use crate::archive::peek::PeekReader;
use crate::archive::source::{Chunk, Source};
use crate::record::{Cause, Fault};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::archive) enum Unsupported {
    SevenZip,
    Rar,
    Word,
    Excel,
    /// The wrapper of old Word and Excel files, and of much else, such as `Thumbs.db`.
    Compound,
    Pdf,
    Parquet,
}

impl Unsupported {
    /// The kind of a file that begins with these bytes.
    pub fn of(head: &[u8]) -> Option<Self> {
        const MARKS: [(&[u8], Unsupported); 6] = [
            (b"7z\xbc\xaf\x27\x1c", Unsupported::SevenZip),
            (b"Rar!\x1a\x07", Unsupported::Rar),
            (b"{\\rtf", Unsupported::Word),
            (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", Unsupported::Compound),
            (b"%PDF-", Unsupported::Pdf),
            (b"PAR1", Unsupported::Parquet),
        ];
        let marked = MARKS.iter().find(|(mark, _)| head.starts_with(mark));
        marked.map(|&(_, kind)| kind).or_else(|| Self::of_open_document(head))
    }

    /// OpenDocument is a zip whose first member is its media type, stored.
    fn of_open_document(head: &[u8]) -> Option<Self> {
        let kind = head.get(30..)?.strip_prefix(b"mimetypeapplication/vnd.oasis.opendocument.")?;
        if kind.starts_with(b"text") {
            Some(Self::Word)
        } else {
            kind.starts_with(b"spreadsheet").then_some(Self::Excel)
        }
    }

    /// The kind of a zip that has a member of this name.
    pub fn of_zip_member(name: &[u8]) -> Option<Self> {
        match name {
            b"word/document.xml" | b"word/document2.xml" => Some(Self::Word),
            b"xl/workbook.xml" | b"xl/workbook.bin" => Some(Self::Excel),
            _ => None,
        }
    }

    /// Tells what a compound file wraps by the name of its main stream, which may lie anywhere.
    pub fn of_compound(source: &Source, input: &mut PeekReader) -> Self {
        const WORD: &[u8] = b"W\0o\0r\0d\0D\0o\0c\0u\0m\0e\0n\0t\0";
        const EXCEL: &[u8] = b"W\0o\0r\0k\0b\0o\0o\0k\0\0\0";
        // A document may embed a workbook, so the file's name has the first say.
        if source.has_extension(&["doc"]) {
            return Self::Word;
        } else if source.has_extension(&["xls"]) {
            return Self::Excel;
        }
        let found = input.skip_to(WORD.len(), |bytes| {
            let find = |name, kind| Some((memmem::find(bytes, name)?, kind));
            find(WORD, Self::Word).or_else(|| find(EXCEL, Self::Excel))
        });
        found.unwrap_or(Self::Compound)
    }

    /// Whether people keep games in it, so that skipping it could lose some.
    pub fn may_hide_games(self) -> bool {
        matches!(self, Self::SevenZip | Self::Rar | Self::Word)
    }

    /// What a file of this kind counts as.
    pub fn chunk(self, source: &Source) -> Chunk {
        if self.may_hide_games() || source.promises_games() {
            Chunk::fault(source, Fault::new(Cause::NotARecord, self.advice()))
        } else {
            Chunk::Skipped(source.name.clone())
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::SevenZip => "this is a 7z archive; unpack it first",
            Self::Rar => "this is a rar archive; unpack it first",
            Self::Word => "this is a document of Word or the like; save it as plain text",
            Self::Excel => "this is a workbook of Excel or the like; save it as CSV or plain text",
            Self::Compound => "this may be a file of Word or Excel; save it as plain text",
            Self::Pdf => "this is a PDF file; copy its games and save them as plain text",
            Self::Parquet => "this is a Parquet table; give the records that it was made from",
        }
    }
}
