//! The flags that choose the rows and columns of an export.

use crate::analysis::export::{Export, OptionalColumn, Orientations, choose_columns};
use crate::cli::Failure;
use crate::select::{Scope, Split};

#[derive(clap::Args)]
pub(in crate::cli) struct RowOptions {
    /// What a row stands for; matches are the positions at which --where holds
    #[arg(long, value_enum, default_value = "positions", ignore_case = true)]
    rows: ExportRows,
    /// The columns to write, joined by commas; see below
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Turn each position, and its moves, to one orientation
    #[arg(long)]
    canonical: bool,
    /// Write each position in all twelve orientations
    #[arg(long, conflicts_with = "canonical")]
    augment: bool,
    /// Coordinates start anew in each position, or stay put through a game
    #[arg(long, value_enum, default_value = "position", ignore_case = true)]
    frame: Coordinates,
    /// Write each position only the first time that it comes
    #[arg(long)]
    unique: bool,
    /// Add a column that puts each game in train, validation or test
    #[arg(long, value_name = "80/10/10")]
    split: Option<Split>,
    /// Keep this share of the rows, from 0 to 1
    #[arg(long, value_name = "RATE", value_parser = rate)]
    sample: Option<f64>,
    /// Vary --split and --sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ExportRows {
    Positions,
    Games,
    Matches,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Coordinates {
    Position,
    Game,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = match text.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().map(|percent| percent / 100.0),
        None => text.parse(),
    };
    rate.ok()
        .filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("write a share from 0 to 1, as in 0.1")
}

impl RowOptions {
    pub fn export(&self, has_query: bool) -> Result<Export, Failure> {
        if self.rows == ExportRows::Matches && !has_query {
            return Err(Failure::of_flag(
                "--rows matches",
                "say what must match with --where QUERY",
            ));
        }
        let scope = if self.rows == ExportRows::Games { Scope::Game } else { Scope::Position };
        let keeps_frame = self.frame == Coordinates::Game;
        if scope == Scope::Game && (self.canonical || self.unique || self.augment || keeps_frame) {
            let reason = "--canonical, --augment, --frame and --unique apply to positions; \
                          --dedupe drops repeated games";
            return Err(Failure::of_flag("--rows games", reason));
        } else if self.canonical && keeps_frame {
            return Err(Failure::of_flag(
                "--frame game",
                "--canonical turns each position by itself; leave one out",
            ));
        }
        let optional_columns = [
            OptionalColumn { column: "split", flag: "--split", is_given: self.split.is_some() },
            OptionalColumn { column: "orientation", flag: "--augment", is_given: self.augment },
        ];
        let columns = choose_columns(&self.columns, scope, &optional_columns).map_err(|error| {
            Failure::of_flag("--columns", format!("{error}; `hivetool export --help` lists them"))
        })?;
        let view = match (self.canonical, self.augment) {
            (true, _) => Orientations::Canonical,
            (_, true) => Orientations::All,
            _ => Orientations::AsPlayed,
        };
        Ok(Export {
            scope,
            columns,
            view,
            keeps_frame,
            only_matches: self.rows == ExportRows::Matches,
            is_unique: self.unique,
            split: self.split.map(|split| split.seeded(self.seed)),
            sample: self.sample,
            seed: self.seed,
        })
    }
}
