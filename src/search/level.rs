//! Weaker play, for people and first bots to spar with.
//!
//! A weak level errs as a person does. It considers only a few moves that look natural, looks
//! little or not at all beyond them, misjudges them, and values crowding the queen too highly.

use std::fmt;

use super::alpha_beta::{AlphaBeta, MAX_PLY, Node};
use super::engine::{Engine, Limit};
use super::key::Key;
use super::score::{Evaluation, SURE};
use crate::rules::{Move, Position, Trail, mix};

/// A strength from 1, for someone who has just learned the rules, to 10, which is full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Level(u8);

/// How a level plays. Scores and priors are in 256ths of a logit.
#[derive(Clone, Copy)]
struct Skill {
    /// How many moves it considers.
    candidates: usize,
    /// The typical error in its sense of which moves are natural.
    prior_error: i32,
    /// The typical error in its judgement of a move.
    score_error: i32,
    /// Of 100, how much of its judgement is a plain count of the queens' neighbours.
    counting: i32,
    /// Its effort for a move. With 0 it sees no reply, not even one that wins.
    nodes: u64,
}

const SKILLS: [Skill; 9] = [
    Skill { candidates: 3, prior_error: 1150, score_error: 200, counting: 100, nodes: 0 },
    Skill { candidates: 3, prior_error: 780, score_error: 200, counting: 80, nodes: 0 },
    Skill { candidates: 3, prior_error: 540, score_error: 170, counting: 60, nodes: 0 },
    Skill { candidates: 4, prior_error: 420, score_error: 135, counting: 40, nodes: 0 },
    Skill { candidates: 4, prior_error: 300, score_error: 100, counting: 20, nodes: 1 },
    Skill { candidates: 6, prior_error: 220, score_error: 55, counting: 5, nodes: 1 },
    Skill { candidates: 7, prior_error: 180, score_error: 42, counting: 0, nodes: 130 },
    Skill { candidates: 9, prior_error: 150, score_error: 32, counting: 0, nodes: 600 },
    Skill { candidates: 12, prior_error: 110, score_error: 20, counting: 0, nodes: 2_500 },
];

/// What a neighbour of a queen is worth to someone who counts them.
const NEIGHBOUR: i32 = 256;

impl Level {
    /// Level 10.
    pub const FULL: Self = Self(10);

    /// `None` unless the number is from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=10) { Some(Self(number)) } else { None }
    }

    /// From 1 to 10.
    pub const fn number(self) -> u8 {
        self.0
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::FULL
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Engine {
    /// The move that a level plays, unless a queen is surrounded. Levels 1 to 9 have a small fixed
    /// effort, and the same game and seed give the same move on every machine. Level 10 searches
    /// until the `limit`, or until `stop` says so, as [`Engine::analyze_with_progress`] does.
    ///
    /// ```
    /// use hivetool::{Engine, Level, Limit, Position, Trail};
    ///
    /// let position: Position = "Base:w:wQwS1bG1bQ".parse()?;
    /// let level = Level::new(3).expect("levels run from 1 to 10");
    /// let chosen = Engine::new().play(&Trail::new(position.clone()), level, 7, Limit::None, || false);
    /// assert!(position.legal_moves().contains(&chosen.expect("the game is not over")));
    /// # Ok::<(), hivetool::ParseError>(())
    /// ```
    pub fn play(
        &mut self,
        trail: &Trail,
        level: Level,
        seed: u64,
        limit: Limit,
        stop: impl FnMut() -> bool,
    ) -> Option<Move> {
        match SKILLS.get(usize::from(level.0) - 1) {
            Some(&skill) => self.play_with(trail, skill, seed),
            None => Some(self.analyze_with_progress(trail, limit, stop, |_| ())?.best()),
        }
    }

    fn play_with(&mut self, trail: &Trail, skill: Skill, seed: u64) -> Option<Move> {
        let position = trail.position();
        let earlier = self.earlier_positions(trail);
        let mut never = || false;
        let mut search = self.start(position, earlier.as_ref(), skill.nodes, &mut never);
        let key = Key::of(position).whole(position);
        let mut errors = Errors(mix(seed) ^ key ^ trail.moves().len() as u64);

        let mut ranked = search.ranked_moves();
        for (rank, _) in &mut ranked {
            *rank += errors.next(skill.prior_error);
        }
        ranked.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        let candidates: Vec<_> =
            ranked.iter().take(skill.candidates).map(|&(_, legal)| legal).collect();

        let scores = look_ahead(&mut search, &candidates, skill.nodes);
        let judge = |(&candidate, score): (&Move, i32)| {
            let draws = earlier.as_ref().is_some_and(|earlier| earlier.draws(position, candidate));
            let count = search.position.after(candidate, |next| neighbours_lead(next));
            let judged = match score {
                _ if draws => 0,
                _ if score.abs() > SURE => return (score, candidate),
                _ => (skill.counting * count + (100 - skill.counting) * score) / 100,
            };
            (judged + errors.next(skill.score_error), candidate)
        };
        let best = candidates.iter().zip(scores).map(judge).max_by_key(|&(judged, _)| judged);
        best.map(|(_, candidate)| candidate)
    }
}

/// The scores of the candidates, from the deepest search of all of them that so many nodes allow.
fn look_ahead(search: &mut AlphaBeta, candidates: &[Move], nodes: u64) -> Vec<i32> {
    if nodes == 0 {
        return candidates.iter().map(|&candidate| at_a_glance(search, candidate)).collect();
    }
    search.max_nodes = nodes;
    let mut scores = Vec::new();
    for depth in 1..MAX_PLY as i32 - 1 {
        let node = Node::root(&search.position, depth);
        let deeper = candidates.iter().map(|&candidate| search.try_move(node, candidate, None));
        let Ok(deeper) = deeper.collect() else { break };
        scores = deeper;
        search.may_stop = true;
    }
    scores
}

/// What a move seems worth to someone who considers no reply.
fn at_a_glance(search: &mut AlphaBeta, candidate: Move) -> i32 {
    let mover = search.position.side_to_move();
    search.position.after(candidate, |next| match next.outcome() {
        Some(outcome) => Evaluation::of_outcome(outcome, mover).0,
        None => -search.state.evaluator.evaluate(next, Key::of(next).whole(next), 1),
    })
}

/// How much more crowded the queen of the side to move is than the other.
fn neighbours_lead(position: &Position) -> i32 {
    let ring = |color| i32::from(position.queen_neighbours(color).unwrap_or(1));
    NEIGHBOUR * (ring(position.side_to_move()) - ring(position.side_to_move().opponent()))
}

/// Seeded errors in integers, so that every platform draws the same.
struct Errors(u64);

impl Errors {
    /// It is nearly normal, with this standard deviation.
    fn next(&mut self, deviation: i32) -> i32 {
        /// The standard deviation of the sum of eight random bytes.
        const DEVIATION: i32 = 209;
        self.0 = mix(self.0.wrapping_add(1));
        let sum: i32 = self.0.to_le_bytes().into_iter().map(i32::from).sum();
        (sum - 4 * 255) * deviation / DEVIATION
    }
}
