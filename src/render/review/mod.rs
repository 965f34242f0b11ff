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
use crate::review::Review;

/// The replay, with a graph, the better moves and their lines. It opens at the `ply` or, without
/// one, at the game's fault or before the turning point.
pub(crate) fn page(
    review: &Review,
    setting: &Setting,
    mut showing: GameView,
    ply: Option<usize>,
) -> Page {
    let plies = review.game.plies();
    let title = if review.fault.is_some() {
        "The legal moves".into()
    } else {
        result_sentence(&review.game)
    };
    let summary = html! { @if review.judgement_at(0).is_some() && plies > 0 { (sections(&story::summary(review, &title), setting)) } };
    let turning_point = review.main_turning_point().filter(|_| review.fault.is_none());
    showing.ply = ply.or(turning_point.map(|judged| judged.ply)).unwrap_or(plies);
    show::page_with(&showing, setting, Some(Appraisal { review, summary }))
}
