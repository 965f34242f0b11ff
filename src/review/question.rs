//! Answers "what if?" about one position of a review.

use std::cmp::Reverse;

use super::{Judgement, Review, ReviewOptions, SearchJob, find_alternatives};
use crate::record::Ending;
use crate::replay::{Game, Start};
use crate::rules::{Move, Position, Trail};
use crate::search::{Engine, Line};

/// What is asked of a position.
pub(crate) struct Question {
    /// The plies before it.
    pub ply: usize,
    /// A legal move that is judged in place of the one played.
    pub tried: Option<Move>,
    /// How many of the best moves are wanted, if more than the review gives.
    pub lines: Option<usize>,
}

pub(crate) struct Answer {
    /// With a move that was tried, this is the review of a game that ends with that move.
    pub review: Review,
    pub question: Question,
    pub position: Position,
    /// The best moves, each judged as if it were played. The first is the review's best.
    pub lines: Vec<Judgement>,
}

impl Review {
    /// The position keeps the chance that the review gave it. `None` if it has not judged it.
    pub(crate) fn answer(self, question: Question, options: &ReviewOptions) -> Option<Answer> {
        let judged = self.judgement_at(question.ply)?.clone();
        let mut trail = Trail::new(self.game.start());
        for played in self.game.moves().take(question.ply) {
            trail.play(played).ok()?;
        }
        let moves = best_moves(&trail, &judged, question.lines.unwrap_or(0), options);
        let judge =
            |legal| self.with_move(&judged, legal, options).judgement_at(judged.ply).cloned();
        let mut lines: Vec<_> = moves.into_iter().filter_map(judge).collect();
        lines.sort_by_key(|line| Reverse(line.played.as_ref().map(|played| played.evaluation)));
        lines.truncate(question.lines.unwrap_or(0));
        let review = match question.tried {
            Some(tried) => self.with_move(&judged, tried, options),
            None => self,
        };
        Some(Answer { review, question, position: trail.position().clone(), lines })
    }

    /// The review of the game in which this move is played and, if it is another, nothing after it.
    fn with_move(&self, judged: &Judgement, tried: Move, options: &ReviewOptions) -> Self {
        if Some(tried) == judged.played_move() {
            return self.clone();
        }
        let moves = self.game.moves().take(judged.ply).chain([tried]).collect();
        let game = Start { moves, ..Start::at(self.game.start()) }.to_game(options.rules);
        let game = Game { found_at: self.game.found_at.clone(), ..game };
        let mut next = find_alternatives(&game, game.plies(), options, &SearchJob::run_all);
        for line in next.iter_mut().flatten() {
            let as_good_as_best = judged.best.evaluation.for_next_move();
            if judged.best.moves.first() == Some(&tried) {
                line.evaluation = as_good_as_best;
                if judged.best.moves.len() > 1 {
                    line.moves = judged.best.moves[1..].to_vec();
                }
            } else if !line.evaluation.is_proven() {
                // The search of all moves has found none better than the best, and only a proof outranks it.
                line.evaluation = line.evaluation.max(as_good_as_best);
            }
        }
        let mut what_if = Self::new(game, next);
        let next = &what_if.judgements[0].best;
        let played = Line {
            moves: [&[tried], &next.moves[..]].concat(),
            evaluation: next.evaluation.for_last_move(),
        };
        let repeats = what_if.game.ending() == Ending::Repetition;
        let position = self.game.position_after(judged.ply);
        let own = Judgement::new(judged.ply, &position, judged.best.clone(), Some(played), repeats);
        let earlier = self.judgements.iter().take_while(|earlier| earlier.ply < judged.ply);
        what_if.judgements.splice(..0, earlier.cloned().chain([own]));
        what_if
    }
}

/// The review's best move, the move played, and enough others that so many of them are the best.
fn best_moves(
    trail: &Trail,
    judged: &Judgement,
    count: usize,
    options: &ReviewOptions,
) -> Vec<Move> {
    let Some(&best) = judged.best.moves.first().filter(|_| count > 0) else { return Vec::new() };
    let mut moves: Vec<_> = [best].into_iter().chain(judged.played_move()).collect();
    moves.dedup();
    let mut engine = Engine::new();
    engine.set_repetition(Some(options.rules.repetition));
    for _ in 1..count {
        let Some(line) =
            engine.best_other_line(trail, &moves, options.nodes, options.solved_plies(), &|| false)
        else {
            break;
        };
        moves.push(line.moves[0]);
    }
    moves
}
