//! Ranks the players by their points, and those who are level by each tie-break in turn.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::{Competitor, sum};
use crate::rules::Color;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tiebreak {
    /// The points among the players who are still level.
    HeadToHead,
    BlackWins,
    /// For each game, the opponent's points times the game's score.
    SonnebornBerger,
    /// For each game, the opponent's points.
    Buchholz,
}

impl Tiebreak {
    pub const ALL: [Self; 4] =
        [Self::HeadToHead, Self::BlackWins, Self::SonnebornBerger, Self::Buchholz];
    /// As on hivegame.com.
    pub const USUAL: [Self; 3] = [Self::HeadToHead, Self::BlackWins, Self::SonnebornBerger];

    pub const fn name(self) -> &'static str {
        ["h2h", "black_wins", "sb", "buchholz"][self as usize]
    }

    fn of(self, player: &Competitor, points: &[f64], level: &HashSet<usize>) -> f64 {
        sum(player.meetings().map(|(opponent, color, score)| match self {
            Self::HeadToHead => score * f64::from(u8::from(level.contains(&opponent))),
            Self::BlackWins => f64::from(u8::from(color == Color::Black && score == 1.0)),
            Self::SonnebornBerger => score * points[opponent],
            Self::Buchholz => points[opponent],
        }))
    }
}

/// Sorts the players, and renumbers their opponents to match.
pub(super) fn rank(players: &mut Vec<Competitor>, tiebreaks: &[Tiebreak]) {
    let points: Vec<_> = players.iter().map(Competitor::points).collect();
    let mut keys: Vec<_> = points.iter().map(|&points| vec![points]).collect();
    let mut order: Vec<_> = (0..players.len()).collect();
    order.sort_by_cached_key(|&number| players[number].name.to_lowercase());
    let sort = |order: &mut [usize], keys: &[Vec<f64>]| {
        order.sort_by(|&a, &b| keys[b].partial_cmp(&keys[a]).unwrap_or(Ordering::Equal));
    };
    sort(&mut order, &keys);
    for tiebreak in tiebreaks {
        let levels: Vec<HashSet<_>> = order
            .chunk_by(|&a, &b| keys[a] == keys[b])
            .map(|level| level.iter().copied().collect())
            .collect();
        for level in &levels {
            level.iter().for_each(|&number| {
                keys[number].push(tiebreak.of(&players[number], &points, level))
            });
        }
        sort(&mut order, &keys);
    }
    let mut places = vec![0; order.len()];
    let mut ranked = Vec::with_capacity(order.len());
    for level in order.chunk_by(|&a, &b| keys[a] == keys[b]) {
        let rank = ranked.len() + 1;
        for &number in level {
            places[number] = ranked.len();
            ranked.push(Competitor {
                rank,
                tiebreaks: keys[number][1..].to_vec(),
                ..std::mem::take(&mut players[number])
            });
        }
    }
    for game in ranked.iter_mut().flat_map(|player| &mut player.games) {
        game.opponent = game.opponent.map(|number| places[number]);
    }
    *players = ranked;
}
