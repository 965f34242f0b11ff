//! What the engine says of a move and of a game, for the pages.

use serde::Serialize;

use crate::render::drawing::{self, DrawnStep};
use crate::render::review::TURNING_POINTS;
use crate::replay::{GameTree, NodeId};
use crate::review::words::{cost_sentence, explanation, punishment};
use crate::review::{Grade, Review};
use crate::rules::{Color, Move, Plane, Position};

const SHOWN_PLIES: usize = 6;

/// What a move cost, and why.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Verdict {
    pub mark: String,
    /// Whether nothing speaks against the move.
    is_good: bool,
    pub text: String,
    /// A better line, if the move is marked or misses a win.
    better: Vec<String>,
    better_step: Option<DrawnStep>,
    #[serde(skip)]
    better_moves: Vec<Move>,
}

/// The review of a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewView {
    /// White's, in each position.
    chances: Vec<f64>,
    turning_points: Vec<TurningPoint>,
    sides: [SideSummary; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TurningPoint {
    ply: usize,
    loss: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SideSummary {
    accuracy: Option<f64>,
    /// Its moves marked `?!`, `?` and `??`.
    grades: [u64; 3],
}

impl Verdict {
    /// On the move that a review's game has in the position after so many plies.
    pub fn of(review: &Review, ply: usize, position: &Position) -> Option<Self> {
        let judged = review.judgement_at(ply)?;
        let sentences = [
            Some(cost_sentence(judged)?),
            explanation(judged, position),
            punishment(judged, position, review.judgement_at(ply + 1)),
        ];
        let has_better = judged.grade().is_some() || judged.misses_win();
        let shown = if has_better { SHOWN_PLIES } else { 0 };
        Some(Self {
            mark: judged.grade().map_or("", Grade::mark).into(),
            is_good: !has_better && judged.played.as_ref()?.evaluation.loses_in().is_none(),
            text: sentences.into_iter().flatten().collect::<Vec<_>>().join(" "),
            better_moves: judged.best.moves.iter().copied().take(shown).collect(),
            ..Self::default()
        })
    }

    /// That of a review that has been added to the tree.
    pub(super) fn stored(tree: &GameTree, id: NodeId) -> Option<Self> {
        let note = tree.at(id).notes().review.as_ref()?;
        let siblings = tree.at(tree.at(id).parent()?).children().iter();
        let better = siblings.copied().find(|&id| note.mark.is_some() && tree.is_engine_line(id));
        Some(Self {
            mark: note.mark.as_ref().map_or("", |mark| mark.sign()).into(),
            text: note.text.clone(),
            better_moves: better.and_then(|id| tree.at(id).played()).into_iter().collect(),
            ..Self::default()
        })
    }

    pub(super) fn drawn(self, mut plane: Plane, position: &Position) -> Self {
        let first = self.better_moves.first();
        Self {
            better: first.map_or(Vec::new(), |_| position.spell_line(self.better_moves.clone())),
            better_step: first.and_then(|&first| drawing::step(&mut plane, position, first)),
            ..self
        }
    }
}

impl ReviewView {
    pub fn new(review: &Review) -> Self {
        let turning_points = review.turning_points(TURNING_POINTS).into_iter();
        Self {
            chances: review.judgements.iter().map(|own| own.chance_of(Color::White)).collect(),
            turning_points: turning_points
                .map(|judged| TurningPoint { ply: judged.ply + 1, loss: judged.loss })
                .collect(),
            sides: Color::ALL.map(|color| SideSummary {
                accuracy: review.accuracy(color),
                grades: review.grades(color),
            }),
        }
    }
}
