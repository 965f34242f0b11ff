//! Self-play, and the crude evaluation from which it starts.

use std::sync::Arc;

use fastrand::Rng;
use hivetool::training::{LOGIT_ONE, MoveContext, Net};
use hivetool::{Color, Engine, Limit, Move, Outcome, Position, RuleSet, Trail, Variant};

use crate::value::{Lesson, sigmoid};

const MOST_PLIES: usize = 120;
/// The share of a label that is the next position's label, and not the search's own judgement.
const HINDSIGHT: f32 = 0.5;
/// Mistakes show the net what they lead to.
const RANDOM_MOVE_RATE: f32 = 0.04;

pub struct Game {
    pub variant: Variant,
    pub plies: Vec<Ply>,
    /// White's score, if the game has ended.
    pub result: Option<f32>,
}

pub struct Ply {
    pub played: Move,
    /// The move that the search chose and the mover's chance, unless there was no search.
    pub judged: Option<(Move, f32)>,
}

/// Most people play with all expansions or with none.
fn random_variant(random: &mut Rng) -> Variant {
    match random.u8(..10) {
        0..4 => Variant::FULL,
        4..6 => Variant::BASE,
        _ => Variant::ALL[random.usize(..Variant::ALL.len())],
    }
}

fn random_move(position: &Position, random: &mut Rng) -> Move {
    random.choice(position.legal_moves()).unwrap_or(Move::PASS)
}

/// A move that is drawn by its prior: one that a hasty player might make.
fn likely_move(position: &Position, net: &Net, random: &mut Rng) -> Move {
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(|legal| (0, legal)).collect();
    MoveContext::new(position).rank(net, &mut moves);
    // The greatest of logits with Gumbel noise is a draw from their softmax.
    let mut noise = || -LOGIT_ONE as f32 * (-random.f32().max(f32::MIN_POSITIVE).ln()).ln();
    let best = moves.into_iter().max_by_key(|&(rank, _)| rank + noise() as i32);
    best.map_or(Move::PASS, |(_, legal)| legal)
}

/// Random positions, labelled by how crowded the queens are and how many pieces can move.
pub fn first_lessons(random: &mut Rng) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    for _ in 0..600 {
        let mut position = Position::new(random_variant(random), RuleSet::Standard);
        for _ in 0..70 {
            if position.play(random_move(&position, random)).is_err()
                || position.outcome().is_some()
            {
                break;
            }
            let worth = |color: Color| {
                0.25 * position.movable(color).size() as f32
                    - 0.4 * f32::from(position.queen_neighbours(color).unwrap_or(1))
            };
            let lead = worth(position.side_to_move()) - worth(position.side_to_move().opponent());
            lessons.push(Lesson::new(&position, sigmoid(lead)));
        }
    }
    lessons
}

impl Game {
    /// It goes on until a win is proven, a position stands for the third time, or it grows too long.
    pub fn play(net: &Arc<Net>, nodes: u64, random: &mut Rng) -> Self {
        let mut engine = Engine::with_net(net.clone());
        let mut game = Self { variant: random_variant(random), plies: Vec::new(), result: None };
        let (mut trail, mut ids) = (Trail::new(game.start()), Vec::new());
        let (wild, hasty) = (random.usize(..=8) * usize::from(random.bool()), random.usize(2..=14));
        while game.plies.len() < MOST_PLIES && game.result.is_none() {
            let (position, ply) = (trail.position(), game.plies.len());
            let mut next = Ply { played: Move::PASS, judged: None };
            if ply >= wild.max(hasty) {
                let Some(analysis) = engine.analyze(&trail, Limit::Nodes(nodes)) else { break };
                if analysis.evaluation().wins_in().is_some_and(|plies| plies <= 3) {
                    game.result = Some(f32::from(position.side_to_move() == Color::White));
                    break;
                }
                next.judged =
                    Some((analysis.best(), analysis.evaluation().self_play_chance() as f32));
            }
            next.played = match next.judged {
                Some((best, _)) if random.f32() >= RANDOM_MOVE_RATE => best,
                None if ply >= wild => likely_move(position, net, random),
                Some(_) if random.bool() => likely_move(position, net, random),
                _ => random_move(position, random),
            };
            let _ = trail.play(next.played);
            game.plies.push(next);
            let id = trail.position().id();
            ids.push(id);
            game.result = match trail.position().outcome() {
                Some(Outcome::Win(winner)) => Some(f32::from(winner == Color::White)),
                Some(Outcome::Draw) => Some(0.5),
                None => (ids.iter().filter(|&&other| other == id).count() >= 3).then_some(0.5),
            };
        }
        game
    }

    pub fn start(&self) -> Position {
        Position::new(self.variant, RuleSet::Standard)
    }

    /// A label looks ahead along the game, as far as the search's own moves were played.
    pub fn lessons(&self) -> Vec<Lesson> {
        let for_mover =
            |ply: usize, white: f32| if ply.is_multiple_of(2) { white } else { 1.0 - white };
        let mut labels = vec![None; self.plies.len()];
        let mut later = self.result.map(|white| for_mover(self.plies.len(), white));
        for (label, ply) in labels.iter_mut().zip(&self.plies).rev() {
            *label = ply.judged.map(|(best, chance)| {
                let outcome =
                    later.filter(|_| best == ply.played).map_or(chance, |later| 1.0 - later);
                chance + HINDSIGHT * (outcome - chance)
            });
            later = *label;
        }
        let (mut position, mut lessons) = (self.start(), Vec::new());
        for (ply, label) in self.plies.iter().zip(labels) {
            lessons.extend(label.map(|label| Lesson::new(&position, label)));
            let _ = position.play(ply.played);
        }
        lessons
    }
}
