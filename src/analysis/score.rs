//! Wins, draws and losses, and what score they show.

use std::ops::{Add, AddAssign};

use serde::Serialize;
use serde_json::{Value, json};

use crate::rules::{Color, Outcome};
use crate::text::rounded;

/// So many standard errors each way cover 95%.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// Below so many games with a result, no conclusion is drawn.
pub(crate) const ENOUGH_GAMES: u64 = 30;

/// Games by their result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// Won by White.
    pub white: u64,
    /// Won by Black.
    pub black: u64,
    /// Drawn.
    pub draw: u64,
    /// Without a result.
    pub unknown: u64,
}

/// [`Results`] in half the memory, for graphs with millions of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CompactResults([u32; 4]);

/// Games by their result for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WinDrawLoss {
    /// Won by that side.
    pub wins: u64,
    /// Lost by it.
    pub losses: u64,
    /// Drawn.
    pub draws: u64,
    /// Without a result.
    pub unknown: u64,
}

/// A share of the points from 0 to 1, in which a draw counts a half.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The share that was scored.
    pub estimate: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl CompactResults {
    pub fn count(&mut self, result: Option<Outcome>) {
        let place = match result {
            Some(Outcome::Win(winner)) => winner as usize,
            Some(Outcome::Draw) => 2,
            None => 3,
        };
        self.0[place] += 1;
    }

    pub fn results(self) -> Results {
        let [white, black, draw, unknown] = self.0.map(u64::from);
        Results { white, black, draw, unknown }
    }
}

impl Score {
    /// The estimate and the ends of its interval, as they are written to tables.
    pub(crate) fn cells(score: Option<Self>) -> [Option<f64>; 3] {
        let Some(Self { estimate, low, high }) = score else { return [None; 3] };
        [estimate, low, high].map(|share| Some(rounded(share, 10)))
    }

    /// It has all its keys even if there is no score.
    pub(crate) fn json(score: Option<Self>) -> Value {
        let [estimate, low, high] = Self::cells(score);
        json!({"estimate": estimate, "low": low, "high": high})
    }
}

impl Results {
    pub(crate) const VERDICTS: [&str; 2] = ["White is ahead", "Black is ahead"];

    pub(crate) fn count(&mut self, result: Option<Outcome>) {
        match result {
            Some(Outcome::Win(Color::White)) => self.white += 1,
            Some(Outcome::Win(Color::Black)) => self.black += 1,
            Some(Outcome::Draw) => self.draw += 1,
            None => self.unknown += 1,
        }
    }

    /// All games, with a result or not.
    pub fn games(self) -> u64 {
        self.decided() + self.unknown
    }

    /// The games that have a result.
    pub(crate) fn decided(self) -> u64 {
        self.white + self.black + self.draw
    }

    /// The same games from one side.
    pub fn seen_by(self, color: Color) -> WinDrawLoss {
        let balance = WinDrawLoss {
            wins: self.white,
            losses: self.black,
            draws: self.draw,
            unknown: self.unknown,
        };
        if color == Color::White { balance } else { balance.reversed() }
    }

    /// White's score, if any game has a result.
    pub fn score(self) -> Option<Score> {
        self.seen_by(Color::White).score()
    }

    /// What the score shows, in words.
    pub(crate) fn verdict(self) -> &'static str {
        self.seen_by(Color::White).verdict(Self::VERDICTS)
    }
}

impl WinDrawLoss {
    /// All games, with a result or not.
    pub fn games(self) -> u64 {
        self.decided() + self.unknown
    }

    /// The games that have a result.
    pub(crate) fn decided(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// Whether there is a game with a result, and each is a draw.
    pub(crate) fn is_all_drawn(self) -> bool {
        self.draws > 0 && self.draws == self.decided()
    }

    /// The results by colour, if this is that side's.
    pub(crate) fn of(self, color: Color) -> Results {
        let white = if color == Color::White { self } else { self.reversed() };
        Results {
            white: white.wins,
            black: white.losses,
            draw: white.draws,
            unknown: white.unknown,
        }
    }

    /// The opponent's.
    pub(crate) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// That side's score, if any game has a result.
    ///
    /// The interval is Agresti and Coull's, with the smaller variance that draws bring: about
    /// two wins and two losses are added, which keeps it honest for few games and perfect scores.
    pub fn score(self) -> Option<Score> {
        let wins = self.wins as f64;
        let draws = self.draws as f64;
        let games = self.decided() as f64;
        let padded = games + Z * Z;
        let centre = (wins + draws / 2.0 + Z * Z / 2.0) / padded;
        let variance = centre * (1.0 - centre) - draws / padded / 4.0;
        let reach = Z * (variance / padded).sqrt();
        let low = (centre - reach).max(0.0);
        let high = (centre + reach).min(1.0);
        (games > 0.0).then(|| Score { estimate: (wins + draws / 2.0) / games, low, high })
    }

    /// What the score shows, with these words for more and for less than half.
    pub(crate) fn verdict(self, [ahead, behind]: [&'static str; 2]) -> &'static str {
        match self.score().filter(|_| self.decided() >= ENOUGH_GAMES) {
            None => "too few games to tell",
            Some(score) if score.low > 0.5 => ahead,
            Some(score) if score.high < 0.5 => behind,
            Some(_) => "no clear edge",
        }
    }
}

impl Add for WinDrawLoss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
            unknown: self.unknown + other.unknown,
        }
    }
}

impl AddAssign for WinDrawLoss {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Add for Results {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            white: self.white + other.white,
            black: self.black + other.black,
            draw: self.draw + other.draw,
            unknown: self.unknown + other.unknown,
        }
    }
}
