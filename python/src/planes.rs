//! A position as planes. docs/python.md gives their layout, on which trained models depend.

use hivetool::{Bug, Color, Hex, Piece, Position};
use numpy::{Element, PyArrayDyn};
use pyo3::prelude::*;

use crate::tensors;
use crate::values::within;

const PIECES: usize = Piece::ALL.len();
/// The 28 pieces in a row, and an empty cell at each end.
const SIDE: usize = PIECES + 2;

const TOP_COLOURS: usize = PIECES;
const PINNED: usize = TOP_COLOURS + 2;
const RESTING: usize = PINNED + 1;
const BLACK_TO_MOVE: usize = RESTING + 1;
const EXPANSIONS: usize = BLACK_TO_MOVE + 1;
const PLANES: usize = EXPANSIONS + 3;

pub const PLANES_SHAPE: (usize, usize, usize) = (PLANES, SIDE, SIDE);

/// How much of the board the planes show, and from whose side.
#[derive(Clone, Copy)]
pub struct View {
    side: usize,
    from_mover: bool,
}

impl View {
    pub fn new(crop: Option<i64>, from_mover: bool) -> PyResult<Self> {
        Ok(Self {
            side: crop.map_or(Ok(SIDE), |crop| within("crop", crop.into(), 1..=SIDE))?,
            from_mover,
        })
    }

    pub fn shape(self) -> [usize; 3] {
        [PLANES, self.side, self.side]
    }

    /// The cells of one position.
    pub fn size(self) -> usize {
        self.shape().iter().product()
    }

    /// The planes of these positions, one after another, in `out` or in a new array of bytes.
    pub fn array<'py>(
        self,
        py: Python<'py>,
        shape: &[usize],
        positions: &[&Position],
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        fn write_all<T: Element + Copy + From<u8>>(
            view: View,
            positions: &[&Position],
            cells: &mut [T],
        ) {
            for (position, part) in positions.iter().zip(cells.chunks_mut(view.size())) {
                view.write(position, part);
            }
        }
        if out.as_ref().is_some_and(Bound::is_instance_of::<PyArrayDyn<f32>>) {
            tensors::fill(py, shape, out, |cells| write_all::<f32>(self, positions, cells))
        } else {
            tensors::fill(py, shape, out, |cells| write_all::<u8>(self, positions, cells))
        }
    }

    /// Fills [`View::size`] zeros.
    pub fn write<T: Copy + From<u8>>(self, position: &Position, planes: &mut [T]) {
        let area = self.side * self.side;
        let corner = self.corner_of(position);
        let pinned = position.pinned();
        let covered = position.covered();
        let resting = position.resting_piece();
        let is_black_to_move = position.side_to_move() == Color::Black;
        let swap = usize::from(self.from_mover && is_black_to_move);
        for piece in position.placed() {
            let Hex { q, r } = position.hex_of(piece).unwrap_or_default() - corner;
            let inside = |at| usize::try_from(at).ok().filter(|&at| at < self.side);
            let Some((q, r)) = inside(q).zip(inside(r)) else { continue };
            let mut set =
                |plane: usize, value| planes[plane * area + r * self.side + q] = T::from(value);
            let height = 1 + position.level_of(piece).unwrap_or_default();
            set((piece.ordinal() + swap * PIECES / 2) % PIECES, height);
            if !covered.contains(piece) {
                set(TOP_COLOURS + (piece.color() as usize ^ swap), 1);
            }
            if pinned.contains(piece) {
                set(PINNED, 1);
            }
            if resting == Some(piece) {
                set(RESTING, 1);
            }
        }
        let mut fill = |plane: usize| planes[plane * area..][..area].fill(T::from(1));
        if is_black_to_move {
            fill(BLACK_TO_MOVE);
        }
        for (plane, bug) in (EXPANSIONS..).zip([Bug::Mosquito, Bug::Ladybug, Bug::Pillbug]) {
            if position.variant().has(bug) {
                fill(plane);
            }
        }
    }

    /// The cell at row 0 and column 0, such that the hive lies in the middle.
    pub fn corner_of(self, position: &Position) -> Hex {
        let hexes = || position.placed().filter_map(|piece| position.hex_of(piece));
        let start = |axis: fn(Hex) -> i16| {
            let least = hexes().map(axis).min().unwrap_or(0);
            let most = hexes().map(axis).max().unwrap_or(0);
            least - (self.side as i16 - 1 - (most - least)).div_euclid(2)
        };
        Hex::new(start(|hex| hex.q), start(|hex| hex.r))
    }
}
