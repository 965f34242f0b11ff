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
    /// This player's games with the other side are set beside them.
    opponent: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExplorerView {
    tally: Tally,
    /// That of the opponent's games, here and for each move.
    against: Option<Tally>,
    moves: Vec<(Choice, Tally, Option<Tally>)>,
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
        let theirs = request.opponent.map(|name| {
            let (opponent, seat) =
                (self.key_of(&name), request.side.map(|side| Color::from(side).opponent()));
            explore(contents.originals(), reached.position(), |game| opponent.side_in(game, seat))
        });
        let mut moves: Vec<_> = found.moves.iter().map(|&(legal, _)| legal).collect();
        let their_moves = theirs.iter().flat_map(|theirs| &theirs.moves).map(|&(legal, _)| legal);
        moves.extend(their_moves.filter(|&legal| found.results_of(legal).games() == 0));
        let row = |legal| {
            let against = theirs.as_ref().map(|theirs| theirs.results_of(legal).into());
            (reached.choice(legal), found.results_of(legal).into(), against)
        };
        let moves = moves.into_iter().map(row).collect();
        let latest = found.arrivals.into_iter().take(EXAMPLES);
        Ok(ExplorerView {
            tally: found.results.into(),
            against: theirs.map(|theirs| theirs.results.into()),
            moves,
            examples: latest.filter_map(|(number, ply)| contents.row(number, Some(ply))).collect(),
            in_other_variants: found.in_other_variants,
            has_games: contents.games().next().is_some(),
            is_loading: contents.is_loading,
        })
    }
}
