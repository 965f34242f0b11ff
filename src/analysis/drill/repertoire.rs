//! The positions of a study in which one side has a move to remember.

use std::collections::{BTreeSet, HashMap};

use crate::replay::{GameTree, NodeId};
use crate::rules::{Color, Move, Position, PositionId};

/// The engine's lines are no part of it, and neither is a move of that side marked `?` or `??`, or what
/// follows it.
pub(crate) struct Repertoire {
    /// Each position once, with the first node that has it.
    questions: Vec<(NodeId, PositionId)>,
    /// The digests of the positions that its moves lead to. So a move counts in any orientation, and
    /// after any way there.
    answers: HashMap<PositionId, BTreeSet<u64>>,
}

impl Repertoire {
    pub fn new(tree: &GameTree, side: Color) -> Self {
        let mut repertoire = Self { questions: Vec::new(), answers: HashMap::new() };
        tree.walk((), |id, position, ()| {
            let is_mine = position.side_to_move() == side;
            let is_wanted = |&child: &NodeId| {
                let mut marks = tree.at(child).notes().marks.iter();
                let is_bad = is_mine && marks.any(|mark| matches!(mark.sign(), "?" | "??"));
                !is_bad && !tree.is_engine_line(child)
            };
            let children: Vec<_> =
                tree.at(id).children().iter().copied().filter(is_wanted).collect();
            if is_mine && !children.is_empty() {
                let answers = repertoire.answers.entry(position.id()).or_default();
                if answers.is_empty() {
                    repertoire.questions.push((id, position.id()));
                }
                let moves = children.iter().filter_map(|&child| tree.at(child).played());
                answers.extend(moves.map(|played| position.after(played, |next| next.digest())));
            }
            children.into_iter().map(|child| (child, ())).collect()
        });
        repertoire
    }

    /// The id and the node of each task. With other answers, a position is another task.
    pub fn tasks(&self) -> impl Iterator<Item = (String, NodeId)> {
        self.questions.iter().map(|(node, position)| {
            let answers = self.answers[position].iter().fold(0, |all, digest| all ^ digest);
            (format!("repertoire:{position}:{answers:016x}"), *node)
        })
    }

    /// The right moves of a position.
    pub fn answers(&self, position: &Position) -> Vec<Move> {
        let Some(known) = self.answers.get(&position.id()) else { return Vec::new() };
        let mut position = position.clone();
        let mut moves = position.legal_moves();
        moves.retain(|&legal| known.contains(&position.after(legal, |next| next.digest())));
        moves
    }
}
