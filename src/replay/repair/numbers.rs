//! Uses the move numbers to find whole lines that are missing, doubled or out of order.
//!
//! If two plies are missing or extra, the sides still alternate correctly. The moves would then
//! often replay after a small edit to a move that was right. So the numbers take priority over all
//! such edits.

use super::Obstacle;
use super::candidate::CandidatePly;
use super::typo::Typo;
use crate::notation::Written;
use crate::record::{NumberJump, Record};

/// Puts the plies of a record in the order of their numbers, with a placeholder for each missing
/// one.
pub(super) fn follow_numbers(
    record: &Record,
    mut items: Vec<CandidatePly>,
) -> Result<Vec<CandidatePly>, Obstacle> {
    let written = |place: usize| record.plies.get(place).map(|ply| ply.written);
    // Work from the end, so that a change does not shift the indices before it.
    let mut jumps = &record.jumps[..];
    loop {
        jumps = match *jumps {
            [] => return Ok(items),
            [
                ref rest @ ..,
                NumberJump { place, plies: 2 },
                back @ NumberJump { plies: -4, .. },
                NumberJump { plies: 2, .. },
            ]
            | [
                ref rest @ ..,
                NumberJump { place, plies: 2 },
                back @ NumberJump { plies: -4, .. },
            ] if back.place == place + 2 && place + 4 <= record.plies.len() => {
                let lines = &mut items[place..place + 4];
                lines.rotate_left(2);
                for item in lines {
                    item.typo = Some(Typo::OutOfOrder);
                }
                rest
            }
            // A number is mistyped, or plies have changed places, and the later numbers are right.
            [ref rest @ .., one, other]
                if one.plies + other.plies == 0 && other.place <= one.place + 2 =>
            {
                rest
            }
            [ref rest @ .., one, two, three]
                if one.plies + two.plies + three.plies == 0 && three.place <= one.place + 3 =>
            {
                rest
            }
            [ref rest @ .., one, two, three, four]
                if one.plies + two.plies + three.plies + four.plies == 0
                    && four.place <= one.place + 3 =>
            {
                rest
            }
            // With one ply missing or extra, the next is out of turn. The search finds that by
            // itself.
            [ref rest @ .., NumberJump { plies: 1 | -1, .. }] => rest,
            [ref rest @ .., NumberJump { place, plies: 2 }] => {
                let missing =
                    CandidatePly { written: Written::Garbled, place, typo: Some(Typo::LeftOut) };
                items.splice(place..place, [missing; 2]);
                rest
            }
            [ref rest @ .., NumberJump { place: place @ 2.., plies: -2 }]
                if (place..place + 2).all(|place| written(place) == written(place - 2)) =>
            {
                items.drain(place..place + 2);
                rest
            }
            [.., last] => return Err(Obstacle::Numbers { ply: last.place + 1 }),
        };
    }
}
