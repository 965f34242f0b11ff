//! The positions that the evaluation is fitted to, with their labels.

use fastrand::Rng;
use hivetool::training::{INPUTS, Inputs, LOGIT_ONE};
use hivetool::{Color, Position, RuleSet};

use super::{sigmoid, to_real};
use crate::game::Game;
use crate::play::{random_move, random_variant};

pub struct Example {
    /// Those of the side to move, and then those of the other.
    inputs: Box<[u16]>,
    mover_inputs: u16,
    /// The mover's expected score.
    pub label: f32,
}

impl Example {
    pub fn new(position: &Position, label: f32) -> Self {
        let all = Inputs::of(position);
        let mut inputs = Vec::with_capacity(256);
        inputs.extend(all.active(position.side_to_move()));
        let mover_inputs = inputs.len() as u16;
        inputs.extend(all.active(position.side_to_move().opponent()));
        Self { inputs: inputs.as_slice().into(), mover_inputs, label }
    }

    /// The inputs of the side to move, and those of the other.
    pub fn inputs(&self) -> [&[u16]; 2] {
        self.inputs.split_at(self.mover_inputs.into()).into()
    }

    /// The positions of a game that were searched. A label is the TD(λ) return: it looks ahead along
    /// the game, as far as the search's own moves were played.
    pub fn all_of(game: &Game, lambda: f32) -> Vec<Self> {
        let white = game.result.map(|half_points| f32::from(half_points) / 2.0);
        let ends_with_white_to_move = game.plies.len().is_multiple_of(2);
        let mut next_label =
            if ends_with_white_to_move { white } else { white.map(|white| 1.0 - white) };
        let mut labels = Vec::new();
        for ply in game.plies.iter().rev() {
            next_label = ply.searched.map(|(best, score)| {
                let chance = sigmoid(to_real(score, LOGIT_ONE));
                let later =
                    next_label.filter(|_| best == ply.played).map_or(chance, |next| 1.0 - next);
                chance + lambda * (later - chance)
            });
            labels.push(next_label);
        }
        let mut examples = Vec::new();
        game.replay(|position, _| {
            examples.extend(labels.pop().flatten().map(|label| Self::new(position, label)));
        });
        examples
    }

    /// Random positions, labelled by how crowded the queens are and how many pieces can move.
    pub fn crude(random: &mut Rng) -> Vec<Self> {
        let mut examples = Vec::new();
        for _ in 0..600 {
            let mut position = Position::new(random_variant(random), RuleSet::Standard);
            for _ in 0..70 {
                let _ = position.play(random_move(&position, random));
                if position.outcome().is_some() {
                    break;
                }
                let worth = |color: Color| {
                    let neighbours = position.queen_neighbours(color).unwrap_or(1);
                    0.25 * position.movable(color).size() as f32 - 0.4 * f32::from(neighbours)
                };
                let mover = position.side_to_move();
                examples
                    .push(Self::new(&position, sigmoid(worth(mover) - worth(mover.opponent()))));
            }
        }
        examples
    }
}

/// For each input, what its learning rate is multiplied by. A rare input takes longer steps.
pub fn rate_scales(examples: &[Example]) -> Vec<f32> {
    let mut counts = vec![0_u32; INPUTS];
    for &input in examples.iter().flat_map(|example| &example.inputs) {
        counts[usize::from(input)] += 1;
    }
    let rate_scale = |count| (0.1 / (count as f32 / examples.len() as f32 + 0.01)).sqrt().sqrt();
    counts.into_iter().map(rate_scale).collect()
}
