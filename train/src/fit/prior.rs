//! The prior of a move in floating point, fitted as a softmax to the moves that the search chose.

use std::array::from_fn;

use fastrand::Rng;
use hivetool::training::{
    ACTIVATION_ONE, CONTEXT, INPUTS, LOGIT_ONE, MAX_CONTEXT, MOVE_INPUTS, MoveInputs, Net,
};
use hivetool::{Move, Position};
use multiversion::multiversion;

use super::example::Example;
use super::{Schedule, add_scaled, dot, to_integer, to_real};
use crate::game::Game;

/// A unit of the context is the sum of over a hundred weights, so each of them takes a small step.
const CONTEXT_RATE_SCALE: f32 = 0.02;
/// A move with a lower probability than this is not worth a step.
const NEGLIGIBLE: f32 = 0.001;
const LIMIT: f32 = MAX_CONTEXT as f32 / ACTIVATION_ONE as f32;

type Units = [f32; CONTEXT];

pub struct Prior {
    /// For each input of a position, if it is the mover's and if it is the other side's.
    contexts: Vec<[Units; 2]>,
    /// For each input of a move.
    moves: Vec<Units>,
}

impl Prior {
    pub fn of(net: &Net) -> Self {
        let real = |units: [i16; CONTEXT], one| units.map(|weight| to_real(weight, one));
        let context = |views: [_; 2]| views.map(|units| real(units, ACTIVATION_ONE));
        Self {
            contexts: net.rows.iter().map(|row| context(row.context)).collect(),
            moves: net.prior.iter().map(|&units| real(units, LOGIT_ONE)).collect(),
        }
    }

    pub fn random(random: &mut Rng) -> Self {
        let row = |_| from_fn(|_| from_fn(|_| 0.002 + 0.15 * (random.f32() - 0.5)));
        let mut contexts: Vec<_> = (0..INPUTS).map(row).collect();
        contexts[0] = [[0.0; CONTEXT]; 2];
        Self { contexts, moves: vec![[0.0; CONTEXT]; MOVE_INPUTS] }
    }

    pub fn store_in(&self, net: &mut Net) {
        let integers = |units: Units, one| units.map(|weight| to_integer(weight, one));
        for (row, views) in net.rows.iter_mut().zip(&self.contexts) {
            row.context = views.map(|units| integers(units, ACTIVATION_ONE));
        }
        net.prior = self.moves.iter().map(|&units| integers(units, LOGIT_ONE)).collect();
    }

    /// The mean cross-entropy of the search's moves.
    pub fn surprise(mut self, games: &[Game]) -> f64 {
        let rate_scales = vec![0.0; INPUTS];
        let mut surprises = Vec::new();
        for game in games {
            each_choice(game, |position, best| {
                surprises.push(f64::from(learn(&mut self, position, best, 0.0, &rate_scales)));
            });
        }
        surprises.iter().sum::<f64>() / surprises.len() as f64
    }

    /// One epoch. The games are shuffled, but not the positions of one game.
    pub fn fit(
        &mut self,
        games: &[Game],
        rate_scales: &[f32],
        schedule: Schedule,
        random: &mut Rng,
    ) {
        let mut order: Vec<_> = games.iter().collect();
        random.shuffle(&mut order);
        for (step, game) in order.into_iter().enumerate() {
            let rate = schedule.rate(step, games.len());
            each_choice(game, |position, best| _ = learn(self, position, best, rate, rate_scales));
        }
    }

    #[inline(always)]
    fn context(&self, example: &Example) -> Units {
        let mut sums = [0.0; CONTEXT];
        for (side, inputs) in example.inputs().into_iter().enumerate() {
            for &input in inputs {
                add_scaled(&mut sums, 1.0, &self.contexts[usize::from(input)][side]);
            }
        }
        sums.map(|unit| unit.clamp(-LIMIT, LIMIT))
    }
}

/// Visits the positions in which the search chose a move. In a lost one, any move is as good.
fn each_choice(game: &Game, mut visit: impl FnMut(&Position, Move)) {
    const HOPELESS: i16 = -8 * LOGIT_ONE as i16;
    game.replay(|position, ply| match ply.searched {
        Some((best, score)) if best != Move::PASS && score > HOPELESS => visit(position, best),
        _ => {}
    });
}

/// One step down the cross-entropy. Gives that before the step.
#[multiversion(targets("x86_64+avx2"))]
fn learn(
    prior: &mut Prior,
    position: &Position,
    best: Move,
    rate: f32,
    rate_scales: &[f32],
) -> f32 {
    let example = Example::new(position, 0.0);
    let context = prior.context(&example);
    let move_inputs = MoveInputs::new(position);
    let mut moves = Vec::with_capacity(128);
    for legal in position.legal_moves() {
        let Some(inputs) = move_inputs.of(legal) else { continue };
        let mut weights = [0.0; CONTEXT];
        for input in inputs {
            add_scaled(&mut weights, 1.0, &prior.moves[usize::from(input)]);
        }
        moves.push((legal, inputs, weights, dot(&context, &weights)));
    }
    let top = moves.iter().map(|&(.., logit)| logit).fold(f32::MIN, f32::max);
    for (.., odds) in &mut moves {
        *odds = (*odds - top).exp();
    }
    let total_of = |moves: &[(_, _, _, f32)]| moves.iter().map(|&(.., odds)| odds).sum::<f32>();
    let total = total_of(&moves);
    let surprise =
        moves.iter().find(|other| other.0 == best).map_or(0.0, |own| (total / own.3).ln());
    // The errors of the moves that are kept must add up to 0, or all logits would drift upward.
    moves.retain(|&(legal, .., odds)| legal == best || odds > NEGLIGIBLE * total);
    let total = total_of(&moves);
    // Each side of the product takes smaller steps as the other grows, or they would blow up together.
    let move_rate = rate / (1.0 + dot(&context, &context));
    let mut gradient = [0.0; CONTEXT];
    for (legal, inputs, weights, odds) in &moves {
        let error = odds / total - f32::from(*legal == best);
        add_scaled(&mut gradient, error, weights);
        for &input in inputs {
            add_scaled(&mut prior.moves[usize::from(input)], -move_rate * error, &context);
        }
    }
    // A unit at its limit may only move back from there.
    for unit in 0..CONTEXT {
        if context[unit].abs() >= LIMIT && context[unit] * gradient[unit] < 0.0 {
            gradient[unit] = 0.0;
        }
    }
    let context_rate = rate * CONTEXT_RATE_SCALE / (1.0 + dot(&gradient, &gradient)).sqrt();
    for (side, inputs) in example.inputs().into_iter().enumerate() {
        for input in inputs.iter().map(|&input| usize::from(input)) {
            add_scaled(
                &mut prior.contexts[input][side],
                -context_rate * rate_scales[input],
                &gradient,
            );
        }
    }
    surprise
}
