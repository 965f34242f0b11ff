//! Spends a game's effort: a little on every position, and the rest on the suspects.

use super::SearchAll;
use crate::record::Ending;
use crate::replay::Game;
use crate::rules::{Move, Outcome, Repetition, Trail};
use crate::search::{Comparison, Engine, Evaluation, Line};

/// For each round, one position in how many it may search, and the effort for each in tenths of
/// the mean. Together they stay within the mean.
const ROUNDS: [(usize, u64); 3] = [(1, 4), (5, 15), (18, 50)];
/// A smaller loss or swing makes no position suspect.
const CALM: f64 = 0.04;

pub(super) struct Rounds<'a> {
    pub game: &'a Game,
    /// The plies before the first position that is wanted.
    pub first: usize,
    pub nodes: u64,
    pub repetition: Repetition,
    pub search_all: SearchAll<'a>,
}

/// The search of one position. It owns what it needs, so any thread can run it.
pub(crate) struct ReviewSearch {
    trail: Trail,
    played: Option<Move>,
    /// What the next position proves of the move played.
    proof: Option<Evaluation>,
    nodes: u64,
    repetition: Repetition,
    is_repeated: bool,
}

impl ReviewSearch {
    pub fn run(self) -> Comparison {
        let mut engine = Engine::new();
        engine.set_repetition(Some(self.repetition));
        let compared = (!self.is_repeated)
            .then(|| engine.compare(&self.trail, self.played, self.proof, self.nodes));
        compared.flatten().unwrap_or_else(|| {
            let position = self.trail.position();
            let outcome = position.outcome().unwrap_or(Outcome::Draw);
            let evaluation = Evaluation::of_outcome(outcome, position.side_to_move());
            Comparison { best: Line { moves: Vec::new(), evaluation }, played: None }
        })
    }

    pub fn run_all(searches: Vec<Self>) -> Vec<Comparison> {
        searches.into_iter().map(Self::run).collect()
    }
}

impl Rounds<'_> {
    /// Each search depends only on the rounds before it, so any number of threads finds the same.
    pub fn run(&self) -> Vec<Comparison> {
        let count = self.game.plies() + 1 - self.first;
        if count == 1 {
            return vec![self.plan(0, &[], self.nodes).run()];
        }
        let mut found = self.search((0..count).collect(), &[], ROUNDS[0].1);
        for (rarity, tenths) in ROUNDS.into_iter().skip(1) {
            let suspects = suspects(&found, count.div_ceil(rarity));
            let deeper = self.search(suspects.clone(), &found, tenths);
            for (place, deeper) in suspects.into_iter().zip(deeper) {
                found[place] = deeper;
            }
        }
        carry_wins_on(&mut found);
        self.carry_proofs_back(&mut found);
        found
    }

    fn effort(&self, tenths: u64) -> u64 {
        self.nodes.saturating_mul(tenths) / 10
    }

    fn search(&self, places: Vec<usize>, earlier: &[Comparison], tenths: u64) -> Vec<Comparison> {
        (self.search_all)(
            places
                .into_iter()
                .map(|place| self.plan(place, earlier, self.effort(tenths)))
                .collect(),
        )
    }

    fn plan(&self, place: usize, earlier: &[Comparison], nodes: u64) -> ReviewSearch {
        let ply = self.first + place;
        let mut trail = Trail::new(self.game.start());
        for played in self.game.moves().take(ply) {
            let _ = trail.play(played);
        }
        let played = self.game.moves().nth(ply);
        let is_repeated = played.is_none() && self.game.ending() == Ending::Repetition;
        ReviewSearch {
            trail,
            played,
            proof: proof(earlier, place),
            nodes,
            repetition: self.repetition,
            is_repeated,
        }
    }

    /// What is proven of a position is proven of the move that led to it.
    fn carry_proofs_back(&self, found: &mut [Comparison]) {
        for place in (0..found.len() - 1).rev() {
            let Some(proven) = proof(found, place) else { continue };
            let Some(played) = found[place].played.as_ref().map(|played| played.moves[0]) else {
                continue;
            };
            let best = &found[place].best;
            if best.moves[0] == played
                && proven < best.evaluation
                && best.evaluation.loses_in().is_none()
            {
                found[place] = self.plan(place, found, self.effort(ROUNDS[1].1)).run();
            }
            let moves = [&[played], &found[place + 1].best.moves[..]].concat();
            let line = Line { moves, evaluation: proven };
            let comparison = &mut found[place];
            // A move that draws by repetition keeps that score.
            if self.game.repetition_ply().is_some_and(|end| self.first + place + 1 >= end) {
                continue;
            } else if proven >= comparison.best.evaluation || comparison.best.moves[0] == played {
                comparison.best = line.clone();
            }
            comparison.played = Some(line);
        }
    }
}

/// After a move that wins by force, every move loses.
fn carry_wins_on(found: &mut [Comparison]) {
    for place in 1..found.len() {
        let won = found[place - 1].played.as_ref().map(|played| played.evaluation);
        let Some(lost) = won.and_then(Evaluation::for_defender) else { continue };
        let Comparison { best, played } = &mut found[place];
        for line in played.iter_mut().chain([best]).filter(|line| line.evaluation.is_open()) {
            line.evaluation = lost;
        }
    }
}

/// What the next position proves of the move at this place.
fn proof(found: &[Comparison], place: usize) -> Option<Evaluation> {
    let next = found.get(place + 1)?.best.evaluation;
    next.is_proven().then(|| next.for_last_move())
}

/// The places of the costliest moves, and of those that the next position judges otherwise.
fn suspects(found: &[Comparison], most: usize) -> Vec<usize> {
    let suspicion = |pair: &[Comparison]| {
        let best = pair[0].best.evaluation;
        let next = pair[1].best.evaluation.for_last_move();
        let played = pair[0].played.as_ref().map_or(best, |played| played.evaluation);
        let swing = (played.chance() - next.chance()).abs();
        // A large loss stays marked whatever a deeper search finds, but a large swing has no mark yet.
        (best.chance() - played.chance()).min(0.15).max(swing)
    };
    let mut ranked: Vec<_> = found.windows(2).map(suspicion).enumerate().collect();
    ranked.retain(|&(_, suspicion)| suspicion >= CALM);
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.into_iter().take(most).map(|(place, _)| place).collect()
}
