//! `hivetool openings`

use crate::analysis::openings::{MAX_DEPTH, OpeningTree};
use crate::cli::options::{Destination, InputOptions, Moves};
use crate::cli::{Failure, console};
use crate::render::{data, openings as render};
use crate::replay::Played;
use crate::rules::Variant;
use crate::text::counted;

/// Explore what was played from a position, and how it scored
#[derive(clap::Args)]
#[command(after_help = "\
With --player, --white or --black it is that player's tree, scored from their side, with each colour apart.

Examples:
  hivetool openings archive/ --variant Base+MLP --no-bots
  hivetool openings archive/ --after 'wL;bL wL-' --depth 2
  hivetool openings archive/ -o explorer.html
  hivetool openings archive/ --player ann --depth 10 --judge
  hivetool openings archive/ --player ann --against bo
  hivetool openings archive/ --variant Base+MLP --depth 6 --min-games 10 --balanced 10 -o book.uhp")]
pub(in crate::cli) struct Args {
    /// Start here: moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES")]
    after: Option<Moves>,
    /// Look N plies ahead [default: 4; with --against, 20; in a page, as far as its size allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_DEPTH as i64))]
    depth: Option<u16>,
    /// List the moves played in N games or more [default: all in CSV and JSON, else the leading ones]
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,
    /// Add what the engine thinks of each move, and lead with the repeated moves that cost most
    #[arg(long)]
    judge: bool,
    /// Show where the games of --player meet those of NAME, and the lines to aim for
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// With --format uhp, only the lines in which White scores within POINTS of 50%
    #[arg(long, value_name = "POINTS", value_parser = margin)]
    balanced: Option<f64>,
    #[command(flatten)]
    destination: Destination<OpeningsFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OpeningsFormat {
    Text,
    Json,
    Csv,
    Dot,
    Html,
    Uhp,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let points = text
        .trim_end_matches('%')
        .parse::<f64>()
        .ok()
        .filter(|points| (0.0..=50.0).contains(points));
    points
        .map(|points| points / 100.0)
        .ok_or("write the points from 0 to 50, as in 10 for scores of 40% to 60%")
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let after = self.after.unwrap_or_default();
        let start = after.start("--after", Variant::FULL, self.input.rules())?;
        let format = self.destination.format()?;
        let archive = self.input.archive()?;
        let is_book = matches!(format, OpeningsFormat::Uhp);
        if self.balanced.is_some() && !is_book {
            return Err(Failure::of_flag(
                "--balanced",
                "it is for a book, which --format uhp writes",
            ));
        } else if (self.judge || self.against.is_some())
            && matches!(format, OpeningsFormat::Uhp | OpeningsFormat::Dot)
        {
            let flag = if self.judge { "--judge" } else { "--against" };
            return Err(Failure::of_flag(flag, "it is for text, CSV, JSON and a page"));
        } else if is_book && !start.origin.placed().is_empty() {
            return Err(Failure::of_flag(
                "--after",
                "a book needs the moves from the start, not a position",
            ));
        }
        let mut out =
            self.destination.open(&archive, self.input.side_files().chain(after.file()))?;
        let usual_depth = match format {
            OpeningsFormat::Html if self.against.is_none() => None,
            _ => Some(OpeningTree::usual_depth(self.against.is_some())),
        };
        let mut tree = OpeningTree::from_start(start, self.depth.map(usize::from).or(usual_depth));
        tree.least_games = self.min_games;
        tree.leading_moves = match format {
            OpeningsFormat::Text => Some(30),
            OpeningsFormat::Dot => Some(60),
            OpeningsFormat::Html => Some(render::MOVES_IN_A_PAGE),
            _ => None,
        };
        tree.is_judged = self.judge;
        tree.opponent = self.against;
        let (tree, summary) = archive.openings(tree)?;
        console::account_for_played(&summary, Played::Yes);
        let has_start = !tree.start.position.placed().is_empty();
        if has_start && tree.results().games() == 0 && summary.selected() > 0 {
            console::note("no game reaches the position of --after");
        }
        if (tree.is_judged || tree.opponent.is_some()) && tree.mixes_variants() {
            console::note(
                "the games have several variants, so each move is judged in the commonest in which it was played; --variant chooses one",
            );
        }
        match format {
            OpeningsFormat::Text => out.write_styled(&render::text(&tree)),
            OpeningsFormat::Json => data::write_long_json(&tree, &summary, &mut out),
            OpeningsFormat::Csv => data::write_csv(&tree, self.destination.dialect(), &mut out),
            OpeningsFormat::Dot => render::write_dot(&tree, &mut out),
            OpeningsFormat::Uhp => {
                render::write_lines(&tree, self.balanced, &mut out).map(note_book)
            }
            OpeningsFormat::Html => out.write_page(&render::page(&tree, &self.input.setting())?),
        }?;
        Ok(out.finish()?)
    }
}

fn note_book(size: render::BookSize) {
    console::note(&format!("the book has {}", counted(size.lines, "line")));
    if size.queen_first > 0 {
        let lines = counted(size.queen_first, "line");
        console::note(&format!(
            "a queen opens {lines}, which engines refuse; --rules tournament leaves those out"
        ));
    }
}
