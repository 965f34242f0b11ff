//! `--output`, `--format` and `--excel`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::extensions;
use crate::archive::Archive;
use crate::cli::output::Output;
use crate::cli::{Failure, overlap};
use crate::input::{Existing, is_stdin};
use crate::render::table::{Dialect, TableFormat};

/// `F` lists the formats of a command, its default first.
#[derive(clap::Args)]
pub(in crate::cli) struct Destination<F: ValueEnum + Send + Sync + 'static> {
    /// Write to FILE, whole or not at all; its extension chooses the format
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The first is the default
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<F>,
    /// CSV for a double click: a byte-order mark, CRLF, and ids that stay text
    #[arg(long, hide = named::<F>("csv").is_none())]
    excel: bool,
}

/// The formats of a command that lists things.
#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum TextOrRows {
    Text,
    Csv,
    Jsonl,
}

/// The formats of a command that gives one report.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum TextOrJson {
    Text,
    Json,
}

impl TextOrRows {
    /// None for text.
    pub fn table(self, dialect: Dialect) -> Option<TableFormat> {
        match self {
            Self::Text => None,
            Self::Csv => Some(TableFormat::Csv(dialect)),
            Self::Jsonl => Some(TableFormat::JsonLines),
        }
    }
}

fn named<F: ValueEnum>(name: &str) -> Option<F> {
    F::from_str(name, true).ok()
}

fn name_of(format: &impl ValueEnum) -> String {
    format.to_possible_value().map_or(String::new(), |value| value.get_name().to_owned())
}

impl<F: ValueEnum + Send + Sync + 'static> Destination<F> {
    pub fn format(&self) -> Result<F, Failure> {
        if let Some(path) = &self.output {
            extensions::check_extension("--output", path)?;
        }
        let format = self.format.clone().or_else(|| self.implied_format()).ok_or_else(|| {
            let extension = self.extension().display();
            let names = F::value_variants().iter().map(name_of).collect::<Vec<_>>().join(", ");
            Failure::of_flag(
                "--output",
                format!("this command does not write .{extension}; choose a --format: {names}"),
            )
        })?;
        let name = name_of(&format);
        if self.excel && name != "csv" {
            return Err(Failure::of_flag("--excel", format!("it is for CSV, not for {name}")));
        }
        Ok(format)
    }

    pub fn dialect(&self) -> Dialect {
        if self.excel { Dialect::Excel } else { Dialect::Plain }
    }

    /// There is none if the extension promises a format of another command.
    fn implied_format(&self) -> Option<F> {
        if let Some(promised) = extensions::own_format(self.extension()) {
            return named(promised);
        }
        let hinted = if self.excel {
            named("csv")
        } else if self.extension().eq_ignore_ascii_case("txt") {
            // Game strings are usually kept in .txt files.
            named("text").or_else(|| named("uhp"))
        } else {
            None
        };
        hinted.or_else(|| F::value_variants().first().cloned())
    }

    fn extension(&self) -> &OsStr {
        self.output.as_deref().and_then(Path::extension).unwrap_or_default()
    }

    /// Opens the output, unless it would replace one of the files that are read, or a table of the user's.
    pub fn open<'a>(
        &self,
        archive: &Archive,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Output, Failure> {
        let Some(path) = self.output.as_deref().filter(|path| !is_stdin(path)) else {
            return Ok(Output::stdout());
        };
        let refuse =
            |reason| Err(Failure::of_flag("--output", format!("{} {reason}", path.display())));
        let is_same =
            |other: &Path| other.is_file() && same_file::is_same_file(path, other).unwrap_or(false);
        if path.is_file() && (overlap::is_read(archive, path) || others.into_iter().any(is_same)) {
            return refuse("is among the inputs, and an input is never replaced");
        }
        // Only `export` lets the user choose columns, so only it may have written a table with any of them.
        let is_export = named::<F>("parquet").is_some();
        if path.is_file()
            && let Existing::Table { has_only_columns_of_export } =
                Existing::at(path, archive.inputs.encoding)
            && !(is_export && has_only_columns_of_export)
        {
            return refuse(
                "is a table of games or results, and is never replaced; name another file",
            );
        }
        Ok(Output::file(path)?)
    }
}
