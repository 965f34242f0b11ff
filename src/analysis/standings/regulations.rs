//! How an event is ranked.

use std::str::FromStr;

use crate::notation::ParseError;
use crate::select::OptionError;

/// How an event is ranked. By default games are scored, and ties are broken as on hivegame.com.
#[derive(Clone, Debug)]
pub struct Regulations {
    pub(crate) scoring: Scoring,
    pub(crate) tiebreaks: Vec<Tiebreak>,
    pub(crate) system: Option<System>,
    pub(crate) withdrawn: Vec<String>,
}

/// What is worth a point. It parses from `games` or `matches`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// Each game.
    #[default]
    Games,
    /// All games of one pair in one round together.
    Matches,
}

/// How the players were paired. It parses from `round-robin` or `swiss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum System {
    /// Everybody meets everybody.
    RoundRobin,
    /// Everybody plays in each round.
    Swiss,
}

/// A way to rank players with equal points. It parses from `h2h`, `black_wins`, `sb`, `buchholz`
/// or `buchholz_cut`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiebreak {
    /// The points among the players who are still level.
    HeadToHead,
    /// The games won with Black.
    BlackWins,
    /// For each opponent, their points times the score against them.
    SonnebornBerger,
    /// For each opponent, their points.
    Buchholz,
    /// As [`Tiebreak::Buchholz`], without the opponent who has the fewest points.
    BuchholzCut,
}

impl Default for Regulations {
    fn default() -> Self {
        let tiebreaks = vec![Tiebreak::HeadToHead, Tiebreak::BlackWins, Tiebreak::SonnebornBerger];
        Self { scoring: Scoring::Games, tiebreaks, system: None, withdrawn: Vec::new() }
    }
}

impl Regulations {
    /// The default regulations.
    pub fn new() -> Self {
        Self::default()
    }

    /// Scores games or matches.
    #[must_use]
    pub fn scoring(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    /// Breaks ties by these, in this order.
    #[must_use]
    pub fn tiebreaks(self, tiebreaks: &[Tiebreak]) -> Self {
        Self { tiebreaks: tiebreaks.to_vec(), ..self }
    }

    /// Names the system. Otherwise it is a round robin if four pairs in five have met.
    #[must_use]
    pub fn system(self, system: System) -> Self {
        Self { system: Some(system), ..self }
    }

    /// Adds a player who left the event, and whose missing games are not reported.
    #[must_use]
    pub fn withdrawn(mut self, name: &str) -> Self {
        self.withdrawn.push(name.to_owned());
        self
    }
}

impl Scoring {
    pub(crate) const ALL: [Self; 2] = [Self::Games, Self::Matches];

    pub(crate) const fn name(self) -> &'static str {
        ["games", "matches"][self as usize]
    }
}

impl System {
    pub(crate) const ALL: [Self; 2] = [Self::RoundRobin, Self::Swiss];

    pub(crate) const fn name(self) -> &'static str {
        ["round-robin", "swiss"][self as usize]
    }
}

impl Tiebreak {
    /// Checks tie-breaks that a user has given.
    ///
    /// # Errors
    ///
    /// One is given twice.
    pub fn check_list(list: &[Self]) -> Result<(), OptionError> {
        let twice = list.iter().enumerate().find(|&(place, own)| list[..place].contains(own));
        twice.map_or(Ok(()), |(_, own)| {
            Err(OptionError::of("tiebreak", format!("{} is given twice", own.name())))
        })
    }

    pub(crate) const ALL: [Self; 5] = [
        Self::HeadToHead,
        Self::BlackWins,
        Self::SonnebornBerger,
        Self::Buchholz,
        Self::BuchholzCut,
    ];

    pub(crate) const fn name(self) -> &'static str {
        ["h2h", "black_wins", "sb", "buchholz", "buchholz_cut"][self as usize]
    }
}

impl FromStr for Scoring {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "unit to score", Self::ALL, Self::name)
    }
}

impl FromStr for System {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "system", Self::ALL, Self::name)
    }
}

impl FromStr for Tiebreak {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "tie-break", Self::ALL, Self::name)
    }
}
