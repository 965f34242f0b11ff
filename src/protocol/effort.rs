//! How long an engine may think about a move, and the protocol's words for that.

use std::time::{Duration, Instant};

use crate::search::Limit;

/// What is left of the time for the answer.
const RESERVE: Duration = Duration::from_micros(250);

/// The limit of `bestmove` and `analyze`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// The time for the answer.
    Time(Duration),
    /// So many plies, at least one.
    Depth(usize),
    /// So many positions, at least one.
    Nodes(u64),
}

impl Effort {
    /// Reads what follows `bestmove`.
    pub(super) fn read(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            // MzingaViewer can send 0.
            ["depth", plies] => plies.parse().ok().map(|plies: usize| Self::Depth(plies.max(1))),
            ["nodes", nodes] => nodes.parse().ok().filter(|&nodes| nodes > 0).map(Self::Nodes),
            ["seconds", seconds] => Self::read_seconds(seconds).map(Self::Time),
            ["time", time] => {
                let [hours, minutes, seconds] = time.split(':').collect::<Vec<_>>()[..] else {
                    return None;
                };
                let minutes = u64::from(hours.parse::<u16>().ok()?) * 60
                    + u64::from(minutes.parse::<u16>().ok()?);
                Some(Self::Time(Duration::from_secs(60 * minutes) + Self::read_seconds(seconds)?))
            }
            _ => None,
        }
    }

    pub(crate) fn read_seconds(text: &str) -> Option<Duration> {
        Duration::try_from_secs_f64(
            text.parse().ok().filter(|seconds| (0.0..1e6).contains(seconds))?,
        )
        .ok()
    }

    /// The ways in which engines are told it, the likeliest first.
    pub(super) fn spellings(self) -> Vec<String> {
        match self {
            Self::Depth(plies) => vec![format!("depth {plies}")],
            Self::Nodes(nodes) => vec![format!("nodes {nodes}")],
            Self::Time(time) => {
                let whole = time.as_secs();
                let clock =
                    format!("time {:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
                let seconds = format!("seconds {}", time.as_secs_f64());
                match time.subsec_nanos() {
                    0 => vec![clock, seconds],
                    nanos => vec![
                        seconds,
                        format!("{clock}.{nanos:09}").trim_end_matches('0').to_owned(),
                    ],
                }
            }
        }
    }

    pub(super) fn limit(self) -> Limit {
        match self {
            Self::Time(_) => Limit::None,
            Self::Depth(plies) => Limit::Depth(plies),
            Self::Nodes(nodes) => Limit::Nodes(nodes),
        }
    }

    pub(super) fn deadline(self, start: Instant) -> Option<Instant> {
        let Self::Time(time) = self else { return None };
        start.checked_add(time.saturating_sub(RESERVE))
    }
}
