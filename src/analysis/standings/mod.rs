//! A tournament from its games: points, tie-breaks, performances, and what an arbiter would check.

mod checks;
mod meeting;
mod sheet;
mod tiebreak;

use std::collections::{BTreeSet, HashMap};

use compact_str::CompactString;

pub(crate) use checks::Check;
pub(crate) use meeting::{Meeting, Scoring};
pub(crate) use sheet::{Sheet, Verdict};
pub(crate) use tiebreak::Tiebreak;

use super::Balance;
use crate::archive::{Archive, Error, Summary};
use crate::record::Round;
use crate::replay::Played;
use crate::rules::Color;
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

/// How an event is ranked.
pub(crate) struct Regulations {
    pub scoring: Scoring,
    pub tiebreaks: Vec<Tiebreak>,
    /// Without one, it is told from the pairings.
    pub system: Option<System>,
    pub withdrawn: Vec<String>,
}

pub(crate) struct Standings {
    /// By rank, and those who share one by name. A player's number is the place in this list.
    pub players: Vec<Competitor>,
    pub sheets: Vec<Sheet>,
    pub rounds: Vec<Round>,
    pub system: System,
    pub scoring: Scoring,
    pub tiebreaks: Vec<Tiebreak>,
    /// Groups of players whom head-to-head has ranked, though they have not all met.
    pub incomplete_head_to_heads: Vec<Vec<usize>>,
    pub checks: Vec<Check>,
}

#[derive(Default)]
pub(crate) struct Competitor {
    pub name: CompactString,
    pub rank: usize,
    /// In the order of the input. Those that are left out are here too.
    pub games: Vec<Pairing>,
    /// Its games again, or its matches.
    pub meetings: Vec<Meeting>,
    pub has_withdrawn: bool,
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
        sum(self.meetings.iter().filter_map(|meeting| meeting.score))
    }

    fn is_named(&self, name: &str) -> bool {
        PlayerKey::new(name) == PlayerKey::new(&self.name)
    }

    pub fn game_points(&self) -> f64 {
        sum(self.games.iter().filter_map(|game| game.score))
    }

    /// Of its games.
    pub fn record(&self) -> Balance {
        balance(self.games.iter().map(|game| game.score))
    }

    /// Of its games or its matches, whichever give the points.
    pub fn scored_record(&self) -> Balance {
        balance(self.meetings.iter().map(|meeting| meeting.score))
    }
}

fn balance(scores: impl Iterator<Item = Option<f64>> + Clone) -> Balance {
    let count = |score| scores.clone().filter(|&own| own == Some(score)).count() as u64;
    Balance { wins: count(1.0), draws: count(0.5), losses: count(0.0), unknown: 0 }
}

/// The library's sum of nothing is minus zero.
fn sum(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |sum, number| sum + number)
}

impl Standings {
    pub fn gather(archive: &Archive, regulations: &Regulations) -> Result<(Self, Summary), Error> {
        let mut sheets = Vec::new();
        let summary = archive.scan(Sheet::of, |sheet| {
            sheets.push(sheet);
            Ok(())
        })?;
        Ok((Self::new(sheets, regulations), summary))
    }

    pub fn new(sheets: Vec<Sheet>, regulations: &Regulations) -> Self {
        let Regulations { scoring, tiebreaks, system, withdrawn } = regulations;
        let mut players = enter(&sheets);
        for number in 0..players.len() {
            players[number].performance = performance(&players[number], &players, &sheets);
        }
        for player in &mut players {
            player.meetings = scoring.meetings(&player.games, &sheets);
            player.has_withdrawn = withdrawn.iter().any(|name| player.is_named(name));
        }
        let incomplete_head_to_heads = tiebreak::rank(&mut players, tiebreaks);
        let rounds: BTreeSet<_> = sheets.iter().filter_map(|sheet| sheet.round.clone()).collect();
        let mut standings = Self {
            system: system.unwrap_or_else(|| likely_system(&players)),
            players,
            sheets,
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
    for (place, sheet) in sheets.iter().enumerate().filter(|(_, sheet)| !sheet.is_replaced) {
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
            let score = sheet.verdict.points_of(color);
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
        let sheet = Some(&sheets[game.sheet]).filter(|sheet| {
            sheet.played != Played::No && sheet.verdict != Verdict::Forfeit(None)
        })?;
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
