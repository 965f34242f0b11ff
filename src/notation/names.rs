//! The names of colours, bugs, pieces, variants and results.

use std::fmt;
use std::str::FromStr;

use super::{ParseError, read_piece};
use crate::features::OpeningShape;
use crate::rules::{
    Bug, Color, MoveKind, Outcome, Piece, PieceSet, PositionId, Repetition, RuleSet, Variant,
};
use crate::search::Level;
use crate::text::{plain, quoted};

impl Color {
    /// As in data: `white`.
    pub(crate) const fn name(self) -> &'static str {
        ["white", "black"][self as usize]
    }

    /// As in a sentence: `White`.
    pub(crate) const fn title(self) -> &'static str {
        ["White", "Black"][self as usize]
    }

    pub(crate) const fn letter(self) -> char {
        ['w', 'b'][self as usize]
    }
}

impl Bug {
    pub(crate) const fn name(self) -> &'static str {
        ["queen", "spider", "beetle", "grasshopper", "ant", "mosquito", "ladybug", "pillbug"]
            [self as usize]
    }

    pub(crate) const fn letter(self) -> char {
        b"QSBGAMLP"[self as usize] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|bug| bug.letter() == letter.to_ascii_uppercase())
    }
}

impl Piece {
    pub(crate) const fn name(self) -> &'static str {
        const NAMES: [&str; Piece::INDICES] = [
            "wQ", "wS1", "wS2", "wB1", "wB2", "wG1", "wG2", "wG3", "wA1", "wA2", "wA3", "wM", "wL",
            "wP", "", "", "bQ", "bS1", "bS2", "bB1", "bB2", "bG1", "bG2", "bG3", "bA1", "bA2",
            "bA3", "bM", "bL", "bP", "", "",
        ];
        NAMES[self.index()]
    }
}

impl FromStr for Piece {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match read_piece(text.as_bytes()) {
            Some((piece, length)) if length == text.len() => Ok(piece),
            _ => Err(ParseError(format!("{} is no piece; write one as wQ or bA2", quoted(text)))),
        }
    }
}

impl Variant {
    pub(crate) const fn name(self) -> &'static str {
        const NAMES: [&str; 8] =
            ["Base", "Base+M", "Base+L", "Base+ML", "Base+P", "Base+MP", "Base+LP", "Base+MLP"];
        NAMES[self.index()]
    }

    /// The variant with these expansion letters, in any order and case.
    pub(crate) fn from_letters(letters: &str) -> Option<Self> {
        letters.chars().try_fold(Self::BASE, |variant, letter| {
            Bug::from_letter(letter).filter(|&bug| !variant.has(bug)).map(|bug| variant.with(bug))
        })
    }
}

impl FromStr for Variant {
    type Err = ParseError;

    /// Reads `Base`, or expansion letters with or without `Base+`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Some(variant) = Self::ALL.into_iter().rev().find(|variant| variant.name() == text) {
            return Ok(variant);
        }
        let squeezed = plain(text).to_ascii_lowercase().replace([' ', '+'], "");
        let letters = squeezed.trim_end_matches('.');
        match Self::from_letters(letters.strip_prefix("base").unwrap_or(letters)) {
            Some(variant) if !letters.is_empty() => Ok(variant),
            _ => {
                let hint = "write Base, or Base+ and any of M, L and P, as in Base+MLP";
                Err(ParseError(format!("{} is no variant; {hint}", quoted(text))))
            }
        }
    }
}

impl Outcome {
    /// 1, ½ or 0.
    pub(crate) fn points_of(self, side: Color) -> f64 {
        match self {
            Self::Win(winner) => f64::from(u8::from(winner == side)),
            Self::Draw => 0.5,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Win(color) => color.name(),
            Self::Draw => "draw",
        }
    }

    /// As in a sentence: `a win for White`.
    pub(crate) const fn phrase(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "a win for White",
            Self::Win(Color::Black) => "a win for Black",
            Self::Draw => "a draw",
        }
    }

    /// As in a game string: `WhiteWins`.
    pub(crate) const fn state(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "WhiteWins",
            Self::Win(Color::Black) => "BlackWins",
            Self::Draw => "Draw",
        }
    }

    /// As in a PGN tag: `1-0`.
    pub const fn score(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }
}

pub(crate) const RESULTS: [Option<Outcome>; 4] =
    [Some(Outcome::Win(Color::White)), Some(Outcome::Win(Color::Black)), Some(Outcome::Draw), None];

pub(crate) fn result_name(result: Option<Outcome>) -> &'static str {
    result.map_or("unknown", Outcome::name)
}

macro_rules! format_by_name {
    ($trait:ident for $($type:ty),+) => {$(
        impl fmt::$trait for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )+};
}

format_by_name!(Display for Color, Bug, Piece, Variant, Outcome, MoveKind, RuleSet, Repetition);
format_by_name!(Debug for Piece, Variant);

impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "colour", Self::ALL, Self::name)
    }
}

impl FromStr for Outcome {
    type Err = ParseError;

    /// Reads `white`, `black` or `draw`, or a score such as `1-0`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let all = [Self::Win(Color::White), Self::Win(Color::Black), Self::Draw];
        let by_score = ParseError::choose(text, "result", all, Self::score);
        by_score.or_else(|_| ParseError::choose(text, "result", all, Self::name))
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let level = text.parse().ok().and_then(Self::new);
        level.ok_or_else(|| ParseError(format!("levels run from 1 to {}", Self::FULL)))
    }
}

impl FromStr for RuleSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "rule set", Self::ALL, Self::name)
    }
}

impl FromStr for Repetition {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "sense of repetition", Self::ALL, Self::name)
    }
}

impl fmt::Debug for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl fmt::Display for PositionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl PositionId {
    /// Appends the same text as `Display` gives, but several times as fast.
    pub(crate) fn push_to(self, text: &mut String) {
        // Spread each half so that every byte holds one hex digit. Then turn the digits into ASCII,
        // where those above 9 become letters.
        let digits = [self.0 >> 32, self.0 & 0xffff_ffff].map(|half| {
            const ONES: u64 = u64::MAX / 0xff;
            let spread = (half | half << 16) & 0x0000_ffff_0000_ffff;
            let spread = (spread | spread << 8) & 0x00ff_00ff_00ff_00ff;
            let spread = (spread | spread << 4) & (0xf * ONES);
            let is_letter = (spread + 6 * ONES) >> 4 & ONES;
            (spread + u64::from(b'0') * ONES + u64::from(b'a' - b'9' - 1) * is_letter).to_be_bytes()
        });
        text.push_str(str::from_utf8(digits.as_flattened()).unwrap_or_default());
    }
}

impl MoveKind {
    pub(crate) const ALL: [Self; 4] = [Self::Place, Self::Move, Self::Throw, Self::Pass];

    pub(crate) const fn name(self) -> &'static str {
        ["place", "move", "throw", "pass"][self as usize]
    }
}

impl OpeningShape {
    pub(crate) const fn name(self) -> &'static str {
        ["I", "J", "F", "C", "Z", "X"][self as usize]
    }
}

impl RuleSet {
    pub(crate) const ALL: [Self; 2] = [Self::Standard, Self::Tournament];

    pub(crate) const fn name(self) -> &'static str {
        ["standard", "tournament"][self as usize]
    }
}

impl Repetition {
    pub(crate) const ALL: [Self; 2] = [Self::Symmetric, Self::Fixed];

    pub(crate) const fn name(self) -> &'static str {
        ["symmetric", "fixed"][self as usize]
    }
}
