//! Checks the move numbers, which count plies or, as in chess, pairs of them.

use crate::record::{NumberJump, Record, Span, WarningKind};

#[derive(Default)]
pub(super) struct Numbering {
    /// Which ways of counting the numbers so far rule out.
    not_by_plies: bool,
    not_by_pairs: bool,
    starts_at_zero: bool,
    /// The index of each numbered ply, and its move number counted from 1.
    numbers: Vec<(usize, usize)>,
}

impl Numbering {
    /// Records that this ply, and some after it, are numbered by plies.
    pub fn counts_plies(&mut self, ply: usize) {
        self.not_by_pairs = true;
        if !self.numbers.is_empty() {
            self.numbers.push((ply - 1, ply));
        }
    }

    /// Checks the number that stands before the next ply of a record.
    pub fn check(&mut self, written: usize, span: Span, record: &mut Record) {
        let ply = record.plies.len() + 1;
        self.starts_at_zero |= ply == 1 && written == 0;
        let number = written + usize::from(self.starts_at_zero);
        let expected = if self.not_by_plies { ply.div_ceil(2) } else { ply };
        self.numbers.push((ply - 1, number));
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

    /// Where the numbers move ahead of the plies, or fall behind them.
    pub fn jumps(&self) -> Vec<NumberJump> {
        if !(self.not_by_plies && self.not_by_pairs) {
            return Vec::new();
        }
        let steps = || {
            self.numbers
                .array_windows()
                .map(|&[earlier, later]| (later.0 - earlier.0, later.1.wrapping_sub(earlier.1)))
        };
        let by_plies = steps().filter(|&(plies, step)| plies == step).count();
        let by_pairs = steps().filter(|&step| matches!(step, (2, 1) | (1, 0))).count();
        // If Black's plies have numbers too, every second step fits both ways of counting.
        let counts_pairs = 2 * by_pairs > by_plies;
        let mut jumps = Vec::new();
        let mut lead = 0;
        for (index, &(place, number)) in self.numbers.iter().enumerate() {
            let is_second = index > 0 && self.numbers[index - 1] == (place.wrapping_sub(1), number);
            let stated = if counts_pairs {
                2 * number as i64 - i64::from(!is_second)
            } else {
                number as i64
            };
            let plies = stated - (place as i64 + 1) - lead;
            if plies != 0 {
                jumps.push(NumberJump { place, plies });
                lead += plies;
            }
        }
        jumps
    }
}
