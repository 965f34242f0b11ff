//! What was played from a position, in any orientation and after any order of moves.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Study;
use super::library::{row, side_of};
use super::place::Place;
use super::reply::Answer;
use crate::analysis::Results;
use crate::analysis::WinDrawLoss;
use crate::archive::SortKey;
use crate::replay::Played;
use crate::rules::Color;

const EXAMPLES: usize = 8;

#[derive(Deserialize)]
pub(super) struct ExplorerRequest {
    place: Place,
    /// Only this player's games count, and results are theirs. Otherwise they are White's.
    player: Option<String>,
    /// The side that the player has, as `white` or `black`.
    side: Option<String>,
}

impl Study {
    pub(super) fn explore(&self, request: ExplorerRequest) -> Answer {
        let reached = request.place.reach(self.rules())?;
        let mut position = reached.position().clone();
        let digest = position.digest();
        let player = request.player.map(|name| self.key_of(&name));
        let is_wanted = |side: &Color| request.side.as_ref().is_none_or(|name| name == side.name());

        let contents = self.library.read();
        let mut total = WinDrawLoss::default();
        let mut by_next_digest = HashMap::<u64, WinDrawLoss>::new();
        let mut arrivals = Vec::new();
        let mut in_other_variants = 0;
        for (number, indexed) in contents.games.iter().enumerate() {
            let game = &indexed.game;
            let Some(ply) = indexed.ply_of(digest).filter(|_| game.played() == Played::Yes) else {
                continue;
            };
            let side = match &player {
                Some(player) => side_of(player, game).filter(is_wanted),
                None => Some(Color::White),
            };
            let Some(side) = side else { continue };
            if game.variant() != position.variant() {
                in_other_variants += 1;
                continue;
            }
            let mut results = Results::default();
            results.count(game.result());
            total += results.seen_by(side);
            if let Some(&next) = indexed.digests.get(ply + 1) {
                *by_next_digest.entry(next).or_default() += results.seen_by(side);
            }
            arrivals.push((SortKey::Date.value_of(game).map(|day| day as i64), number, ply));
        }

        // Of the moves that a symmetry makes equal, the first stands for all.
        let mut moves = Vec::new();
        for legal in position.legal_moves() {
            let next = position.after(legal, |next| next.digest());
            moves.extend(by_next_digest.remove(&next).map(|results| (legal, results)));
        }
        moves.sort_by_key(|(_, results)| Reverse(results.games()));
        let moves = moves.into_iter().map(|(legal, results)| {
            json!({"text": position.spell(legal), "step": reached.step_of(legal), "record": record(results)})
        });
        arrivals.sort_unstable_by_key(|&arrival| Reverse(arrival));
        let latest = arrivals.iter().take(EXAMPLES);
        let examples =
            latest.map(|&(_, number, ply)| row(number, &contents.games[number].game, Some(ply)));
        Ok(json!({
            "record": record(total),
            "moves": moves.collect::<Value>(),
            "examples": examples.collect::<Value>(),
            "in_other_variants": in_other_variants,
            "all": contents.games.len(),
            "is_loading": contents.is_loading,
        }))
    }
}

fn record(results: WinDrawLoss) -> Value {
    json!({
        "games": results.games(),
        "results": [results.wins, results.draws, results.losses],
        "score": results.score(),
    })
}
