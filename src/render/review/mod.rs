//! Reviews: one game as a story and as a page, and many as a digest.

mod answer;
mod digest;
mod story;

use maud::html;

pub(crate) use answer::answer_text;
pub(crate) use digest::{digest_page, digest_text};
pub(crate) use story::{TURNING_POINTS, move_list, story};

use super::page::sections;
use super::show::{self, Appraisal, GameView, result_sentence};
use super::{Page, Setting};
use crate::review::{Judgement, Review, annotations, words};
use crate::rules::Color;

/// The replay, with a graph, the better moves and their lines. It opens at the `ply` or, without
/// one, at the game's fault or the loser's turning point.
pub(crate) fn page(
    review: &Review,
    setting: &Setting,
    showing: GameView,
    ply: Option<usize>,
) -> Page {
    let plies = review.game.plies();
    let mut positions = vec![None; plies + 1];
    for judged in &review.judgements {
        let is_wanted = judged.grade().is_some() || review.judgements.len() == 1;
        let better = judged.best.moves.first().copied().filter(|_| is_wanted);
        positions[judged.ply] =
            Some((judged.chance_of(Color::White), words::standing(judged), better));
    }
    let title = if review.fault.is_some() {
        "The legal moves".into()
    } else {
        result_sentence(&review.game)
    };
    let summary = html! { @if review.judgement_at(0).is_some() && plies > 0 { (sections(&story::summary(review, &title), setting)) } };
    let mut showing = showing.annotated(annotations(review, false));
    let turning_point = review.main_turning_point().filter(|_| review.fault.is_none());
    showing.ply = ply.or(turning_point.map(|judged| judged.ply + 1)).unwrap_or(plies);
    let describe = |judged: &Judgement| {
        let played = story::marked_move(judged, &review.game.position_after(judged.ply));
        (judged.ply + 1, format!("{played} −{:.0}", 100.0 * judged.loss))
    };
    let turning_points =
        review.turning_points(story::TURNING_POINTS).into_iter().map(describe).collect();
    show::page_with(&showing, setting, Some(Appraisal { positions, turning_points, summary }))
}
