//! A position on the command line.

use std::path::Path;

use crate::cli::Failure;
use crate::input::read_side_file;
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
        self.parse(&self.text(flag)?, flag, usual, rules)
    }

    /// What was given, or what is in the file that it names.
    pub(super) fn text(&self, flag: &str) -> Result<String, Failure> {
        let Some(path) = self.file() else { return Ok(self.0.clone()) };
        let unreadable =
            |error| Failure::of_flag(flag, format!("cannot read {}: {error}", path.display()));
        Ok(read_side_file(path, None).map_err(unreadable)?.concat())
    }

    pub(super) fn parse(
        &self,
        text: &str,
        flag: &str,
        usual: Variant,
        rules: Rules,
    ) -> Result<Start, Failure> {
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
        Self::file_in(&self.0)
    }

    pub(super) fn file_in(text: &str) -> Option<&Path> {
        text.strip_prefix('@').map(Path::new)
    }
}
