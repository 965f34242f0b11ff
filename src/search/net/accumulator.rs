//! The arithmetic of the net. It is written as plain loops, which the compiler turns into vector
//! instructions. Sums wrap round, so their order cannot change a result.

use arrayvec::ArrayVec;
use wide::u16x32;

use super::inputs::{Inputs, SLOTS};
use super::{ACTIVATION_ONE, CONTEXT, HIDDEN, MAX_CONTEXT, MoveInputs, Net, Row};
use crate::rules::{Color, Move, Piece, Position};

/// The inputs of one position, and for each side the sum of their weights.
#[derive(Clone)]
pub(super) struct Accumulator {
    sums: [Row; 2],
    linear: [i32; 2],
    inputs: Inputs,
}

impl Accumulator {
    pub const EMPTY: Self = Self { sums: [Row::ZERO; 2], linear: [0; 2], inputs: Inputs::NONE };

    /// Starts from the sums of another position, and changes only the inputs that differ.
    #[inline(always)]
    pub fn update(&mut self, other: &Self, net: &Net, position: &Position) {
        self.inputs.fill(position);
        for side in 0..2 {
            let old = &other.inputs.0[side];
            let new = &self.inputs.0[side];
            let mut changes = ArrayVec::<_, SLOTS>::new();
            let mut linear = other.linear[side];
            for start in (0..SLOTS).step_by(64) {
                let mut changed = differences(&old[start..][..64], &new[start..][..64]);
                while changed != 0 {
                    let slot = start + changed.trailing_zeros() as usize;
                    changed &= changed - 1;
                    let gone = usize::from(old[slot]);
                    let come = usize::from(new[slot]);
                    changes.push((&net.rows[gone], &net.rows[come]));
                    linear += i32::from(net.linear[come]) - i32::from(net.linear[gone]);
                }
            }
            self.linear[side] = linear;
            // The sums of one view fit in the registers, and those of both would not.
            for view in 0..2 {
                let mut hidden = other.sums[side].hidden[view];
                let mut context = other.sums[side].context[view];
                for (gone, come) in &changes {
                    replace(&mut hidden, &gone.hidden[view], &come.hidden[view]);
                    replace(&mut context, &gone.context[view], &come.context[view]);
                }
                self.sums[side].hidden[view] = hidden;
                self.sums[side].context[view] = context;
            }
        }
    }

    /// The logit of the mover's chance. A hidden unit is clipped to between 0 and 1, and squared.
    #[inline(always)]
    pub fn evaluate(&self, net: &Net, mover: Color) -> i32 {
        let sides = [mover as usize, mover.opponent() as usize];
        let mut total = 0;
        for view in 0..2 {
            let own = &self.sums[sides[view]].hidden[0];
            let opposed = &self.sums[sides[1 - view]].hidden[1];
            let mut squares = [0; HIDDEN];
            for unit in 0..HIDDEN {
                let clipped = own[unit].wrapping_add(opposed[unit]).clamp(0, 255) as u16;
                squares[unit] = ((clipped * clipped) >> 8) as i16;
            }
            total += dot(&squares, &net.output[view]) / ACTIVATION_ONE;
        }
        total + self.linear[sides[0]] - self.linear[sides[1]]
    }

    /// Gives each move its prior, as a logit.
    #[inline(always)]
    pub fn rank(&self, net: &Net, position: &Position, moves: &mut [(i32, Move)]) {
        let context = self.context(position.side_to_move());
        let inputs = MoveInputs::new(position);
        let mut departures = [None; Piece::INDICES];
        for (rank, legal) in moves {
            let Some((piece, to)) = legal.0 else { continue };
            let (departure, shared) = match &mut departures[piece.index()] {
                Some(known) => known,
                unknown => {
                    let departure = inputs.departure(piece);
                    let shared = sum_of(net, [0; CONTEXT], departure.inputs.map(usize::from));
                    unknown.insert((departure, shared))
                }
            };
            let weights = sum_of(net, *shared, inputs.arrival(departure, to));
            *rank = dot(&context, &weights) / ACTIVATION_ONE;
        }
    }

    #[inline(always)]
    fn context(&self, mover: Color) -> [i16; CONTEXT] {
        let most = MAX_CONTEXT as i16;
        let mut context = self.sums[mover as usize].context[0];
        let opposed = &self.sums[mover.opponent() as usize].context[1];
        for unit in 0..CONTEXT {
            context[unit] = context[unit].wrapping_add(opposed[unit]).clamp(-most, most);
        }
        context
    }
}

#[inline(always)]
fn replace<const N: usize>(sums: &mut [i16; N], gone: &[i16; N], come: &[i16; N]) {
    for unit in 0..N {
        sums[unit] = sums[unit].wrapping_add(come[unit]).wrapping_sub(gone[unit]);
    }
}

/// A bit for each of 64 slots that differs.
#[inline(always)]
fn differences(old: &[u16], new: &[u16]) -> u64 {
    let half = |half: usize| {
        let [old, new] = [old, new].map(|slots| u16x32::from_array(slots.as_chunks().0[half]));
        u64::from(!old.simd_eq(new).to_bitmask())
    };
    half(0) | half(1) << 32
}

#[inline(always)]
fn sum_of<const N: usize>(
    net: &Net,
    mut sum: [i16; CONTEXT],
    inputs: [usize; N],
) -> [i16; CONTEXT] {
    for input in inputs {
        for (sum, weight) in sum.iter_mut().zip(&net.prior[input]) {
            *sum = sum.wrapping_add(*weight);
        }
    }
    sum
}

#[inline(always)]
fn dot<const N: usize>(units: &[i16; N], weights: &[i16; N]) -> i32 {
    let mut sum = 0_i32;
    for unit in 0..N {
        sum = sum.wrapping_add(i32::from(units[unit]) * i32::from(weights[unit]));
    }
    sum
}
