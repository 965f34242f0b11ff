//! What makes two positions the same: their shape and their id.
//!
//! Users store position ids, so the packing of a tile and the hash never change.

use wide::i16x32;

use super::layout::{Layout, Places, ReadingOrder};
use super::{Color, Frame, Piece, Position, Symmetry};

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

/// The bits of a tile that tell its colour and its kind.
const KINDS: [i16; Piece::INDICES] = {
    let mut kinds = [0; Piece::INDICES];
    let mut index = 0;
    while index < Piece::INDICES {
        let piece = Piece::from_index(index as u8);
        kinds[index] = (piece.color() as i16) << 4 | (piece.bug() as i16) << 1;
        index += 1;
    }
    kinds
};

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
        for symmetry in Symmetry::aligning(layout.moment()) {
            let places = layout.turned(symmetry);
            let mixed = self.tiles(&places, resting).map(|tile| mix(tile.into()));
            visit(places.frame, mix(mixed.fold(0, u64::wrapping_add) ^ self.side as u64));
        }
    }

    /// Each piece without its number, packed into one.
    #[inline(always)]
    fn tiles(&self, places: &Places, resting: Option<Piece>) -> impl Iterator<Item = u32> + use<> {
        let within_row: i16x32 =
            places.q << 8 | self.board.levels() << 5 | i16x32::from_array(KINDS);
        let (rows, mut within_row) = (places.r.to_array(), within_row.to_array());
        if let Some(piece) = resting {
            within_row[piece.index()] |= 1;
        }
        let tile = move |piece: Piece| {
            (rows[piece.index()] as u32) << 13 | within_row[piece.index()] as u32
        };
        self.board.placed().map(tile)
    }

    pub(super) fn shape(&self, frame: &Frame) -> Shape {
        let places = Layout::of(&self.board).turned(frame.symmetry);
        let mut tiles = [u32::MAX; 28];
        for (slot, tile) in tiles.iter_mut().zip(self.tiles(&places, self.resting_that_matters())) {
            *slot = tile;
        }
        tiles.sort_unstable();
        Shape { tiles, side: self.side }
    }

    /// The placed pieces with their coordinates in [`Position::frame`].
    #[inline(always)]
    pub(crate) fn reading_order(&self) -> ReadingOrder {
        Layout::of(&self.board).in_order(Symmetry::IDENTITY)
    }

    pub(super) fn in_order(&self, symmetry: Symmetry) -> ReadingOrder {
        Layout::of(&self.board).in_order(symmetry)
    }
}
