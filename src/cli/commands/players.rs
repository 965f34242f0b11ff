//! `hivetool players`

use crate::cli::options::{Destination, InputOptions};
use crate::cli::{Failure, console};
use crate::render::{data, players as render};
use crate::replay::Played;

/// Give each player's record and rating, and White's advantage between equals
#[derive(clap::Args)]
#[command(after_help = "\
With one --player it gives that player's results against each opponent and by year. \
The ratings are fitted to the results alone, so --ratings affects only the filters.

Examples:
  hivetool players archive/ --no-bots
  hivetool players archive/ --player ann
  hivetool players archive/ --aliases names.csv -o ratings.csv")]
pub(in crate::cli) struct Args {
    /// List the players with N games or more [default: all in CSV and JSON, else the leading ones]
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,
    #[command(flatten)]
    destination: Destination<PlayersFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PlayersFormat {
    Text,
    Json,
    Csv,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let archive = self.input.archive()?;
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let (mut ratings, summary) = archive.ratings()?;
        ratings.least_games = self.min_games;
        console::account_for_played(&summary, Played::Unrecorded);
        if self.input.has_ratings() {
            console::note(
                "--ratings affects only the filters; these ratings are fitted to the results alone",
            );
        }
        match format {
            PlayersFormat::Text if summary.selected() == 0 => {
                out.write_styled("No game is selected.\n")
            }
            PlayersFormat::Text => out.write_styled(&render::text(&ratings)),
            PlayersFormat::Json => data::write_long_json(&ratings, &summary, &mut out),
            PlayersFormat::Csv => data::write_csv(&ratings, self.destination.dialect(), &mut out),
        }?;
        Ok(out.finish()?)
    }
}
