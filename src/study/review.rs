//! The verdict on one move, and the review of a whole game.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Study;
use super::place::{Document, Place, legal_move};
use super::reply::{Answer, Refusal, Reply};
use crate::render::review::TURNING_POINTS;
use crate::replay::Game;
use crate::review::words::{cost_sentence, explanation, punishment};
use crate::review::{Grade, Judgement, Question, Review};
use crate::rules::{Color, Position};
use crate::search::Line;

const SHOWN_PLIES: usize = 6;

#[derive(Deserialize)]
pub(super) struct JudgeRequest {
    /// A game that reaches the position. If it goes on from there, its review is the measure.
    place: Place,
    /// The plies before the position.
    ply: usize,
    tried: String,
}

impl Study {
    pub(super) fn judge(&self, request: JudgeRequest, reply: &Reply) -> Answer {
        let JudgeRequest { place, ply, tried } = request;
        let game = place.reach(self.rules())?.game.to_game();
        let position = game.position_after(ply);
        let question = Question { ply, tried: Some(legal_move(&position, &tried)?), lines: None };
        let options = &self.settings.plan.options;
        let review = if ply < game.plies() {
            self.review_game(game, reply, |_| ())?
        } else {
            Review::of_last_position(game, options)
        };
        let answer = review.answer(question, options);
        let judged = answer.as_ref().and_then(|answer| answer.review.judgement_at(ply));
        Ok(verdict(&judged.ok_or("the game has no such ply")?.unanswered(), &position, None))
    }

    pub(super) fn review(&self, document: Document, reply: &Reply) -> Answer {
        let game = document.replay(self.rules())?;
        let review = self.review_game(game, reply, |share| reply.progress(json!(share)))?;
        let describe = |(judged, position): (&Judgement, Position)| {
            let answer = review.judgement_at(judged.ply + 1);
            json!({
                "chance": judged.chance_of(Color::White),
                "verdict": verdict(judged, &position, answer),
            })
        };
        let positions = review.judgements.iter().zip(review.game.positions()).map(describe);
        let turning_points = review.turning_points(TURNING_POINTS);
        let side =
            |color| json!({"accuracy": review.accuracy(color), "grades": review.grades(color)});
        Ok(json!({
            "positions": positions.collect::<Value>(),
            "turning_points": turning_points.iter().map(|judged| judged.ply + 1).collect::<Value>(),
            "main_turning_point": review.main_turning_point().map(|judged| judged.ply + 1),
            "sides": Color::ALL.map(side),
            "annotated": Document::of(&review.annotated_game()),
        }))
    }

    /// Reviews a game for as long as the page waits, and tells the share that is done.
    pub(super) fn review_game(
        &self,
        game: Game,
        reply: &Reply,
        tell: impl Fn(f64),
    ) -> Result<Review, Refusal> {
        let goes_on = |share| {
            tell(share);
            reply.is_wanted()
        };
        let review = self.settings.archive.review_game(game, &self.settings.plan, goes_on);
        Ok(review.ok_or("the review was stopped")?)
    }
}

/// What the move played cost, and why. It is null if no move was played.
fn verdict(judged: &Judgement, position: &Position, answer: Option<&Judgement>) -> Value {
    let Some(played) = &judged.played else { return Value::Null };
    let spelled = |line: &Line| position.spell_line(line.moves.iter().copied().take(SHOWN_PLIES));
    let sentences = [
        cost_sentence(judged),
        explanation(judged, position),
        punishment(judged, position, answer),
    ];
    json!({
        "mark": judged.grade().map_or("", Grade::mark),
        "loss": judged.loss,
        "text": sentences.into_iter().flatten().collect::<Vec<_>>().join(" "),
        "best": spelled(&judged.best),
        "played": spelled(played),
    })
}
