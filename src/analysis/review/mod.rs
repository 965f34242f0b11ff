//! Where a game turned: what each position is worth, what each move cost, and why.

mod accuracy;
mod digest;
mod reason;
mod rounds;

use std::io;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use accuracy::Phase;
pub(crate) use digest::{Digest, Form, Moment, Sheet};
pub(crate) use reason::{Reason, Topic};
use rounds::Rounds;

use crate::archive::{Archive, Costs, Error, Located, Summary};
use crate::replay::{Game, Played, Start};
use crate::rules::{Color, Move, Outcome, Position, Repetition, Rules};
use crate::search::{Comparison, Evaluation, Line};

/// The effort for a position, unless told otherwise.
pub(crate) const USUAL_NODES: u64 = 12_000;
/// With less than this chance, closing one's own ring is a way to resign.
const HOPELESS: f64 = 0.15;
/// With this chance or more, a side can hold.
const TENABLE: f64 = 0.35;

pub(crate) struct Reviewer {
    nodes: u64,
    repetition: Repetition,
    /// The positions of one game are searched side by side.
    pool: ThreadPool,
    /// Whether a game without moves gets a review with no judgements, and is not left out.
    pub passes_on_unplayed: bool,
}

pub(crate) struct Review {
    pub located: Arc<Located>,
    /// The side of the player who is asked for, or for which the queries hold.
    pub my: Option<Color>,
    /// One for each position of the game, or only for its last.
    pub judgements: Vec<Judgement>,
}

/// A position, and the move that was played in it.
pub(crate) struct Judgement {
    /// The plies before it.
    pub ply: usize,
    pub side: Color,
    /// It has no moves once the game is over.
    pub best: Line,
    pub played: Option<Line>,
    /// What the move cost its player, in whole thousandths.
    pub loss: f64,
    /// Only a marked move has one, and only if one stands out.
    pub reason: Option<Reason>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub const fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// How many of these moves have each.
    fn count<'a>(moves: impl Iterator<Item = &'a Judgement>) -> [u64; Self::ALL.len()] {
        let mut counts = [0; Self::ALL.len()];
        moves.filter_map(Judgement::grade).for_each(|grade| counts[grade as usize] += 1);
        counts
    }

    fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&grade| loss >= [0.05, 0.10, 0.15][grade as usize])
    }
}

impl Reviewer {
    pub fn new(nodes: u64, rules: Rules, threads: usize) -> io::Result<Self> {
        let pool =
            ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        Ok(Self { nodes, repetition: rules.repetition, pool, passes_on_unplayed: false })
    }

    /// Lets `describe` make a `T` of each game's review on any thread, and passes those to `write` in order.
    pub fn run<T: Send>(
        &self,
        archive: &Archive,
        describe: impl Fn(Review) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        archive.deal(
            Costs::Even,
            |entry, game| (Arc::new(Located::new(entry, game)), archive.my_side(entry)),
            |game| {
                (self.passes_on_unplayed || game.0.game.played() == Played::Yes)
                    .then_some((game, 1.0))
            },
            |games| {
                let reviews = games.into_iter().map(|(located, my)| self.review(located, my));
                reviews.map(&describe).collect::<Vec<_>>()
            },
            |described| described.into_iter().try_for_each(&mut write),
        )
    }

    pub fn review(&self, located: Arc<Located>, my: Option<Color>) -> Review {
        if located.game.played() != Played::Yes {
            return Review { located, my, judgements: Vec::new() };
        }
        self.review_from(0, located, my)
    }

    pub fn review_position(&self, start: &Start, rules: Rules) -> Review {
        self.review_from(start.moves.len(), Arc::new(Located::of_start(start, rules)), None)
    }

    fn review_from(&self, first: usize, located: Arc<Located>, my: Option<Color>) -> Review {
        let game = &located.game;
        let rounds = Rounds { game, first, nodes: self.nodes, repetition: self.repetition };
        let mut comparisons = self.pool.install(|| rounds.run()).into_iter();
        let mut judgements = Vec::new();
        game.walk_over(first..game.plies() + 1, |ply, position, _| {
            judgements
                .extend(comparisons.next().map(|found| Judgement::new(game, ply, position, found)));
        });
        Review { located, my, judgements }
    }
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
        let (side, before) = (position.side_to_move(), chance(best.evaluation));
        let resigns = |played: &Line| played.evaluation.loses_in() == Some(1) && before < HOPELESS;
        let counted = played.as_ref().filter(|played| !resigns(played));
        let loss =
            counted.map_or(0.0, |played| difference(before, chance(played.evaluation)).max(0.0));
        let marked = played.as_ref().filter(|_| Grade::of(loss).is_some());
        let repeats = game.repetition_ply() == Some(ply + 1);
        let reason = marked.and_then(|played| Reason::find(position, played, &best, repeats));
        Self { ply, side, best, played, loss, reason }
    }

    pub fn played_move(&self) -> Option<Move> {
        self.played.as_ref()?.moves.first().copied()
    }

    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss)
    }

    pub fn chance_of(&self, color: Color) -> f64 {
        let own = chance(self.best.evaluation);
        if color == self.side { own } else { difference(1.0, own) }
    }

    /// The side that wins by force, and within how many plies.
    pub fn proof(&self) -> Option<(Color, usize)> {
        let evaluation = self.best.evaluation;
        let loss = || evaluation.loses_in().map(|plies| (self.side.opponent(), plies));
        evaluation.wins_in().map(|plies| (self.side, plies)).or_else(loss)
    }
}

impl Review {
    pub fn moves_of(&self, color: Color) -> impl Iterator<Item = &Judgement> {
        self.judgements.iter().filter(move |judged| judged.side == color && judged.played.is_some())
    }

    /// How many of a side's moves have each grade.
    pub fn grades(&self, color: Color) -> [u64; 3] {
        Grade::count(self.moves_of(color))
    }

    /// The costliest marked moves, in the order of the game.
    pub fn turning_points(&self, most: usize) -> Vec<&Judgement> {
        let mut marked: Vec<_> =
            self.judgements.iter().filter(|judged| judged.grade().is_some()).collect();
        marked.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        let least = marked.first().map_or(0.0, |worst| worst.loss / 2.5);
        marked.retain(|judged| judged.loss >= least);
        marked.truncate(most);
        marked.sort_by_key(|judged| judged.ply);
        marked
    }

    pub fn loser(&self) -> Option<Color> {
        match self.located.game.result()? {
            Outcome::Win(winner) => Some(winner.opponent()),
            Outcome::Draw => None,
        }
    }

    /// The loser's last turn at which the best move would have held.
    pub fn last_stand(&self) -> Option<&Judgement> {
        let loser = self.loser()?;
        self.judgements
            .iter()
            .rfind(|judged| judged.side == loser && judged.chance_of(loser) >= TENABLE)
    }

    /// The first position from which on the winner's win is proven.
    pub fn forced_from(&self) -> Option<&Judgement> {
        let winner = self.loser()?.opponent();
        let is_won = |judged: &&Judgement| judged.proof().is_some_and(|(side, _)| side == winner);
        self.judgements.iter().rev().take_while(is_won).last()
    }
}
