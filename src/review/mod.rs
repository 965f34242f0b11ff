//! Where a game turned: what each position is worth, what each move cost, and why.
//!
//! `rounds` searches each position for the best move other than the one played. `graph` works back
//! from the end of the game, and gives each position one value. A move's cost is the fall of that
//! graph, and `reason` says why it fell.

mod accuracy;
mod annotate;
mod graph;
mod judgement;
mod question;
mod reason;
mod rounds;
mod shuffle;
pub(crate) mod words;

pub(crate) use accuracy::{Accuracy, Phase};
pub(crate) use judgement::chance;
pub use judgement::{Grade, Judgement};
pub(crate) use question::{Answer, Question};
pub(crate) use reason::{Reason, Theme, Topic};
pub(crate) use rounds::{Alternatives, SearchJob, find_alternatives};

use crate::notation::Written;
use crate::record::Fault;
use crate::replay::{Game, Played};
use crate::rules::{Color, Outcome, Rules};

/// The effort for a position, unless told otherwise.
pub(crate) const USUAL_NODES: u64 = 15_000;
/// The same for judged facts, which are asked of whole archives.
pub(crate) const QUICK_NODES: u64 = 300;
/// Below this effort, solving five plies would take several times as long as the search.
const LEAST_FULL_NODES: u64 = 2_000;
/// With this chance or more, a side can hold.
const DEFENSIBLE: f64 = 0.35;

/// How a game is reviewed.
#[derive(Clone, Debug)]
pub struct ReviewOptions {
    pub(crate) nodes: u64,
    pub(crate) rules: Rules,
}

/// A game with a judgement of each position and move.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) game: Game,
    /// The side of the player who is asked for, or for which the queries hold.
    pub(crate) my: Option<Color>,
    /// Why the game ends where it does, if its record goes on but is invalid.
    pub(crate) fault: Option<GameFault>,
    /// One for each position of the game, or only for its last ones.
    pub(crate) judgements: Vec<Judgement>,
}

/// The first fault of a record.
#[derive(Clone, Debug)]
pub(crate) struct GameFault {
    pub fault: Fault,
    /// The move that is refused, and its text in the record.
    pub refused: Option<Written>,
    pub text: Option<String>,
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

    /// Whether it serves sums over many games, more than verdicts on single moves.
    pub(crate) fn is_quick(&self) -> bool {
        self.nodes < LEAST_FULL_NODES
    }

    /// Within so many plies, every forced win is found.
    fn solved_plies(&self) -> usize {
        if self.is_quick() { 3 } else { 5 }
    }
}

/// Reviews a game on this thread. A game without moves gets no judgements.
pub fn review(game: &Game, options: &ReviewOptions) -> Review {
    let first = Review::first_position(game);
    Review::new(game.clone(), find_alternatives(game, first, options, &SearchJob::run_all))
}

impl Review {
    /// The plies before the first position that is judged. A game without moves has none to judge.
    pub(crate) fn first_position(game: &Game) -> usize {
        usize::from(game.played() != Played::Yes)
    }

    /// Judges as many of the game's last positions as there are `alternatives` for.
    pub(crate) fn new(game: Game, alternatives: Alternatives) -> Self {
        let judgements = judgement::judge_all(&game, &alternatives);
        Self { game, my: None, fault: None, judgements }
    }

    /// Judges only the game's last position, on this thread.
    pub(crate) fn of_last_position(game: Game, options: &ReviewOptions) -> Self {
        let alternatives = find_alternatives(&game, game.plies(), options, &SearchJob::run_all);
        Self::new(game, alternatives)
    }

    /// The game that was reviewed.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// One for each position, in the order of the game.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// That of the position after so many plies.
    pub(crate) fn judgement_at(&self, ply: usize) -> Option<&Judgement> {
        self.judgements.get(ply.checked_sub(self.judgements.first()?.ply)?)
    }

    pub(crate) fn moves_of(&self, color: Color) -> impl Iterator<Item = &Judgement> {
        self.judgements.iter().filter(move |judged| judged.side == color && judged.played.is_some())
    }

    /// How many of a side's moves have each grade.
    pub(crate) fn grades(&self, color: Color) -> [u64; 3] {
        Grade::count(self.moves_of(color))
    }

    /// The loser's costliest marked move or, without one, the costliest of all.
    pub(crate) fn main_turning_point(&self) -> Option<&Judgement> {
        let marked = self.judgements.iter().filter(|judged| judged.grade().is_some());
        let weight = |judged: &Judgement| {
            judged.loss + f64::from(u8::from(Some(judged.side) == self.loser()))
        };
        marked.max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// A side's costliest marked move.
    pub(crate) fn worst_move_of(&self, color: Color) -> Option<&Judgement> {
        let marked = self.moves_of(color).filter(|judged| judged.grade().is_some());
        marked.max_by(|a, b| a.loss.total_cmp(&b.loss))
    }

    /// The main turning point and the other costliest marked moves, in the order of the game.
    pub(crate) fn turning_points(&self, most: usize) -> Vec<&Judgement> {
        let mut marked: Vec<_> =
            self.judgements.iter().filter(|judged| judged.grade().is_some()).collect();
        marked.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        let least = marked.first().map_or(0.0, |worst| worst.loss / 2.5);
        marked.retain(|judged| judged.loss >= least);
        if let Some(main) = self.main_turning_point() {
            marked.retain(|judged| judged.ply != main.ply);
            marked.insert(0, main);
        }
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
            .rfind(|judged| judged.side == loser && judged.chance_of(loser) >= DEFENSIBLE)
    }

    /// The first position from which on the winner's win is proven.
    pub(crate) fn forced_from(&self) -> Option<&Judgement> {
        let winner = self.loser()?.opponent();
        let is_won = |judged: &&Judgement| judged.proof().is_some_and(|(side, _)| side == winner);
        self.judgements.iter().rev().take_while(is_won).last()
    }
}
