//! Games as rows: one for each position, or one for each game.

mod columns;
mod encoder;
mod options;

use std::sync::Arc;

use columns::{OptionalColumn, choose_columns};
pub(crate) use columns::{is_of_a_piece, usual_columns};
pub(crate) use encoder::RowEncoder;
pub use options::{ExportOptions, Frame, RowKind};

use crate::replay::Game;
use crate::review::Review;
use crate::rules::{Color, PositionId};
use crate::select::{Fact, Match, SampleHash, Scope, Split};

pub(crate) struct Export {
    pub scope: Scope,
    pub columns: Vec<Fact>,
    pub view: Orientations,
    /// Whether coordinates stay put through a game.
    pub keeps_frame: bool,
    /// Whether only the positions at which the queries hold are wanted.
    pub only_matches: bool,
    pub is_unique: bool,
    pub split: Option<Split>,
    /// The share of the rows to keep.
    pub sample: Option<f64>,
    pub seed: u64,
}

/// The orientations of a position that get a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Orientations {
    AsPlayed,
    Canonical,
    /// All twelve.
    All,
}

/// A position that is to be written, and the side that is `my` side in its row.
#[derive(Clone, Copy)]
pub(crate) struct PickedPly {
    ply: usize,
    my: Color,
}

/// Some positions of the game with this running number.
pub(crate) struct ExportTask {
    pub game: Arc<Game>,
    /// If a column is judged.
    pub review: Option<Arc<Review>>,
    pub number: u64,
    pub picks: Vec<PickedPly>,
}

impl Export {
    pub fn is_judged(&self) -> bool {
        self.columns.iter().any(Fact::is_judged)
    }

    pub fn cells_for_a_position(&self) -> usize {
        self.columns.len() * if self.view == Orientations::All { 12 } else { 1 }
    }

    /// The positions of a game that get rows. For rows of games, that is its first.
    pub fn pick(
        &self,
        game: &Game,
        my: Option<Color>,
        matches: impl FnOnce() -> Vec<Match>,
    ) -> Vec<PickedPly> {
        let pick =
            |ply, my: Option<Color>| PickedPly { ply, my: my.unwrap_or(game.side_to_move(ply)) };
        let mut picks: Vec<_> = if self.only_matches {
            matches().into_iter().map(|found| pick(found.ply(), found.side())).collect()
        } else {
            let last = if self.scope == Scope::Position { game.plies() } else { 0 };
            (0..last + 1).map(|ply| pick(ply, my)).collect()
        };
        if let Some(rate) = self.sample {
            let hash = SampleHash::of(game, self.seed);
            picks.retain(|pick| hash.of_ply(pick.ply).fraction() < rate);
        }
        picks
    }
}

impl PickedPly {
    pub fn ids(picks: &[Self], game: &Game) -> Vec<PositionId> {
        let mut ids = Vec::with_capacity(picks.len());
        game.walk(|ply, position, _| {
            if picks.get(ids.len()).is_some_and(|pick| pick.ply == ply) {
                ids.push(position.id());
            }
        });
        ids
    }
}
