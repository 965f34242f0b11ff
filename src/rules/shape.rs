//! What makes two positions the same: their shape and their id.
//!
//! Users store position ids, so the packing of a tile and the hash never change.

use wide::i16x32;

use super::coordinates::{FrameCoordinates, PieceCoordinates, ReadingOrder};
use super::{Color, Frame, Move, Piece, PieceSet, Position, Symmetry};

/// A hash of a position, displayed as 16 hex digits and stable across releases.
///
/// Two positions of one variant have the same id if [`Repetition::Symmetric`](super::Repetition)
/// calls them the same. Any others have different ids, except for hash collisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionId(pub(crate) u64);

impl From<PositionId> for u64 {
    fn from(id: PositionId) -> Self {
        id.0
    }
}

/// The finaliser of the SplitMix64 generator: every bit of the input affects every bit of the
/// output.
pub(crate) const fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// Each piece's colour and kind, in four bits.
const KINDS: [i16; Piece::INDICES] = {
    let mut kinds = [0; Piece::INDICES];
    let mut index = 0;
    while index < Piece::INDICES {
        let piece = Piece::from_index(index as u8);
        kinds[index] = (piece.color() as i16) << 3 | piece.bug() as i16;
        index += 1;
    }
    kinds
};

/// The number of spots. A spot packs a piece's row and column in a frame, in five bits each, with
/// its colour and kind.
const SPOTS: usize = 1 << 14;

/// Packs a piece's spot, level and rest into one integer. The piece's number is left out.
const fn tile(spot: usize, level: u8, is_resting: bool) -> u32 {
    let place = spot as u32 >> 4;
    let kind = spot as u32 & 15;
    place << 8 | (level as u32) << 5 | kind << 1 | is_resting as u32
}

/// For each spot, the hash of the tile of a piece that is on the ground and does not rest.
static PLAIN_TILES: [u64; SPOTS] = {
    let mut mixed = [0; SPOTS];
    let mut spot = 0;
    while spot < SPOTS {
        mixed[spot] = mix(tile(spot, 0, false) as u64);
        spot += 1;
    }
    mixed
};

impl FrameCoordinates {
    #[inline(always)]
    fn spots(&self) -> impl Fn(Piece) -> usize + use<> {
        let spots: i16x32 = self.r << 9 | self.q << 4 | i16x32::from_array(KINDS);
        let spots = spots.to_array();
        move |piece| spots[piece.index()] as usize % SPOTS
    }
}

/// Everything that the repetition rule compares about a position, in one frame.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PositionShape {
    tiles: [u32; 28],
    side: Color,
}

impl Position {
    /// The id of the position after a legal move. Two moves with the same id are one move, turned or
    /// mirrored.
    pub(crate) fn id_after(&mut self, legal: Move) -> PositionId {
        self.after(legal, |next| next.id())
    }

    /// The hash that is shared by its shifts, rotations and mirror images.
    pub fn id(&self) -> PositionId {
        PositionId(mix(self.digest() ^ self.variant.index() as u64))
    }

    /// As [`Position::id`], but the same in every variant.
    pub(crate) fn digest(&self) -> u64 {
        let mut least = u64::MAX;
        self.each_candidate(|_, digest| least = least.min(digest));
        least
    }

    /// The frame in which the hive lies as it was played.
    #[inline]
    pub(crate) fn frame(&self) -> Frame {
        PieceCoordinates::of(&self.board).turned(Symmetry::IDENTITY).frame
    }

    /// The frame in which all rotations and mirror images of this position look the same, and their
    /// common digest.
    pub(crate) fn orient(&self) -> (Frame, u64) {
        let mut best: Option<(Frame, u64)> = None;
        self.each_candidate(|frame, digest| {
            if best.is_none_or(|(_, least)| digest < least) {
                best = Some((frame, digest));
            }
        });
        best.unwrap_or_else(|| (self.frame(), 0))
    }

    /// Visits the candidate frames, of which [`Position::orient`] takes the one with the smallest
    /// digest. There is only one, unless the moment is zero or lies on an axis of symmetry.
    #[inline(always)]
    pub(super) fn each_candidate(&self, mut visit: impl FnMut(Frame, u64)) {
        let coordinates = PieceCoordinates::of(&self.board);
        let resting = self.resting_that_matters();
        let special = self.board.aloft().or(PieceSet::from_iter(resting));
        for symmetry in Symmetry::aligning(coordinates.moment()) {
            let places = coordinates.turned(symmetry);
            let spot = places.spots();
            let mut sum = 0_u64;
            for piece in self.board.placed().without(special) {
                sum = sum.wrapping_add(PLAIN_TILES[spot(piece)]);
            }
            for piece in special {
                sum = sum.wrapping_add(mix(self.tile(piece, spot(piece), resting).into()));
            }
            visit(places.frame, mix(sum ^ self.side as u64));
        }
    }

    fn tile(&self, piece: Piece, spot: usize, resting: Option<Piece>) -> u32 {
        tile(spot, self.board.level(piece), resting == Some(piece))
    }

    pub(super) fn shape(&self, frame: &Frame) -> PositionShape {
        let spot = PieceCoordinates::of(&self.board).turned(frame.symmetry).spots();
        let resting = self.resting_that_matters();
        let mut tiles = [u32::MAX; 28];
        for (slot, piece) in tiles.iter_mut().zip(self.board.placed()) {
            *slot = self.tile(piece, spot(piece), resting);
        }
        tiles.sort_unstable();
        PositionShape { tiles, side: self.side }
    }

    /// The placed pieces with their coordinates in [`Position::frame`].
    #[inline(always)]
    pub(crate) fn reading_order(&self) -> ReadingOrder {
        PieceCoordinates::of(&self.board).in_order(Symmetry::IDENTITY)
    }

    pub(super) fn in_order(&self, symmetry: Symmetry) -> ReadingOrder {
        PieceCoordinates::of(&self.board).in_order(symmetry)
    }
}
