//! What many reviews show together: accuracy, weaknesses, the use of time and the worst moments.

use std::sync::Arc;

use super::area::{Area, Performance, costliest};
use super::comparison::{Comparison, Verdict};
use super::form::{Form, GameDigest, Trend, add_both};
use super::time::TimeUse;
use crate::review::{Judgement, Phase, Review, ReviewOptions};
use crate::rules::{Color, Position};

const WORST_MOMENTS: usize = 8;
const EXAMPLES: usize = 3;

/// In each pair, the first is of `my` side and the second of the opponent. Without such a side, they
/// are of White and Black.
pub(crate) struct Digest {
    pub options: ReviewOptions,
    /// Whether a player or a query gives the games a `my` side.
    pub has_my: bool,
    pub player: Option<String>,
    pub games: u64,
    /// Each game, if they are to be listed.
    pub list: Option<Vec<GameDigest>>,
    pub forms: [Form; 2],
    /// Of `my` side as White and as Black.
    pub by_color: [Form; 2],
    pub by_phase: [[Form; 2]; Phase::ALL.len()],
    pub trend: Trend,
    pub time: [TimeUse; 2],
    pub findings: [Finding; Area::COUNT],
    /// The costliest move of each of the games with the costliest.
    pub worst: Vec<Moment>,
}

pub(crate) struct Finding {
    pub area: Area,
    pub comparison: Comparison,
    /// The costliest failures, each of another game.
    pub examples: Vec<Moment>,
}

/// A position of a reviewed game.
pub(crate) struct Moment {
    pub review: Arc<Review>,
    /// The plies before it.
    pub ply: usize,
    cost: f64,
}

impl Moment {
    pub fn position(&self) -> Position {
        self.review.game.position_after(self.ply)
    }

    /// The judgement of its move. A game that was lost on time has none there.
    pub fn mistake(&self) -> Option<&Judgement> {
        self.review.judgement_at(self.ply).filter(|judged| judged.played.is_some())
    }
}

/// Adds the costliest of a game's moments to a list that keeps so many of the costliest.
fn keep_costliest(
    moments: &mut Vec<Moment>,
    most: usize,
    review: &Arc<Review>,
    found: impl IntoIterator<Item = (usize, f64)>,
) {
    let Some((ply, cost)) = found.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
    let place = moments.partition_point(|other| other.cost >= cost);
    moments.insert(place, Moment { review: review.clone(), ply, cost });
    moments.truncate(most);
}

impl Digest {
    pub fn new(options: ReviewOptions, has_my: bool, player: Option<String>) -> Self {
        let finding =
            |area| Finding { area, comparison: Comparison::default(), examples: Vec::new() };
        Self {
            options,
            has_my,
            player,
            games: 0,
            list: None,
            forms: Default::default(),
            by_color: Default::default(),
            by_phase: Default::default(),
            trend: Trend::default(),
            time: Default::default(),
            findings: Area::all().map(finding),
            worst: Vec::new(),
        }
    }

    pub fn add(&mut self, review: &Arc<Review>) {
        let brief = GameDigest::of(review);
        let forms = brief.forms;
        self.games += 1;
        if let Some(list) = &mut self.list {
            list.push(brief);
        }
        // An invalid game may not say which side is mine.
        let Some(my) = (if self.has_my { review.my } else { Some(Color::White) }) else { return };
        let sides = [my, my.opponent()];
        self.by_color[my as usize].add(forms[my as usize]);
        let forms = sides.map(|side| forms[side as usize]);
        add_both(&mut self.forms, forms);
        for phase in Phase::ALL {
            let form = |side| Form::of(review, |own| own.side == side && Phase::of(own) == phase);
            add_both(&mut self.by_phase[phase as usize], sides.map(form));
        }
        if let Some(date) = review.game.date().filter(|_| self.has_my) {
            self.trend.add(date, forms);
        }

        let clocks = review.game.clocks();
        for (time, side) in self.time.iter_mut().zip(sides) {
            time.add(review, side, &clocks);
        }
        let performances = sides.map(|side| Performance::new(review, side, &clocks));
        for Finding { area, comparison, examples } in &mut self.findings {
            let [my, their] = performances.each_ref().map(|own| own.in_area(*area));
            comparison.add(my.0, their.0);
            let found = my.1.into_iter().chain(their.1.filter(|_| !self.has_my));
            keep_costliest(examples, EXAMPLES, review, found);
        }
        let is_counted = |own: &&Judgement| own.is_mistake() && (own.side == my || !self.has_my);
        let worst = costliest(review.judgements.iter().filter(is_counted));
        keep_costliest(&mut self.worst, WORST_MOMENTS, review, worst);
    }

    pub fn comparison(&self, area: Area) -> &Comparison {
        &self.findings[area.index()].comparison
    }

    /// The clearest first.
    pub fn weaknesses(&self) -> Vec<&Finding> {
        let is_weak =
            |own: &&Finding| self.has_my && own.comparison.verdict() == Some(Verdict::Weakness);
        let mut found: Vec<_> = self.findings.iter().filter(is_weak).collect();
        found.sort_by(|a, b| b.comparison.severity().total_cmp(&a.comparison.severity()));
        found
    }
}
