//! How accurately a side played in some games, and how that changed over time.

use std::collections::BTreeMap;

use crate::record::Date;
use crate::replay::Origin;
use crate::review::{Accuracy, Grade, Judgement, Review};
use crate::rules::{Color, Outcome};

/// A trend has at most so many periods, each of at least so many games.
const MOST_PERIODS: u64 = 8;
const LEAST_GAMES: u64 = 5;

/// One game in brief.
pub(crate) struct GameDigest {
    pub origin: Origin,
    pub players: [Option<String>; 2],
    pub result: Option<Outcome>,
    pub forms: [Form; 2],
}

/// How a side played in some games, or in a phase of them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Form {
    pub games: u64,
    accuracy: Accuracy,
    pub moves: u64,
    pub grades: [u64; Grade::ALL.len()],
}

/// My form and that of the opponents, by the games' dates.
#[derive(Default)]
pub(crate) struct Trend(BTreeMap<Date, [Form; 2]>);

/// The games from one date to another.
pub(crate) struct Period {
    pub first: Date,
    pub last: Date,
    pub forms: [Form; 2],
}

impl Form {
    /// That of some of a game's moves.
    pub(super) fn of(review: &Review, is_counted: impl Fn(&Judgement) -> bool) -> Self {
        let moves = || {
            review.judgements.iter().filter(|judged| judged.played.is_some() && is_counted(judged))
        };
        let accuracy = review.accuracy_of(moves());
        Self {
            games: accuracy.percent().is_some().into(),
            accuracy,
            moves: moves().count() as u64,
            grades: Grade::count(moves()),
        }
    }

    pub fn accuracy(self) -> Option<f64> {
        self.accuracy.percent()
    }

    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.accuracy.add(other.accuracy);
        self.moves += other.moves;
        self.grades = std::array::from_fn(|grade| self.grades[grade] + other.grades[grade]);
    }
}

impl GameDigest {
    pub fn of(review: &Review) -> Self {
        let game = &review.game;
        Self {
            origin: review.game.address(),
            players: Color::ALL.map(|color| game.player(color).map(String::from)),
            result: game.result(),
            forms: Color::ALL.map(|color| Form::of(review, |judged| judged.side == color)),
        }
    }
}

impl Trend {
    pub(super) fn add(&mut self, date: Date, forms: [Form; 2]) {
        add_both(self.0.entry(date).or_default(), forms);
    }

    /// Periods with about equally many games. There are none unless there are two.
    pub fn periods(&self) -> Vec<Period> {
        let games: u64 = self.0.values().map(|[my, _]| my.games).sum();
        let least = games.div_ceil(MOST_PERIODS).max(LEAST_GAMES);
        let mut left = games;
        let mut periods = Vec::<Period>::new();
        for (&date, &forms) in &self.0 {
            // The last games join the period before, if they are too few for one of their own.
            let is_open = |period: &&mut Period| {
                period.forms[0].games < least || left < (least / 2).max(LEAST_GAMES)
            };
            match periods.last_mut().filter(is_open) {
                Some(period) => {
                    period.last = date;
                    add_both(&mut period.forms, forms);
                }
                None => periods.push(Period { first: date, last: date, forms }),
            }
            left -= forms[0].games;
        }
        if periods.len() < 2 { Vec::new() } else { periods }
    }
}

pub(super) fn add_both(sums: &mut [Form; 2], [my, their]: [Form; 2]) {
    sums[0].add(my);
    sums[1].add(their);
}
