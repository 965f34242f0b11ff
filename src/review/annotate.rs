//! A review as the notes of a tree, apart from those that people have made.

use super::words::{explanation, fault_sentence, punishment, standing, worth};
use super::{Judgement, Review};
use crate::record::{Annotation, Command, ReviewNote};
use crate::replay::{EditError, Game, GameTree};
use crate::rules::{Color, Move, Position};

/// Further on, a judged line means little.
const LONGEST_LINE: usize = 8;

impl Review {
    /// The game with the review's marks, chances and better lines as annotations. They replace those
    /// of an earlier review, and all others are kept.
    pub fn annotated_game(&self) -> Game {
        let mut tree = GameTree::from(&self.game);
        // A game that has no room for more lines stays as it is.
        let _ = self.annotate(&mut tree);
        let mut game = tree.annotated(self.game.clone());
        if let Some(invalid) = &self.fault {
            let note = Command::Other(format!("fault {}", fault_sentence(&invalid.fault)));
            game.annotations.insert(game.plies(), Annotation::Command(note));
        }
        game
    }

    /// Adds the review's notes and better lines to a tree, as one edit. They replace those of an
    /// earlier review.
    ///
    /// # Errors
    ///
    /// The tree's main line does not begin with the game, or the tree would be too large.
    pub fn annotate(&self, tree: &mut GameTree) -> Result<(), EditError> {
        if !self.is_of(tree) {
            return Err(EditError::OtherGame);
        }
        let line = tree.main_line();
        tree.edit(|tree| {
            tree.remove_review()?;
            let mut before = None;
            for (ply, position) in self.game.positions().enumerate() {
                let note = self.note_at(ply, before.as_ref(), &position);
                tree.set_review(line[ply], note);
                if let Some(marked) = self.judgement_at(ply).filter(|own| own.grade().is_some()) {
                    tree.add_engine_line(line[ply], &best_moves(marked));
                }
                before = Some(position);
            }
            Ok(())
        })
    }

    /// Whether the main line of a tree begins with the game that was reviewed.
    pub(crate) fn is_of(&self, tree: &GameTree) -> bool {
        let moves = tree.moves_to(tree.last_of_game()).unwrap_or_default();
        *tree.start() == self.game.start()
            && moves.into_iter().take(self.game.plies()).eq(self.game.moves())
    }

    /// On the position after so many plies, and on the move that led to it.
    fn note_at(
        &self,
        ply: usize,
        before: Option<&Position>,
        position: &Position,
    ) -> Option<ReviewNote> {
        let judged = self.judgement_at(ply)?;
        let is_lone = self.judgements.len() == 1 && !judged.best.moves.is_empty();
        let last = ply.checked_sub(1).and_then(|ply| self.judgement_at(ply));
        let grade = last.and_then(Judgement::grade);
        let mut sentences = vec![format!("{}.", standing(judged))];
        if let Some(((last, before), grade)) = last.zip(before).zip(grade) {
            let better = before.spell(*last.best.moves.first()?);
            let (worth, side) = (worth(last.best.evaluation), last.side.title());
            sentences.push(["Inaccuracy.", "Mistake.", "Blunder."][grade as usize].into());
            sentences.extend(explanation(last, before));
            sentences.push(format!("Better was {better} ({worth} for {side})."));
            sentences.extend(punishment(last, before, Some(judged)));
        } else if is_lone {
            sentences.push(format!("Best: {}", position.spell_line(best_moves(judged)).join("; ")));
        }
        (ply > 0 || is_lone).then(|| ReviewNote {
            chance: Some(judged.chance_of(Color::White)),
            mark: grade.and_then(|grade| grade.mark().parse().ok()),
            text: sentences.join(" "),
            has_marked_move: false,
        })
    }
}

fn best_moves(judged: &Judgement) -> Vec<Move> {
    let length = judged.best.evaluation.wins_in().unwrap_or(0).max(LONGEST_LINE);
    judged.best.moves.iter().copied().take(length).collect()
}
