//! Where a game was found: in full for a message, and in brief for remembering.

use std::fmt;
use std::sync::Arc;

/// Where a game was found. It is displayed as `SOURCE#INDEX`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub source: Arc<str>,
    pub index: u64,
}

/// An origin whose source is stored as a number. These sort in input order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Bookmark {
    source: usize,
    index: u64,
}

#[derive(Default)]
pub(super) struct Sources(Vec<Arc<str>>);

impl Sources {
    pub fn bookmark(&mut self, origin: &Origin) -> Bookmark {
        // The games of one source are consecutive. Compare pointers and not names, because a tar
        // may repeat a name.
        if !self.0.last().is_some_and(|last| Arc::ptr_eq(last, &origin.source)) {
            self.0.push(origin.source.clone());
        }
        Bookmark { source: self.0.len() - 1, index: origin.index }
    }

    pub fn origin(&self, bookmark: Bookmark) -> Origin {
        Origin { source: self.0[bookmark.source].clone(), index: bookmark.index }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.source, self.index)
    }
}
