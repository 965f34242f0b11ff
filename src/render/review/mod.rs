//! Reviews: one game as a story and as a page, and many as a digest.

mod digest;
mod story;

use maud::html;

pub(crate) use digest::{digest_page, digest_text};
pub(crate) use story::{move_list, position_text, story};

use super::page::sections;
use super::show::{self, Appraisal, GameView};
use super::{Page, Setting};
use crate::analysis::review::{Review, annotations, words};
use crate::rules::Color;

/// The replay, with a graph, the better moves and their lines. It opens at the first turning point.
pub(crate) fn page(review: &Review, setting: &Setting, showing: GameView) -> Page {
    let plies = review.game.plies();
    let mut positions = vec![None; plies + 1];
    for judged in &review.judgements {
        let is_wanted = judged.grade().is_some() || review.judgements.len() == 1;
        let better = judged.best.moves.first().copied().filter(|_| is_wanted);
        positions[judged.ply] =
            Some((judged.chance_of(Color::White), words::standing(judged), better));
    }
    let summary =
        html! { @if review.judgements.len() > 1 { (sections(&story::summary(review), setting)) } };
    let mut showing = showing.annotated(annotations(review, false));
    showing.ply =
        review.turning_points(story::TURNING_POINTS).first().map_or(plies, |first| first.ply + 1);
    show::page_with(&showing, setting, Some(Appraisal { positions, summary }))
}
