//! What a review says of one position and its move.

use super::graph::{self, Point};
use super::{Alternatives, Reason, shuffle};
use crate::record::Ending;
use crate::replay::Game;
use crate::rules::{Color, Move, PieceSet, Position};
use crate::search::{Evaluation, Line};

/// With less than this chance, closing one's own ring is a way to resign.
const HOPELESS: f64 = 0.15;

/// A position, and the move that was played in it.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The plies before it.
    pub(crate) ply: usize,
    pub(crate) side: Color,
    /// It has no moves once the game is over.
    pub(crate) best: Line,
    pub(crate) played: Option<Line>,
    /// What the move cost its player, in whole thousandths.
    pub(crate) loss: f64,
    pub(crate) grade: Option<Grade>,
    /// Only a marked move has one, and only if one stands out.
    pub(crate) reason: Option<Reason>,
    /// Of a marked move that was answered: whether the answer kept what the move gave away.
    pub(crate) is_punished: Option<bool>,
}

/// How bad a move is, by the chance that it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// `?!`: 5 points or more.
    Inaccuracy,
    /// `?`: 10 points or more.
    Mistake,
    /// `??`: 15 points or more.
    Blunder,
}

impl Grade {
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub(crate) const fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// How many of these moves have each.
    pub(crate) fn count<'a>(moves: impl Iterator<Item = &'a Judgement>) -> [u64; Self::ALL.len()] {
        let mut counts = [0; Self::ALL.len()];
        for grade in moves.filter_map(Judgement::grade) {
            counts[grade as usize] += 1;
        }
        counts
    }

    pub(crate) fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&grade| loss >= [0.05, 0.10, 0.15][grade as usize])
    }
}

/// In whole thousandths. Only what is proven is certain.
pub(crate) fn chance(evaluation: Evaluation) -> f64 {
    // Rounded as a lead, so that the two sides' chances add up to 1.
    let lead = (1000.0 * (evaluation.chance() - 0.5)).round();
    let lead = if evaluation.is_proven() { lead } else { lead.clamp(-499.0, 499.0) };
    (500.0 + lead) / 1000.0
}

fn difference(more: f64, less: f64) -> f64 {
    (1000.0 * (more - less)).round() / 1000.0
}

/// Judges as many of the game's last positions as there are `alternatives` for.
pub(super) fn judge_all(game: &Game, alternatives: &Alternatives) -> Vec<Judgement> {
    let mut points = graph::points(game, alternatives).into_iter();
    let first = game.plies() + 1 - points.len();
    let shuffle = shuffle::start_of(game).unwrap_or(usize::MAX);
    let mut judgements = Vec::new();
    game.walk_over(first..game.plies() + 1, |ply, position, _| {
        let Some(Point { best, played, .. }) = points.next() else { return };
        let repeats = ply + 1 == game.plies() && game.ending() == Ending::Repetition;
        let judged = Judgement::new(ply, position, best, played, repeats);
        // Of a shuffle, only the move that ends the game gives anything up.
        judgements.push(if ply >= shuffle && !repeats { judged.excused() } else { judged });
    });
    for place in 1..judgements.len() {
        let [judged, answer] = &mut judgements[place - 1..=place] else { continue };
        if judged.grade().is_some() && answer.played.is_some() {
            judged.is_punished = Some(answer.grade().is_none() && answer.loss < judged.loss / 2.0);
        }
    }
    judgements
}

impl Judgement {
    /// `repeats` says whether the move draws the game by repetition.
    pub(super) fn new(
        ply: usize,
        position: &Position,
        best: Line,
        played: Option<Line>,
        repeats: bool,
    ) -> Self {
        let before = chance(best.evaluation);
        let resigns = |played: &Line| played.evaluation.loses_in() == Some(1) && before < HOPELESS;
        let counted = played.as_ref().filter(|played| !resigns(played));
        let loss =
            counted.map_or(0.0, |played| difference(before, chance(played.evaluation)).max(0.0));
        let side = position.side_to_move();
        // A side's first move is a matter of repertoire, and would be marked in every game.
        let is_first = position.placed().and(PieceSet::of_color(side)).is_empty();
        let grade = Grade::of(loss).filter(|_| !is_first);
        let marked = played.as_ref().filter(|_| grade.is_some());
        let reason = marked.and_then(|played| Reason::find(position, played, &best, repeats));
        Self { ply, side, best, played, loss, grade, reason, is_punished: None }
    }

    fn excused(self) -> Self {
        Self { loss: 0.0, grade: None, reason: None, ..self }
    }

    /// Whether the chance falls by the move, although that is not counted as a cost.
    pub(crate) fn is_excused(&self) -> bool {
        let falls = |played: &Line| chance(played.evaluation) < chance(self.best.evaluation);
        self.loss == 0.0 && self.played.as_ref().is_some_and(falls)
    }

    /// Whether a move that costs too little for a mark lets a forced win go, or misses a win at once.
    pub(crate) fn misses_win(&self) -> bool {
        let wins = |played: &Line| (self.best.evaluation.wins_in(), played.evaluation.wins_in());
        let wins = self.played.as_ref().filter(|_| self.grade().is_none()).map(wins);
        matches!(wins, Some((Some(_), None) | (Some(1), Some(2..))))
    }

    /// As if the game had ended with its move.
    pub(crate) fn unanswered(&self) -> Self {
        Self { is_punished: None, ..self.clone() }
    }

    /// Whether it is marked `?` or `??`.
    pub(crate) fn is_mistake(&self) -> bool {
        self.grade >= Some(Grade::Mistake)
    }

    pub(crate) fn played_move(&self) -> Option<Move> {
        self.played.as_ref()?.moves.first().copied()
    }

    /// The reply that punishes a marked move, as it is written after that move.
    pub(crate) fn refutation(&self, position: &Position) -> Option<String> {
        let played = self.played.as_ref().filter(|_| self.grade().is_some())?;
        position.spell_line(played.moves.get(..2)?.iter().copied()).pop()
    }

    /// The chance that the move played cost its player, from 0 to 1.
    pub fn loss(&self) -> f64 {
        self.loss
    }

    /// `None` unless a move was played that is bad enough to be marked. A side's first move never is.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    /// A side's chance in the position, from 0 to 1. A draw counts a half.
    pub fn chance_of(&self, color: Color) -> f64 {
        self.chance_in(&self.best, color)
    }

    /// A side's chance in a line from this position.
    pub(crate) fn chance_in(&self, line: &Line, color: Color) -> f64 {
        let own = chance(line.evaluation);
        if color == self.side { own } else { difference(1.0, own) }
    }

    /// The side that wins by force, and within how many plies.
    pub(crate) fn proof(&self) -> Option<(Color, usize)> {
        let evaluation = self.best.evaluation;
        let loss = || evaluation.loses_in().map(|plies| (self.side.opponent(), plies));
        evaluation.wins_in().map(|plies| (self.side, plies)).or_else(loss)
    }
}
