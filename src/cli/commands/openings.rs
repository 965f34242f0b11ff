//! `hivetool openings`

use std::io::Write;

use crate::analysis::openings::Book;
use crate::cli::options::{Destination, Input, Moves};
use crate::cli::{Failure, console};
use crate::render::openings as render;
use crate::rules::Variant;

/// Explore what was played from a position, and how it scored
#[derive(clap::Args)]
#[command(after_help = "\
With --player, --white or --black it is that player's repertoire, scored from their side.

Examples:
  hivetool openings archive/ --variant Base+MLP --no-bots
  hivetool openings archive/ --after 'wL;bL wL-' --depth 2
  hivetool openings archive/ --depth 10 -o explorer.html")]
pub(in crate::cli) struct Args {
    /// Start here: moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES")]
    after: Option<Moves>,
    /// Look N plies ahead
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=500))]
    depth: u16,
    /// List the moves played in N games or more [default: all in CSV and JSON, else the leading ones]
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
    Dot,
    Html,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let after = self.after.unwrap_or_default();
        let start = after.start("--after", Variant::FULL, self.input.rules.rules())?;
        let (format, archive) = (self.destination.format()?, self.input.archive()?);
        let mut out =
            self.destination.open(&archive, self.input.side_files().chain(after.file()))?;
        let book = Book::gather(&archive, start, self.depth.into())?;
        console::account_for(&book.summary);
        if book.reached.games() == 0 && book.summary.selected() > 0 {
            console::note("no game reaches the position of --after");
        }
        match format {
            Format::Text => out.write_styled(&render::text(&book, self.min_games)?),
            Format::Json => render::write_json(&book, self.min_games, &mut out),
            Format::Csv => {
                render::write_csv(&book, self.min_games, self.destination.dialect(), &mut out)
            }
            Format::Dot => render::write_dot(&book, self.min_games, &mut out),
            Format::Html => out.write_all(render::html(&book, self.min_games)?.as_bytes()),
        }?;
        Ok(out.finish()?)
    }
}
