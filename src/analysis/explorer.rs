//! What was played from a position, in any orientation and after any order of moves.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Results, WinDrawLoss};
use crate::replay::{Game, Played};
use crate::rules::{Color, Move, Position};

/// A game that is quickly searched for a position.
pub(crate) struct IndexedGame {
    pub game: Game,
    /// Of each of its positions. It is the same in any orientation.
    digests: Box<[u64]>,
}

/// The games that reach a position. Each counts once.
#[derive(Default)]
pub(crate) struct Exploration {
    pub results: WinDrawLoss,
    /// The most played first. Of the moves that a symmetry makes equal, one stands for all.
    pub moves: Vec<(Move, WinDrawLoss)>,
    /// The number of each game, and its plies before the position. The latest game comes first.
    pub arrivals: Vec<(usize, usize)>,
    /// These are not counted.
    pub in_other_variants: usize,
}

impl Exploration {
    pub fn results_of(&self, legal: Move) -> WinDrawLoss {
        self.moves.iter().find(|own| own.0 == legal).map(|own| own.1).unwrap_or_default()
    }
}

impl IndexedGame {
    pub fn new(game: Game) -> Self {
        let mut digests = Vec::with_capacity(game.plies() + 1);
        game.for_each_position(|_, position, _| digests.push(position.digest()));
        Self { game, digests: digests.into() }
    }

    pub fn last_digest(&self) -> Option<u64> {
        self.digests.last().copied()
    }
}

/// `side_in` gives the side for which a game's result counts, unless the game is not wanted.
pub(crate) fn explore<'a>(
    games: impl Iterator<Item = (usize, &'a IndexedGame)>,
    position: &Position,
    side_in: impl Fn(&Game) -> Option<Color>,
) -> Exploration {
    let digest = position.digest();
    let mut found = Exploration::default();
    let mut by_next_digest = HashMap::<u64, WinDrawLoss>::new();
    let mut arrivals = Vec::new();
    for (number, IndexedGame { game, digests }) in games {
        let Some(ply) = digests.iter().position(|&own| own == digest) else { continue };
        let Some(side) = side_in(game).filter(|_| game.played() == Played::Yes) else { continue };
        if game.variant() != position.variant() {
            found.in_other_variants += 1;
            continue;
        }
        let mut results = Results::default();
        results.count(game.result());
        found.results += results.seen_by(side);
        if let Some(&next) = digests.get(ply + 1) {
            *by_next_digest.entry(next).or_default() += results.seen_by(side);
        }
        arrivals.push(Reverse((game.date().map(|date| *date.days().start()), number, ply)));
    }
    let mut position = position.clone();
    for legal in position.legal_moves() {
        let next = position.after(legal, |next| next.digest());
        found.moves.extend(by_next_digest.remove(&next).map(|results| (legal, results)));
    }
    found.moves.sort_by_key(|(_, results)| Reverse(results.games()));
    arrivals.sort_unstable();
    found.arrivals = arrivals.into_iter().map(|Reverse((_, number, ply))| (number, ply)).collect();
    found
}
