//! The round of a tournament, as people write it.

use std::fmt;

use compact_str::CompactString;

use crate::text::{plain, printable};

/// "Round" in the languages of the players, and its short forms.
const WORDS: [&str; 9] = ["round", "runde", "ronde", "ronda", "turno", "тур", "rnd", "rd", "r"];

/// Rounds sort by their numbers, and those that have only a name come last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Round {
    Number(u32),
    Name(CompactString),
}

impl Round {
    /// `3`, `3.2` for its second board, `R3`, `3rd round` and `Board 2, round 3` are all round 3.
    pub fn read(text: &str) -> Option<Self> {
        let lower = plain(text).to_lowercase();
        let leading_number = |text: &str| {
            let digits = text.trim_start_matches([' ', '.', ':', '#']);
            digits.split(|sign: char| !sign.is_ascii_digit()).next()?.parse().ok()
        };
        let after = |word: &str| {
            let starts = lower.match_indices(word).map(|(at, _)| at);
            let mut starts = starts.filter(|&at| !lower[..at].ends_with(char::is_alphanumeric));
            starts.find_map(|at| leading_number(&lower[at + word.len()..]))
        };
        // `1/4 final` is a name.
        let is_stage = lower.contains("final");
        match WORDS.into_iter().find_map(after).or_else(|| leading_number(&lower)) {
            Some(number) if !is_stage => Some(Self::Number(number)),
            _ => (text != "-").then(|| Self::Name(printable(text).into())),
        }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
