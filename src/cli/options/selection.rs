//! The flags that say how games are read, and which of them count.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::filters::Filters;
use super::moves::read_text;
use super::{RuleOptions, Threads};
use crate::archive::Archive;
use crate::cli::Failure;
use crate::notation::ParseError;
use crate::render::{Flag, Setting};
use crate::roster::Roster;
use crate::rules::Rules;
use crate::select::Split;

#[derive(clap::Args)]
pub(in crate::cli) struct Selection {
    #[command(flatten)]
    pub filters: Filters,
    /// A CSV of name,alias: one person's names on several sites
    #[arg(long, value_name = "FILE", help_heading = "General")]
    aliases: Option<PathBuf>,
    /// A CSV of player,rating, such as `players` writes
    #[arg(long, value_name = "FILE", help_heading = "General")]
    pub(super) ratings: Option<PathBuf>,
    /// The encoding of text that is not Unicode, such as windows-1250, cp932 or gbk
    #[arg(long, value_name = "LABEL", value_parser = encoding, help_heading = "General")]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    pub(super) rules: RuleOptions,
    #[command(flatten)]
    threads: Threads,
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

impl Selection {
    /// With a `split`, a query may ask for a game's part in it.
    pub fn apply_to(&self, archive: Archive, split: Option<Split>) -> Result<Archive, Failure> {
        let rules = self.rules.rules();
        let roster = self.roster()?;
        let filter = self.filters.filter(&roster, rules, split)?;
        let archive = archive.rules(rules).threads(self.threads.count());
        let archive = archive.select(filter, roster).assume_encoding(self.encoding);
        Ok(if self.filters.dedupe { archive.dedupe() } else { archive })
    }

    /// Those that are given and change a result, as flags again.
    pub fn flags(&self) -> Vec<Flag> {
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
        flags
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
