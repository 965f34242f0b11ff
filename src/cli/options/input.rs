//! The flags of every command that reads games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Filters, Selection};
use crate::archive::Archive;
use crate::cli::Failure;
use crate::cli::console::{self, Reporter};
use crate::render::Setting;
use crate::rules::Rules;
use crate::select::Split;

#[derive(clap::Args)]
pub(in crate::cli) struct InputOptions {
    /// Files, folders or archives of games, or one game as SOURCE#INDEX; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// List every skipped file and every bad game
    #[arg(short, long, help_heading = "General")]
    pub verbose: bool,
}

impl InputOptions {
    /// The archive of a command that uses the valid games.
    pub fn archive(&self) -> Result<Archive, Failure> {
        self.open(self.verbose, None)
    }

    /// The archive of a command that reports bad games itself.
    pub fn archive_with_faults(&self) -> Result<Archive, Failure> {
        self.open(false, None)
    }

    /// As [`InputOptions::archive`], where a query may ask for a game's `split`.
    pub fn archive_with_split(&self, split: Option<Split>) -> Result<Archive, Failure> {
        self.open(self.verbose, split)
    }

    /// As [`InputOptions::archive`], where each game takes so long that the command counts them itself.
    pub fn archive_of_slow_games(&self) -> Result<Archive, Failure> {
        let archive =
            self.prepare(Reporter { counts_bytes: false, ..self.reporter(self.verbose) }, None)?;
        console::start_count_of(&archive);
        Ok(archive)
    }

    /// As [`InputOptions::archive`], for a command that shows no progress bar.
    pub fn archive_in_background(&self) -> Result<Archive, Failure> {
        self.prepare(self.reporter(self.verbose), None)
    }

    /// What a page says of these flags.
    pub fn setting(&self) -> Setting {
        Setting::new(&self.inputs, self.selection.flags())
    }

    pub fn rules(&self) -> Rules {
        self.selection.rules.rules()
    }

    pub fn has_query(&self) -> bool {
        self.selection.filters.has_query()
    }

    pub fn has_ratings(&self) -> bool {
        self.selection.ratings.is_some()
    }

    pub fn has_filters(&self) -> bool {
        self.selection.filters != Filters::default()
    }

    fn reporter(&self, lists_faulty: bool) -> Reporter {
        Reporter { lists_skipped: self.verbose, lists_faulty, counts_bytes: true }
    }

    fn open(&self, lists_faulty: bool, split: Option<Split>) -> Result<Archive, Failure> {
        let archive = self.prepare(self.reporter(lists_faulty), split)?;
        console::start_progress(&archive);
        Ok(archive)
    }

    fn prepare(&self, reporter: Reporter, split: Option<Split>) -> Result<Archive, Failure> {
        let archive = Archive::new(&self.inputs);
        archive.check_inputs()?;
        Ok(self.selection.apply_to(archive, split)?.observed_by(Some(Arc::new(reporter))))
    }

    /// The files that flags name, which are inputs too.
    pub fn side_files(&self) -> impl Iterator<Item = &Path> {
        self.selection.side_files()
    }
}
