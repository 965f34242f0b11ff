//! Checks the move numbers, which count plies or, as in chess, pairs of them.

use crate::record::{Record, Span, WarningKind};

/// Which ways of counting the numbers so far rule out.
#[derive(Default)]
pub(super) struct Numbering {
    not_by_plies: bool,
    not_by_pairs: bool,
    starts_at_zero: bool,
}

impl Numbering {
    pub fn counts_plies(&mut self) {
        self.not_by_pairs = true;
    }

    /// Checks the number that stands before the next ply of a record.
    pub fn check(&mut self, written: usize, span: Span, record: &mut Record) {
        let ply = record.plies.len() + 1;
        self.starts_at_zero |= ply == 1 && written == 0;
        let number = written + usize::from(self.starts_at_zero);
        let expected = if self.not_by_plies { ply.div_ceil(2) } else { ply };
        self.not_by_plies |= number != ply;
        self.not_by_pairs |= number != ply.div_ceil(2);
        if self.not_by_plies && self.not_by_pairs {
            let expected = expected - usize::from(self.starts_at_zero);
            let message = format!(
                "the move number {written} stands where {expected} should; \
                 is a line missing, doubled or out of order?"
            );
            record.warn(WarningKind::MoveNumbers, span, message);
        }
    }
}
