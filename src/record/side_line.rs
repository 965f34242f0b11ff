//! Collects the side lines of a record while it is read.

use compact_str::CompactString;

use super::{Annotations, Fault, MAX_NESTING, MAX_PLIES, Ply, Record, Span};
use crate::notation::Written;
use crate::text::trimmed;

/// A side line as it was written, before any of its moves is checked.
#[derive(Clone, Debug)]
pub(crate) struct WrittenSideLine {
    /// The index of the earlier side line from which this one starts. `None` is the main line.
    pub parent: Option<usize>,
    /// The ply that it replaces, from 1.
    pub ply: usize,
    /// Each ply with its text, which becomes a comment if the move is illegal.
    pub plies: Vec<(Ply, CompactString)>,
    pub annotations: Annotations,
    depth: usize,
    /// How many plies all earlier side lines had when this one started.
    earlier_plies: usize,
}

impl Record {
    /// Starts a side line that replaces a ply of its parent, and returns its index.
    pub(super) fn start_side_line(
        &mut self,
        parent: Option<usize>,
        ply: usize,
        span: Span,
    ) -> Result<usize, Fault> {
        let depth = parent.map_or(1, |parent| self.branches[parent].depth + 1);
        if depth > MAX_NESTING {
            return Err(Fault::too_deep().at(span));
        }
        let earlier_plies =
            self.branches.last().map_or(0, |last| last.earlier_plies + last.plies.len().max(1));
        if earlier_plies > MAX_PLIES {
            return Err(Fault::limit("the side lines have more than 100,000 plies").at(span));
        }
        let first = parent.map_or(1, |parent| self.branches[parent].ply);
        self.branches.push(WrittenSideLine {
            parent,
            ply: ply.clamp(first, self.plies_of(parent).max(first)),
            plies: Vec::new(),
            annotations: Annotations::default(),
            depth,
            earlier_plies,
        });
        Ok(self.branches.len() - 1)
    }

    /// The plies from the start of the game to the end of a side line, or of the main line.
    pub(super) fn plies_of(&self, branch: Option<usize>) -> usize {
        match branch.map(|number| &self.branches[number]) {
            Some(branch) => branch.ply - 1 + branch.plies.len(),
            None => self.plies.len(),
        }
    }

    pub(super) fn sort_annotations(&mut self) {
        self.annotations.sort();
        for branch in &mut self.branches {
            branch.annotations.sort();
        }
    }

    pub(super) fn annotations_of(&mut self, branch: Option<usize>) -> &mut Annotations {
        match branch {
            Some(number) => &mut self.branches[number].annotations,
            None => &mut self.annotations,
        }
    }

    /// Adds a ply to a side line, or to the main line.
    pub(super) fn push_to(
        &mut self,
        branch: Option<usize>,
        text: &str,
        span: Span,
    ) -> Result<(), Fault> {
        let Some(number) = branch else { return self.push_text(text, span) };
        if self.plies_of(branch) >= MAX_PLIES {
            return Err(Fault::too_long().at(span));
        }
        let ply = Ply::stated(Written::parse(text), span);
        self.branches[number].plies.push((ply, trimmed(text).into()));
        Ok(())
    }
}
