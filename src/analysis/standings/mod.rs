//! A tournament from its games: points, tie-breaks, performances, and what an arbiter would check.

mod checks;
mod data;
mod encounter;
pub(crate) mod messages;
pub(crate) mod notes;
mod pairing;
mod performance;
mod regulations;
mod tiebreak;

use std::collections::{BTreeSet, HashMap};

use compact_str::CompactString;

pub(crate) use checks::Check;
use encounter::Encounter;
pub(crate) use pairing::{Pairing, PairingResult, SheetNotes};
pub(crate) use performance::Performance;
pub use regulations::{Regulations, Scoring, System, Tiebreak};

use super::WinDrawLoss;
use crate::record::Round;
use crate::replay::{Game, Origin};
use crate::roster::PlayerKey;
use crate::rules::Color;

/// If so large a share of all pairs have met, everybody is meant to play everybody.
const ROUND_ROBIN_SHARE: f64 = 0.8;

/// The games of one event, taken one at a time.
///
/// ```
/// use hivetool::analysis::{Regulations, Tournament};
///
/// let mut event = Tournament::new();
/// event.add(&"White: ann\nBlack: bo\nResult: 0-1\n".parse()?);
/// event.add(&"White: cleo\nBlack: BYE\nResult: 1/2\n".parse()?);
/// let standings = event.standings(&Regulations::new());
/// let table: Vec<_> = standings.players().iter().map(|player| (player.name(), player.points())).collect();
/// assert_eq!(table, [("bo", 1.0), ("cleo", 0.5), ("ann", 0.0)]);
/// # Ok::<(), hivetool::Fault>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tournament {
    pairings: Vec<Pairing>,
}

impl Tournament {
    /// An event with no game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, a bye or a forfeit.
    pub fn add(&mut self, game: &Game) {
        let origin = game.origin_or(self.pairings.len() as u64 + 1);
        self.pairings.push(Pairing::new(origin, Some(game), None, SheetNotes::default()));
    }

    /// Ranks the players after the games so far.
    pub fn standings(&self, regulations: &Regulations) -> Standings {
        Standings::new(self.pairings.clone(), regulations)
    }
}

/// The ranking of an event, and what an arbiter would check. It serialises as `hivetool standings` does.
#[derive(Clone, Debug)]
pub struct Standings {
    /// By rank, and those who share one by name. A player's number is the place in this list.
    pub(crate) players: Vec<Competitor>,
    pub(crate) pairings: Vec<Pairing>,
    pub(crate) rounds: Vec<Round>,
    pub(crate) system: System,
    pub(crate) scoring: Scoring,
    pub(crate) tiebreaks: Vec<Tiebreak>,
    /// Groups of players whom head-to-head has ranked, though they have not all met.
    pub(crate) incomplete_head_to_heads: Vec<Vec<usize>>,
    pub(crate) checks: Vec<Check>,
}

/// A player in [`Standings`].
#[derive(Clone, Debug, Default)]
pub struct Competitor {
    pub(crate) name: CompactString,
    pub(crate) rank: usize,
    /// In the order of the input. Those that are left out are here too.
    pub(crate) games: Vec<PlayerGame>,
    /// Its games again, or its matches.
    encounters: Vec<Encounter>,
    pub(crate) has_withdrawn: bool,
    /// The first that a record gives.
    pub(crate) rating: Option<f64>,
    pub(crate) performance: Option<Performance>,
    pub(crate) tiebreaks: Vec<f64>,
}

/// A game as one of its players sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerGame {
    pub(crate) pairing: usize,
    pub(crate) color: Color,
    /// None for a bye, or for a player who is not named.
    pub(crate) opponent: Option<usize>,
    /// None for a game that is left out.
    pub(crate) score: Option<f64>,
}

impl Competitor {
    /// The name as most records spell it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The place, from 1. Players who are level in every tie-break share one.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The points from games or matches, whichever are scored.
    pub fn points(&self) -> f64 {
        sum(self.encounters.iter().filter_map(|encounter| encounter.score))
    }

    fn is_named(&self, name: &str) -> bool {
        PlayerKey::new(name) == PlayerKey::new(&self.name)
    }

    pub(crate) fn game_points(&self) -> f64 {
        sum(self.games.iter().filter_map(|game| game.score))
    }

    /// The results of the games that score, byes and forfeits included.
    pub fn record(&self) -> WinDrawLoss {
        balance(self.games.iter().map(|game| game.score))
    }

    /// The results of its games or its matches, whichever give the points.
    pub(crate) fn scored_record(&self) -> WinDrawLoss {
        balance(self.encounters.iter().map(|encounter| encounter.score))
    }
}

fn balance(scores: impl Iterator<Item = Option<f64>> + Clone) -> WinDrawLoss {
    let count = |score| scores.clone().filter(|&own| own == Some(score)).count() as u64;
    WinDrawLoss { wins: count(1.0), draws: count(0.5), losses: count(0.0), unknown: 0 }
}

/// The library's sum of nothing is minus zero.
fn sum(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |sum, number| sum + number)
}

impl Standings {
    /// The players by rank. Those who share a rank are sorted by name.
    pub fn players(&self) -> &[Competitor] {
        &self.players
    }

    /// What an arbiter would check, such as a missing game, with a sentence for each.
    pub fn warnings(&self) -> Vec<String> {
        messages::sentences(self)
    }

    /// Those of the [warnings](Standings::warnings) which show that the ranking cannot be right: sheets
    /// that disagree, or a player with two opponents in one round.
    pub fn errors(&self) -> Vec<String> {
        let fatal = self.checks.iter().filter(|check| self.is_fatal(check));
        fatal.map(|check| messages::sentence(check, self, &Origin::to_string)).collect()
    }

    pub(crate) fn new(pairings: Vec<Pairing>, regulations: &Regulations) -> Self {
        let Regulations { scoring, tiebreaks, system, withdrawn } = regulations;
        let mut players = enter(&pairings);
        for number in 0..players.len() {
            players[number].performance = Performance::of(&players[number], &players, &pairings);
        }
        for player in &mut players {
            player.encounters = scoring.encounters(&player.games, &pairings);
            player.has_withdrawn = withdrawn.iter().any(|name| player.is_named(name));
        }
        let incomplete_head_to_heads = tiebreak::rank(&mut players, tiebreaks);
        let rounds: BTreeSet<_> =
            pairings.iter().filter_map(|pairing| pairing.round.clone()).collect();
        let mut standings = Self {
            system: system.unwrap_or_else(|| likely_system(&players)),
            players,
            pairings,
            rounds: rounds.into_iter().collect(),
            scoring: *scoring,
            tiebreaks: tiebreaks.clone(),
            incomplete_head_to_heads,
            checks: Vec::new(),
        };
        standings.checks = standings.check(withdrawn);
        standings
    }

    /// Whether the games look like one tournament: they have rounds, or make a round robin.
    pub(crate) fn is_tournament(&self) -> bool {
        let odd_pairs =
            self.checks.iter().filter(|check| matches!(check, Check::Met { .. })).count();
        let is_round_robin = self.system == System::RoundRobin && odd_pairs <= self.players.len();
        self.players.len() > 1 && !self.is_mixed() && (is_round_robin || !self.rounds.is_empty())
    }

    fn is_mixed(&self) -> bool {
        self.checks.iter().any(|check| matches!(check, Check::Events(_)))
    }

    /// Its name, if all games that name one name the same.
    pub(crate) fn event(&self) -> Option<&str> {
        self.pairings
            .iter()
            .find_map(|pairing| pairing.event.as_deref())
            .filter(|_| !self.is_mixed())
    }
}

/// Each player goes by the spelling that most of the records have, and of those the first.
fn enter(pairings: &[Pairing]) -> Vec<Competitor> {
    let mut numbers = HashMap::new();
    let mut players = Vec::<Competitor>::new();
    let mut spellings = HashMap::<(usize, &str), usize>::new();
    for (place, pairing) in
        pairings.iter().enumerate().filter(|(_, pairing)| !pairing.sheet.is_replaced)
    {
        let seats = pairing.players.each_ref().map(|name| {
            let name = name.as_deref()?;
            let number = *numbers.entry(PlayerKey::new(name)).or_insert(players.len());
            players.resize_with(players.len().max(number + 1), Competitor::default);
            let usual = spellings.get(&(number, &players[number].name)).copied().unwrap_or(0);
            let count = spellings.entry((number, name)).or_default();
            *count += 1;
            if *count > usual {
                players[number].name = name.into();
            }
            Some(number)
        });
        for color in Color::ALL {
            let (Some(own), opponent) = (seats[color as usize], seats[color.opponent() as usize])
            else {
                continue;
            };
            let score = pairing.result.points_of(color);
            let opponent = opponent.filter(|&opponent| opponent != own);
            players[own].games.push(PlayerGame { pairing: place, color, opponent, score });
            players[own].rating = players[own].rating.or(pairing.ratings[color as usize]);
        }
    }
    players
}

fn likely_system(players: &[Competitor]) -> System {
    let opponents = |player: &Competitor| {
        player.games.iter().filter_map(|game| game.opponent).collect::<BTreeSet<_>>().len()
    };
    let met = players.iter().map(opponents).sum::<usize>() as f64;
    let count = players.len() as f64;
    if met >= ROUND_ROBIN_SHARE * count * (count - 1.0) {
        System::RoundRobin
    } else {
        System::Swiss
    }
}
