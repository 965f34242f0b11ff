//! The verdict on one move, and the review of a whole game.

use std::sync::Arc;

use serde::Deserialize;

use super::{BoardId, BoardView};
use crate::render::tree::Verdict;
use crate::replay::{Game, NodeId};
use crate::review::{Question, Review};
use crate::rules::Move;
use crate::study::Study;
use crate::study::reply::{Answer, Call};
use crate::text::lock;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::study) struct JudgeRequest {
    board: BoardId,
    node: NodeId,
}

impl Study {
    /// In a position of the game, its review is the measure, as in `review --ply --try`. Further on,
    /// the position is judged by itself, as in `review --from --try`.
    pub fn judge(&self, request: JudgeRequest, call: &Call<()>) -> Answer<BoardView> {
        let JudgeRequest { board: id, node } = request;
        let _turn = lock(&self.judging);
        if !call.is_wanted() {
            return Err("the page has moved on".into());
        }
        let tree = self.with_board(id, |board| Ok(board.tree.clone()))?;
        let (parent, tried) = (tree.get(node)?.parent(), tree.at(node).played());
        let (parent, tried) = parent.zip(tried).ok_or("there is no move to judge")?;
        let is_new_last_move = node == tree.last_of_game() && tree.to_game().result().is_none();
        let review = if tree.main_line().contains(&parent) && !is_new_last_move {
            Review::clone(&*self.review_board(id, |_| call.is_wanted())?)
        } else {
            Review::of_last_position(tree.game_to(parent)?.to_game(), &self.settings.plan.options)
        };
        let ply = tree.at(parent).ply();
        let verdict =
            Verdict::of(&self.try_move(review, ply, tried)?, ply, &tree.position(parent)?);
        self.with_board(id, |board| {
            board.verdicts.extend(verdict.map(|verdict| (node, verdict)));
            Ok(board.view(None))
        })
    }

    /// It opens before the user's worst move or, in other people's games, before the turning point.
    pub fn review(&self, id: BoardId, call: &Call<f64>) -> Answer<BoardView> {
        let review = self.review_board(id, |share| call.report(&share))?;
        let my_side = self.my_side_in(review.game());
        self.with_board(id, |board| {
            board.shows_review = true;
            let worst = match my_side {
                Some(side) => review.worst_move_of(side),
                None => review.main_turning_point(),
            };
            let focus = worst.and_then(|judged| board.tree.main_line().get(judged.ply).copied());
            Ok(board.view(focus))
        })
    }

    /// The review of a board's main line, which is kept until that changes.
    fn review_board(&self, id: BoardId, goes_on: impl Fn(f64) -> bool) -> Answer<Arc<Review>> {
        let (game, kept) = self.with_board(id, |board| {
            let game = board.tree.to_game();
            let is_same =
                |own: &Game| own.moves().eq(game.moves()) && own.result() == game.result();
            let kept = board.review.clone().filter(|review| is_same(review.game()));
            Ok((game, kept))
        })?;
        if let Some(kept) = kept {
            return Ok(kept);
        }
        let review = Arc::new(self.review_game(game, goes_on)?);
        self.with_board(id, |board| Ok(board.review.insert(review).clone()))
    }

    /// `goes_on` hears the share of the work that is done, and may stop it.
    pub fn review_game(&self, game: Game, goes_on: impl Fn(f64) -> bool) -> Answer<Review> {
        let review = self.settings.archive.review_game(game, &self.settings.plan, goes_on);
        Ok(review.ok_or("the review was stopped")?)
    }

    /// The review of the game in which this move follows so many plies.
    pub fn try_move(&self, review: Review, ply: usize, tried: Move) -> Answer<Review> {
        let question = Question { ply, tried: Some(tried), lines: None };
        let answer = review.answer(question, &self.settings.plan.options);
        Ok(answer.ok_or("the game has no such ply")?.review)
    }
}
