//! When and where a game was played, as far as its record says.

use super::stated_score;
use crate::record::Date;
use crate::replay::Game;
use crate::roster::PlayerKey;
use crate::text::hash;

/// Time zones differ, and games go past midnight.
const SLACK_DAYS: i32 = 1;

/// The places of the values in an [`Occasion`].
pub(super) const EVENT: usize = 0;
pub(super) const ROUND: usize = 1;
pub(super) const DAY: usize = 2;
pub(super) const BOARD: usize = 3;
pub(super) const RESULT: usize = 4;

/// Each value as a number, if it is stated.
pub(super) type Values = [Option<u64>; 5];
/// For each value what it must be, if that matters.
pub(super) type Pattern = [Option<Option<u64>>; 5];

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Occasion {
    pub values: Values,
    /// It may be only a month or a year, which is no [`DAY`].
    date: Option<Date>,
}

impl Occasion {
    pub fn of(game: &Game) -> Self {
        let day = game.date().filter(|date| date.day().is_some());
        let values = [
            game.event().map(|event| hash(PlayerKey::new(event))),
            game.header.round().map(|round| hash(round.to_string().to_lowercase())),
            day.map(|day| *day.days().start() as u64),
            game.header.board().map(u64::from),
            stated_score(game).map(hash),
        ];
        Self { values, date: game.date() }
    }

    pub fn has_round(&self) -> bool {
        self.values[ROUND].is_some()
    }

    pub fn has_round_or_date(&self) -> bool {
        self.has_round() || self.date.is_some()
    }

    pub fn stated_values(&self) -> usize {
        self.values.iter().flatten().count()
    }

    /// Whether the dates are at most a day apart, as far as both name one.
    pub fn agrees_in_date(&self, other: &Self) -> bool {
        self.date.zip(other.date).is_none_or(|(own, other)| {
            let [own, other] = [own.days(), other.days()];
            *own.start() <= other.end() + SLACK_DAYS && *other.start() <= own.end() + SLACK_DAYS
        })
    }

    /// Whether they agree in the round or else the date, as far as both name them.
    pub fn agrees_in_time(&self, other: &Self) -> bool {
        match self.values[ROUND].zip(other.values[ROUND]) {
            Some((own, other)) => own == other,
            None => self.agrees_in_date(other),
        }
    }

    /// Patterns that find all occasions which agree with this one in the event and in time, and have
    /// the very same values at the places `exact`. No occasion matches two.
    pub fn patterns(&self, exact: &[usize]) -> Vec<Pattern> {
        let same = |place: usize| Some(self.values[place]);
        let same_or_missing = |place: usize| match self.values[place] {
            None => vec![None],
            Some(_) if exact.contains(&place) => vec![same(place)],
            Some(_) => vec![same(place), Some(None)],
        };
        let days = |round: Option<Option<u64>>| match self.values[DAY] {
            Some(_) if exact.contains(&DAY) => vec![same(DAY)],
            Some(day) if round.flatten().is_none() => {
                let near = (day - SLACK_DAYS as u64..=day + SLACK_DAYS as u64).map(Some);
                near.chain([None]).map(Some).collect()
            }
            _ => vec![None],
        };
        let [board, result] =
            [BOARD, RESULT].map(|place| same(place).filter(|_| exact.contains(&place)));
        let mut patterns = Vec::new();
        for event in same_or_missing(EVENT) {
            for round in same_or_missing(ROUND) {
                patterns
                    .extend(days(round).into_iter().map(|day| [event, round, day, board, result]));
            }
        }
        patterns
    }
}
