//! Reviews as rows.

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::analysis::{Rows, merged};
use crate::notation::result_name;
use crate::review::words::{explanation, fault_sentence};
use crate::review::{Answer, Grade, Judgement, Review};
use crate::rules::{Color, Position};
use crate::search::Line;
use crate::select::Value;

pub(crate) const MOVE_COLUMNS: [&str; 22] = [
    "source",
    "index",
    "ply",
    "side",
    "move",
    "white_chance",
    "best",
    "loss",
    "mark",
    "reason",
    "explanation",
    "best_line",
    "played_line",
    "proven",
    "proven_plies",
    "result",
    "position",
    "reason_piece",
    "reason_plies",
    "reply",
    "punished",
    "white_chance_after",
];

pub(crate) const GAME_COLUMNS: [&str; 15] = [
    "source",
    "index",
    "white",
    "black",
    "result",
    "white_accuracy",
    "black_accuracy",
    "white_inaccuracies",
    "white_mistakes",
    "white_blunders",
    "black_inaccuracies",
    "black_mistakes",
    "black_blunders",
    "last_stand",
    "fault",
];

/// A row for each move.
pub(crate) fn move_rows(review: &Review) -> Rows {
    let mut rows = Rows::default();
    review.game.walk_over(0..review.game.plies(), |ply, position, _| {
        if let Some(judged) = review.judgement_at(ply) {
            push_row(&mut rows, review, judged, position);
        }
    });
    rows
}

/// A row for each of the best moves, if those are asked for, and else one for the position. With
/// those moves, the move that is tried comes last.
pub(crate) fn answer_rows(answer: &Answer) -> Rows {
    let Answer { review, question, position, lines } = answer;
    let mut rows = Rows::default();
    for judged in lines {
        let own = Judgement {
            best: judged.played.clone().unwrap_or(judged.best.clone()),
            ..judged.clone()
        };
        push_row(&mut rows, review, &Judgement { reason: None, ..own }, position);
    }
    if let Some(judged) =
        review.judgement_at(question.ply).filter(|_| lines.is_empty() || question.tried.is_some())
    {
        push_row(&mut rows, review, judged, position);
    }
    rows
}

fn push_row(rows: &mut Rows, review: &Review, judged: &Judgement, position: &Position) {
    let origin = review.game.address();
    let spelled = |line: &Line| {
        let moves = position.spell_line(line.moves.iter().copied());
        (!moves.is_empty()).then(|| moves.join(";"))
    };
    rows.path(&origin.source);
    rows.count(origin.index);
    rows.count(judged.ply);
    rows.text(judged.side.name());
    rows.display(judged.played_move().map(|played| position.spell(played)));
    rows.real(Some(judged.chance_of(Color::White)));
    rows.display(judged.best.moves.first().map(|&best| position.spell(best)));
    rows.real(judged.played.as_ref().map(|_| judged.loss));
    rows.text(judged.grade().map(Grade::mark));
    rows.text(judged.reason.map(|reason| reason.topic.code()));
    rows.display(explanation(judged, position));
    rows.display(spelled(&judged.best));
    rows.display(judged.played.as_ref().and_then(spelled));
    rows.text(judged.proof().map(|(winner, _)| winner.name()));
    rows.integer(judged.proof().map(|(_, plies)| plies));
    rows.text(result_name(review.game.result()));
    rows.compose(|text| position.push_string(text));
    rows.text(judged.reason.map(|reason| reason.piece.name()));
    rows.integer(judged.reason.map(|reason| reason.plies));
    rows.display(judged.refutation(position));
    rows.value(judged.is_punished.map_or(Value::Null, Value::Flag));
    rows.real(judged.played.as_ref().map(|played| judged.chance_in(played, Color::White)));
}

pub(crate) fn game_row(review: &Review) -> Rows {
    let origin = review.game.address();
    let game = &review.game;
    let mut row = Rows::default();
    row.path(&origin.source);
    row.count(origin.index);
    row.text(game.white());
    row.text(game.black());
    row.text(result_name(game.result()));
    for color in Color::ALL {
        row.real(review.rounded_accuracy(color));
    }
    for count in Color::ALL.into_iter().flat_map(|color| review.grades(color)) {
        row.count(count);
    }
    row.integer(review.last_stand().map(|judged| judged.ply));
    row.display(review.fault.as_ref().map(|invalid| fault_sentence(&invalid.fault)));
    row
}

/// As a row of `hivetool review --rows games`, with the rows of its `moves`.
impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = game_row(self).to_json(&GAME_COLUMNS).remove(0);
        merged(game, json!({"moves": move_rows(self).to_json(&MOVE_COLUMNS)})).serialize(serializer)
    }
}
