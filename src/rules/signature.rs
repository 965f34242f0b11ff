//! The signature of a hive: a number that no shift, rotation or mirror changes. It is updated move
//! by move.

use std::num::Wrapping;

use super::board::Board;
use super::symmetry::WEIGHTS;
use super::{Cell, Piece};

/// A vector with `q` in its low half and `r` above, so that one operation serves both. Overflow does
/// no harm, as it cancels in the moment.
type Vector = Wrapping<i64>;

/// The sums from which a hive's [moment](super::coordinates::PieceCoordinates::moment) is computed.
/// They use a plane that does not wrap around as the board does.
#[derive(Clone)]
pub(super) struct SignatureTracker {
    /// A cell of the hive, and where it lies.
    landmark: (Cell, Vector),
    /// A piece in hand lies at zero, where it changes no sum.
    places: [Vector; Piece::INDICES],
    sum: Vector,
    weighted_sum: Vector,
    pieces: Wrapping<i64>,
    weight: Wrapping<i64>,
}

impl SignatureTracker {
    #[inline]
    pub fn of(board: &Board) -> Self {
        let zero = Wrapping(0);
        let mut tracker = Self {
            landmark: (board.anchor(), zero),
            places: [zero; Piece::INDICES],
            sum: zero,
            weighted_sum: zero,
            pieces: zero,
            weight: zero,
        };
        for piece in board.placed() {
            tracker.place(piece, board.cell(piece));
        }
        tracker
    }

    #[inline(always)]
    pub fn place(&mut self, piece: Piece, cell: Cell) {
        self.pieces += 1;
        self.weight += weight_of(piece);
        self.move_piece(piece, cell);
    }

    #[inline(always)]
    pub fn move_piece(&mut self, piece: Piece, to: Cell) {
        let offset = to.seen_from(self.landmark.0);
        let place = self.landmark.1 + Wrapping(i64::from(offset.q) + (i64::from(offset.r) << 32));
        let change = place - std::mem::replace(&mut self.places[piece.index()], place);
        self.sum += change;
        self.weighted_sum += weight_of(piece) * change;
        self.landmark = (to, place);
    }

    /// The low bits of the moment's squared length.
    #[inline(always)]
    pub fn signature(&self) -> u32 {
        let moment = self.pieces * self.weighted_sum - self.weight * self.sum;
        let q = Wrapping(i64::from(moment.0 as i32));
        let r = (moment - q) >> 32;
        (q * (q + r) + r * r).0 as u32
    }
}

fn weight_of(piece: Piece) -> Wrapping<i64> {
    Wrapping(WEIGHTS[piece.index()].into())
}
