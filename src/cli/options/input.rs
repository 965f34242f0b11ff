//! The flags of every command that reads games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Moves;
use super::effort::Effort;
use super::reading::ReadingOptions;
use crate::archive::{Archive, Purpose, ReviewPlan};
use crate::cli::Failure;
use crate::cli::console::{self, Reporter};
use crate::notation::result_name;
use crate::render::{Flag, Setting};
use crate::rules::{Rules, Variant};
use crate::select::{Selection, Split};

#[derive(clap::Args)]
pub(in crate::cli) struct InputOptions {
    /// Files, folders or archives of games, or one game as SOURCE#INDEX; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reading: ReadingOptions,
    #[command(flatten)]
    effort: Effort,
    /// List every skipped file and every bad game
    #[arg(short, long, help_heading = "General")]
    pub verbose: bool,
}

impl InputOptions {
    /// The archive of a command that needs valid games.
    pub fn archive(&self) -> Result<Archive, Failure> {
        self.archive_with_split(None)
    }

    /// As [`InputOptions::archive`], where a query may ask for a game's `split`.
    pub fn archive_with_split(&self, split: Option<Split>) -> Result<Archive, Failure> {
        let mut archive =
            self.prepare(Reporter { lists_faulty: self.verbose, counts_bytes: true }, split)?;
        archive.needs_valid_games = true;
        console::start_progress(&archive);
        Ok(archive)
    }

    /// The archive of a command that looks at every scoresheet, and reports the bad ones itself.
    pub fn archive_with_faults(&self) -> Result<Archive, Failure> {
        let archive = self.prepare(Reporter { lists_faulty: false, counts_bytes: true }, None)?;
        console::start_progress(&archive);
        Ok(archive.with_purpose(Purpose::Checking))
    }

    /// For a command that shows no progress of its reading, since its games take much longer.
    pub fn archive_in_background(&self, purpose: Purpose) -> Result<Archive, Failure> {
        let archive =
            self.prepare(Reporter { lists_faulty: self.verbose, counts_bytes: false }, None)?;
        Ok(archive.with_purpose(purpose))
    }

    fn prepare(&self, reporter: Reporter, split: Option<Split>) -> Result<Archive, Failure> {
        console::set_verbose(self.verbose);
        let mut archive = Archive::new(&self.inputs);
        archive.check()?;
        let mut selection = self.selection.clone();
        if let Some(moves) = self.position() {
            let text = moves.text("--position")?;
            moves.parse(&text, "--position", Variant::FULL, self.rules())?;
            selection.position = Some(text);
        }
        archive.criteria.split = split;
        archive.observer = Some(Arc::new(reporter));
        let archive = self.reading.apply_to(self.effort.apply_to(archive))?.select(selection);
        archive.check()?;
        Ok(archive)
    }

    pub fn rules(&self) -> Rules {
        self.reading.rules.rules()
    }

    pub fn review_plan(&self) -> ReviewPlan {
        self.effort.review_plan(self.rules())
    }

    pub fn has_query(&self) -> bool {
        !self.selection.queries.is_empty()
    }

    pub fn has_ratings(&self) -> bool {
        self.reading.ratings.is_some()
    }

    pub fn has_filters(&self) -> bool {
        self.selection != Selection::default()
    }

    fn position(&self) -> Option<Moves> {
        self.selection.position.clone().map(Moves::from)
    }

    /// The files that flags name, which are inputs too.
    pub fn side_files(&self) -> impl Iterator<Item = &Path> {
        self.reading.files().chain(self.selection.position.as_deref().and_then(Moves::file_in))
    }

    /// What a page says of these flags.
    pub fn setting(&self) -> Setting {
        let effort =
            |nodes: u64| Flag { name: "nodes", value: Some(nodes.to_string()), is_filter: false };
        let flags =
            self.filter_flags().chain(self.reading.flags()).chain(self.effort.nodes.map(effort));
        Setting::new(&self.inputs, flags.collect())
    }

    fn filter_flags(&self) -> impl Iterator<Item = Flag> {
        fn texts<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<Option<String>> {
            values.into_iter().map(|value| Some(value.to_string())).collect()
        }
        let switch = |is_on: bool| vec![None; is_on.into()];
        let own = &self.selection;
        let flags = [
            ("player", texts(&own.player)),
            ("white", texts(&own.white)),
            ("black", texts(&own.black)),
            ("event", texts(&own.event)),
            ("variant", texts(&own.variant)),
            ("result", texts(own.result.iter().map(|&result| result_name(result)))),
            ("ending", texts(&own.ending)),
            ("since", texts(own.since)),
            ("until", texts(own.until)),
            ("min-plies", texts(own.min_plies)),
            ("max-plies", texts(own.max_plies)),
            ("min-rating", texts(own.min_rating)),
            ("no-bots", switch(own.no_bots)),
            ("position", texts(self.position().as_ref().map(Moves::shown))),
            ("where", texts(&own.queries)),
            ("dedupe", switch(own.dedupe)),
        ];
        flags.into_iter().flat_map(|(name, values)| {
            values.into_iter().map(move |value| Flag { name, value, is_filter: true })
        })
    }
}
