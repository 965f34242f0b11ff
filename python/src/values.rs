//! Small conversions between the library's values and Python's.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use hivetool::{Hex, Outcome, ParseError, Piece, PieceSet, Rules};
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::value_error;
use crate::exit;

/// Axial coordinates.
pub type Cell = (i16, i16);

pub fn cell_of(hex: Hex) -> Cell {
    (hex.q, hex.r)
}

pub fn hex_of((q, r): Cell) -> Hex {
    Hex::new(q, r)
}

/// An argument that is given by its name, such as a colour or a piece.
pub struct Named<T>(pub T);

impl<T: FromStr<Err = ParseError>> FromPyObject<'_, '_> for Named<T> {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        name.extract::<&str>()?.parse().map(Self).map_err(value_error)
    }
}

/// The number of a keyword, if it lies in a range.
pub fn within<T: TryFrom<i128> + PartialOrd + Display>(
    keyword: &str,
    number: i128,
    range: RangeInclusive<T>,
) -> PyResult<T> {
    T::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        value_error(format!("{keyword} runs from {} to {}", range.start(), range.end()))
    })
}

pub fn rules_of(rules: &str, repetition: &str) -> PyResult<Rules> {
    Ok(Rules::new(rules.parse().map_err(value_error)?, repetition.parse().map_err(value_error)?))
}

/// The value of a tag. None is the empty text, which sets no tag.
pub fn tag_text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_none() { Ok(String::new()) } else { value.str()?.extract() }
}

pub fn names(pieces: PieceSet) -> Vec<String> {
    pieces.map(|piece: Piece| piece.to_string()).collect()
}

/// As in PGN.
pub fn score(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("*", Outcome::score)
}

pub fn to_json(value: &impl Serialize) -> std::io::Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// Dictionaries, lists, strings and numbers.
pub fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    let _delay = exit::delay()?;
    py.import("json")?.call_method1("loads", (json,))
}
