//! A game with its side lines and notes, in the one form that can be edited.

mod edit;
mod history;
mod node;
mod old_notes;
mod read;
mod write;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub use edit::EditError;
use history::Revision;
pub use node::{Node, NodeId, Notes};

use super::{Decision, GameInProgress};
use crate::record::GameHeader;
use crate::rules::{Move, Position, Rules, Variant};

/// A game with side lines, comments, marks, arrows, clocks, tags and a result. Every edit can be
/// undone, and one that is refused changes nothing.
///
/// It is displayed as PGN, which reads back as the same tree.
///
/// ```
/// use hivetool::{GameTree, NodeId};
///
/// let mut tree: GameTree = "[GameType \"Base\"] 1. wS1 2. bG1 wS1-".parse()?;
/// let beetle = tree.position(NodeId::ROOT)?.parse_move("wB1")?;
/// let node = tree.add_variation(NodeId::ROOT, beetle)?;
/// tree.annotate(node, |notes| notes.comments.push("Odd.".into()))?;
/// assert!(tree.to_string().contains("1. wS1\n( 1. wB1 { Odd. } )\n"));
///
/// tree.promote(node)?;
/// assert_eq!(tree.to_game().plies(), 1);
/// tree.undo();
/// assert_eq!(tree.to_game().plies(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    start: Arc<Position>,
    rules: Rules,
    nodes: BTreeMap<NodeId, Arc<Node>>,
    state: Arc<State>,
    undo: VecDeque<Arc<Revision>>,
    redo: Vec<Arc<Revision>>,
    /// No id is given twice, not even after an undo.
    last_id: NodeId,
    /// During an edit, what would take it back.
    editing: Option<Revision>,
}

/// All that an edit can change besides the nodes.
#[derive(Clone, Debug, PartialEq)]
struct State {
    header: GameHeader,
    decision: Option<Decision>,
    /// The last move of a game that is over. Moves after it are a side line.
    end: Option<NodeId>,
}

impl GameTree {
    /// The empty board, with White to move.
    pub fn new(variant: Variant, rules: Rules) -> Self {
        Self::from_position(Position::new(variant, rules.set), rules)
    }

    /// A game that starts from a position, and so has the tag `StartPosition`.
    pub fn from_position(start: Position, rules: Rules) -> Self {
        let mut header = GameHeader::default();
        header.set_start(&start);
        let nodes = BTreeMap::from([(NodeId::ROOT, Arc::default())]);
        Self {
            start: Arc::new(start.under(rules.set)),
            rules,
            nodes,
            state: Arc::new(State { header, decision: None, end: None }),
            undo: VecDeque::new(),
            redo: Vec::new(),
            last_id: NodeId::ROOT,
            editing: None,
        }
    }

    /// The position at the root.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// How the game was ended off the board, if it was.
    pub fn decision(&self) -> Option<Decision> {
        self.state.decision
    }

    /// A node, unless it has been removed.
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(&id).map(Arc::as_ref)
    }

    /// The root, and a node for each move of the game.
    pub fn main_line(&self) -> Vec<NodeId> {
        self.line_from(NodeId::ROOT).collect()
    }

    /// The moves that lead to a node.
    ///
    /// # Errors
    ///
    /// The tree has no such node.
    pub fn moves_to(&self, id: NodeId) -> Result<Vec<Move>, EditError> {
        self.get(id)?;
        let mut moves: Vec<_> = self.ancestry(id).filter_map(|id| self.at(id).played).collect();
        moves.reverse();
        Ok(moves)
    }

    /// The position after a node's move.
    ///
    /// # Errors
    ///
    /// The tree has no such node.
    pub fn position(&self, id: NodeId) -> Result<Position, EditError> {
        let mut position = self.start().clone();
        for played in self.moves_to(id)? {
            position.play_unchecked(played);
        }
        Ok(position)
    }

    /// Whether a node begins a side line that a review has added, and that nobody has touched since.
    pub fn is_engine_line(&self, id: NodeId) -> bool {
        let is_bare = |node: &Node| node.children.len() <= 1 && node.is_bare();
        let is_marked = |last| self.at(last).ends_engine_line;
        self.begins_side_line(id)
            && self.line_from(id).all(|id| is_bare(self.at(id)))
            && self.line_from(id).last().is_some_and(is_marked)
    }

    /// The node that continues a node's line, if one does.
    pub fn next(&self, id: NodeId) -> Option<NodeId> {
        self.node(id)?.children.first().copied().filter(|_| self.state.end != Some(id))
    }

    /// The game up to a node, without its notes.
    ///
    /// # Errors
    ///
    /// The tree has no such node.
    pub fn game_to(&self, id: NodeId) -> Result<GameInProgress, EditError> {
        let mut game = GameInProgress::from_position(self.start().clone(), self.rules);
        self.moves_to(id)?.into_iter().try_for_each(|played| game.play(played))?;
        Ok(game)
    }

    /// Visits nodes with their positions, each line before its side lines. `visit` gives the children
    /// to go on with, and a value to hand to each.
    pub(crate) fn walk<T>(
        &self,
        first: T,
        mut visit: impl FnMut(NodeId, &mut Position, T) -> Vec<(NodeId, T)>,
    ) {
        let mut position = self.start().clone();
        let mut undos = Vec::new();
        let mut waiting = vec![(NodeId::ROOT, first)];
        while let Some((id, value)) = waiting.pop() {
            let node = self.at(id);
            undos.drain(node.ply.saturating_sub(1)..).rev().for_each(|undo| position.undo(undo));
            undos.extend(node.played.map(|played| position.play_unchecked(played)));
            waiting.extend(visit(id, &mut position, value).into_iter().rev());
        }
    }

    /// A node that the tree itself has named.
    pub(crate) fn at(&self, id: NodeId) -> &Node {
        &self.nodes[&id]
    }

    pub(crate) fn get(&self, id: NodeId) -> Result<&Node, EditError> {
        self.node(id).ok_or(EditError::NoSuchNode)
    }

    pub(crate) fn last_of_game(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// A node and the rest of its line.
    fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&id| self.next(id))
    }

    /// A node, its parent, and so on up to the root.
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.node(id)?.parent)
    }

    fn begins_side_line(&self, id: NodeId) -> bool {
        let parent = self.node(id).and_then(Node::parent);
        parent.is_some_and(|parent| self.line_from(parent).nth(1) != Some(id))
    }

    fn child_by(&self, parent: NodeId, played: Move) -> Option<NodeId> {
        self.at(parent).children.iter().copied().find(|&id| self.at(id).played == Some(played))
    }

    fn state_mut(&mut self) -> &mut State {
        Arc::make_mut(&mut self.state)
    }

    fn at_mut(&mut self, id: NodeId) -> &mut Node {
        self.remember(id);
        Arc::make_mut(self.nodes.entry(id).or_default())
    }

    /// The node after a legal move, which is added unless it is there.
    fn grow(&mut self, parent: NodeId, played: Move) -> NodeId {
        self.child_by(parent, played).unwrap_or_else(|| {
            self.last_id.0 += 1;
            let (id, ply) = (self.last_id, self.at(parent).ply + 1);
            self.at_mut(parent).children.push(id);
            *self.at_mut(id) =
                Node { parent: Some(parent), played: Some(played), ply, ..Node::default() };
            id
        })
    }
}
