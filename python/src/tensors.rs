//! Arrays to fill, and a position as a graph. docs/python.md gives its layout, on which trained
//! models depend.

use hivetool::{Bug, Color, Piece, Position};
use numpy::ndarray::Array2;
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::exit;

/// From so many cells on, other threads of Python may run while an array is filled.
const LARGE: usize = 1 << 17;

/// Gives `write` the zeroed cells of `out`, or of a new array, and gives that array.
pub fn fill<'py, T: Element + Copy + Default>(
    py: Python<'py>,
    shape: &[usize],
    out: Option<Bound<'py, PyAny>>,
    write: impl FnOnce(&mut [T]) + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let is_used = out.is_some();
    let unfit = || {
        let kind = T::get_dtype(py);
        value_error(format!(
            "out must be a writable, C-contiguous array of {kind} with the shape {shape:?}"
        ))
    };
    let array = match out {
        Some(out) => out.cast_into::<PyArrayDyn<T>>().map_err(|_| unfit())?,
        None => {
            // NumPy gives up the interpreter's lock meanwhile, as Python code may.
            let _delay = exit::delay()?;
            PyArrayDyn::zeros(py, shape, false)
        }
    };
    if array.shape() != shape || !array.is_c_contiguous() {
        return Err(unfit());
    }
    let mut borrowed = array.try_readwrite().map_err(|_| unfit())?;
    let cells = borrowed.as_slice_mut().map_err(|_| unfit())?;
    let is_large = cells.len() >= LARGE;
    let work = || {
        if is_used {
            cells.fill(T::default());
        }
        write(cells);
    };
    if is_large {
        py.detach(work)
    } else {
        work()
    }
    Ok(array.into_any())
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
