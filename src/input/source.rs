//! The name of a file or of a member of an archive, and what the name promises.

use std::io;
use std::sync::Arc;

use super::{Found, SkipReason, Skipped};
use crate::record::{Cause, Fault};
use crate::text::printable;

/// The extensions of the files that are searched for rows of results before all others.
const SHEETS: [&str; 6] = ["csv", "tsv", "xlsx", "xlsm", "xls", "ods"];
const ARCHIVES: [&str; 9] = ["zip", "tar", "gz", "tgz", "zst", "xz", "txz", "bz2", "tbz2"];

#[derive(Clone)]
pub(crate) struct Source {
    pub name: Arc<str>,
    /// Whether the user named it, and not a folder or archive that holds it.
    pub is_named: bool,
    /// Whether it is the run's only input.
    pub is_alone: bool,
    /// How many containers it is inside.
    pub(super) depth: usize,
}

impl Source {
    pub fn found(name: &str) -> Self {
        Self { name: name.into(), is_named: false, is_alone: false, depth: 0 }
    }

    pub(super) fn member(&self, name: &str) -> Self {
        let path = [&self.name, "/", name.replace('\\', "/").trim_start_matches("./")].concat();
        Self { depth: self.depth + 1, ..Self::found(&path) }
    }

    /// Its name without any folder.
    pub(super) fn file_name(&self) -> &str {
        &self.name[memchr::memrchr2(b'/', b'\\', self.name.as_bytes()).map_or(0, |at| at + 1)..]
    }

    pub(super) fn has_extension(&self, extensions: &[&str]) -> bool {
        has_extension(&self.name, extensions)
    }

    pub fn is_sheet(&self) -> bool {
        Self::names_a_sheet(&self.name)
    }

    pub fn names_a_sheet(name: &str) -> bool {
        has_extension(name, &SHEETS)
    }

    /// Whether the extension of a sheet stands anywhere in these bytes.
    pub(super) fn mentions_a_sheet(bytes: &[u8]) -> bool {
        let starts_with = |rest: &[u8], word: &str| {
            rest.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word.as_bytes()))
        };
        let mut dots = memchr::memchr_iter(b'.', bytes);
        dots.any(|at| SHEETS.iter().any(|extension| starts_with(&bytes[at + 1..], extension)))
    }

    /// Whether it counts as an unreadable game, and not as a skipped file, if it holds no game.
    pub(super) fn promises_games(&self) -> bool {
        let packings = [".gz", ".zst", ".xz", ".bz2"];
        let unpacked = packings.iter().fold(&*self.name, |name, end| name.trim_end_matches(end));
        self.is_named || has_extension(unpacked, &["sgf", "pgn"])
    }

    /// Whether it is the shadow that macOS adds to a file, or the lock of a workbook that is open.
    pub(super) fn is_shadow(&self) -> bool {
        let name = self.file_name();
        !self.is_named
            && (name.starts_with("._")
                || name.starts_with("~$")
                || self.name.contains("/__MACOSX/"))
    }

    /// Whether its name says that it holds much more than its size.
    pub(super) fn is_packed(&self) -> bool {
        self.has_extension(&ARCHIVES) || self.has_extension(&SHEETS[2..])
    }

    pub(super) fn skipped(&self, reason: SkipReason) -> Found<'static> {
        Found::Skipped(Skipped { name: self.name.clone(), reason })
    }

    pub(super) fn unreadable(&self, error: &io::Error) -> Found<'_> {
        Found::Fault(self, fault_of(error))
    }

    /// What it counts as, since it holds no game: a fault with this reason, or a skipped file.
    pub(super) fn without_games(&self, fault: Fault) -> Found<'_> {
        if self.promises_games() {
            Found::Fault(self, fault)
        } else {
            self.skipped(SkipReason::NoGames)
        }
    }

    /// As [`Source::without_games`], for a text that was read to its end.
    pub fn fault_of_no_games(&self, is_empty: bool) -> Option<Fault> {
        if !self.promises_games() || is_empty && self.is_alone {
            None
        } else if is_empty {
            Some(Fault::new(Cause::NotARecord, "this file holds no game"))
        } else {
            Some(Fault::not_a_record())
        }
    }
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

pub(crate) fn fault_of(error: &io::Error) -> Fault {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            Fault::new(Cause::Truncated, "the archive is cut off here; whatever followed is lost")
        }
        io::ErrorKind::FileTooLarge => Fault::limit(&error.to_string()),
        _ => Fault::new(Cause::Io, format!("cannot read this: {}", printable(&error.to_string()))),
    }
}

pub(super) fn damaged(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason.into())
}

pub(super) fn too_large(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, reason.into())
}
