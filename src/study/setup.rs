//! Checks a position that is set up by hand.

use serde::Deserialize;

use super::Study;
use super::reply::{Answer, Refusal};
use crate::render::tree::Side;
use crate::rules::{Hex, Piece, Position, Setup};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SetupRequest {
    variant: String,
    side: Side,
    /// Each stack from the bottom.
    pieces: Vec<(String, i8, i8)>,
    /// The piece that has just moved, and so cannot be thrown.
    resting: Option<String>,
}

impl Study {
    /// Gives the position's string, or says why there is no such position.
    pub(super) fn setup(&self, request: SetupRequest) -> Answer<String> {
        let west = request.pieces.iter().map(|&(_, q, _)| i16::from(q)).min().unwrap_or(0);
        let north = request.pieces.iter().map(|&(_, _, r)| i16::from(r)).min().unwrap_or(0);
        let place = |(name, q, r): &(String, i8, i8)| {
            Ok((name.parse::<Piece>()?, Hex::new(i16::from(*q) - west, i16::from(*r) - north)))
        };
        let setup = Setup {
            variant: request.variant.parse()?,
            side: request.side.into(),
            pieces: request.pieces.iter().map(place).collect::<Result<_, Refusal>>()?,
            resting: request.resting.map(|name| name.parse()).transpose()?,
        };
        Ok(Position::from_setup(setup, self.rules().set)?.to_string())
    }
}
