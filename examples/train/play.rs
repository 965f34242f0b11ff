//! Self-play, and the crude evaluation from which it starts.

use std::sync::Arc;

use fastrand::Rng;
use hivetool::training::{Net, each_input};
use hivetool::{
    Color, Engine, GameInProgress, Limit, Move, Outcome, Position, Repetition, RuleSet, Rules,
    Variant,
};

const MOST_PLIES: usize = 130;
/// The share of a label that is the game's result, and not the search's judgement.
const RESULT_SHARE: f32 = 0.2;
/// Mistakes show the net what they lead to.
const RANDOM_MOVE_RATE: f32 = 0.03;

/// A position's inputs for the side to move and for the other, and the mover's expected score.
pub struct Lesson {
    pub inputs: [Box<[u16]>; 2],
    pub label: f32,
}

pub struct Game {
    pub start: Position,
    /// Each move that was played, and the one that the search chose.
    pub moves: Vec<(Move, Option<Move>)>,
    pub lessons: Vec<Lesson>,
}

impl Lesson {
    fn new(position: &Position, label: f32) -> Self {
        let mut inputs = [Vec::new(), Vec::new()];
        each_input(position, |side, input| inputs[side].push(input as u16));
        Self { inputs: inputs.map(Vec::into_boxed_slice), label }
    }
}

/// Most people play with all expansions or with none.
fn random_start(random: &mut Rng) -> GameInProgress {
    let variant = match random.u8(..10) {
        0..4 => Variant::FULL,
        4..6 => Variant::BASE,
        _ => Variant::ALL[random.usize(..Variant::ALL.len())],
    };
    GameInProgress::new(variant, Rules::new(RuleSet::Standard, Repetition::Symmetric))
}

fn random_move(position: &Position, random: &mut Rng) -> Move {
    random.choice(position.legal_moves()).unwrap_or(Move::PASS)
}

/// Random positions, labelled by how crowded the queens are and how many pieces can move.
pub fn first_lessons(random: &mut Rng) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    for _ in 0..600 {
        let mut position = random_start(random).position().clone();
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
            lessons.push(Lesson::new(&position, crate::value::sigmoid(lead)));
        }
    }
    lessons
}

pub fn game(net: &Arc<Net>, nodes: u64, random: &mut Rng) -> Game {
    let mut engine = Engine::with_net(net.clone());
    let mut game = random_start(random);
    let mut played =
        Game { start: game.position().clone(), moves: Vec::new(), lessons: Vec::new() };
    let (opening, mut movers) = (random.usize(1..=8), Vec::new());
    let mut result = Outcome::Draw;
    while game.plies() < MOST_PLIES && !game.is_repeated() {
        let position = game.position();
        let mut best = None;
        if game.plies() >= opening {
            let Some(analysis) = engine.analyze(&game.trail(), Limit::Nodes(nodes)) else { break };
            let (side, evaluation) = (position.side_to_move(), analysis.evaluation());
            if evaluation.wins_in().is_some_and(|plies| plies == 1) {
                result = Outcome::Win(side);
                break;
            }
            played.lessons.push(Lesson::new(position, evaluation.chance() as f32));
            movers.push(side);
            best = Some(analysis.best());
        }
        let chosen = best
            .filter(|_| random.f32() >= RANDOM_MOVE_RATE)
            .unwrap_or_else(|| random_move(position, random));
        played.moves.push((chosen, best));
        if game.play(chosen).is_err() {
            break;
        }
    }
    let result = game.outcome().unwrap_or(result);
    for (lesson, mover) in played.lessons.iter_mut().zip(movers) {
        let score =
            if result == Outcome::Draw { 0.5 } else { f32::from(result == Outcome::Win(mover)) };
        lesson.label += RESULT_SHARE * (score - lesson.label);
    }
    played
}
