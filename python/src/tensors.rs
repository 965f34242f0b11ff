//! A position as arrays. docs/python.md gives their layout, on which trained models depend.

use hivetool::{Bug, Color, GameInProgress, Hex, Piece, Position};
use numpy::ndarray::{Array2, IntoDimension};
use numpy::{Element, PyArray};
use pyo3::prelude::*;

use crate::exit;

const PIECES: usize = Piece::ALL.len();
/// The 28 pieces in a row, and an empty cell at each end.
const SIDE: usize = PIECES + 2;
const AREA: usize = SIDE * SIDE;

const TOP_COLOURS: usize = PIECES;
const PINNED: usize = TOP_COLOURS + 2;
const RESTING: usize = PINNED + 1;
const BLACK_TO_MOVE: usize = RESTING + 1;
const EXPANSIONS: usize = BLACK_TO_MOVE + 1;
const PLANES: usize = EXPANSIONS + 3;

pub const PLANES_SHAPE: (usize, usize, usize) = (PLANES, SIDE, SIDE);
pub const PLANES_SIZE: usize = PLANES * AREA;

pub fn zeros<T: Element, Shape: IntoDimension>(
    py: Python<'_>,
    shape: Shape,
) -> PyResult<Bound<'_, PyArray<T, Shape::Dim>>> {
    // NumPy gives up the interpreter's lock meanwhile, as Python code may.
    let _delay = exit::delay()?;
    Ok(PyArray::zeros(py, shape, false))
}

/// Fills [`PLANES_SIZE`] zeros.
pub fn write_planes(position: &Position, planes: &mut [u8]) {
    let corner = corner_of(position);
    let pinned = position.pinned();
    let covered = position.covered();
    let resting = position.resting_piece();
    for piece in position.placed() {
        let Hex { q, r } = position.hex_of(piece).unwrap_or_default() - corner;
        let mut set = |plane, value| planes[plane * AREA + r as usize * SIDE + q as usize] = value;
        set(piece.ordinal(), 1 + position.level_of(piece).unwrap_or_default());
        if !covered.contains(piece) {
            set(TOP_COLOURS + piece.color() as usize, 1);
        }
        if pinned.contains(piece) {
            set(PINNED, 1);
        }
        if resting == Some(piece) {
            set(RESTING, 1);
        }
    }
    let mut fill = |plane: usize| planes[plane * AREA..][..AREA].fill(1);
    if position.side_to_move() == Color::Black {
        fill(BLACK_TO_MOVE);
    }
    for (plane, bug) in (EXPANSIONS..).zip([Bug::Mosquito, Bug::Ladybug, Bug::Pillbug]) {
        if position.variant().has(bug) {
            fill(plane);
        }
    }
}

/// The cell at row 0 and column 0 of the planes, such that the hive lies in their middle.
pub fn corner_of(position: &Position) -> Hex {
    let hexes = || position.placed().filter_map(|piece| position.hex_of(piece));
    let start = |axis: fn(Hex) -> i16| {
        let least = hexes().map(axis).min().unwrap_or(0);
        let most = hexes().map(axis).max().unwrap_or(0);
        least - (SIDE as i16 - 1 - (most - least)) / 2
    };
    Hex::new(start(|hex| hex.q), start(|hex| hex.r))
}

/// Visits the numbers of the legal moves, in no order.
pub fn for_each_action(game: &GameInProgress, mut visit: impl FnMut(usize)) {
    let position = game.position();
    if game.outcome().is_none() {
        position.for_each_legal_move(|legal| visit(position.action(legal)));
    }
}

/// Fills as many falses as there are actions.
pub fn write_mask(game: &GameInProgress, mask: &mut [bool]) {
    for_each_action(game, |action| mask[action] = true);
}

/// A row of features for each piece.
pub fn nodes(position: &Position) -> Array2<u8> {
    let pinned = position.pinned();
    let covered = position.covered();
    let resting = position.resting_piece();
    let features = |piece: Piece| {
        let mut row = [0; 16];
        row[piece.bug() as usize] = 1;
        row[Bug::ALL.len()..].copy_from_slice(&[
            u8::from(piece.color() == Color::Black),
            u8::from(piece.color() == position.side_to_move()),
            u8::from(position.hand(piece.color()).contains(piece)),
            u8::from(position.placed().contains(piece)),
            position.level_of(piece).unwrap_or(0),
            u8::from(covered.contains(piece)),
            u8::from(pinned.contains(piece)),
            u8::from(resting == Some(piece)),
        ]);
        row
    };
    Array2::from(Piece::ALL.map(features).to_vec())
}

/// Each pair of pieces that touch, both ways round, with the place of the first as seen from the second.
pub fn edges(position: &Position) -> Vec<(Piece, Piece, usize)> {
    const ON_TOP: usize = 6;
    const BENEATH: usize = 7;
    let mut edges = Vec::new();
    for reference in position.placed() {
        let hex = position.hex_of(reference).unwrap_or_default();
        for (place, beside) in hex.neighbours().into_iter().enumerate() {
            edges.extend(position.stack_at(beside).map(|piece| (piece, reference, place)));
        }
        if let Some(above) = position.stack_at(hex).skip_while(|&own| own != reference).nth(1) {
            edges.extend([(above, reference, ON_TOP), (reference, above, BENEATH)]);
        }
    }
    edges
}
