//! The shares of a training, a validation and a test set.

use std::str::FromStr;

use crate::notation::ParseError;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    train: f64,
    validation: f64,
}

impl Split {
    /// The set for a game that drew this number from 0 up to 1.
    pub(super) fn part(self, lot: f64) -> &'static str {
        if lot < self.train {
            "train"
        } else if lot < self.train + self.validation {
            "validation"
        } else {
            "test"
        }
    }
}

impl FromStr for Split {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let share = |part: &str| part.trim().parse::<f64>().ok().filter(|share| *share >= 0.0);
        let shares: Option<Vec<_>> = text.split('/').map(share).collect();
        let total: f64 = shares.iter().flatten().sum();
        match shares.as_deref() {
            Some(&[train, validation, _])
                if [1.0, 100.0].iter().any(|sum| (total - sum).abs() < 1e-9) =>
            {
                Ok(Self { train: train / total, validation: validation / total })
            }
            _ => Err(ParseError(
                "give the shares of train, validation and test, adding up to 100, as in 80/10/10"
                    .into(),
            )),
        }
    }
}
