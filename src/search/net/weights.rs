//! The learned weights, and their file.

use std::sync::{Arc, LazyLock};

use super::{INPUTS, MOVE_INPUTS};

/// The hidden units of one side's view.
pub const HIDDEN: usize = 96;
/// The units that tell the prior about the position.
pub const CONTEXT: usize = 32;
/// What stands for 1 in a unit.
pub const ACTIVATION_ONE: i32 = 256;
/// A unit of the context is kept within this of 0.
pub const MAX_CONTEXT: i32 = 2 * ACTIVATION_ONE;
/// What stands for 1 in the logit of a chance, and in a move's prior.
pub const LOGIT_ONE: i32 = 256;

static BUILT_IN: &[u8] = include_bytes!("weights.bin");

/// After the magic: the version, four sizes and the checksum.
const HEADER_BYTES: usize = 24;
const MAGIC: &[u8; 12] = b"hivetool net";
/// It changes whenever the meaning of a weight does.
const VERSION: u32 = 2;
const SIZES: [u32; 5] = [VERSION, INPUTS as u32, HIDDEN as u32, MOVE_INPUTS as u32, CONTEXT as u32];

/// What one input adds to the units. Each pair is for the view of the input's own side, and then
/// for the opponent's view.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row {
    /// For the evaluation.
    pub hidden: [[i16; HIDDEN]; 2],
    /// For the prior.
    pub context: [[i16; CONTEXT]; 2],
}

impl Row {
    /// It adds nothing.
    pub const ZERO: Self = Self { hidden: [[0; HIDDEN]; 2], context: [[0; CONTEXT]; 2] };
}

/// The weights. Their file has `hivetool net`, then the version, four sizes and a checksum as 32-bit
/// integers, and then these fields as 16-bit integers. All are little-endian.
#[derive(Clone)]
pub struct Net {
    /// For each input.
    pub rows: Vec<Row>,
    /// For each input, what it adds to its side's logit by itself.
    pub linear: Vec<i16>,
    /// For the hidden units of the side to move, and for those of the other.
    pub output: [[i16; HIDDEN]; 2],
    /// For each input of a move, what the context is multiplied by.
    pub prior: Vec<[i16; CONTEXT]>,
}

/// Why a file holds no weights for this engine.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// It has no header.
    #[error("this is no file of weights, or one for release 1.1, whose net had another shape")]
    NoHeader,
    /// Its header has other sizes.
    #[error("these weights are for another net, of {}; this one is of {}", describe(.0), describe(&SIZES))]
    OtherShape([u32; 5]),
    /// Its weights do not match its header.
    #[error("the file of weights is cut off or damaged")]
    Damaged,
}

fn describe([version, inputs, hidden, move_inputs, context]: &[u32; 5]) -> String {
    format!("version {version} with {inputs} × {hidden} and {move_inputs} × {context} weights")
}

/// FNV-1a, over pairs of bytes.
fn checksum(weights: &[i16]) -> u32 {
    let step = |sum: u32, &weight: &i16| (sum ^ u32::from(weight as u16)).wrapping_mul(0x0100_0193);
    weights.iter().fold(0x811c_9dc5, step)
}

impl Net {
    /// All weights are 0.
    pub fn zero() -> Self {
        Self {
            rows: vec![Row::ZERO; INPUTS],
            linear: vec![0; INPUTS],
            output: [[0; HIDDEN]; 2],
            prior: vec![[0; CONTEXT]; MOVE_INPUTS],
        }
    }

    /// The header of the built-in weights. Its checksum tells them from any others.
    pub(crate) fn built_in_header() -> &'static [u8] {
        &BUILT_IN[..MAGIC.len() + HEADER_BYTES]
    }

    /// The weights that come with the engine.
    pub fn built_in() -> Arc<Self> {
        static NET: LazyLock<Arc<Net>> = LazyLock::new(|| {
            let net = Net::from_bytes(BUILT_IN);
            Arc::new(net.expect("the built-in weights fit the net, as a test checks"))
        });
        NET.clone()
    }

    /// All weights, in the order of the file.
    fn parts(&mut self) -> impl Iterator<Item = &mut [i16]> {
        let rows = self.rows.iter_mut();
        let rows =
            rows.flat_map(|row| [row.hidden.as_flattened_mut(), row.context.as_flattened_mut()]);
        rows.chain([
            &mut self.linear[..],
            self.output.as_flattened_mut(),
            self.prior.as_flattened_mut(),
        ])
    }

    /// Reads a file of weights.
    ///
    /// # Errors
    ///
    /// Why they do not fit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let bytes = bytes.strip_prefix(MAGIC).ok_or(WeightsError::NoHeader)?;
        let (header, bytes) =
            bytes.split_first_chunk::<HEADER_BYTES>().ok_or(WeightsError::Damaged)?;
        let number = |place: usize| u32::from_le_bytes(header.as_chunks().0[place]);
        let sizes = std::array::from_fn(number);
        if sizes != SIZES {
            return Err(WeightsError::OtherShape(sizes));
        }
        let (pairs, odd) = bytes.as_chunks();
        let weights: Vec<_> = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let mut net = Self::zero();
        let mut rest = &weights[..];
        for part in net.parts() {
            part.copy_from_slice(rest.split_off(..part.len()).ok_or(WeightsError::Damaged)?);
        }
        let is_whole = rest.is_empty() && odd.is_empty() && checksum(&weights) == number(5);
        if is_whole { Ok(net) } else { Err(WeightsError::Damaged) }
    }

    /// The file of these weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights: Vec<i16> = self.clone().parts().flat_map(|part| part.to_vec()).collect();
        let mut bytes = MAGIC.to_vec();
        bytes.extend(SIZES.into_iter().chain([checksum(&weights)]).flat_map(u32::to_le_bytes));
        bytes.extend(weights.into_iter().flat_map(i16::to_le_bytes));
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_weights_fit_and_stay_under_four_megabytes() {
        let net = Net::from_bytes(BUILT_IN).unwrap();
        assert!(net.to_bytes() == BUILT_IN && BUILT_IN.len() < 4_000_000);
    }

    #[test]
    fn a_file_that_does_not_fit_says_why() {
        let error = |bytes: &[u8]| Net::from_bytes(bytes).err().unwrap();
        let changed = |place: usize| {
            let mut bytes = BUILT_IN.to_vec();
            bytes[place] ^= 1;
            bytes
        };
        assert_eq!(error(&BUILT_IN[36..]), WeightsError::NoHeader);
        assert!(matches!(error(&changed(20)), WeightsError::OtherShape(_)));
        assert_eq!(error(&changed(5_000)), WeightsError::Damaged);
        assert_eq!(error(&BUILT_IN[..BUILT_IN.len() - 2]), WeightsError::Damaged);
        assert_eq!(error(&[BUILT_IN, &[0]].concat()), WeightsError::Damaged);
    }
}
