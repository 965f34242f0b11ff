//! What a user asks of an export.

use serde::Deserialize;

use super::{Export, OptionalColumn, Orientations, choose_columns};
use crate::select::{OptionError, Scope, Split, parsed};

/// The flags of `hivetool export` that choose rows and columns. It deserialises with their names as keys.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct ExportOptions {
    /// Matches are where --where holds
    #[cfg_attr(
        feature = "cli",
        arg(
            long,
            value_enum,
            default_value = "positions",
            ignore_case = true,
            hide_possible_values = true
        )
    )]
    #[cfg_attr(feature = "cli", arg(value_name = "positions|games|matches"))]
    pub rows: RowKind,
    /// The columns to write, joined by commas
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B"))]
    pub columns: Vec<String>,
    /// Turn each position, and its moves, to one orientation
    #[cfg_attr(feature = "cli", arg(long))]
    pub canonical: bool,
    /// Write each position in all twelve orientations
    #[cfg_attr(feature = "cli", arg(long))]
    pub augment: bool,
    /// Coordinates start anew in each position, or stay put through a game
    #[cfg_attr(
        feature = "cli",
        arg(
            long,
            value_enum,
            default_value = "position",
            ignore_case = true,
            hide_possible_values = true
        )
    )]
    #[cfg_attr(feature = "cli", arg(value_name = "position|game"))]
    pub frame: Frame,
    /// Write each position only the first time that it comes
    #[cfg_attr(feature = "cli", arg(long))]
    pub unique: bool,
    /// Put each game in train, validation or test, in a column
    #[cfg_attr(feature = "cli", arg(long, value_name = "80/10/10"))]
    #[serde(deserialize_with = "parsed")]
    pub split: Option<Split>,
    /// Keep this share of the rows, from 0 to 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "RATE", value_parser = rate))]
    pub sample: Option<f64>,
    /// Vary --split and --sample
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
}

/// What a row of an export stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum RowKind {
    /// Each position of each game.
    #[default]
    Positions,
    /// Each game.
    Games,
    /// Each position at which the queries hold.
    Matches,
}

/// Where the coordinates of an export start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Frame {
    /// Anew in each position.
    #[default]
    Position,
    /// At the first piece of the game.
    Game,
}

const NO_RATE: &str = "write a share from 0 to 1, as in 0.1";

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = match text.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().map(|percent| percent / 100.0),
        None => text.parse(),
    };
    rate.map_err(|_| NO_RATE)
}

impl ExportOptions {
    pub(crate) fn export(&self, has_query: bool) -> Result<Export, OptionError> {
        self.check(has_query)?;
        let scope = if self.rows == RowKind::Games { Scope::Game } else { Scope::Position };
        let optional_columns = [
            OptionalColumn { column: "split", flag: "--split", is_given: self.split.is_some() },
            OptionalColumn { column: "orientation", flag: "--augment", is_given: self.augment },
        ];
        let names: Vec<_> =
            self.columns.iter().flat_map(|names| names.split(',')).map(String::from).collect();
        let columns = choose_columns(&names, scope, &optional_columns).map_err(|error| {
            OptionError::of("columns", format!("{error}; `hivetool export --help` lists them"))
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
            keeps_frame: self.frame == Frame::Game,
            only_matches: self.rows == RowKind::Matches,
            is_unique: self.unique,
            split: self.split.map(|split| split.seeded(self.seed)),
            sample: self.sample,
            seed: self.seed,
        })
    }

    fn check(&self, has_query: bool) -> Result<(), OptionError> {
        let keeps_frame = self.frame == Frame::Game;
        let is_for_positions = self.canonical || self.unique || self.augment || keeps_frame;
        let (flag, reason) = match self.rows {
            RowKind::Matches if !has_query => {
                ("rows matches", "say what must match with --where QUERY")
            }
            RowKind::Games if is_for_positions => (
                "rows games",
                "--canonical, --augment, --frame and --unique apply to positions; --dedupe drops repeated games",
            ),
            _ if self.canonical && keeps_frame => {
                ("frame game", "--canonical turns each position by itself; leave one out")
            }
            _ if self.canonical && self.augment => {
                ("augment", "it cannot be used with --canonical, which gives one orientation")
            }
            _ if self.sample.is_some_and(|rate| !(0.0..=1.0).contains(&rate)) => {
                ("sample", NO_RATE)
            }
            _ => return Ok(()),
        };
        Err(OptionError::of(flag, reason))
    }
}
