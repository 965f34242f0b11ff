//! Files that are not read, but are known well enough to tell the user what to do with them.

use super::{Found, Source};
use crate::record::{Cause, Fault};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OtherProgram {
    SevenZip,
    Rar,
    Word,
    /// Excel's `.xlsb`, and Apple's Numbers.
    OtherWorkbook,
    /// A workbook or a document that is encrypted.
    Locked,
    /// Any other compound file.
    Compound,
    Pdf,
    Parquet,
}

impl OtherProgram {
    /// The kind of a file that begins with these bytes.
    pub fn of(head: &[u8]) -> Option<Self> {
        const MARKS: [(&[u8], OtherProgram); 5] = [
            (b"7z\xbc\xaf\x27\x1c", OtherProgram::SevenZip),
            (b"Rar!\x1a\x07", OtherProgram::Rar),
            (b"{\\rtf", OtherProgram::Word),
            (b"%PDF-", OtherProgram::Pdf),
            (b"PAR1", OtherProgram::Parquet),
        ];
        MARKS.iter().find(|(mark, _)| head.starts_with(mark)).map(|&(_, kind)| kind)
    }

    /// A fault if people keep games in such files, so that skipping it could lose some.
    pub fn found_in(self, source: &Source) -> Found<'_> {
        let fault = Fault::new(Cause::NotARecord, self.advice());
        match self {
            Self::Compound | Self::Pdf | Self::Parquet => source.without_games(fault),
            _ => Found::Fault(source, fault),
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::SevenZip => "this is a 7z archive; unpack it first",
            Self::Rar => "this is a rar archive; unpack it first",
            Self::Word => "this is a document of Word or the like; save it as plain text",
            Self::OtherWorkbook => "this kind of workbook is not read; save it as .xlsx",
            Self::Locked => "this file needs a password; save it without one",
            Self::Compound => {
                "this may be a file of Word or Excel; save it as plain text or as .xlsx"
            }
            Self::Pdf => "this is a PDF file; copy its games and save them as plain text",
            Self::Parquet => "this is a Parquet table; give the records that it was made from",
        }
    }
}
