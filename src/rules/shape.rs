//! Positions up to shift, rotation and mirror.
//!
//! Position ids are stored by users, so the weights, the order of the symmetries, the packing
//! of a tile and the hash must never change.

use super::board::Board;
use super::{Cell, Color, Hex, Move, Piece, Position, Renumbering};

/// A hash of a position, displayed as 16 hex digits and stable across releases.
///
/// It is equal for positions of one variant that [`Repetition::Symmetric`](super::Repetition)
/// calls the same and, but for chance, for no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionId(pub(crate) u64);

impl From<PositionId> for u64 {
    fn from(id: PositionId) -> Self {
        id.0
    }
}

/// The finaliser of the SplitMix64 generator: every bit of the input stirs every bit of the output.
pub(crate) const fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A rotation or mirror image, as the rows of its matrix.
#[derive(Clone, Copy)]
struct Symmetry([[i16; 2]; 2]);

impl Symmetry {
    const IDENTITY: Self = Self([[1, 0], [0, 1]]);
    const ALL: [Self; 12] = {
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

    fn apply(self, hex: Hex) -> Hex {
        let [q, r] = self.0.map(|row| row[0] * hex.q + row[1] * hex.r);
        Hex { q, r }
    }

    fn inverse(self) -> Self {
        let [[a, b], [c, d]] = self.0;
        let sign = a * d - b * c;
        Self([[sign * d, -sign * b], [-sign * c, sign * a]])
    }

    /// Whether it turns the vector into one chosen twelfth of the plane, edges included.
    fn aligns(self, vector: [i32; 2]) -> bool {
        let [q, r] =
            self.0.map(|row| i32::from(row[0]) * vector[0] + i32::from(row[1]) * vector[1]);
        q >= r && r >= 0
    }
}

/// Coordinates for a hive in one orientation, in which its least `q` and least `r` are both 0.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    anchor: Cell,
    symmetry: Symmetry,
    corner: Hex,
}

impl Frame {
    fn new(board: &Board, symmetry: Symmetry) -> Self {
        let anchor = board.anchor();
        let corner = board.placed().fold(Hex::default(), |corner, piece| {
            let hex = symmetry.apply(board.cell(piece).seen_from(anchor));
            Hex { q: corner.q.min(hex.q), r: corner.r.min(hex.r) }
        });
        Self { anchor, symmetry, corner }
    }

    pub fn hex(&self, cell: Cell) -> Hex {
        self.symmetry.apply(cell.seen_from(self.anchor)) - self.corner
    }

    pub fn cell(&self, hex: Hex) -> Cell {
        self.anchor.shifted(self.symmetry.inverse().apply(hex + self.corner).cell())
    }
}

/// What a piece weighs in the [`Moment`]. Like pieces weigh the same.
const WEIGHTS: [i16; Piece::INDICES] = {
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

/// The way from the hive's centre to its centre of mass, scaled to whole numbers.
/// A shift leaves it unchanged, it turns with the hive, and a move updates it without a recount.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    vector: [i32; 2],
    pieces: i32,
    weight: i32,
}

impl Moment {
    pub fn of(board: &Board) -> Self {
        let anchor = board.anchor();
        let (mut pieces, mut weight, mut plain, mut weighted) = (0, 0, [0; 2], [0; 2]);
        for piece in board.placed() {
            let (hex, mass) = (board.cell(piece).seen_from(anchor), WEIGHTS[piece.index()]);
            pieces += 1;
            weight += i32::from(mass);
            for (axis, distance) in [hex.q, hex.r].into_iter().enumerate() {
                plain[axis] += i32::from(distance);
                weighted[axis] += i32::from(mass) * i32::from(distance);
            }
        }
        let vector = [0, 1].map(|axis| pieces * weighted[axis] - weight * plain[axis]);
        Self { vector, pieces, weight }
    }

    pub fn shift(&mut self, piece: Piece, way: Hex) {
        let pull = self.pieces * i32::from(WEIGHTS[piece.index()]) - self.weight;
        self.vector[0] += pull * i32::from(way.q);
        self.vector[1] += pull * i32::from(way.r);
    }

    /// The low bits of its squared length, which no shift, rotation or mirror changes.
    pub fn signature(self) -> u32 {
        let [q, r] = self.vector.map(i64::from);
        (q * q + q * r + r * r) as u32
    }
}

/// All that the rules compare of a position, in one frame.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Shape {
    tiles: [u32; 28],
    side: Color,
}

impl Position {
    /// The hash that is shared by its shifts, rotations and mirror images.
    pub fn id(&self) -> PositionId {
        PositionId(mix(self.digest() ^ self.variant.index() as u64))
    }

    /// As [`Position::id`], but the same in every variant.
    pub(crate) fn digest(&self) -> u64 {
        self.orient().1
    }

    /// The frame in which the hive lies as it was played.
    pub(crate) fn frame(&self) -> Frame {
        Frame::new(&self.board, Symmetry::IDENTITY)
    }

    /// The frame in which all images of this position look alike, and their common digest.
    pub(crate) fn orient(&self) -> (Frame, u64) {
        let (moment, resting) = (Moment::of(&self.board).vector, self.resting_that_matters());
        // The moment leaves one candidate, unless it lies on an axis or vanishes.
        let symmetries = Symmetry::ALL.into_iter().filter(|symmetry| symmetry.aligns(moment));
        let candidates = symmetries.map(|symmetry| {
            let frame = Frame::new(&self.board, symmetry);
            let tiles = self.board.placed().map(|piece| self.tile(piece, &frame, resting));
            let sum = tiles.fold(0_u64, |sum, tile| sum.wrapping_add(mix(tile.into())));
            (frame, mix(sum ^ self.side as u64))
        });
        candidates.min_by_key(|&(_, digest)| digest).unwrap_or_else(|| (self.frame(), 0))
    }

    /// A piece without its number, packed so that tiles sort in reading order, bottom first.
    fn tile(&self, piece: Piece, frame: &Frame, resting: Option<Piece>) -> u32 {
        let hex = frame.hex(self.board.cell(piece));
        (hex.r as u32) << 13
            | (hex.q as u32) << 8
            | u32::from(self.board.level(piece)) << 5
            | (piece.color() as u32) << 4
            | (piece.bug() as u32) << 1
            | u32::from(resting == Some(piece))
    }

    pub(super) fn shape(&self, frame: &Frame) -> Shape {
        let resting = self.resting_that_matters();
        let mut tiles = [u32::MAX; 28];
        for (tile, piece) in tiles.iter_mut().zip(self.board.placed()) {
            *tile = self.tile(piece, frame, resting);
        }
        tiles.sort_unstable();
        Shape { tiles, side: self.side }
    }

    /// The placed pieces row by row, west to east, each stack from the bottom.
    pub(crate) fn reading_order(&self, frame: &Frame) -> impl Iterator<Item = (Piece, Hex)> {
        let mut keys = arrayvec::ArrayVec::<u32, 28>::new();
        let key = |piece: Piece| self.tile(piece, frame, None) << 5 | piece.index() as u32;
        keys.extend(self.board.placed().map(key));
        keys.sort_unstable();
        keys.into_iter().map(|key| {
            let hex = Hex { q: (key >> 13 & 31) as i16, r: (key >> 18) as i16 };
            (Piece::from_index(key as u8), hex)
        })
    }

    /// The one image that stands for all with its id, and what a move becomes in that image.
    /// Like pieces are numbered in reading order.
    pub(crate) fn canonical(&self, played: Option<Move>) -> (Self, Option<Move>) {
        let (frame, _) = self.orient();
        let mut names = Renumbering::new();
        let mut image = Self::new(self.variant, self.rule_set);
        for (piece, hex) in self.reading_order(&frame) {
            image.board.put(names.rename(piece), hex.cell());
        }
        image.side = self.side;
        image.resting = self.resting.map(|piece| names.rename(piece));
        let turn = |(piece, to)| (names.rename(piece), frame.hex(to).cell());
        (image, played.map(|played| Move(played.0.map(turn))))
    }
}
