//! The standing of a contest.
//!
//! Engines that repeat themselves play the same game again from the same opening. Such a copy is in
//! the score, but it is no new evidence, so Elo and the sequential test leave it out.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::time::Duration;

use super::{Contest, FinishedGame, Fixture};
use crate::analysis::elo::{Elo, Pairs, Sprt};
use crate::analysis::{RatingsBuilder, WinDrawLoss};
use crate::rules::{Color, Move, Outcome, Variant};

pub(crate) struct Tally<'a> {
    contest: &'a Contest<'a>,
    pub engines: Vec<EngineTally>,
    /// In the order of the schedule's pairings.
    pub pairings: Vec<PairingTally>,
    pub sprt: Option<Sprt>,
    pub games: u64,
    pub distinct_games: u64,
    ratings: RatingsBuilder,
    /// Games count as evidence in the order of the schedule, since those that end first are not
    /// typical. These wait for an earlier one.
    waiting: BTreeMap<u64, FinishedGame>,
    counted: u64,
    /// The players, the variant and the moves of each distinct game.
    seen: HashSet<([usize; 2], Variant, Vec<Move>)>,
}

#[derive(Clone, Default)]
pub(crate) struct EngineTally {
    pub results: WinDrawLoss,
    pub forfeits: u64,
    moves: u32,
    total_time: Duration,
    pub longest_time: Duration,
}

/// The games of two engines, as the first sees them.
#[derive(Clone, Default)]
pub(crate) struct PairingTally {
    pub results: WinDrawLoss,
    pub pairs: Pairs,
    /// By opening and colour, the half points of distinct games that wait for one with the other colour.
    unpaired: HashMap<u64, [VecDeque<usize>; 2]>,
    copies_in_a_row: u64,
}

impl EngineTally {
    pub fn mean_time(&self) -> Duration {
        self.total_time / self.moves.max(1)
    }
}

impl FinishedGame {
    fn half_points(&self, color: Color) -> usize {
        match self.game.result() {
            Some(Outcome::Win(winner)) => 2 * usize::from(winner == color),
            _ => 1,
        }
    }
}

impl Fixture {
    /// The colour of the first engine of its pairing.
    fn first_color(self) -> Color {
        if self.players[0] < self.players[1] { Color::White } else { Color::Black }
    }
}

fn count(results: &mut WinDrawLoss, half_points: usize) {
    match half_points {
        0 => results.losses += 1,
        1 => results.draws += 1,
        _ => results.wins += 1,
    }
}

impl<'a> Tally<'a> {
    pub fn new(contest: &'a Contest, sprt: Option<Sprt>) -> Self {
        Self {
            contest,
            engines: vec![EngineTally::default(); contest.entrants.len()],
            pairings: vec![PairingTally::default(); contest.schedule.pairings.len()],
            sprt,
            games: 0,
            distinct_games: 0,
            ratings: RatingsBuilder::new(),
            waiting: BTreeMap::new(),
            counted: 0,
            seen: HashSet::new(),
        }
    }

    pub fn add(&mut self, finished: FinishedGame) {
        let fixture = finished.fixture;
        self.games += 1;
        count(
            &mut self.pairings[fixture.pairing].results,
            finished.half_points(fixture.first_color()),
        );
        if let Some((engine, _)) = finished.forfeit {
            self.engines[engine].forfeits += 1;
        }
        for color in Color::ALL {
            let engine = &mut self.engines[fixture.players[color as usize]];
            count(&mut engine.results, finished.half_points(color));
            for &time in &finished.times[color as usize] {
                engine.moves = engine.moves.saturating_add(1);
                engine.total_time += time;
                engine.longest_time = engine.longest_time.max(time);
            }
        }
        self.waiting.insert(fixture.number, finished);
        while !self.is_over()
            && let Some(next) = self.waiting.remove(&self.counted)
        {
            self.counted += 1;
            self.add_evidence(&next);
        }
    }

    fn add_evidence(&mut self, finished: &FinishedGame) {
        let FinishedGame { fixture, game, .. } = finished;
        let pairing = &mut self.pairings[fixture.pairing];
        if !self.seen.insert((fixture.players, game.variant(), game.moves().collect())) {
            pairing.copies_in_a_row += 1;
            return;
        }
        pairing.copies_in_a_row = 0;
        self.distinct_games += 1;
        self.ratings.add_between(fixture.players.map(rated_name), game.result());
        let color = fixture.first_color();
        let points = finished.half_points(color);
        let opening = self.contest.openings.identity(fixture.opening);
        let unpaired = pairing.unpaired.entry(opening).or_default();
        match unpaired[color.opponent() as usize].pop_front() {
            Some(other) => pairing.pairs.0[points + other] += 1,
            None => unpaired[color as usize].push_back(points),
        }
    }

    /// The games that were found to be the same as an earlier one.
    pub fn copies(&self) -> u64 {
        self.counted - self.distinct_games
    }

    pub fn is_over(&self) -> bool {
        self.verdict().is_some() || self.is_exhausted()
    }

    /// Whether every pairing has played only copies for so long that no new game can be expected.
    pub fn is_exhausted(&self) -> bool {
        let enough = self.contest.openings.count().map_or(u64::MAX, |count| 2 * count).clamp(8, 40);
        self.pairings.iter().all(|pairing| pairing.copies_in_a_row >= enough)
    }

    /// That of the sequential test, if there is one and it has decided.
    pub fn verdict(&self) -> Option<bool> {
        self.sprt?.verdict(self.first_pairs())
    }

    /// The first engine's pairs against all its opponents.
    pub fn first_pairs(&self) -> Pairs {
        let of_first = &self.pairings[..self.engines.len() - 1];
        Pairs(std::array::from_fn(|class| {
            of_first.iter().map(|pairing| pairing.pairs.0[class]).sum()
        }))
    }

    /// Each engine's lead over the mean of all, from one fit to the distinct games.
    pub fn ratings(&self) -> Vec<Option<Elo>> {
        let ratings = self.ratings.clone().fit();
        let elo = |engine| {
            let name = rated_name(engine);
            let lead = ratings
                .players()
                .iter()
                .find(|player| player.name() == name)?
                .rating()?
                .over_mean();
            let [low, high] = lead.interval();
            Some(Elo { estimate: lead.value, low, high })
        };
        (0..self.engines.len()).map(elo).collect()
    }
}

/// An engine's own name might be taken for a guest's, who is never rated.
fn rated_name(engine: usize) -> String {
    format!("engine {engine}")
}
