//! The prior of a move, fitted as a softmax to the moves that the search chose.

use hivetool::training::{LOGIT_ONE, MOVE_INPUTS, MoveContext};
use hivetool::{Move, Position};

use crate::play::{Game, Ply};
use crate::value::quantized;

const FIRST_RATE: f32 = 0.025;

pub struct Prior(Vec<f32>);

impl Prior {
    pub fn new() -> Self {
        Self(vec![0.0; MOVE_INPUTS])
    }

    /// One pass over the games. Gives the mean cross-entropy.
    pub fn fit(&mut self, games: &[Game]) -> f32 {
        let (mut surprise, mut count) = (0.0, 0.0);
        for (number, game) in games.iter().enumerate() {
            let rate = FIRST_RATE * (1.0 - number as f32 / games.len() as f32);
            let mut position = game.start();
            for &Ply { played, judged } in &game.plies {
                if let Some((best, _)) = judged.filter(|&(best, _)| best != Move::PASS) {
                    surprise += f64::from(self.learn(&position, best, rate));
                    count += 1.0;
                }
                let _ = position.play(played);
            }
        }
        (surprise / count) as f32
    }

    fn learn(&mut self, position: &Position, best: Move, rate: f32) -> f32 {
        let context = MoveContext::new(position);
        let weigh = |legal| {
            let inputs = context.inputs(legal)?;
            Some((legal, inputs.clone(), inputs.map(|input| self.0[input]).sum::<f32>().exp()))
        };
        let moves: Vec<_> = position.legal_moves().into_iter().filter_map(weigh).collect();
        let total: f32 = moves.iter().map(|(.., weight)| weight).sum();
        let mut surprise = 0.0;
        for (legal, inputs, weight) in moves {
            let error = weight / total - f32::from(legal == best);
            inputs.for_each(|input| self.0[input] -= rate * error);
            if legal == best {
                surprise = (total / weight).ln();
            }
        }
        surprise
    }

    pub fn weights(&self) -> Vec<i16> {
        self.0.iter().map(|&weight| quantized(weight, LOGIT_ONE)).collect()
    }
}
