//! Rotations and mirrors of the hive, and the moment that picks one of them.
//!
//! Position ids depend on the weights and on the order of the symmetries, so those never change.

use super::{Cell, Hex, Piece};

/// A rotation or mirror image, as the rows of its matrix.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry(pub(super) [[i16; 2]; 2]);

impl Symmetry {
    pub(super) const IDENTITY: Self = Self([[1, 0], [0, 1]]);
    /// Entry `2 k` turns by `k` sixths of a turn clockwise. Entry `2 k + 1` swaps `q` and `r`
    /// first, and then does the same.
    pub const ALL: [Self; 12] = {
        let mut all = [Self::IDENTITY; 12];
        all[1] = Self([[0, 1], [1, 0]]);
        let mut index = 2;
        while index < 12 {
            // A sixth of a turn takes (q, r) to (-r, q + r).
            let [q, r] = all[index - 2].0;
            all[index] = Self([[-r[0], -r[1]], [q[0] + r[0], q[1] + r[1]]]);
            index += 1;
        }
        all
    };

    pub(super) fn apply(self, hex: Hex) -> Hex {
        let [[a, b], [c, d]] = self.0;
        Hex { q: a * hex.q + b * hex.r, r: c * hex.q + d * hex.r }
    }

    pub const fn turn(self, [q, r]: [i32; 2]) -> [i32; 2] {
        let [[a, b], [c, d]] = self.0;
        [a as i32 * q + b as i32 * r, c as i32 * q + d as i32 * r]
    }

    fn inverse(self) -> Self {
        let [[a, b], [c, d]] = self.0;
        let sign = a * d - b * c;
        Self([[sign * d, -sign * b], [-sign * c, sign * a]])
    }

    /// The symmetries that turn the vector into one fixed twelfth of the plane, edges included.
    pub(super) fn aligning(vector: [i32; 2]) -> impl Iterator<Item = Self> {
        static CHOSEN: [u16; SECTORS] = {
            // These short vectors are enough to reach every sector and every edge between sectors.
            let mut chosen = [0; SECTORS];
            let mut entry = 0;
            while entry < 7 * 7 * 12 {
                let vector = [entry % 7 - 3, entry / 7 % 7 - 3];
                let index = entry as usize / 49;
                let [q, r] = Symmetry::ALL[index].turn(vector);
                chosen[sector(vector)] |= ((q >= r && r >= 0) as u16) << index;
                entry += 1;
            }
            chosen
        };
        let mut chosen = CHOSEN[sector(vector)];
        std::iter::from_fn(move || {
            let symmetry = *Self::ALL.get(chosen.trailing_zeros() as usize)?;
            chosen &= chosen - 1;
            Some(symmetry)
        })
    }
}

const SECTORS: usize = 3_usize.pow(6);

/// Numbers the sector in which a vector lies. For each of the six mirror lines, it encodes whether
/// the vector is on the line, or on which side.
#[inline(always)]
const fn sector([q, r]: [i32; 2]) -> usize {
    let sides = [q, r, q + r, q - r, 2 * q + r, q + 2 * r];
    let mut number = 0;
    let mut line = 0;
    while line < sides.len() {
        number = 3 * number + sides[line].signum() + 1;
        line += 1;
    }
    number as usize
}

/// Coordinates for a hive in one orientation, in which its least `q` and least `r` are both 0.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(super) anchor: Cell,
    pub(super) symmetry: Symmetry,
    pub(super) corner: Hex,
}

impl Frame {
    pub fn hex(&self, cell: Cell) -> Hex {
        self.symmetry.apply(cell.seen_from(self.anchor)) - self.corner
    }

    pub fn cell(&self, hex: Hex) -> Cell {
        self.anchor.shifted(self.symmetry.inverse().apply(hex + self.corner).cell())
    }
}

/// The weight of each piece in the moment. Pieces of one colour and kind have the same weight.
pub(super) const WEIGHTS: [i16; Piece::INDICES] = {
    let by_kind = [[3, 79, 191, 311, 439, 577, 709, 857], [37, 137, 251, 379, 503, 643, 787, 941]];
    let mut weights = [0; Piece::INDICES];
    let mut index = 0;
    while index < Piece::INDICES {
        let piece = Piece::from_index(index as u8);
        weights[index] = by_kind[piece.color() as usize][piece.bug() as usize];
        index += 1;
    }
    weights
};
