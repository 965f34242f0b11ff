//! A position on the command line, and the small files that flags name.

use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;

use crate::archive::decode;
use crate::cli::{Failure, console};
use crate::record::MAX_BYTES;
use crate::render::Setting;
use crate::replay::Start;
use crate::rules::{Rules, Variant};

/// A game string, moves joined by `;`, a position string, HOP, or `@FILE` with one of these.
#[derive(Clone, Default, PartialEq)]
pub(in crate::cli) struct Moves(String);

impl From<String> for Moves {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl Moves {
    /// The position, in the `usual` variant unless the text names one.
    pub fn start(&self, flag: &str, usual: Variant, rules: Rules) -> Result<Start, Failure> {
        let text = match self.file() {
            Some(path) => &read_text(flag, path, None)?,
            None => &self.0,
        };
        Start::parse(text, usual, rules).map_err(|error| {
            let blames_shell = self.file().is_none() && error.suggests_lost_mark();
            let hint =
                if blames_shell { "; put the moves in single quotes, or in @FILE" } else { "" };
            Failure::of_flag(flag, format!("{error}{hint}"))
        })
    }

    /// As a page may show it.
    pub fn shown(&self) -> String {
        self.file().map_or(self.0.clone(), |path| format!("@{}", Setting::shown_path(path)))
    }

    pub fn file(&self) -> Option<&Path> {
        self.0.strip_prefix('@').map(Path::new)
    }
}

pub(super) fn read_text(
    flag: &str,
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<String, Failure> {
    let fail = |reason: &dyn std::fmt::Display| {
        Failure::of_flag(flag, format!("cannot read {}: {reason}", path.display()))
    };
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| fail(&error))? > MAX_BYTES {
        return Err(fail(&"it is longer than 16 MiB, which is hivetool's limit"));
    } else if bytes.starts_with(b"PK\x03\x04") {
        return Err(fail(&"it is a workbook or an archive; save it as CSV or plain text"));
    }
    let (text, guessed) = decode(&bytes, encoding);
    if let Some(guessed) = guessed {
        console::note_guess(&path.to_string_lossy(), guessed);
    }
    Ok(text)
}
