//! Ranks the players by their points, and those who are level by each tie-break in turn.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use super::{Competitor, PlayerGame, Tiebreak, sum};
use crate::rules::Color;

impl Tiebreak {
    fn of(self, player: &Competitor, points: &[f64], level: &HashSet<usize>) -> f64 {
        let scored = player
            .encounters
            .iter()
            .filter_map(|encounter| Some((encounter.opponent?, encounter.score?)));
        let is_black_win = |game: &&PlayerGame| {
            game.color == Color::Black && game.score == Some(1.0) && game.opponent.is_some()
        };
        match self {
            Self::HeadToHead => {
                sum(scored.filter(|(opponent, _)| level.contains(opponent)).map(|(_, score)| score))
            }
            Self::BlackWins => player.games.iter().filter(is_black_win).count() as f64,
            Self::SonnebornBerger => sum(scored.map(|(opponent, score)| score * points[opponent])),
            Self::Buchholz => sum(scored.map(|(opponent, _)| points[opponent])),
            Self::BuchholzCut => {
                let opponents = scored.map(|(opponent, _)| points[opponent]);
                sum(opponents.clone()) - opponents.reduce(f64::min).unwrap_or(0.0)
            }
        }
    }
}

fn have_all_met(level: &HashSet<usize>, players: &[Competitor]) -> bool {
    level.iter().all(|&number| {
        let scored =
            players[number].encounters.iter().filter(|encounter| encounter.score.is_some());
        let met: HashSet<_> = scored.filter_map(|encounter| encounter.opponent).collect();
        met.intersection(level).count() + 1 == level.len()
    })
}

/// Sorts the players, and renumbers their opponents to match. Gives the groups that head-to-head has
/// ranked though they have not all met.
pub(super) fn rank(players: &mut Vec<Competitor>, tiebreaks: &[Tiebreak]) -> Vec<Vec<usize>> {
    let mut incomplete = Vec::new();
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
        for level in levels {
            let mut values = Vec::new();
            for &number in &level {
                let value = tiebreak.of(&players[number], &points, &level);
                keys[number].push(value);
                values.push(value);
            }
            let has_ranked = values.iter().any(|&value| value != values[0]);
            if *tiebreak == Tiebreak::HeadToHead && has_ranked && !have_all_met(&level, players) {
                incomplete.push(level);
            }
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
    let renumber = |opponent: &mut Option<usize>| *opponent = opponent.map(|number| places[number]);
    for player in &mut ranked {
        for game in player.games.iter_mut() {
            renumber(&mut game.opponent);
        }
        for encounter in &mut player.encounters {
            renumber(&mut encounter.opponent);
            for game in encounter.games.iter_mut() {
                renumber(&mut game.opponent);
            }
        }
    }
    *players = ranked;
    let in_order = |level: HashSet<usize>| {
        let level: BTreeSet<_> = level.into_iter().map(|number| places[number]).collect();
        level.into_iter().collect()
    };
    incomplete.into_iter().map(in_order).collect()
}
