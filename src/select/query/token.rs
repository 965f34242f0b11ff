//! Cuts a query into words, quoted texts, comparators and brackets.

use std::cmp::Ordering;
use std::ops::Range;

use super::QueryError;
use crate::text::{is_blank, quoted};

const MAX_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum QueryToken<'a> {
    /// A word, a number or a date.
    Word(&'a str),
    Quoted(String),
    Comparator(Comparator),
    Open,
    Close,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// The longer spellings come first.
const COMPARATORS: [(&str, Comparator); 11] = [
    ("==", Comparator::Equal),
    ("!=", Comparator::Unequal),
    ("<>", Comparator::Unequal),
    ("<=", Comparator::AtMost),
    (">=", Comparator::AtLeast),
    ("=", Comparator::Equal),
    ("<", Comparator::Less),
    (">", Comparator::Greater),
    ("≠", Comparator::Unequal),
    ("≤", Comparator::AtMost),
    ("≥", Comparator::AtLeast),
];

impl Comparator {
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }

    /// For the operands the other way round.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            symmetric => symmetric,
        }
    }

    pub fn asks_for_order(self) -> bool {
        !matches!(self, Self::Equal | Self::Unequal)
    }
}

/// The tokens with their spans. The last is [`QueryToken::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(QueryToken<'_>, Range<usize>)>, QueryError> {
    if text.len() > MAX_BYTES {
        let end = text.floor_char_boundary(MAX_BYTES);
        let message = "the query is longer than 64 KiB, which is hivetool's limit";
        return Err(QueryError::new(&(end..end), message));
    }
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let rest = text[end..].trim_start_matches(is_blank);
        let start = text.len() - rest.len();
        let Some(first) = rest.chars().next() else { break };
        let (token, length) = next(rest, first)
            .map_err(|message| QueryError::new(&(start..start + first.len_utf8()), message))?;
        end = start + length;
        tokens.push((token, start..end));
    }
    tokens.push((QueryToken::End, end..end));
    Ok(tokens)
}

fn next(text: &str, first: char) -> Result<(QueryToken<'_>, usize), String> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_-+.".contains(letter);
    if let Some(&(sign, comparator)) = COMPARATORS.iter().find(|(sign, _)| text.starts_with(sign)) {
        return Ok((QueryToken::Comparator(comparator), sign.len()));
    }
    match first {
        '(' => Ok((QueryToken::Open, 1)),
        ')' => Ok((QueryToken::Close, 1)),
        '\'' | '"' => quotation(text, first, first),
        '‘' => quotation(text, first, '’'),
        '“' => quotation(text, first, '”'),
        '&' | ',' => Err("join conditions with `and`".into()),
        '|' => Err("join conditions with `or`".into()),
        '?' => {
            let length = text.find(|letter| !"?!".contains(letter)).unwrap_or(text.len());
            Ok((QueryToken::Word(&text[..length]), length))
        }
        '!' => Err("write `not`, or `!=`".into()),
        _ if is_in_word(first) => {
            let length = text.find(|letter| !is_in_word(letter)).unwrap_or(text.len());
            Ok((QueryToken::Word(&text[..length]), length))
        }
        _ => Err(format!("{} has no meaning here; put text in quotes", quoted(&first.to_string()))),
    }
}

/// Reads quoted text. Inside it, a doubled closing mark stands for one such mark.
fn quotation(text: &str, opening: char, closing: char) -> Result<(QueryToken<'_>, usize), String> {
    let mut content = String::new();
    let mut rest = &text[opening.len_utf8()..];
    loop {
        let (part, after) = rest.split_once(closing).ok_or("this quote is never closed")?;
        content += part;
        let Some(more) = after.strip_prefix(closing) else {
            return Ok((QueryToken::Quoted(content), text.len() - after.len()));
        };
        content.push(closing);
        rest = more;
    }
}
