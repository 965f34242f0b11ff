//! How much time the players had, and the speed that follows from it.

use std::fmt;
use std::time::Duration;

use super::command::read_time;

/// How much time each player has. It is displayed in seconds: `300+4`, `1/86400` or `none`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeControl {
    /// The record says that there was no limit.
    Untimed,
    /// A clock for the whole game.
    Clock {
        /// The time at the start.
        base: Duration,
        /// The time that each move adds.
        increment: Duration,
    },
    /// This much for each move. Time that is not used is not kept.
    PerMove(Duration),
    /// Any other, as the record has it.
    Other(String),
}

/// The pace of a game, by the bands of hivegame.com. They measure the base plus 40 increments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Speed {
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Up to 5 hours.
    Classic,
    /// More than 5 hours.
    Correspondence,
    /// No limit.
    Untimed,
}

impl TimeControl {
    /// Reads the value of PGN's tag.
    pub(super) fn read(text: &str) -> Self {
        let seconds = |text: &str| read_time(text).filter(|_| !text.contains(':'));
        let clock = || {
            let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
            Some(Self::Clock { base: seconds(base)?, increment: seconds(increment)? })
        };
        let known = match text.strip_prefix("1/") {
            Some(time) => seconds(time).map(Self::PerMove),
            None if text == "-" || text.eq_ignore_ascii_case("none") => Some(Self::Untimed),
            None => clock(),
        };
        known.unwrap_or_else(|| Self::Other(text.to_owned()))
    }

    /// The value of PGN's tag.
    pub(super) fn as_tag(&self) -> String {
        if *self == Self::Untimed { "-".to_owned() } else { self.to_string() }
    }

    /// Its speed, unless it is of an unknown kind.
    pub fn speed(&self) -> Option<Speed> {
        let seconds = match self {
            Self::Untimed => return Some(Speed::Untimed),
            Self::Clock { base, increment } => base.as_secs_f64() + 40.0 * increment.as_secs_f64(),
            Self::PerMove(time) => 40.0 * time.as_secs_f64(),
            Self::Other(_) => return None,
        };
        Some(match seconds {
            ..180.0 => Speed::Bullet,
            ..480.0 => Speed::Blitz,
            ..1500.0 => Speed::Rapid,
            ..=18_000.0 => Speed::Classic,
            _ => Speed::Correspondence,
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: &Duration| time.as_millis() as f64 / 1000.0;
        match self {
            Self::Untimed => f.write_str("none"),
            Self::Clock { base, increment } => {
                write!(f, "{}+{}", seconds(base), seconds(increment))
            }
            Self::PerMove(time) => write!(f, "1/{}", seconds(time)),
            Self::Other(text) => f.write_str(text),
        }
    }
}

impl Speed {
    /// From the fastest to the slowest.
    pub const ALL: [Self; 6] = [
        Self::Bullet,
        Self::Blitz,
        Self::Rapid,
        Self::Classic,
        Self::Correspondence,
        Self::Untimed,
    ];

    /// Its name in tables and queries, such as `blitz`.
    pub const fn name(self) -> &'static str {
        ["bullet", "blitz", "rapid", "classic", "correspondence", "untimed"][self as usize]
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
