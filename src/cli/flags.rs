//! The flags that select games and rows, for programs that take them from their own users.

use std::ffi::OsString;

use anstream::adapter::strip_str;
use clap::Parser;

use super::Failure;
use super::options::{RowOptions, Selection};
use crate::archive::{Archive, Dataset};
use crate::notation::ParseError;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct SelectionFlags {
    #[command(flatten)]
    selection: Selection,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct ExportFlags {
    #[command(flatten)]
    rows: RowOptions,
    #[command(flatten)]
    selection: Selection,
}

impl Archive {
    /// Reads and selects games as the command line does with these flags: the filters, `--aliases`,
    /// `--ratings`, `--encoding`, `--rules`, `--repetition` and `--threads`. They replace the
    /// archive's filters, rules and threads.
    ///
    /// ```
    /// let archive = hivetool::Archive::new(["data"]).with_flags(["--player=ann", "--since=2024"])?;
    /// archive.for_each(|game| assert!([game.white(), game.black()].contains(&Some("ann"))))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A flag, or a file that it names, cannot be used.
    pub fn with_flags(
        self,
        flags: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, ParseError> {
        let SelectionFlags { selection } = parse(flags)?;
        Ok(selection.apply_to(self, None)?)
    }

    /// The rows that `hivetool export` writes with these flags: those of [`Archive::with_flags`],
    /// and those that choose rows and columns.
    ///
    /// # Errors
    ///
    /// As [`Archive::with_flags`].
    pub fn dataset(
        self,
        flags: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Dataset, ParseError> {
        let ExportFlags { rows, selection } = parse(flags)?;
        let export = rows.export(selection.filters.has_query())?;
        Ok(Dataset::new(selection.apply_to(self, export.split)?, export))
    }
}

/// The error has clap's reason and tips, without its usage.
pub(super) fn parse<P: Parser>(
    flags: impl IntoIterator<Item = impl Into<OsString>>,
) -> Result<P, ParseError> {
    P::try_parse_from(flags.into_iter().map(Into::into)).map_err(|error| {
        let text = error.to_string();
        let lines = text.lines().map(str::trim).take_while(|line| !line.starts_with("Usage:"));
        let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        ParseError(lines.join("; ").trim_start_matches("error: ").to_owned())
    })
}

impl From<Failure> for ParseError {
    fn from(failure: Failure) -> Self {
        Self(match failure {
            Failure::Message(text) => text,
            Failure::Rendered(text) => {
                strip_str(&text).to_string().trim_start_matches("error: ").trim_end().to_owned()
            }
            Failure::ClosedPipe | Failure::BadGames => "these flags cannot be used".to_owned(),
        })
    }
}
