//! Positions up to shift, rotation and mirror.
//!
//! Position ids are stored by users, so the weights, the order of the symmetries, the packing
//! of a tile and the hash must never change.

use super::board::Board;
use super::{Cell, Color, Hex, Move, Piece, PieceSet, Position, Renumbering};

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

    /// Those that turn the vector into one chosen twelfth of the plane, edges included.
    fn aligning(vector: [i32; 2]) -> impl Iterator<Item = Self> {
        let mut chosen = (0..12).fold(0_u16, |chosen, index| {
            let [q, r] = Self::ALL[index]
                .0
                .map(|row| i32::from(row[0]) * vector[0] + i32::from(row[1]) * vector[1]);
            chosen | u16::from((q >= r) & (r >= 0)) << index
        });
        std::iter::from_fn(move || {
            let symmetry = *Self::ALL.get(chosen.trailing_zeros() as usize)?;
            chosen &= chosen - 1;
            Some(symmetry)
        })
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
    pub fn hex(&self, cell: Cell) -> Hex {
        self.symmetry.apply(cell.seen_from(self.anchor)) - self.corner
    }

    pub fn cell(&self, hex: Hex) -> Cell {
        self.anchor.shifted(self.symmetry.inverse().apply(hex + self.corner).cell())
    }
}

/// Where every piece stands in a frame. Pieces in hand stand on the anchor, where they change no
/// sum and no minimum, so that loops run over whole arrays and compile to vector instructions.
struct Layout {
    frame: Frame,
    q: [i16; Piece::INDICES],
    r: [i16; Piece::INDICES],
}

impl Layout {
    /// As played, and measured from the anchor.
    #[inline]
    fn of(board: &Board) -> Self {
        let frame =
            Frame { anchor: board.anchor(), symmetry: Symmetry::IDENTITY, corner: Hex::default() };
        let (mut q, mut r, is_placed) =
            ([0; Piece::INDICES], [0; Piece::INDICES], board.placed().lanes());
        for index in 0..Piece::INDICES {
            let hex = board.cell(Piece::from_index(index as u8)).seen_from(frame.anchor);
            (q[index], r[index]) = (hex.q & is_placed[index], hex.r & is_placed[index]);
        }
        Self { frame, q, r }
    }

    /// Turned, and measured from its corner.
    fn turned(&self, symmetry: Symmetry) -> Self {
        let (mut q, mut r) = (self.q, self.r);
        for index in 0..Piece::INDICES {
            Hex { q: q[index], r: r[index] } = symmetry.apply(Hex { q: q[index], r: r[index] });
        }
        let corner = Hex { q: q.into_iter().fold(0, i16::min), r: r.into_iter().fold(0, i16::min) };
        let frame = Frame { symmetry, corner, ..self.frame };
        Self { frame, q: q.map(|q| q - corner.q), r: r.map(|r| r - corner.r) }
    }

    fn hex(&self, piece: Piece) -> Hex {
        Hex { q: self.q[piece.index()], r: self.r[piece.index()] }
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
        Self::of_layout(&Layout::of(board), board.placed())
    }

    #[inline]
    fn of_layout(layout: &Layout, placed: PieceSet) -> Self {
        let weighted = |values: &[i16; Piece::INDICES]| {
            values
                .iter()
                .zip(WEIGHTS)
                .map(|(&value, mass)| i32::from(value) * i32::from(mass))
                .sum::<i32>()
        };
        let (pieces, weight) = (placed.size() as i32, -weighted(&placed.lanes()));
        let vector = [&layout.q, &layout.r]
            .map(|axis| pieces * weighted(axis) - weight * i32::from(axis.iter().sum::<i16>()));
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
        Layout::of(&self.board).turned(Symmetry::IDENTITY).frame
    }

    /// The frame in which all images of this position look alike, and their common digest.
    pub(crate) fn orient(&self) -> (Frame, u64) {
        let (layout, resting) = (Layout::of(&self.board), self.resting_that_matters());
        // The moment leaves one candidate, unless it lies on an axis or vanishes.
        let (moment, mut best) = (Moment::of_layout(&layout, self.board.placed()), None);
        for symmetry in Symmetry::aligning(moment.vector) {
            let image = layout.turned(symmetry);
            let tiles =
                self.board.placed().map(|piece| self.tile(piece, image.hex(piece), resting));
            let digest = mix(tiles.fold(0_u64, |sum, tile| sum.wrapping_add(mix(tile.into())))
                ^ self.side as u64);
            if best.is_none_or(|(_, least)| digest < least) {
                best = Some((image.frame, digest));
            }
        }
        best.unwrap_or((layout.frame, 0))
    }

    /// A piece without its number, packed into one.
    fn tile(&self, piece: Piece, hex: Hex, resting: Option<Piece>) -> u32 {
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
            *tile = self.tile(piece, frame.hex(self.board.cell(piece)), resting);
        }
        tiles.sort_unstable();
        Shape { tiles, side: self.side }
    }

    /// The placed pieces in the frame of [`Position::frame`]: row by row, west to east, and each
    /// stack from the bottom.
    pub(crate) fn reading_order(&self) -> impl Iterator<Item = (Piece, Hex)> + use<> {
        self.in_order(Layout::of(&self.board).turned(Symmetry::IDENTITY))
    }

    fn in_order(&self, layout: Layout) -> impl Iterator<Item = (Piece, Hex)> + use<> {
        let (placed, mut keys) = (self.board.placed(), [i16::MAX; Piece::INDICES]);
        for piece in placed {
            let hex = layout.hex(piece);
            keys[piece.index()] = hex.r << 8 | hex.q << 3 | i16::from(self.board.level(piece));
        }
        // Counting the smaller keys sorts so few without a branch.
        let mut sorted = [Piece::from_index(0); Piece::INDICES];
        for piece in placed {
            let rank: u16 = keys.iter().map(|&other| u16::from(other < keys[piece.index()])).sum();
            sorted[usize::from(rank) % Piece::INDICES] = piece;
        }
        sorted.into_iter().take(placed.size()).map(move |piece| (piece, layout.hex(piece)))
    }

    /// The one image that stands for all with its id, and what a move becomes in that image.
    /// Like pieces are numbered in reading order.
    pub(crate) fn canonical(&self, played: Option<Move>) -> (Self, Option<Move>) {
        let (frame, _) = self.orient();
        let mut names = Renumbering::new();
        let mut image = Self::new(self.variant, self.rule_set);
        for (piece, hex) in self.in_order(Layout::of(&self.board).turned(frame.symmetry)) {
            image.board.put(names.rename(piece), hex.cell());
        }
        image.side = self.side;
        image.resting = self.resting.map(|piece| names.rename(piece));
        let turn = |(piece, to)| (names.rename(piece), frame.hex(to).cell());
        (image, played.map(|played| Move(played.0.map(turn))))
    }
}
