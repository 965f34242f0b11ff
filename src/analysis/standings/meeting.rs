//! What gives a player points: each game or, if matches are scored, each match.

use std::collections::HashMap;

use super::{Pairing, Sheet, sum};

/// What is worth a point.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Scoring {
    #[default]
    Games,
    /// All games of one pair in one round.
    Matches,
}

/// A game or a match, as one of its players sees it.
pub(crate) struct Meeting {
    pub opponent: Option<usize>,
    /// There is at least one, and all are of one round.
    pub games: Vec<Pairing>,
    /// None if all its games are left out.
    pub score: Option<f64>,
}

impl Scoring {
    pub const ALL: [Self; 2] = [Self::Games, Self::Matches];

    pub const fn name(self) -> &'static str {
        ["games", "matches"][self as usize]
    }

    /// Those of a player with these games.
    pub(super) fn meetings(self, games: &[Pairing], sheets: &[Sheet]) -> Vec<Meeting> {
        let mut meetings = Vec::<Meeting>::new();
        let mut places = HashMap::new();
        for &game in games {
            let round = sheets[game.sheet].round.as_ref();
            let is_in_match = self == Self::Matches && (game.opponent.is_some() || round.is_some());
            let next = meetings.len();
            let place = if is_in_match {
                *places.entry((round, game.opponent)).or_insert(next)
            } else {
                next
            };
            if place == next {
                meetings.push(Meeting {
                    opponent: game.opponent,
                    games: vec![game],
                    score: game.score,
                });
            } else {
                meetings[place].games.push(game);
            }
        }
        for meeting in meetings.iter_mut().filter(|meeting| meeting.games.len() > 1) {
            meeting.score = match_score(&meeting.games, sheets);
        }
        meetings
    }
}

fn match_score(games: &[Pairing], sheets: &[Sheet]) -> Option<f64> {
    games.iter().find_map(|game| game.score)?;
    let against = |game: &Pairing| match game.opponent {
        Some(_) => sheets[game.sheet].verdict.points_of(game.color.opponent()),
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
