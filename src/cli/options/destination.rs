//! `--output` and `--format`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::archive::{Archive, is_stdin};
use crate::cli::Failure;
use crate::cli::output::Output;

/// Extensions that promise a format, each with the name of that format.
const EXTENSIONS: [(&str, &str); 21] = [
    ("csv", "csv"),
    ("json", "json"),
    ("jsonl", "jsonl"),
    ("ndjson", "jsonl"),
    ("parquet", "parquet"),
    ("pq", "parquet"),
    ("html", "html"),
    ("htm", "html"),
    ("svg", "svg"),
    ("dot", "dot"),
    ("gv", "dot"),
    ("pgn", "pgn"),
    ("sgf", "sgf"),
    ("uhp", "uhp"),
    ("tsv", "tsv"),
    ("xlsx", "xlsx"),
    ("png", "png"),
    ("pdf", "pdf"),
    ("zip", "zip"),
    ("gz", "gzip"),
    ("zst", "zstd"),
];

/// `F` lists the formats of a command, its default first.
#[derive(clap::Args)]
pub(in crate::cli) struct Destination<F: ValueEnum + Send + Sync + 'static> {
    /// Write to FILE, whole or not at all; its extension chooses the format
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The first is the default
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<F>,
}

impl<F: ValueEnum + Send + Sync + 'static> Destination<F> {
    pub fn format(&self) -> Result<F, Failure> {
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        let promised = EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let chosen = match (&self.format, promised) {
            (Some(format), _) => Some(format.clone()),
            (None, Some((_, name))) => F::from_str(name, true).ok(),
            // Game strings are usually kept in .txt files.
            (None, None)
                if extension.eq_ignore_ascii_case("txt") && F::from_str("uhp", true).is_ok() =>
            {
                F::from_str("uhp", true).ok()
            }
            (None, None) => F::value_variants().first().cloned(),
        };
        chosen.ok_or_else(|| {
            let formats = F::value_variants().iter().filter_map(ValueEnum::to_possible_value);
            let names: Vec<_> = formats.map(|format| format.get_name().to_owned()).collect();
            let (extension, names) = (extension.display(), names.join(", "));
            Failure::of_flag(
                "--output",
                format!("this command does not write .{extension}; choose a --format: {names}"),
            )
        })
    }

    /// Opens the output, unless it is in the archive or one of the other files that are read.
    pub fn open<'a>(
        &self,
        archive: &Archive,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Output, Failure> {
        let Some(path) = self.output.as_deref().filter(|path| !is_stdin(path)) else {
            return Ok(Output::stdout());
        };
        let is_same =
            |other: &Path| other.is_file() && same_file::is_same_file(path, other).unwrap_or(false);
        if path.is_file() && (archive.reads(path) || others.into_iter().any(is_same)) {
            let reason =
                format!("{} is among the inputs, and an input is never replaced", path.display());
            return Err(Failure::of_flag("--output", reason));
        }
        Ok(Output::file(path)?)
    }
}
