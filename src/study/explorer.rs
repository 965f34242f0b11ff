//! The explorer of the study's games.

use serde::{Deserialize, Serialize};

use super::Study;
use super::library::GameRow;
use super::place::Place;
use super::reply::Answer;
use crate::analysis::explorer::explore;
use crate::render::openings::Tally;
use crate::render::tree::{Choice, Side};
use crate::rules::Color;

const EXAMPLES: usize = 8;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExplorerRequest {
    place: Place,
    /// Only this player's games count, and results are theirs. Otherwise they are White's.
    player: Option<String>,
    /// The side that the player has.
    side: Option<Side>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExplorerView {
    tally: Tally,
    moves: Vec<(Choice, Tally)>,
    examples: Vec<GameRow>,
    in_other_variants: usize,
    has_games: bool,
    is_loading: bool,
}

impl Study {
    pub(super) fn explore(&self, request: ExplorerRequest) -> Answer<ExplorerView> {
        let reached = request.place.reach(self.rules())?;
        let player = request.player.map(|name| self.key_of(&name));
        let contents = self.library.read();
        let found = explore(contents.originals(), reached.position(), |game| match &player {
            Some(player) => player.side_in(game, request.side.map(Color::from)),
            None => Some(Color::White),
        });
        let moves = found.moves.into_iter();
        let latest = found.arrivals.into_iter().take(EXAMPLES);
        Ok(ExplorerView {
            tally: found.results.into(),
            moves: moves.map(|(legal, results)| (reached.choice(legal), results.into())).collect(),
            examples: latest.filter_map(|(number, ply)| contents.row(number, Some(ply))).collect(),
            in_other_variants: found.in_other_variants,
            has_games: contents.games().next().is_some(),
            is_loading: contents.is_loading,
        })
    }
}
