//! `hivetool stats`

use crate::analysis::GroupKey;
use crate::cli::options::{Destination, InputOptions};
use crate::cli::{Failure, console};
use crate::render::{data, stats as render};
use crate::replay::Played;

/// Count results, endings, lengths and pieces, and measure White's advantage
#[derive(clap::Args)]
#[command(after_help = "\
With --player, or `my` in --where, the games are scored from that side.

Keys: variant, year, month, site, opponents, rating, ending, first-move, event, opening, shape, where, \
player, tag(NAME), and any column of `export --rows games`, such as speed, round or my_accuracy.

Examples:
  hivetool stats archive/
  hivetool stats archive/ --no-bots --by variant,year
  hivetool stats archive/ --where 'ply = 16 and my pillbug beside my queen' --by where
  hivetool stats archive/ -o report.html")]
pub(in crate::cli) struct Args {
    /// Group the games by one key, or two joined by a comma
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    by: Vec<GroupKey>,
    #[command(flatten)]
    destination: Destination<StatsFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StatsFormat {
    Text,
    Json,
    Csv,
    Html,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let archive = self.input.archive()?;
        archive.check_keys(&self.by)?;
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let (stats, summary) = archive.stats(&self.by)?;
        console::account_for_played(&summary, Played::Unrecorded);
        match format {
            StatsFormat::Text => out.write_styled(&render::text(&stats, &summary)),
            StatsFormat::Json => data::write_json(&stats, &summary, &mut out),
            StatsFormat::Html => {
                out.write_page(&render::page(&stats, &summary, &self.input.setting()))
            }
            StatsFormat::Csv => data::write_csv(&stats, self.destination.dialect(), &mut out),
        }?;
        Ok(out.finish()?)
    }
}
