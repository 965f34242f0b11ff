//! The flags that say how games are read.

use std::path::{Path, PathBuf};

use super::{RuleOptions, Threads};
use crate::archive::Archive;
use crate::cli::Failure;
use crate::input::Encoding;
use crate::render::{Flag, Setting};
use crate::roster::Roster;
use crate::rules::Rules;

#[derive(clap::Args)]
pub(super) struct ReadingOptions {
    /// A table of name,alias: one person's names on several sites
    #[arg(long, value_name = "FILE", help_heading = "General")]
    aliases: Option<PathBuf>,
    /// A table of player,rating, such as `players` writes
    #[arg(long, value_name = "FILE", help_heading = "General")]
    pub ratings: Option<PathBuf>,
    /// Not UTF-8 but windows-1250, cp932, gbk or the like, in all files
    #[arg(long, value_name = "LABEL", help_heading = "General")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    pub rules: RuleOptions,
    #[command(flatten)]
    threads: Threads,
}

impl ReadingOptions {
    pub fn apply_to(&self, mut archive: Archive) -> Result<Archive, Failure> {
        let roster =
            Roster::from_files(self.aliases.as_deref(), self.ratings.as_deref(), self.encoding)?;
        archive.inputs.encoding = self.encoding;
        Ok(archive.roster(roster).rules(self.rules.rules()).threads(self.threads.count()))
    }

    /// Those that are given and change a result, as flags again.
    pub fn flags(&self) -> impl Iterator<Item = Flag> {
        let rules = self.rules.rules();
        let usual = Rules::default();
        let flags = [
            ("aliases", self.aliases.as_deref().map(Setting::shown_path)),
            ("ratings", self.ratings.as_deref().map(Setting::shown_path)),
            ("encoding", self.encoding.map(|encoding| encoding.to_string())),
            ("rules", (rules.set != usual.set).then(|| rules.set.name().into())),
            (
                "repetition",
                (rules.repetition != usual.repetition).then(|| rules.repetition.name().into()),
            ),
        ];
        let given = flags.into_iter().filter(|(_, value)| value.is_some());
        given.map(|(name, value)| Flag { name, value, is_filter: false })
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.aliases.as_deref().into_iter().chain(self.ratings.as_deref())
    }
}
