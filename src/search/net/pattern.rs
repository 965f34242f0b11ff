//! Numbers the arrangements of cells that differ by more than a rotation or a reflection.

use crate::rules::{Board, Cell, Color, Directions};

/// The arrangements of six neighbours that are each empty, own or the opponent's.
pub(super) const SHAPES: usize = 92;
/// The same with a fourth kind of neighbour.
pub(super) const RING_PATTERNS: usize = 430;
/// The values of [`bearing`].
pub(super) const BEARINGS: usize = 10;

/// The number of each pair of six-bit sets. The pairs that do not overlap come first.
static PATTERNS: [u16; 4096] = {
    let mut numbers = [0; 4096];
    let mut next = [0, SHAPES as u16];
    let mut pair = 0;
    while pair < 4096 {
        let least = least_image(pair);
        if least == pair {
            let overlaps = (pair & pair >> 6 != 0) as usize;
            numbers[pair] = next[overlaps];
            next[overlaps] += 1;
        } else {
            numbers[pair] = numbers[least];
        }
        pair += 1;
    }
    assert!(next[0] == SHAPES as u16 && next[1] == RING_PATTERNS as u16);
    numbers
};

/// The least of the twelve rotations and reflections of a pair of six-bit sets.
const fn least_image(mut pair: usize) -> usize {
    let mut least = pair;
    let mut step = 0;
    while step < 12 {
        if step == 6 {
            // This also swaps the two sets, so they are swapped back.
            let mirrored = (pair as u16).reverse_bits() as usize >> 4;
            pair = (mirrored & 0o77) << 6 | mirrored >> 6;
        }
        pair = (pair & 0o3737) << 1 | pair >> 5 & 0o0101;
        if pair < least {
            least = pair;
        }
        step += 1;
    }
    least
}

/// A direction may be in neither set, in one or in both.
#[inline(always)]
pub(super) fn pattern(first: Directions, second: Directions) -> usize {
    PATTERNS[first.index() << 6 | second.index()].into()
}

/// How a side's pieces and the opponent's stand round a cell, if only these directions count.
#[inline(always)]
pub(super) fn shape(board: &Board, cell: Cell, color: Color, counted: Directions) -> usize {
    let own = board.around_of(cell, color);
    pattern(own.and(counted), board.around(cell).without(own).and(counted))
}

/// The distance to a queen. One that is in hand is too far to matter.
#[inline(always)]
pub(super) fn distance(cell: Cell, queen: Option<Cell>) -> usize {
    queen.map_or(9, |queen| cell.distance(queen).into())
}

/// The distance to a queen, up to five, and whether a straight line leads to her.
#[inline(always)]
pub(super) fn bearing(cell: Cell, queen: Option<Cell>) -> usize {
    let Some(queen) = queen else { return BEARINGS - 1 };
    let is_off_line = usize::from(cell.in_line_with(queen).is_empty());
    match usize::from(cell.distance(queen)).min(5) {
        near @ (0 | 1) => near,
        far => 2 * far - 2 + is_off_line,
    }
}
