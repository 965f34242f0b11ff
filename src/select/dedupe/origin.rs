//! Where a game was found: in full for a message, and in brief for remembering.

use std::sync::Arc;

use crate::replay::Origin;

/// An origin whose source is a number. Bookmarks sort in input order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Bookmark {
    source: usize,
    index: u64,
}

#[derive(Default)]
pub(super) struct Sources(Vec<Arc<str>>);

impl Sources {
    pub fn bookmark(&mut self, origin: &Origin) -> Bookmark {
        // A source's games come together. Its name does not identify it, as a tar may repeat one.
        if !self.0.last().is_some_and(|last| Arc::ptr_eq(last, &origin.source)) {
            self.0.push(origin.source.clone());
        }
        Bookmark { source: self.0.len() - 1, index: origin.index }
    }

    pub fn origin(&self, bookmark: Bookmark) -> Origin {
        Origin { source: self.0[bookmark.source].clone(), index: bookmark.index }
    }
}
