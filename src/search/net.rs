//! The learned weights, and the evaluation that they give. All its arithmetic is in integers, so
//! that every platform finds the same.
//!
//! Each side has its own inputs. They feed two hidden layers, one for either side's view, through
//! the same weights: the first half of an input's row for its own side's view, the second for the
//! opponent's.

use std::sync::{Arc, LazyLock};

use wide::i16x16 as Block;

use super::inputs::{INPUTS, each_input};
use super::prior::MOVE_INPUTS;
use super::score::SURE;
use crate::rules::Position;

/// The units of one view.
pub const HIDDEN: usize = 48;
const BLOCKS: usize = HIDDEN / 16;
/// What stands for 1 in a hidden unit.
pub const ACTIVATION_ONE: i32 = 256;
/// What stands for 1 in the logit of a chance, and in a move's prior.
pub const LOGIT_ONE: i32 = 256;

/// The weights. As a file they are 16-bit integers, little-endian, in this order.
#[derive(Clone)]
pub struct Net {
    /// For each input.
    pub rows: Vec<[i16; 2 * HIDDEN]>,
    /// For each input, what it adds to its side's logit by itself.
    pub linear: Vec<i16>,
    /// For the view of the side to move, then for the other.
    pub output: [i16; 2 * HIDDEN],
    /// For each input of a move.
    pub prior: Vec<i16>,
}

impl Net {
    /// None unless there are as many weights as it takes.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pairs, odd) = bytes.as_chunks();
        let weights: Vec<_> = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let (rows, rest) = weights.split_at_checked(INPUTS * 2 * HIDDEN)?;
        let (linear, rest) = rest.split_at_checked(INPUTS)?;
        let (&output, prior) = rest.split_first_chunk()?;
        (prior.len() == MOVE_INPUTS && odd.is_empty()).then(|| Self {
            rows: rows.as_chunks().0.to_vec(),
            linear: linear.to_vec(),
            output,
            prior: prior.to_vec(),
        })
    }

    /// As [`Net::from_bytes`] reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = [self.rows.as_flattened(), &self.linear, &self.output, &self.prior].concat();
        weights.into_iter().flat_map(i16::to_le_bytes).collect()
    }

    pub(super) fn built_in() -> Arc<Self> {
        static NET: LazyLock<Arc<Net>> = LazyLock::new(|| {
            // Weights for other inputs must not stop the program that trains new ones.
            let blank = || Net {
                rows: vec![[0; 2 * HIDDEN]; INPUTS],
                linear: vec![0; INPUTS],
                output: [0; 2 * HIDDEN],
                prior: vec![0; MOVE_INPUTS],
            };
            Arc::new(Net::from_bytes(include_bytes!("weights.bin")).unwrap_or_else(blank))
        });
        NET.clone()
    }

    /// The logit of the mover's chance, in a game that is not over.
    pub(super) fn evaluate(&self, position: &Position) -> i32 {
        let mut inputs = [[0_u16; 128]; 2];
        let mut counts = [0; 2];
        each_input(position, |side, input| {
            inputs[side][counts[side]] = input as u16;
            counts[side] += 1;
        });
        let (mover, mover_lead) = self.sum(&inputs[0][..counts[0]]);
        let (other, other_lead) = self.sum(&inputs[1][..counts[1]]);
        let mut total = 0;
        for (view, (own, opposed)) in [(&mover, &other), (&other, &mover)].into_iter().enumerate() {
            for block in 0..BLOCKS {
                let hidden =
                    (own[block] + opposed[BLOCKS + block]).max(Block::ZERO).min(Block::splat(255));
                let squared: Block = ((hidden * hidden).cast_unsigned() >> 8_u32).cast_signed();
                let weights = self.output.as_chunks().0[view * BLOCKS + block];
                total += squared.dot(Block::from_array(weights)).reduce_add() / ACTIVATION_ONE;
            }
        }
        (total + mover_lead - other_lead).clamp(-SURE / 2, SURE / 2)
    }

    #[inline(never)]
    fn sum(&self, inputs: &[u16]) -> ([Block; 2 * BLOCKS], i32) {
        let (mut sums, mut lead) = ([Block::ZERO; 2 * BLOCKS], 0);
        for input in inputs.iter().map(|&input| usize::from(input)) {
            for (sum, &weights) in sums.iter_mut().zip(self.rows[input].as_chunks().0) {
                *sum += Block::from_array(weights);
            }
            lead += i32::from(self.linear[input]);
        }
        (sums, lead)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_built_in_weights_fit_the_inputs_and_stay_under_a_megabyte() {
        let bytes = include_bytes!("weights.bin");
        assert!(super::Net::from_bytes(bytes).is_some() && bytes.len() < 1_000_000);
    }
}
