//! The small files that flags name: aliases, ratings and positions.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::container::Container;
use super::source::{damaged, too_large};
use super::workbook::{WorkbookKind, read_pages};
use super::{Encoding, TextReader};
use crate::notation::ParseError;
use crate::record::MAX_BYTES;
use crate::roster::Roster;
use crate::select::OptionError;

impl Roster {
    /// Reads tables of `name,alias` and of `player,rating`, each as CSV or as a workbook.
    ///
    /// # Errors
    ///
    /// A file cannot be read, or a row of it is wrong.
    pub fn from_files(
        aliases: Option<&Path>,
        ratings: Option<&Path>,
        encoding: Option<Encoding>,
    ) -> Result<Self, OptionError> {
        Self::default().with_files(aliases, ratings, encoding)
    }

    /// As [`Roster::from_files`], for a roster that has some of its values from elsewhere.
    ///
    /// # Errors
    ///
    /// A file cannot be read, or a row of it is wrong.
    pub fn with_files(
        mut self,
        aliases: Option<&Path>,
        ratings: Option<&Path>,
        encoding: Option<Encoding>,
    ) -> Result<Self, OptionError> {
        type Reader = fn(&mut Roster, &[String]) -> Result<(), ParseError>;
        let files: [(_, _, Reader); 2] =
            [("aliases", aliases, Self::read_aliases), ("ratings", ratings, Self::read_ratings)];
        for (flag, path, read) in files {
            let Some(path) = path else { continue };
            let pages = read_side_file(path, encoding);
            let pages = pages.map_err(|error| {
                OptionError::of(flag, format!("cannot read {}: {error}", path.display()))
            })?;
            read(&mut self, &pages)
                .map_err(|error| OptionError::of(flag, format!("{}: {error}", path.display())))?;
        }
        Ok(self)
    }
}

/// The text of a file or, of a workbook, each page that is not empty as CSV.
pub(crate) fn read_side_file(path: &Path, encoding: Option<Encoding>) -> io::Result<Vec<String>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_BYTES {
        return Err(too_large("it is longer than 16 MiB, which is hivetool's limit"));
    }
    let kind = match Container::of(&bytes) {
        None => {
            let mut text = Vec::new();
            TextReader::new(&bytes[..], encoding)
                .copy_to(&mut text)
                .map_err(|fault| damaged(fault.to_string()))?;
            if text.contains(&0) {
                return Err(damaged(
                    "it may be UTF-16 without a byte-order mark; save it as UTF-8",
                ));
            }
            return Ok(vec![String::from_utf8_lossy(&text).into_owned()]);
        }
        Some(Container::Compound) => Some(WorkbookKind::Xls),
        Some(Container::Zip) => {
            WorkbookKind::of_zip(&mut zip::ZipArchive::new(Cursor::new(&bytes))?)
        }
        Some(_) => None,
    };
    let kind = kind.ok_or_else(|| damaged("it is neither text nor a workbook; save it as CSV"))?;
    Ok(read_pages(kind, &mut Cursor::new(bytes))?.into_iter().map(|(_, text)| text).collect())
}
