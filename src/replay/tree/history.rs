//! Edits as steps that can be undone. A step keeps only the nodes that it has changed.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use super::{EditError, GameTree, Node, NodeId, State};

const MOST_UNDOS: usize = 200;

/// Another version of a tree, as far as it differs. `None` is a node that it lacks.
#[derive(Clone, Debug)]
pub(super) struct Revision {
    nodes: BTreeMap<NodeId, Option<Arc<Node>>>,
    state: Arc<State>,
}

impl GameTree {
    /// Makes several edits as one step of the history.
    ///
    /// # Errors
    ///
    /// That of `change`, or the game has grown too large. Nothing has then changed.
    pub fn edit<T, E: From<EditError>>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.editing.is_some() {
            return change(self);
        }
        self.editing = Some(Revision { nodes: BTreeMap::new(), state: self.state.clone() });
        let result = change(self).and_then(|value| {
            if !self.has_changed_only_notes() {
                self.settle()?;
            }
            Ok(value)
        });
        let Some(mut before) = self.editing.take() else { return result };
        before.nodes.retain(|id, old| old.as_ref() != self.nodes.get(id));
        if result.is_err() {
            self.restore(before);
        } else if !before.nodes.is_empty() || before.state != self.state {
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDOS - 1));
            self.undo.push_back(Arc::new(before));
            self.redo.clear();
        }
        result
    }

    /// Takes back the latest of up to 200 edits, and says whether there was one. Within an edit, it does
    /// nothing.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.undo.pop_back_if(|_| self.editing.is_none()) else { return false };
        let later = self.restore(Arc::unwrap_or_clone(earlier));
        self.redo.push(Arc::new(later));
        true
    }

    /// Makes the edit again that was last undone, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.redo.pop_if(|_| self.editing.is_none()) else { return false };
        let earlier = self.restore(Arc::unwrap_or_clone(later));
        self.undo.push_back(Arc::new(earlier));
        true
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is an edit to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Call it before a node is changed, added or removed.
    pub(super) fn remember(&mut self, id: NodeId) {
        if let Some(before) = &mut self.editing {
            before.nodes.entry(id).or_insert_with(|| self.nodes.get(&id).cloned());
        }
    }

    /// Removes a node, but not from the children of its parent.
    pub(super) fn take(&mut self, id: NodeId) -> Option<Arc<Node>> {
        self.remember(id);
        self.nodes.remove(&id)
    }

    /// Becomes the other version, and gives the one that it was.
    fn restore(&mut self, other: Revision) -> Revision {
        let swap = |(id, node)| match node {
            Some(node) => (id, self.nodes.insert(id, node)),
            None => (id, self.nodes.remove(&id)),
        };
        let nodes = other.nodes.into_iter().map(swap).collect();
        Revision { nodes, state: mem::replace(&mut self.state, other.state) }
    }

    /// Whether the present edit has left the moves and the result alone, which then need no check.
    fn has_changed_only_notes(&self) -> bool {
        let has_same_children = |(&id, old): (&NodeId, &Option<Arc<Node>>)| {
            old.as_ref().zip(self.node(id)).is_some_and(|(old, new)| old.children == new.children)
        };
        self.editing.as_ref().is_some_and(|before| {
            Arc::ptr_eq(&before.state, &self.state) && before.nodes.iter().all(has_same_children)
        })
    }
}
