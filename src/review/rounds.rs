//! Spends a game's effort: a little on every position, and the rest where a mark is in doubt.

use std::sync::Arc;

use super::{ReviewOptions, graph};
use crate::replay::Game;
use crate::rules::{Move, Position, Repetition, Trail};
use crate::search::{Engine, Line};

/// For each round, the percentage of the positions that it may search, and its effort for each as a
/// percentage of the mean. Together they stay within the mean.
const ROUNDS: [(usize, u64); 3] = [(100, 50), (25, 110), (7, DEEPEST_EFFORT)];
/// A position that is asked about by itself gets this too.
const DEEPEST_EFFORT: u64 = 320;
/// Each job replays the game up to its positions, so a long game gets no more jobs than this.
const MAX_JOBS: usize = 64;
/// The cost at which it is most in doubt whether a move is a mistake, and how far that doubt reaches.
/// It is just below the mark, since a deeper search more often raises a cost than lowers it.
const THRESHOLD: f64 = 0.09;
const SPREAD: f64 = 0.08;

/// For each of a game's last positions, the best line other than the move played, if there is one.
pub(crate) type Alternatives = Vec<Option<Line>>;

/// Runs some jobs, in any order, and gives their results in order.
type RunAll<'a> = &'a dyn Fn(Vec<SearchJob>) -> Vec<Alternatives>;

/// The searches of some positions of a game. It owns what it needs, so any thread can run it.
pub(crate) struct SearchJob {
    start: Arc<Position>,
    moves: Arc<[Move]>,
    /// The plies before each position, in rising order.
    plies: Vec<usize>,
    nodes: u64,
    solved_plies: usize,
    repetition: Repetition,
}

impl SearchJob {
    /// Once `stop` says so, the results mean nothing.
    pub fn run(self, stop: &dyn Fn() -> bool) -> Alternatives {
        self.run_on(&mut Engine::new(), stop)
    }

    fn run_on(self, engine: &mut Engine, stop: &dyn Fn() -> bool) -> Alternatives {
        if stop() {
            return self.skip();
        }
        engine.set_repetition(Some(self.repetition));
        let mut trail = Trail::new(Position::clone(&self.start));
        let mut alternatives = Vec::new();
        for ply in self.plies {
            let replayed = trail.moves().len();
            for &played in &self.moves[replayed..ply] {
                let _ = trail.play(played);
            }
            let played = self.moves.get(ply..=ply).unwrap_or_default();
            alternatives.push(engine.best_other_line(
                &trail,
                played,
                self.nodes,
                self.solved_plies,
                stop,
            ));
        }
        alternatives
    }

    /// What stands in for its results, if it is not run.
    pub fn skip(self) -> Alternatives {
        vec![None; self.plies.len()]
    }

    /// About how many nodes it takes.
    pub fn effort(&self) -> f64 {
        self.nodes as f64 * self.plies.len() as f64
    }

    pub fn run_all(jobs: Vec<Self>) -> Vec<Alternatives> {
        Self::run_in_turn(jobs, &|| false)
    }

    /// They share an engine, whose cache of evaluations saves time and changes no result.
    pub fn run_in_turn(jobs: Vec<Self>, stop: &dyn Fn() -> bool) -> Vec<Alternatives> {
        let mut engine = Engine::new();
        jobs.into_iter().map(|job| job.run_on(&mut engine, stop)).collect()
    }
}

/// Searches the positions from the one after the `first` plies on. Each search depends only on the
/// rounds before it, so any number of threads finds the same.
pub(crate) fn find_alternatives(
    game: &Game,
    first: usize,
    options: &ReviewOptions,
    run_all: RunAll,
) -> Alternatives {
    let start = Arc::new(game.start());
    let moves: Arc<[Move]> = game.moves().collect();
    let search = |places: &[usize], percent: u64| {
        let job = |places: &[usize]| SearchJob {
            start: start.clone(),
            moves: moves.clone(),
            plies: places.iter().map(|place| first + place).collect(),
            nodes: options.nodes.saturating_mul(percent) / 100,
            solved_plies: options.solved_plies(),
            repetition: options.rules.repetition,
        };
        run_all(places.chunks(places.len().div_ceil(MAX_JOBS).max(1)).map(job).collect()).concat()
    };
    let places: Vec<_> = (0..game.plies() + 1 - first).collect();
    if places.len() <= 1 {
        return search(&places, DEEPEST_EFFORT);
    }
    let mut alternatives = search(&places, ROUNDS[0].1);
    for (share, effort) in ROUNDS.into_iter().skip(1) {
        let doubtful = doubtful_places(game, &alternatives, (places.len() * share).div_ceil(100));
        for (&place, deeper) in doubtful.iter().zip(search(&doubtful, effort)) {
            alternatives[place] = deeper;
        }
    }
    alternatives
}

/// The searches that most decide whether some move is a mistake, in the order of the game.
fn doubtful_places(game: &Game, alternatives: &Alternatives, most: usize) -> Vec<usize> {
    let points = graph::points(game, alternatives);
    let mut weights = vec![0.0; points.len()];
    for (place, pair) in points.windows(2).enumerate() {
        let (Some(other), Some(played)) = (&alternatives[place], &pair[0].played) else { continue };
        let cost = other.evaluation.chance() - played.evaluation.chance();
        // Where a game is as good as decided, no search can move a chance far.
        let middle = other.evaluation.chance().midpoint(played.evaluation.chance());
        let spread = SPREAD * (4.0 * middle * (1.0 - middle)).sqrt().max(0.2);
        let doubt = 1.0 / (1.0 + ((cost - THRESHOLD) / spread).powi(2));
        // A missed or allowed win is a strong claim, so it is looked at again, however much it costs.
        let is_claim = cost >= THRESHOLD / 2.0
            && other.evaluation.is_proven() != played.evaluation.is_proven();
        let weight = if is_claim { doubt.max(0.6) } else { doubt };
        weights[place] += weight;
        weights[pair[1].source] += weight;
    }
    let is_open = |&place: &usize| {
        alternatives[place].as_ref().is_some_and(|line| !line.evaluation.is_proven())
    };
    let mut places: Vec<_> = (0..points.len()).filter(is_open).collect();
    places.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    places.truncate(most);
    places.sort_unstable();
    places
}
