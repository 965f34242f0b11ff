//! Wins, draws and losses, and what score they show.

use std::ops::{Add, AddAssign, Sub};

use crate::rules::{Color, Outcome};

/// So many standard errors each way cover 95%.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// Below so many games with a result, no conclusion is drawn.
pub(crate) const ENOUGH_GAMES: u64 = 30;

/// Games by their result. `N` is narrow where there are millions of tallies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Results<N = u64> {
    pub white: N,
    pub black: N,
    pub draw: N,
    pub unknown: N,
}

/// Games by their result for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Balance {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub unknown: u64,
}

/// A share of the points, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Score {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl<N: Copy + From<u8> + Add<Output = N> + Into<u64>> Results<N> {
    pub fn count(&mut self, result: Option<Outcome>) {
        let tally = match result {
            Some(Outcome::Win(Color::White)) => &mut self.white,
            Some(Outcome::Win(Color::Black)) => &mut self.black,
            Some(Outcome::Draw) => &mut self.draw,
            None => &mut self.unknown,
        };
        *tally = *tally + N::from(1);
    }

    pub fn widened(self) -> Results {
        let [white, black, draw, unknown] =
            [self.white, self.black, self.draw, self.unknown].map(N::into);
        Results { white, black, draw, unknown }
    }
}

impl Results {
    pub const VERDICTS: [&str; 2] = ["White is ahead", "Black is ahead"];

    pub fn games(self) -> u64 {
        self.decided() + self.unknown
    }

    /// The games that have a result.
    pub fn decided(self) -> u64 {
        self.white + self.black + self.draw
    }

    pub fn seen_by(self, color: Color) -> Balance {
        let balance = Balance {
            wins: self.white,
            losses: self.black,
            draws: self.draw,
            unknown: self.unknown,
        };
        if color == Color::White { balance } else { balance.reversed() }
    }

    /// White's.
    pub fn score(self) -> Option<Score> {
        self.seen_by(Color::White).score()
    }

    /// What the score shows, in words.
    pub fn verdict(self) -> &'static str {
        self.seen_by(Color::White).verdict(Self::VERDICTS)
    }
}

impl Balance {
    pub fn games(self) -> u64 {
        self.decided() + self.unknown
    }

    /// The games that have a result.
    pub fn decided(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// The results by colour, if this is that side's.
    pub fn of(self, color: Color) -> Results {
        let white = if color == Color::White { self } else { self.reversed() };
        Results {
            white: white.wins,
            black: white.losses,
            draw: white.draws,
            unknown: white.unknown,
        }
    }

    /// The opponent's.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// A draw counts a half.
    ///
    /// The interval is Agresti and Coull's, with the smaller variance that draws bring: about
    /// two wins and two losses are added, which keeps it honest for few games and perfect scores.
    pub fn score(self) -> Option<Score> {
        let (wins, draws, games) = (self.wins as f64, self.draws as f64, self.decided() as f64);
        let padded = games + Z * Z;
        let centre = (wins + draws / 2.0 + Z * Z / 2.0) / padded;
        let variance = centre * (1.0 - centre) - draws / padded / 4.0;
        let reach = Z * (variance / padded).sqrt();
        let (low, high) = ((centre - reach).max(0.0), (centre + reach).min(1.0));
        (games > 0.0).then(|| Score { estimate: (wins + draws / 2.0) / games, low, high })
    }

    /// What the score shows, with these words for more and for less than half.
    pub fn verdict(self, [ahead, behind]: [&'static str; 2]) -> &'static str {
        match self.score().filter(|_| self.decided() >= ENOUGH_GAMES) {
            None => "too few games to tell",
            Some(score) if score.low > 0.5 => ahead,
            Some(score) if score.high < 0.5 => behind,
            Some(_) => "no clear edge",
        }
    }
}

impl Add for Balance {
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

impl AddAssign for Balance {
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

impl Sub for Results {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self {
            white: self.white - part.white,
            black: self.black - part.black,
            draw: self.draw - part.draw,
            unknown: self.unknown - part.unknown,
        }
    }
}
