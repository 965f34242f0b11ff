//! Reviews as rows.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::words::explanation;
use super::{Grade, Review};
use crate::analysis::{Rows, merged};
use crate::notation::result_name;
use crate::rules::Color;
use crate::search::Line;
use crate::text::rounded;

pub(crate) const MOVE_COLUMNS: [&str; 17] = [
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
];

pub(crate) const GAME_COLUMNS: [&str; 14] = [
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
];

/// A row for each move or, with `is_position`, one for the last position.
pub(crate) fn move_rows(review: &Review, is_position: bool) -> Rows {
    let origin = review.game.address();
    let game = &review.game;
    let mut rows = Rows::default();
    let mut judgements = review.judgements.iter();
    game.walk_over(
        review.judgements.first().map_or(0, |first| first.ply)
            ..game.plies() + usize::from(is_position),
        |ply, position, played| {
            let Some(judged) = judgements.next() else { return };
            let spelled = |line: &Line| {
                Some(position.spell_line(line.moves.iter().copied()).join(";"))
                    .filter(|line| !line.is_empty())
            };
            rows.path(&origin.source);
            rows.count(origin.index);
            rows.count(ply);
            rows.text(judged.side.name());
            rows.display(played.map(|played| position.spell(played)));
            rows.real(Some(judged.chance_of(Color::White)));
            rows.display(judged.best.moves.first().map(|&best| position.spell(best)));
            rows.real(played.map(|_| judged.loss));
            rows.text(judged.grade().map(Grade::mark));
            rows.text(judged.reason.map(|reason| reason.topic.code()));
            rows.display(explanation(judged, position));
            rows.display(spelled(&judged.best));
            rows.display(judged.played.as_ref().and_then(spelled));
            rows.text(judged.proof().map(|(winner, _)| winner.name()));
            rows.integer(judged.proof().map(|(_, plies)| plies));
            rows.text(result_name(game.result()));
            rows.compose(|text| position.push_string(text));
        },
    );
    rows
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
        row.real(review.accuracy(color).map(|accuracy| rounded(accuracy, 1)));
    }
    for count in Color::ALL.into_iter().flat_map(|color| review.grades(color)) {
        row.count(count);
    }
    row.integer(review.last_stand().map(|judged| judged.ply));
    row
}

/// As a row of `hivetool review --rows games`, with the rows of its `moves`.
impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = game_row(self).to_json(&GAME_COLUMNS).remove(0);
        merged(game, json!({"moves": move_rows(self, false).to_json(&MOVE_COLUMNS)}))
            .serialize(serializer)
    }
}
