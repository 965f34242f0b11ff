//! What makes two positions the same: their shape and their id.
//!
//! Users store position ids, so the packing of a tile and the hash never change.

use super::symmetry::{Layout, Moment, Symmetry};
use super::{Color, Frame, Hex, Piece, Position};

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

/// A tile is a piece without its number, packed into one: its kind, its place, and its rest.
const KINDS: [u32; Piece::INDICES] = {
    let mut kinds = [0; Piece::INDICES];
    let mut index = 0;
    while index < Piece::INDICES {
        let piece = Piece::from_index(index as u8);
        kinds[index] = (piece.color() as u32) << 4 | (piece.bug() as u32) << 1;
        index += 1;
    }
    kinds
};

fn place(hex: Hex, level: u8) -> u32 {
    (hex.r as u32) << 13 | (hex.q as u32) << 8 | u32::from(level) << 5
}

/// The bit of a tile whose rest matters.
const RESTS: u32 = 1;

/// All that the rules compare of a position, in one frame.
#[derive(Clone, PartialEq, Eq, Hash)]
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
        let mut best: Option<(Frame, u64)> = None;
        self.each_candidate(|frame, digest| {
            if best.is_none_or(|(_, least)| digest < least) {
                best = Some((frame, digest));
            }
        });
        best.unwrap_or_else(|| (self.frame(), 0))
    }

    /// Visits the frames among which [`Position::orient`] takes that with the least digest.
    /// The moment leaves one, unless it lies on an axis or vanishes.
    #[inline(always)]
    pub(super) fn each_candidate(&self, mut visit: impl FnMut(Frame, u64)) {
        let (layout, resting) = (Layout::of(&self.board), self.resting_that_matters());
        for symmetry in Symmetry::aligning(Moment::of_layout(&layout, self.board.placed()).vector) {
            let image = layout.turned(symmetry);
            let mut tiles = KINDS;
            for (index, tile) in tiles.iter_mut().enumerate() {
                let piece = Piece::from_index(index as u8);
                *tile |= place(image.hex(piece), self.board.level(piece));
            }
            if let Some(piece) = resting {
                tiles[piece.index()] |= RESTS;
            }
            let mixed = self.board.placed().map(|piece| mix(tiles[piece.index()].into()));
            let sum = mixed.fold(0, u64::wrapping_add);
            visit(image.frame, mix(sum ^ self.side as u64));
        }
    }

    pub(super) fn shape(&self, frame: &Frame) -> Shape {
        let resting = self.resting_that_matters();
        let mut tiles = [u32::MAX; 28];
        for (packed, piece) in tiles.iter_mut().zip(self.board.placed()) {
            let rests = if resting == Some(piece) { RESTS } else { 0 };
            *packed = KINDS[piece.index()]
                | place(frame.hex(self.board.cell(piece)), self.board.level(piece))
                | rests;
        }
        tiles.sort_unstable();
        Shape { tiles, side: self.side }
    }

    /// The placed pieces in the frame of [`Position::frame`]: row by row, west to east, and each
    /// stack from the bottom.
    pub(crate) fn reading_order(&self) -> impl Iterator<Item = (Piece, Hex)> + use<> {
        self.in_order(Layout::of(&self.board).turned(Symmetry::IDENTITY))
    }

    pub(super) fn in_order(&self, layout: Layout) -> impl Iterator<Item = (Piece, Hex)> + use<> {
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
}
