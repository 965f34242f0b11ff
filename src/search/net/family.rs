//! Numbers the inputs of the net. An input is a combination of small
//! numbers in one family.

use crate::rules::Bug;

/// A block of inputs: one for each combination of `N` numbers below these sizes.
#[derive(Clone, Copy)]
pub(super) struct Family<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Family<N> {
    pub const fn first(sizes: [usize; N]) -> Self {
        Self { start: 0, sizes }
    }

    pub const fn next<const M: usize>(self, sizes: [usize; M]) -> Family<M> {
        Family { start: self.end(), sizes }
    }

    pub const fn end(self) -> usize {
        let (mut count, mut axis) = (1, 0);
        while axis < N {
            count *= self.sizes[axis];
            axis += 1;
        }
        self.start + count
    }

    /// A number beyond its size counts as the greatest.
    #[inline(always)]
    pub fn at(self, numbers: [usize; N]) -> usize {
        let mut index = 0;
        for (number, size) in numbers.into_iter().zip(self.sizes) {
            index = index * size + number.min(size - 1);
        }
        self.start + index
    }
}

pub(super) const KINDS: usize = Bug::ALL.len();
