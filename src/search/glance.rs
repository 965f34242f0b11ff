//! What the engine knows of a position without its search: the net's evaluation, its prior over the
//! moves, and the solver's forced wins.

use super::engine::Engine;
use super::key::Key;
use super::net::LOGIT_ONE;
use super::score::Evaluation;
use super::solver::MAX_DEPTH;
use crate::rules::{Move, Position, Trail};

impl Engine {
    /// The most plies within which [`Engine::forced_win`] looks.
    pub const MAX_WIN_PLIES: usize = MAX_DEPTH;

    /// What the net alone makes of a position, for the side to move. It tries no move, so it misses
    /// even a win on the spot.
    pub fn evaluate(&mut self, position: &Position) -> Evaluation {
        if let Some(outcome) = position.outcome() {
            return Evaluation::of_outcome(outcome, position.side_to_move());
        }
        Evaluation(self.evaluator().evaluate(position, Key::of(position).whole(position), 0))
    }

    /// The legal moves, each with the net's probability that a search plays it, the likeliest first.
    pub fn prior(&mut self, position: &Position) -> Vec<(Move, f64)> {
        let ranked = self.ranked_moves(position);
        let best = ranked.first().map_or(0, |&(rank, _)| rank);
        let odds = |rank: i32| (f64::from(rank - best) / f64::from(LOGIT_ONE)).exp();
        let sum: f64 = ranked.iter().map(|&(rank, _)| odds(rank)).sum();
        ranked.into_iter().map(|(rank, legal)| (legal, odds(rank) / sum)).collect()
    }

    /// As [`Position::forced_win`], but no win begins with a move that draws by repetition.
    pub fn forced_win(&self, trail: &Trail, plies: usize) -> Option<Vec<Move>> {
        let position = trail.position();
        let line = position.forced_win(plies.min(MAX_DEPTH))?;
        let earlier = self.earlier_positions(trail);
        let draws = earlier.is_some_and(|earlier| earlier.draws(position, line[0]));
        (!draws).then_some(line)
    }
}
