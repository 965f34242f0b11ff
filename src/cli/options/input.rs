//! The flags of every command that reads games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::filters::Filters;
use super::moves::read_text;
use super::{RuleOptions, Threads};
use crate::archive::Archive;
use crate::cli::Failure;
use crate::cli::console::{self, Reporter};
use crate::notation::ParseError;
use crate::render::{Flag, Setting};
use crate::rules::Rules;
use crate::select::{Roster, Split};

#[derive(clap::Args)]
pub(in crate::cli) struct InputOptions {
    /// Files, folders or archives of games, or one game as SOURCE#INDEX; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    filters: Filters,
    /// A CSV of name,alias: one person's names on several sites
    #[arg(long, value_name = "FILE", help_heading = "General")]
    aliases: Option<PathBuf>,
    /// A CSV of player,rating, such as `players` writes
    #[arg(long, value_name = "FILE", help_heading = "General")]
    ratings: Option<PathBuf>,
    /// The encoding of text that is not Unicode, such as windows-1250, cp932 or gbk
    #[arg(long, value_name = "LABEL", value_parser = encoding, help_heading = "General")]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    threads: Threads,
    /// List every skipped file and every bad game
    #[arg(short, long, help_heading = "General")]
    pub verbose: bool,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let number = label.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let prefix = label[..label.len() - number.len()].to_ascii_lowercase();
    let is_code_page =
        matches!(prefix.trim_end_matches(['-', '_', ' ']), "" | "cp" | "ms" | "windows");
    let of_windows =
        || codepage::to_encoding_no_replacement(number.parse().ok().filter(|_| is_code_page)?);
    Encoding::for_label_no_replacement(label.as_bytes())
        .or_else(of_windows)
        .ok_or("write a label such as windows-1250, cp1251, cp932, gbk, big5, shift_jis or euc-kr")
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
        let rules = self.rules.rules();
        let usual = Rules::default();
        let others = [
            ("aliases", self.aliases.as_deref().map(Setting::shown_path)),
            ("ratings", self.ratings.as_deref().map(Setting::shown_path)),
            ("encoding", self.encoding.map(|encoding| encoding.name().into())),
            ("rules", (rules.set != usual.set).then(|| rules.set.name().into())),
            (
                "repetition",
                (rules.repetition != usual.repetition).then(|| rules.repetition.name().into()),
            ),
        ];
        let given = others.into_iter().filter(|(_, value)| value.is_some());
        let mut flags = self.filters.flags();
        flags.extend(given.map(|(name, value)| Flag { name, value, is_filter: false }));
        Setting::new(&self.inputs, flags)
    }

    pub fn rules(&self) -> Rules {
        self.rules.rules()
    }

    pub fn has_query(&self) -> bool {
        self.filters.has_query()
    }

    pub fn has_ratings(&self) -> bool {
        self.ratings.is_some()
    }

    pub fn has_filters(&self) -> bool {
        self.filters != Filters::default()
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
        let rules = self.rules.rules();
        let archive = Archive::new(&self.inputs).rules(rules).threads(self.threads.count());
        archive.check_inputs()?;
        let roster = self.roster()?;
        let filter = self.filters.filter(&roster, rules, split)?;
        let archive = archive
            .select(filter, roster)
            .assume_encoding(self.encoding)
            .observed_by(Some(Arc::new(reporter)));
        Ok(if self.filters.dedupe { archive.dedupe() } else { archive })
    }

    fn roster(&self) -> Result<Roster, Failure> {
        type RosterReader = fn(&mut Roster, &str) -> Result<(), ParseError>;
        let mut roster = Roster::default();
        let files: [(_, _, RosterReader); 2] = [
            ("--aliases", &self.aliases, Roster::read_aliases),
            ("--ratings", &self.ratings, Roster::read_ratings),
        ];
        for (flag, path, read) in files {
            let Some(path) = path else { continue };
            let named = |error| Failure::of_flag(flag, format!("{}: {error}", path.display()));
            read(&mut roster, &read_text(flag, path, self.encoding)?).map_err(named)?;
        }
        Ok(roster)
    }

    /// The files that flags name, which are inputs too.
    pub fn side_files(&self) -> impl Iterator<Item = &Path> {
        let position = self.filters.position.as_ref().and_then(|moves| moves.file());
        [self.aliases.as_deref(), self.ratings.as_deref(), position].into_iter().flatten()
    }
}
