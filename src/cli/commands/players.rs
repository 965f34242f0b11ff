//! `hivetool players`

use crate::analysis::players::League;
use crate::cli::options::{Destination, Input};
use crate::cli::{Failure, console};
use crate::render::players as render;
use crate::replay::Played;
use crate::select::Query;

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
    destination: Destination<Format>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let (format, mut archive) = (self.destination.format()?, self.input.archive()?);
        let has_my = archive.filter.queries.iter().any(Query::has_my);
        // One player's games say little about the opponents, so the others are read too.
        let subject = match &archive.filter.players[..] {
            // But `my` means nothing in those.
            [(player, None)] if player.is_person() && has_my => Some(player.clone()),
            [(player, None)] if player.is_person() => {
                archive.filter.players.pop().map(|(player, _)| player)
            }
            _ => None,
        };
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let league = League::gather(&archive, subject.as_ref())?;
        console::account_for_played(&league.summary, Played::Unrecorded);
        if archive.roster.has_ratings() {
            console::note(
                "--ratings affects only the filters; these ratings are fitted to the results alone",
            );
        }
        match format {
            Format::Text if league.summary.selected() == 0 => {
                out.write_styled("No game is selected.\n")
            }
            Format::Text => out.write_styled(&render::text(&league, self.min_games)),
            Format::Json => render::write_json(&league, self.min_games, &mut out),
            Format::Csv => {
                render::write_csv(&league, self.min_games, self.destination.dialect(), &mut out)
            }
        }?;
        Ok(out.finish()?)
    }
}
