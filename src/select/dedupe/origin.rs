//! Where a game was found: in full for a message, and in brief for remembering.

use std::sync::Arc;

use crate::replay::Origin;

/// An origin whose source is stored as a number. These sort in input order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct OriginId {
    source: usize,
    index: u64,
}

#[derive(Default)]
pub(super) struct Sources(Vec<Arc<str>>);

impl Sources {
    pub fn origin_id(&mut self, origin: &Origin) -> OriginId {
        // The games of one source are consecutive. Compare pointers and not names, because a tar
        // may repeat a name.
        if !self.0.last().is_some_and(|last| Arc::ptr_eq(last, &origin.source)) {
            self.0.push(origin.source.clone());
        }
        OriginId { source: self.0.len() - 1, index: origin.index }
    }

    pub fn origin(&self, origin_id: OriginId) -> Origin {
        Origin { source: self.0[origin_id.source].clone(), index: origin_id.index }
    }
}
