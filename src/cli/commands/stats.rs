//! `hivetool stats`

use std::io::Write;

use crate::analysis::stats::{Key, Stats};
use crate::cli::options::{Destination, Input, one_of};
use crate::cli::{Failure, console};
use crate::render;
use crate::replay::Played;

/// Count results, endings, lengths and pieces, and measure White's advantage
#[derive(clap::Args)]
#[command(after_help = "\
With --player, or `my` in --where, the games are scored from that side.

Examples:
  hivetool stats archive/
  hivetool stats archive/ --no-bots --by variant,year
  hivetool stats archive/ --where 'ply = 16 and my pillbug beside my queen' --by where
  hivetool stats archive/ -o report.html")]
pub(in crate::cli) struct Args {
    /// Group the games by one key, or two joined by a comma
    #[arg(long, value_name = "KEY", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of(Key::ALL, Key::name))]
    by: Vec<Key>,
    #[command(flatten)]
    destination: Destination<Format>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Html,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        if self.by.len() > 2 || self.by.len() == 2 && self.by[0] == self.by[1] {
            return Err(Failure::of_flag(
                "--by",
                "give one key, or two different ones, as in variant,year",
            ));
        }
        let (format, mut archive) = (self.destination.format()?, self.input.archive()?);
        archive.filter.keeps_misses = self.by.contains(&Key::Where);
        if archive.filter.keeps_misses && archive.filter.queries.is_empty() {
            return Err(Failure::of_flag("--by where", "give the pattern with --where QUERY"));
        }
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let stats = Stats::gather(&archive, &self.by)?;
        console::account_for_played(&stats.summary, Played::Unrecorded);
        match format {
            Format::Text => out.write_styled(&render::stats::text(&stats)),
            Format::Json => out.write_all(render::stats::json(&stats).as_bytes()),
            Format::Html => out.write_page(&render::stats::page(&stats, &self.input.setting())),
            Format::Csv => render::stats::write_csv(&stats, self.destination.dialect(), &mut out),
        }?;
        Ok(out.finish()?)
    }
}
