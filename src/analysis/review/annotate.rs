//! A review as annotations, beside those that the game has.

use super::Review;
use super::words::{explanation, standing, worth};
use crate::record::{Annotation, Annotations, SideLine};
use crate::replay::Game;

/// Further on, a judged line means little.
const LONGEST_LINE: usize = 8;

impl Review {
    /// The game with the review's marks, chances and better lines as annotations.
    pub fn annotated_game(&self) -> Game {
        Game { annotations: annotations(self, true), ..self.game.clone() }
    }
}

/// What a game has already is not added again.
pub(crate) fn annotations(review: &Review, has_chances: bool) -> Annotations {
    let game = &review.game;
    let mut judgements = review.judgements.iter();
    let mut all = game.annotations.clone();
    let mut add = |ply, new: Annotation| {
        if !all.after(ply).any(|old| *old == new) {
            all.insert(ply, new);
        }
    };
    let first = review.judgements.first().map_or(0, |judged| judged.ply);
    game.walk_over(first..game.plies() + 1, |ply, position, _| {
        let Some(judged) = judgements.next() else { return };
        if has_chances && ply > 0 {
            add(ply, Annotation::Comment(standing(judged)));
        }
        let length = judged.best.evaluation.wins_in().unwrap_or(0).max(LONGEST_LINE);
        let moves: Vec<_> = judged.best.moves.iter().copied().take(length).collect();
        if review.judgements.len() == 1 && !moves.is_empty() {
            add(
                ply,
                Annotation::Comment(format!("Best: {}", position.spell_line(moves).join("; "))),
            );
        } else if let Some(grade) = judged.grade() {
            let better = position.spell(moves[0]);
            let worth = worth(judged.best.evaluation);
            let cost = format!("Better was {better} ({worth} for {}).", judged.side.title());
            let why = explanation(judged, position).map_or(String::new(), |why| why + " ");
            if let Ok(mark) = grade.mark().parse() {
                add(ply + 1, Annotation::Mark(mark));
            }
            add(ply + 1, Annotation::Comment(why + &cost));
            add(
                ply + 1,
                Annotation::SideLine(SideLine { moves, annotations: Annotations::default() }),
            );
        }
    });
    all
}
