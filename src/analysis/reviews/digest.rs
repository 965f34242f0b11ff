//! What many reviews show together: accuracy over time, the reasons that recur, the worst moments.

use std::collections::BTreeMap;

use crate::record::Date;
use crate::replay::Origin;
use crate::review::{Accuracy, Grade, Judgement, Phase, Review, Topic};
use crate::rules::{Color, Outcome, Position};

const WORST_MOMENTS: usize = 8;

#[derive(Default)]
pub(crate) struct Digest {
    pub games: Vec<GameDigest>,
    pub by_color: [Form; 2],
    pub by_phase: [Form; Phase::ALL.len()],
    /// The moves marked `?` or `??`, by their reason if they have one.
    pub topics: BTreeMap<Option<Topic>, TopicTally>,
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
    accuracy: Accuracy,
    pub moves: u64,
    pub grades: [u64; Grade::ALL.len()],
}

pub(crate) struct TopicTally {
    pub mistakes: u64,
    pub blunders: u64,
    /// What they cost together.
    pub loss: f64,
    pub costliest: Moment,
}

/// A marked move, where it was played, and the position before it.
pub(crate) struct Moment {
    pub origin: Origin,
    pub position: Position,
    pub judged: Judgement,
}

impl Moment {
    fn of(review: &Review, judged: &Judgement) -> Self {
        let position = review.game.position_after(judged.ply);
        Self { origin: review.game.address(), position, judged: judged.clone() }
    }
}

impl Form {
    /// That of some of a game's moves.
    fn of(review: &Review, is_counted: impl Fn(&Judgement) -> bool) -> Self {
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
            date: game.date(),
            players: Color::ALL.map(|color| game.player(color).map(String::from)),
            result: game.result(),
            my: review.my,
            forms: Color::ALL.map(|color| Form::of(review, |judged| judged.side == color)),
        }
    }
}

impl Digest {
    /// Counts the moves of `my` side or, without one, of both.
    pub fn add(&mut self, review: &Review) {
        let brief = GameDigest::of(review);
        let is_counted = |color: Color| review.my.is_none_or(|my| my == color);
        for color in Color::ALL.into_iter().filter(|&color| is_counted(color)) {
            self.by_color[color as usize].add(brief.forms[color as usize]);
        }
        for phase in Phase::ALL {
            let is_in = |judged: &Judgement| is_counted(judged.side) && Phase::of(judged) == phase;
            self.by_phase[phase as usize].add(Form::of(review, is_in));
        }
        self.games.push(brief);
        let is_mistake =
            |judged: &&Judgement| is_counted(judged.side) && judged.grade() >= Some(Grade::Mistake);
        let mut mistakes: Vec<_> = review.judgements.iter().filter(is_mistake).collect();
        // The costliest come first, so that few positions have to be replayed.
        mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        for judged in &mistakes {
            let first = || TopicTally {
                mistakes: 0,
                blunders: 0,
                loss: 0.0,
                costliest: Moment::of(review, judged),
            };
            let tally =
                self.topics.entry(judged.reason.map(|reason| reason.topic)).or_insert_with(first);
            tally.mistakes += u64::from(judged.grade() == Some(Grade::Mistake));
            tally.blunders += u64::from(judged.grade() == Some(Grade::Blunder));
            tally.loss += judged.loss;
            if judged.loss > tally.costliest.judged.loss {
                tally.costliest = Moment::of(review, judged);
            }
        }
        self.worst.extend(mistakes.first().map(|worst| Moment::of(review, worst)));
        self.worst.sort_by(|a, b| b.judged.loss.total_cmp(&a.judged.loss));
        self.worst.truncate(WORST_MOMENTS);
    }

    /// The reasons, the costliest first.
    pub fn ranked_topics(&self) -> Vec<(Topic, &TopicTally)> {
        let named = self.topics.iter().filter_map(|(topic, tally)| Some(((*topic)?, tally)));
        let mut ranked: Vec<_> = named.collect();
        ranked.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        ranked
    }

    /// The form of `my` side by year, by month if that gives few enough rows, or else in stretches
    /// of the games as they came.
    pub fn over_time(&self) -> Vec<(String, Form)> {
        const MOST_ROWS: usize = 12;
        let grouped = |label: &dyn Fn(usize, &GameDigest) -> (usize, String)| {
            let mut groups = BTreeMap::<_, Form>::new();
            for (number, brief) in self.games.iter().enumerate() {
                let own = brief.my.map(|my| brief.forms[my as usize]).unwrap_or_default();
                groups.entry(label(number, brief)).or_default().add(own);
            }
            groups.into_iter().map(|((_, label), form)| (label, form)).collect::<Vec<_>>()
        };
        let by_date = |spell: fn(Date) -> String| {
            grouped(&|_, brief| brief.date.map_or((1, "unknown".into()), |date| (0, spell(date))))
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
