//! The round of a tournament, as people write it.

use std::fmt;

use compact_str::CompactString;

use super::GameHeader;
use crate::text::{plain, printable};

/// "Round" in the languages of the players, and its short forms.
pub(super) const ROUND_WORDS: [&str; 10] =
    ["round", "runde", "ronde", "ronda", "turno", "тур", "раунд", "rnd", "rd", "r"];
/// "Board" or "table" in the same languages.
pub(super) const BOARD_WORDS: [&str; 13] = [
    "board",
    "table",
    "brett",
    "tisch",
    "échiquier",
    "tablero",
    "mesa",
    "bord",
    "tafel",
    "scacchiera",
    "tavolo",
    "доска",
    "стол",
];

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
        // `1/4 final` is a name.
        let is_stage = lower.contains("final");
        match number_after(&ROUND_WORDS, &lower).or_else(|| leading_number(&lower)) {
            Some(number) if !is_stage => Some(Self::Number(number)),
            _ => (text != "-").then(|| Self::Name(printable(text).into())),
        }
    }
}

impl GameHeader {
    pub(crate) fn round(&self) -> Option<Round> {
        Round::read(self.tag("Round")?)
    }

    /// The number of the board: from a tag of its own, or from a round such as `3.2` or `Round 3, board 2`.
    pub(crate) fn board(&self) -> Option<u32> {
        let in_round = || {
            let round = self.tag("Round")?.to_lowercase();
            number_after(&BOARD_WORDS, &round).or_else(|| round.split_once('.')?.1.parse().ok())
        };
        BOARD_WORDS.iter().find_map(|name| leading_number(self.tag(name)?)).or_else(in_round)
    }
}

fn leading_number(text: &str) -> Option<u32> {
    let digits = text.trim_start_matches([' ', '.', ':', '#']);
    digits.split(|sign: char| !sign.is_ascii_digit()).next()?.parse().ok()
}

/// The number that follows one of these words in a text in lower case.
fn number_after(words: &[&str], text: &str) -> Option<u32> {
    let after = |word: &&str| {
        let starts = text.match_indices(word).map(|(at, _)| at);
        let mut starts = starts.filter(|&at| !text[..at].ends_with(char::is_alphanumeric));
        starts.find_map(|at| leading_number(&text[at + word.len()..]))
    };
    words.iter().find_map(after)
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
