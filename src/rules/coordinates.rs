//! The coordinates of all pieces at once, in vectors with a lane for each [`Piece::index`].

use wide::i16x32 as Lanes;

use super::symmetry::WEIGHTS;
use super::{Board, Cell, Frame, Hex, Piece, PieceSet, Symmetry};

/// Where each placed piece stands, measured from the board's anchor.
pub(super) struct PieceCoordinates<'a> {
    board: &'a Board,
    /// All bits are set in the lane of a placed piece.
    is_placed: Lanes,
    /// The `q` and the `r` of each piece. A piece in hand has 0 for both, which changes no sum and
    /// no minimum.
    offsets: [Lanes; 2],
}

/// Where each placed piece stands in a frame.
pub(super) struct FrameCoordinates {
    pub frame: Frame,
    pub q: Lanes,
    pub r: Lanes,
}

/// Placed pieces row by row, west to east, and each stack from the bottom.
pub(crate) struct ReadingOrder {
    pieces: [Piece; Piece::INDICES],
    /// The row, the column and the level of each.
    keys: [i16; Piece::INDICES],
    count: usize,
}

impl<'a> PieceCoordinates<'a> {
    #[inline(always)]
    pub fn of(board: &'a Board) -> Self {
        let is_placed = board.placed().lanes();
        let [q, r] = Cell::all_seen_from(board.cells(), board.anchor());
        Self { board, is_placed, offsets: [q & is_placed, r & is_placed] }
    }

    /// The offset from the hive's centre to its weighted centre of mass, scaled to whole numbers. A
    /// shift does not change it, and it rotates with the hive.
    #[inline(always)]
    pub fn moment(&self) -> [i32; 2] {
        let weights = Lanes::from_array(WEIGHTS);
        let sum = |lanes: Lanes| i32::from(lanes.reduce_add());
        let pieces = -sum(self.is_placed);
        let weight = sum(weights & self.is_placed);
        let along = |axis: Lanes| pieces * axis.dot(weights).reduce_add() - weight * sum(axis);
        [along(self.offsets[0]), along(self.offsets[1])]
    }

    #[inline(always)]
    pub fn turned(&self, symmetry: Symmetry) -> FrameCoordinates {
        let [[a, b], [c, d]] = symmetry.0;
        let [q, r] = self.offsets;
        let (q, r) = (q * a + r * b, q * c + r * d);
        let corner = Hex::new(q.reduce_min(), r.reduce_min());
        let frame = Frame { anchor: self.board.anchor(), symmetry, corner };
        FrameCoordinates { frame, q: q - corner.q, r: r - corner.r }
    }

    #[inline(always)]
    pub fn in_order(&self, symmetry: Symmetry) -> ReadingOrder {
        let FrameCoordinates { q, r, .. } = self.turned(symmetry);
        let placed = self.board.placed();
        let keys: Lanes = r << 8 | q << 3 | self.board.levels();
        // A piece's rank is the number of pieces before it. Counting them needs no branch.
        let mut ranks = Lanes::ZERO;
        for piece in placed {
            ranks -= keys.simd_gt(Lanes::splat(keys.as_array()[piece.index()]));
        }
        let mut order = ReadingOrder { pieces: [Piece::ALL[0]; _], keys: [0; _], count: 0 };
        for piece in placed {
            let rank = ranks.as_array()[piece.index()] as usize % Piece::INDICES;
            order.pieces[rank] = piece;
            order.keys[rank] = keys.as_array()[piece.index()];
            order.count += 1;
        }
        order
    }
}

impl ReadingOrder {
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.count]
    }

    pub fn places(self) -> impl Iterator<Item = (Piece, Hex)> {
        let hex = |key: i16| Hex::new(key >> 3 & 31, key >> 8);
        (0..self.count).map(move |rank| (self.pieces[rank], hex(self.keys[rank])))
    }
}

impl Board {
    /// How many pieces lie under each.
    #[inline(always)]
    fn levels(&self) -> Lanes {
        let mut levels = [0; Piece::INDICES];
        for (index, level) in (0..).zip(&mut levels) {
            *level = self.level(Piece::from_index(index)).into();
        }
        Lanes::from_array(levels)
    }
}

impl PieceSet {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        let bits = Lanes::from_array(
            const {
                let mut bits = [0; Piece::INDICES];
                let mut index = 0;
                while index < Piece::INDICES {
                    bits[index] = 1 << (index % 16);
                    index += 1;
                }
                bits
            },
        );
        let mut sides = [self.0 as i16; Piece::INDICES];
        sides[16..].fill((self.0 >> 16) as i16);
        let sides = Lanes::from_array(sides);
        (sides & bits).simd_eq(bits)
    }
}
