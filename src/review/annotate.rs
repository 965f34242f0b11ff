//! A review as annotations, beside those that the user has made.

use super::own_notes::{BEST, BETTER, grade_sentence, users_annotations};
use super::words::{explanation, fault_sentence, punishment, standing, worth};
use super::{Judgement, Review};
use crate::record::{Annotation, Annotations, Mark, SideLine};
use crate::replay::Game;
use crate::rules::{Move, Position};

/// Further on, a judged line means little.
const LONGEST_LINE: usize = 8;

impl Review {
    /// The game with the review's marks, chances and better lines as annotations. They replace those
    /// of an earlier review, and all others are kept.
    pub fn annotated_game(&self) -> Game {
        let mut annotations = annotations(self, true);
        if let Some(invalid) = &self.fault {
            annotations
                .insert(self.game.plies(), Annotation::Comment(fault_sentence(&invalid.fault)));
        }
        Game { annotations, ..self.game.clone() }
    }
}

pub(crate) fn annotations(review: &Review, has_chances: bool) -> Annotations {
    let game = &review.game;
    let users = users_annotations(game);
    let mut all = users.clone();
    game.walk(|ply, position, _| {
        let Some(judged) = review.judgement_at(ply) else { return };
        if has_chances && ply > 0 {
            all.push_comment(ply, &standing(judged));
        }
        if review.judgements.len() == 1 && !judged.best.moves.is_empty() {
            all.push_comment(
                ply,
                &format!("{BEST}{}", position.spell_line(best_moves(judged)).join("; ")),
            );
        }
        let Some(grade) = judged.grade() else { return };
        let has_own_mark = !users.marks_after(ply + 1).any(Mark::judges_the_move);
        if has_own_mark && let Ok(mark) = grade.mark().parse() {
            all.push(ply + 1, Annotation::Mark(mark));
        }
        let verdict = verdict(judged, position, review.judgement_at(ply + 1));
        all.push_comment(ply + 1, &format!("{} {verdict}", grade_sentence(grade, has_own_mark)));
        let line = SideLine { moves: best_moves(judged), annotations: Annotations::default() };
        all.push(ply + 1, Annotation::SideLine(line));
    });
    all.sort();
    all
}

fn best_moves(judged: &Judgement) -> Vec<Move> {
    let length = judged.best.evaluation.wins_in().unwrap_or(0).max(LONGEST_LINE);
    judged.best.moves.iter().copied().take(length).collect()
}

fn verdict(judged: &Judgement, position: &Position, answer: Option<&Judgement>) -> String {
    let better = position.spell(judged.best.moves[0]);
    let better = format!(
        "{BETTER}{better} ({} for {}).",
        worth(judged.best.evaluation),
        judged.side.title()
    );
    let sentences =
        [explanation(judged, position), Some(better), punishment(judged, position, answer)];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
