//! What many reviews show together: accuracy over time, the reasons that recur, the worst moments.

use std::collections::BTreeMap;

use super::{Grade, Phase, Reason, Review, Topic};
use crate::record::Date;
use crate::rules::{Color, Outcome};
use crate::select::Origin;

const WORST_MOMENTS: usize = 8;

#[derive(Default)]
pub(crate) struct Digest {
    pub games: Vec<GameDigest>,
    pub by_color: [Form; 2],
    pub by_phase: [Form; Phase::ALL.len()],
    /// For each topic, and for the marked moves without one: how many, and what they cost together.
    pub topics: BTreeMap<Option<Topic>, (u64, f64)>,
    /// The costliest move of each of the games with the costliest.
    pub worst: Vec<Moment>,
}

/// One game in brief.
pub(crate) struct GameDigest {
    pub origin: Origin,
    pub date: Option<Date>,
    pub players: [Option<String>; 2],
    pub result: Option<Outcome>,
    pub my: Option<Color>,
    pub forms: [Form; 2],
}

/// How a side played in some games, or in a phase of them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Form {
    pub games: u64,
    accuracy_sum: f64,
    pub moves: u64,
    pub grades: [u64; Grade::ALL.len()],
}

pub(crate) struct Moment {
    pub origin: Origin,
    /// The plies before the move.
    pub ply: usize,
    pub played: String,
    pub better: String,
    pub loss: f64,
    pub reason: Option<Reason>,
}

impl Form {
    fn of(review: &Review, color: Color, phase: Option<Phase>) -> Self {
        let moves = || {
            review.moves_of(color).filter(|own| phase.is_none_or(|phase| Phase::of(own) == phase))
        };
        let accuracy = review.accuracy_of(moves());
        Self {
            games: accuracy.is_some().into(),
            accuracy_sum: accuracy.unwrap_or(0.0),
            moves: moves().count() as u64,
            grades: Grade::count(moves()),
        }
    }

    /// The mean over the games.
    pub fn accuracy(self) -> Option<f64> {
        (self.games > 0).then(|| self.accuracy_sum / self.games as f64)
    }

    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.accuracy_sum += other.accuracy_sum;
        self.moves += other.moves;
        self.grades = std::array::from_fn(|grade| self.grades[grade] + other.grades[grade]);
    }
}

impl GameDigest {
    pub fn of(review: &Review) -> Self {
        let game = &review.game;
        Self {
            origin: review.game.address(),
            date: game.date(),
            players: Color::ALL.map(|color| game.player(color).map(String::from)),
            result: game.result(),
            my: review.my,
            forms: Color::ALL.map(|color| Form::of(review, color, None)),
        }
    }
}

impl Digest {
    /// Counts the moves of `my` side or, without one, of both.
    pub fn add(&mut self, review: &Review) {
        let sheet = GameDigest::of(review);
        let is_counted = |color: Color| review.my.is_none_or(|my| my == color);
        for color in Color::ALL.into_iter().filter(|&color| is_counted(color)) {
            self.by_color[color as usize].add(sheet.forms[color as usize]);
            for phase in Phase::ALL {
                self.by_phase[phase as usize].add(Form::of(review, color, Some(phase)));
            }
        }
        self.games.push(sheet);
        let marked = || {
            review
                .judgements
                .iter()
                .filter(|judged| is_counted(judged.side) && judged.grade().is_some())
        };
        for judged in marked() {
            let (count, cost) =
                self.topics.entry(judged.reason.map(|reason| reason.topic)).or_default();
            *count += 1;
            *cost += judged.loss;
        }
        let Some(worst) = marked().rev().max_by(|a, b| a.loss.total_cmp(&b.loss)) else { return };
        let position = review.game.position_after(worst.ply);
        self.worst.extend(worst.played_move().map(|played| Moment {
            origin: review.game.address(),
            ply: worst.ply,
            played: position.spell(played),
            better: position.spell(worst.best.moves[0]),
            loss: worst.loss,
            reason: worst.reason,
        }));
        self.worst.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        self.worst.truncate(WORST_MOMENTS);
    }

    /// The form of `my` side by year, by month if that gives few enough rows, or else in stretches
    /// of the games as they came.
    pub fn over_time(&self) -> Vec<(String, Form)> {
        const MOST_ROWS: usize = 12;
        let grouped = |label: &dyn Fn(usize, &GameDigest) -> (usize, String)| {
            let mut groups = BTreeMap::<_, Form>::new();
            for (number, sheet) in self.games.iter().enumerate() {
                let own = sheet.my.map(|my| sheet.forms[my as usize]).unwrap_or_default();
                groups.entry(label(number, sheet)).or_default().add(own);
            }
            groups.into_iter().map(|((_, label), form)| (label, form)).collect::<Vec<_>>()
        };
        let by_date = |spell: fn(Date) -> String| {
            grouped(&|_, sheet| sheet.date.map_or((1, "unknown".into()), |date| (0, spell(date))))
        };
        let months = by_date(|date| match date.month() {
            Some(month) => format!("{}-{month:02}", date.year()),
            None => date.year().to_string(),
        });
        let years = by_date(|date| date.year().to_string());
        match (months.len(), years.len()) {
            (2..=MOST_ROWS, _) | (2.., 1) => months,
            (_, 2..) => years,
            _ => {
                let count = self.games.len();
                let length = self.games.len().div_ceil(6).max(5);
                let first = |number| number / length * length;
                grouped(&|number, _| {
                    (
                        first(number),
                        format!(
                            "games {}-{}",
                            first(number) + 1,
                            count.min(first(number) + length)
                        ),
                    )
                })
            }
        }
    }
}
