//! The edits of a tree.

use std::mem;

use super::{GameTree, NodeId, Notes};
use crate::notation::ParseError;
use crate::record::{MAX_NESTING, MAX_PLIES, ReviewNote};
use crate::replay::Decision;
use crate::rules::{Move, Outcome, Renumbering, Violation};
use crate::text::printable;

/// A review adds no longer line.
const LONGEST_ENGINE_LINE: usize = 100;

/// Why a [`GameTree`] refuses an edit.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The node has been removed, or it is the root where a move is needed.
    #[error("the game has no such move")]
    NoSuchNode,
    /// A move breaks this rule.
    #[error(transparent)]
    Illegal(#[from] Violation),
    /// The name or the value of a tag cannot be used.
    #[error(transparent)]
    Tag(#[from] ParseError),
    /// The moves have decided the game, with this other result.
    #[error("the board shows {}", .0.phrase())]
    Contradiction(Outcome),
    /// The review is not of the moves of this tree.
    #[error("the game has changed since its review")]
    OtherGame,
    /// The game could not be read back.
    #[error("a game may have 100,000 plies, and side lines 128 deep")]
    TooLarge,
}

impl GameTree {
    /// The node after a move of the parent's position. Unless it is there, it is added as the last
    /// child. Of like pieces in hand, the one with the lowest number is placed.
    ///
    /// # Errors
    ///
    /// There is no such node, the move is illegal, or the game would be too large.
    pub fn add_variation(&mut self, parent: NodeId, played: Move) -> Result<NodeId, EditError> {
        self.add_line(parent, &[played])
    }

    /// As [`GameTree::add_variation`], for moves that follow each other. It gives the last node.
    ///
    /// # Errors
    ///
    /// As for that method.
    pub fn add_line(&mut self, parent: NodeId, moves: &[Move]) -> Result<NodeId, EditError> {
        let mut game = self.game_to(parent)?;
        let mut names = Renumbering::after(game.position().placed());
        self.edit(|tree| {
            tree.adopt(parent);
            let mut id = parent;
            for played in moves {
                let played = Move(played.0.map(|(piece, to)| (names.rename(piece), to)));
                game.play(played)?;
                id = tree.grow(id, played);
            }
            tree.adopt(id);
            Ok(id)
        })
    }

    /// Removes a move and all that follows it.
    ///
    /// # Errors
    ///
    /// There is no such node, or it is the root.
    pub fn remove(&mut self, id: NodeId) -> Result<(), EditError> {
        let parent = self.get(id)?.parent.ok_or(EditError::NoSuchNode)?;
        self.edit(|tree| {
            tree.at_mut(parent).children.retain(|&child| child != id);
            tree.adopt(parent);
            let mut removed = vec![id];
            while let Some(node) = removed.pop().and_then(|id| tree.take(id)) {
                removed.extend(&node.children);
            }
            Ok(())
        })
    }

    /// Lets the side line that a node is in take the place of the line that it leaves. Says whether
    /// the node was in a side line.
    ///
    /// # Errors
    ///
    /// There is no such node, or the rules do not allow the line as a game.
    pub fn promote(&mut self, id: NodeId) -> Result<bool, EditError> {
        self.get(id)?;
        let Some(first) = self.ancestry(id).find(|&id| self.begins_side_line(id)) else {
            return Ok(false);
        };
        let parent = self.at(first).parent.unwrap_or(NodeId::ROOT);
        self.edit(|tree| {
            tree.adopt(first);
            tree.at_mut(parent).children.sort_by_key(|&child| child != first);
            tree.state_mut().end.take_if(|end| *end == parent);
            Ok(true)
        })
    }

    /// Promotes a node's lines until it is in the main line.
    ///
    /// # Errors
    ///
    /// As for [`GameTree::promote`].
    pub fn promote_to_main(&mut self, id: NodeId) -> Result<(), EditError> {
        self.edit(|tree| {
            while tree.promote(id)? {}
            Ok(())
        })
    }

    /// Changes the notes of a node. Comments lose the blanks at their ends.
    ///
    /// # Errors
    ///
    /// There is no such node, or the root would get a mark.
    pub fn annotate(
        &mut self,
        id: NodeId,
        change: impl FnOnce(&mut Notes),
    ) -> Result<(), EditError> {
        let mut notes = self.get(id)?.notes.clone();
        change(&mut notes);
        let review_mark = notes.review.as_ref().and_then(|note| note.mark.as_ref());
        if id == NodeId::ROOT && notes.marks.first().or(review_mark).is_some() {
            return Err(EditError::NoSuchNode);
        }
        self.edit(|tree| {
            tree.at_mut(id).notes = notes.annotations().collect();
            tree.adopt(id);
            Ok(())
        })
    }

    /// Sets a PGN tag as [`GameInProgress::set_tag`](crate::GameInProgress::set_tag) does, but an
    /// empty value removes it.
    ///
    /// # Errors
    ///
    /// As for that method.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), EditError> {
        self.edit(|tree| {
            let start = tree.start.clone();
            let header = &mut tree.state_mut().header;
            header.replace_tag(name, &printable(value))?;
            header.remove_tag_if_blank(name, value);
            // A reader puts this tag last.
            header.set_start(&start);
            Ok(())
        })
    }

    /// States how the game ended off the board, or withdraws that. It holds however many moves are
    /// added afterwards, unless they decide the game.
    ///
    /// # Errors
    ///
    /// The board shows another result.
    pub fn decide(&mut self, decision: Option<Decision>) -> Result<(), EditError> {
        let on_board = self.game_to(self.last_of_game())?.outcome();
        let is_other = |&shown: &Outcome| decision.is_some_and(|stated| stated.outcome() != shown);
        if let Some(shown) = on_board.filter(is_other) {
            return Err(EditError::Contradiction(shown));
        }
        self.edit(|tree| {
            let state = tree.state_mut();
            state.decision = decision;
            state.header.is_double_forfeit &= decision.is_none();
            Ok(())
        })
    }

    /// Ends the game with its last move, so that further moves are a side line. If that move is
    /// later removed or replaced, the decision is withdrawn.
    pub(crate) fn close(&mut self) {
        self.state_mut().end = Some(self.last_of_game()).filter(|&last| last != NodeId::ROOT);
    }

    /// Removes the notes and the lines that a review has added.
    pub(crate) fn remove_review(&mut self) -> Result<(), EditError> {
        let ids: Vec<_> = self.nodes.keys().copied().collect();
        let lines: Vec<_> = ids.iter().copied().filter(|&id| self.is_engine_line(id)).collect();
        self.edit(|tree| {
            for id in ids {
                let node = tree.at_mut(id);
                (node.notes.review, node.ends_engine_line) = (None, false);
            }
            lines.into_iter().try_for_each(|id| tree.remove(id))
        })
    }

    pub(crate) fn set_review(&mut self, id: NodeId, note: Option<ReviewNote>) {
        self.at_mut(id).notes.review = note;
    }

    /// A line of the engine's that somebody has touched is theirs from then on.
    fn adopt(&mut self, id: NodeId) {
        let line = self.line_from(id).take(LONGEST_ENGINE_LINE).last();
        if let Some(last) = line.filter(|&last| self.next(last).is_none()) {
            self.at_mut(last).ends_engine_line = false;
        }
    }

    /// Adds a review's legal moves as a side line, unless the tree has their first.
    pub(crate) fn add_engine_line(&mut self, parent: NodeId, moves: &[Move]) {
        if moves.first().is_some_and(|&first| self.child_by(parent, first).is_none()) {
            let last = moves.iter().fold(parent, |id, &played| self.grow(id, played));
            self.at_mut(last).ends_engine_line = true;
        }
    }

    /// Where it differs from another version of itself: at a move that only it has, or else at the
    /// first node that has changed.
    pub(crate) fn first_change(&self, other: &Self) -> Option<NodeId> {
        let ids = || self.nodes.keys().copied();
        let added = ids().find(|&id| other.node(id).is_none());
        added.or_else(|| ids().find(|&id| other.node(id) != self.node(id)))
    }

    /// After an edit, leaves only what a record can say.
    pub(super) fn settle(&mut self) -> Result<(), EditError> {
        if self.state.end.is_some_and(|end| end != self.last_of_game()) {
            let state = self.state_mut();
            (state.end, state.decision) = (None, None);
        }
        let mut waiting = vec![(NodeId::ROOT, 0)];
        while let Some((id, depth)) = waiting.pop() {
            if depth > MAX_NESTING || self.nodes.len() > MAX_PLIES + 1 {
                return Err(EditError::TooLarge);
            }
            self.settle_introduction(id);
            let depth = depth + usize::from(self.state.end == Some(id));
            let children = self.at(id).children.iter().enumerate();
            waiting.extend(children.map(|(place, &child)| (child, depth + place.min(1))));
        }
        if self.bare_game()?.ending().is_on_board() {
            self.state_mut().decision = None;
        }
        Ok(())
    }

    /// Only a side line has a place for notes before its first move. So those of a node's first
    /// child go behind that move.
    pub(super) fn settle_introduction(&mut self, parent: NodeId) {
        let is_introduced = |&&id: &&NodeId| self.at(id).introduction != Notes::default();
        if let Some(&first) = self.at(parent).children.first().filter(is_introduced) {
            let node = self.at_mut(first);
            let before = mem::take(&mut node.introduction).annotations();
            node.notes = before.chain(node.notes.annotations()).collect();
        }
    }
}
