//! Where a game turned: what each position is worth, what each move cost, and why.

mod accuracy;
mod annotate;
pub(crate) mod data;
mod digest;
mod reason;
mod rounds;
pub(crate) mod words;

pub(crate) use accuracy::Phase;
pub(crate) use annotate::annotations;
pub(crate) use digest::{Digest, Form, GameDigest, Moment};
pub(crate) use reason::{Reason, Topic};
pub(crate) use rounds::ReviewSearch;
use rounds::Rounds;

use crate::replay::{Game, Played};
use crate::rules::{Color, Move, Outcome, Position, Rules};
use crate::search::{Comparison, Evaluation, Line};

/// The effort for a position, unless told otherwise.
pub(crate) const USUAL_NODES: u64 = 12_000;
/// With less than this chance, closing one's own ring is a way to resign.
const HOPELESS: f64 = 0.15;
/// With this chance or more, a side can hold.
const TENABLE: f64 = 0.35;

/// How a game is reviewed.
#[derive(Clone, Debug)]
pub struct ReviewOptions {
    nodes: u64,
    rules: Rules,
}

/// A game with a judgement of each position and move.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) game: Game,
    /// The side of the player who is asked for, or for which the queries hold.
    pub(crate) my: Option<Color>,
    /// One for each position of the game, or only for its last.
    pub(crate) judgements: Vec<Judgement>,
}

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
    /// Only a marked move has one, and only if one stands out.
    pub(crate) reason: Option<Reason>,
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
    fn count<'a>(moves: impl Iterator<Item = &'a Judgement>) -> [u64; Self::ALL.len()] {
        let mut counts = [0; Self::ALL.len()];
        for grade in moves.filter_map(Judgement::grade) {
            counts[grade as usize] += 1;
        }
        counts
    }

    fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&grade| loss >= [0.05, 0.10, 0.15][grade as usize])
    }
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self { nodes: USUAL_NODES, rules: Rules::default() }
    }
}

impl ReviewOptions {
    /// The effort and the rules of `hivetool review`.
    pub fn new() -> Self {
        Self::default()
    }

    /// The mean effort for a position. The same effort gives the same review on every machine.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes.max(1), ..self }
    }

    /// The rules under which a repetition is a draw.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }
}

/// Runs some searches, in any order, and gives their results in order.
pub(crate) type SearchAll<'a> = &'a dyn Fn(Vec<ReviewSearch>) -> Vec<Comparison>;

/// Reviews a game on this thread. A game without moves gets no judgements.
pub fn review(game: &Game, options: &ReviewOptions) -> Review {
    let first = (game.played() == Played::Yes).then_some(0);
    review_from(game.clone(), first, options, &ReviewSearch::run_all)
}

/// Judges the positions from the one after so many plies on.
pub(crate) fn review_from(
    game: Game,
    first: Option<usize>,
    options: &ReviewOptions,
    search_all: SearchAll,
) -> Review {
    let mut judgements = Vec::new();
    if let Some(first) = first {
        let rounds = Rounds {
            game: &game,
            first,
            nodes: options.nodes,
            repetition: options.rules.repetition,
            search_all,
        };
        let mut comparisons = rounds.run().into_iter();
        game.walk_over(first..game.plies() + 1, |ply, position, _| {
            judgements.extend(
                comparisons.next().map(|found| Judgement::new(&game, ply, position, found)),
            );
        });
    }
    Review { game, my: None, judgements }
}

/// In whole thousandths. Only what is proven is certain.
pub(crate) fn chance(evaluation: Evaluation) -> f64 {
    let thousandths = (1000.0 * evaluation.chance()).round();
    (if evaluation.is_proven() { thousandths } else { thousandths.clamp(1.0, 999.0) }) / 1000.0
}

fn difference(more: f64, less: f64) -> f64 {
    (1000.0 * (more - less)).round() / 1000.0
}

impl Judgement {
    fn new(
        game: &Game,
        ply: usize,
        position: &Position,
        Comparison { best, played }: Comparison,
    ) -> Self {
        let side = position.side_to_move();
        let before = chance(best.evaluation);
        let resigns = |played: &Line| played.evaluation.loses_in() == Some(1) && before < HOPELESS;
        let counted = played.as_ref().filter(|played| !resigns(played));
        let loss =
            counted.map_or(0.0, |played| difference(before, chance(played.evaluation)).max(0.0));
        let marked = played.as_ref().filter(|_| Grade::of(loss).is_some());
        let repeats = game.repetition_ply() == Some(ply + 1);
        let reason = marked.and_then(|played| Reason::find(position, played, &best, repeats));
        Self { ply, side, best, played, loss, reason }
    }

    pub(crate) fn played_move(&self) -> Option<Move> {
        self.played.as_ref()?.moves.first().copied()
    }

    /// The chance that the move played cost its player, from 0 to 1.
    pub fn loss(&self) -> f64 {
        self.loss
    }

    /// `None` unless a move was played that is bad enough to be marked.
    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss)
    }

    /// A side's chance in the position, from 0 to 1. A draw counts a half.
    pub fn chance_of(&self, color: Color) -> f64 {
        let own = chance(self.best.evaluation);
        if color == self.side { own } else { difference(1.0, own) }
    }

    /// The side that wins by force, and within how many plies.
    pub(crate) fn proof(&self) -> Option<(Color, usize)> {
        let evaluation = self.best.evaluation;
        let loss = || evaluation.loses_in().map(|plies| (self.side.opponent(), plies));
        evaluation.wins_in().map(|plies| (self.side, plies)).or_else(loss)
    }
}

impl Review {
    /// The game that was reviewed.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// One for each position, in the order of the game.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    pub(crate) fn moves_of(&self, color: Color) -> impl Iterator<Item = &Judgement> {
        self.judgements.iter().filter(move |judged| judged.side == color && judged.played.is_some())
    }

    /// How many of a side's moves have each grade.
    pub(crate) fn grades(&self, color: Color) -> [u64; 3] {
        Grade::count(self.moves_of(color))
    }

    /// The costliest marked moves, in the order of the game.
    pub(crate) fn turning_points(&self, most: usize) -> Vec<&Judgement> {
        let mut marked: Vec<_> =
            self.judgements.iter().filter(|judged| judged.grade().is_some()).collect();
        marked.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        let least = marked.first().map_or(0.0, |worst| worst.loss / 2.5);
        marked.retain(|judged| judged.loss >= least);
        marked.truncate(most);
        marked.sort_by_key(|judged| judged.ply);
        marked
    }

    pub(crate) fn loser(&self) -> Option<Color> {
        match self.game.result()? {
            Outcome::Win(winner) => Some(winner.opponent()),
            Outcome::Draw => None,
        }
    }

    /// The loser's last turn at which the best move would have held.
    pub(crate) fn last_stand(&self) -> Option<&Judgement> {
        let loser = self.loser()?;
        self.judgements
            .iter()
            .rfind(|judged| judged.side == loser && judged.chance_of(loser) >= TENABLE)
    }

    /// The first position from which on the winner's win is proven.
    pub(crate) fn forced_from(&self) -> Option<&Judgement> {
        let winner = self.loser()?.opponent();
        let is_won = |judged: &&Judgement| judged.proof().is_some_and(|(side, _)| side == winner);
        self.judgements.iter().rev().take_while(is_won).last()
    }
}
