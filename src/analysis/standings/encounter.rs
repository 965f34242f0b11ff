//! What gives a player points: each game or, if matches are scored, each match.

use std::collections::HashMap;

use super::{Pairing, PlayerGame, Scoring, sum};

/// A game or a match, as one of its players sees it.
#[derive(Clone, Debug)]
pub(super) struct Encounter {
    pub opponent: Option<usize>,
    /// There is at least one, and all are of one round.
    pub games: Vec<PlayerGame>,
    /// None if all its games are left out.
    pub score: Option<f64>,
}

impl Scoring {
    /// Those of a player with these games.
    pub(super) fn encounters(self, games: &[PlayerGame], pairings: &[Pairing]) -> Vec<Encounter> {
        let mut encounters = Vec::<Encounter>::new();
        let mut places = HashMap::new();
        for &game in games {
            let round = pairings[game.pairing].round.as_ref();
            let is_in_match = self == Self::Matches && (game.opponent.is_some() || round.is_some());
            let next = encounters.len();
            let place = if is_in_match {
                *places.entry((round, game.opponent)).or_insert(next)
            } else {
                next
            };
            if place == next {
                encounters.push(Encounter {
                    opponent: game.opponent,
                    games: vec![game],
                    score: game.score,
                });
            } else {
                encounters[place].games.push(game);
            }
        }
        for encounter in encounters.iter_mut().filter(|encounter| encounter.games.len() > 1) {
            encounter.score = match_score(&encounter.games, pairings);
        }
        encounters
    }
}

fn match_score(games: &[PlayerGame], pairings: &[Pairing]) -> Option<f64> {
    games.iter().find_map(|game| game.score)?;
    let against = |game: &PlayerGame| match game.opponent {
        Some(_) => pairings[game.pairing].result.points_of(game.color.opponent()),
        None => game.score.map(|bye| 1.0 - bye),
    };
    let own = sum(games.iter().filter_map(|game| game.score));
    let other = sum(games.iter().filter_map(against));
    Some(if own > other {
        1.0
    } else if own == other && own > 0.0 {
        0.5
    } else {
        0.0
    })
}
