//! A tournament from its games: points, tie-breaks, performances, and what an arbiter would check.

mod checks;
mod sheet;
mod tiebreak;

use std::collections::{BTreeSet, HashMap};

use compact_str::CompactString;

pub(crate) use checks::Check;
pub(crate) use sheet::{Round, Sheet, Verdict};
pub(crate) use tiebreak::Tiebreak;

use super::Balance;
use crate::archive::{Archive, Error, Summary};
use crate::rules::{Color, Outcome};
use crate::select::PlayerKey;

/// If so large a share of all pairs have met, everybody is meant to play everybody.
const ROUND_ROBIN_SHARE: f64 = 0.8;
/// The furthest that a performance lies from the opponents' mean, as in FIDE's table.
const WIDEST_LEAD: f64 = 800.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum System {
    RoundRobin,
    Swiss,
}

impl System {
    pub const ALL: [Self; 2] = [Self::RoundRobin, Self::Swiss];

    pub const fn name(self) -> &'static str {
        ["round-robin", "swiss"][self as usize]
    }
}

pub(crate) struct Standings {
    /// By rank, and those who share one by name. A player's number is the place in this list.
    pub players: Vec<Competitor>,
    pub sheets: Vec<Sheet>,
    pub rounds: Vec<Round>,
    pub system: System,
    pub tiebreaks: Vec<Tiebreak>,
    pub checks: Vec<Check>,
}

#[derive(Default)]
pub(crate) struct Competitor {
    pub name: CompactString,
    pub rank: usize,
    /// In the order of the input. Those that are left out are here too.
    pub games: Vec<Pairing>,
    /// The first that a record gives.
    pub rating: Option<f64>,
    pub performance: Option<f64>,
    pub tiebreaks: Vec<f64>,
}

/// A game as one of its players sees it.
#[derive(Clone, Copy)]
pub(crate) struct Pairing {
    pub sheet: usize,
    pub color: Color,
    /// None for a bye, or for a player who is not named.
    pub opponent: Option<usize>,
    /// None for a game that is left out.
    pub score: Option<f64>,
}

impl Competitor {
    pub fn points(&self) -> f64 {
        sum(self.games.iter().filter_map(|game| game.score))
    }

    pub fn record(&self) -> Balance {
        let count =
            |score| self.games.iter().filter(|game| game.score == Some(score)).count() as u64;
        Balance { wins: count(1.0), draws: count(0.5), losses: count(0.0), unknown: 0 }
    }

    /// The games that score and have an opponent: that opponent, the colour and the score.
    fn meetings(&self) -> impl Iterator<Item = (usize, Color, f64)> {
        self.games.iter().filter_map(|game| Some((game.opponent?, game.color, game.score?)))
    }
}

/// The library's sum of nothing is minus zero.
fn sum(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |sum, number| sum + number)
}

impl Standings {
    pub fn gather(
        archive: &Archive,
        tiebreaks: &[Tiebreak],
        system: Option<System>,
    ) -> Result<(Self, Summary), Error> {
        let mut sheets = Vec::new();
        let summary = archive.scan(Sheet::of, |sheet| {
            sheets.push(sheet);
            Ok(())
        })?;
        Ok((Self::new(sheets, tiebreaks, system), summary))
    }

    pub fn new(sheets: Vec<Sheet>, tiebreaks: &[Tiebreak], system: Option<System>) -> Self {
        let mut players = enter(&sheets);
        for number in 0..players.len() {
            players[number].performance = performance(&players[number], &players, &sheets);
        }
        tiebreak::rank(&mut players, tiebreaks);
        let rounds: BTreeSet<_> = sheets.iter().filter_map(|sheet| sheet.round.clone()).collect();
        let system = system.unwrap_or_else(|| likely_system(&players));
        let (rounds, tiebreaks) = (rounds.into_iter().collect(), tiebreaks.to_vec());
        let mut standings = Self { players, sheets, rounds, system, tiebreaks, checks: Vec::new() };
        standings.checks = standings.check();
        standings
    }

    /// Whether the games look like one tournament: they have rounds, or make a round robin.
    pub fn is_tournament(&self) -> bool {
        let odd_pairs =
            self.checks.iter().filter(|check| matches!(check, Check::Met { .. })).count();
        let is_round_robin = self.system == System::RoundRobin && odd_pairs <= self.players.len();
        self.players.len() > 1 && !self.is_mixed() && (is_round_robin || !self.rounds.is_empty())
    }

    fn is_mixed(&self) -> bool {
        self.checks.iter().any(|check| matches!(check, Check::Events(_)))
    }

    /// Its name, if all games that name one name the same.
    pub fn event(&self) -> Option<&str> {
        self.sheets.iter().find_map(|sheet| sheet.event.as_deref()).filter(|_| !self.is_mixed())
    }
}

/// Each player goes by the spelling that most of the records have, and of those the first.
fn enter(sheets: &[Sheet]) -> Vec<Competitor> {
    let (mut numbers, mut players) = (HashMap::new(), Vec::<Competitor>::new());
    let mut spellings = HashMap::<(usize, &str), usize>::new();
    for (place, sheet) in sheets.iter().enumerate() {
        let seats = sheet.players.each_ref().map(|name| {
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
            let score = match sheet.verdict {
                Verdict::Played(outcome)
                | Verdict::Forfeit(Some(outcome))
                | Verdict::Bye(Some(outcome)) => Some(match outcome {
                    Outcome::Win(winner) => f64::from(u8::from(winner == color)),
                    Outcome::Draw => 0.5,
                }),
                Verdict::Forfeit(None) | Verdict::Bye(None) => Some(0.0),
                Verdict::Invalid(_) | Verdict::Unfinished | Verdict::Unpaired => None,
            };
            let opponent = opponent.filter(|&opponent| opponent != own);
            players[own].games.push(Pairing { sheet: place, color, opponent, score });
            players[own].rating = players[own].rating.or(sheet.ratings[color as usize]);
        }
    }
    players
}

/// The rating at which the score against the mean of the rated opponents is the one expected.
fn performance(player: &Competitor, players: &[Competitor], sheets: &[Sheet]) -> Option<f64> {
    let rated = |game: &Pairing| {
        let sheet = Some(&sheets[game.sheet])
            .filter(|sheet| matches!(sheet.verdict, Verdict::Played(_)))?;
        Some((
            sheet.ratings[game.color.opponent() as usize].or(players[game.opponent?].rating)?,
            game.score?,
        ))
    };
    let (ratings, scores): (Vec<_>, Vec<_>) = player.games.iter().filter_map(rated).unzip();
    let count = ratings.len() as f64;
    let [mean, score] = [ratings, scores].map(|numbers| sum(numbers.into_iter()) / count);
    let lead = 400.0 * (score / (1.0 - score)).log10();
    (count > 0.0).then(|| mean + lead.clamp(-WIDEST_LEAD, WIDEST_LEAD))
}

fn likely_system(players: &[Competitor]) -> System {
    let opponents = |player: &Competitor| {
        player.games.iter().filter_map(|game| game.opponent).collect::<BTreeSet<_>>().len()
    };
    let (met, count) = (players.iter().map(opponents).sum::<usize>() as f64, players.len() as f64);
    if met >= ROUND_ROBIN_SHARE * count * (count - 1.0) {
        System::RoundRobin
    } else {
        System::Swiss
    }
}
