//! The words between the tags and comments of a PGN game.

use crate::notation::read_piece;
use crate::record::claim::read_result;
use crate::rules::Outcome;
use crate::text::{is_blank, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// `12.`, `12...` or `12`
    Number,
    /// `wA1`
    Piece,
    /// `-wA1`, or the `.` after a first piece.
    Reference,
    Pass,
    Result(Option<Outcome>),
    /// `!?` or `$1`
    Annotation,
    Other,
}

const ANNOTATIONS: [char; 4] = ['!', '?', '#', '+'];

pub(super) fn is_separator(character: char) -> bool {
    is_blank(character) || character == ',' || character == '|'
}

impl Word {
    /// The word that the text starts with, and its text. A number may touch the word after it,
    /// and an annotation the word before.
    pub fn read(text: &str) -> (Self, &str) {
        let is_end = |c| is_separator(c) || matches!(c, '{' | '}' | '(' | ')' | '[' | ';');
        let first = text.chars().next().map_or(0, char::len_utf8);
        let word = &text[..text[first..].find(is_end).map_or(text.len(), |end| first + end)];
        let bare = word.trim_end_matches(ANNOTATIONS);
        if let Some(kind) = Self::of_move(&plain(bare)) {
            return (kind, bare);
        }
        let after_digits = word.trim_start_matches(char::is_numeric);
        let after_number = after_digits.trim_start_matches(['.', ':', '…']);
        let is_numbered = after_digits.len() < word.len()
            && (after_digits.is_empty() || after_number.len() < after_digits.len());
        if is_numbered && !after_number.starts_with(char::is_numeric) {
            (Self::Number, &word[..word.len() - after_number.len()])
        } else if let Some(result) = read_result(word) {
            (Self::Result(result), word)
        } else if bare.is_empty() || word.starts_with('$') || after_number.is_empty() {
            (Self::Annotation, word)
        } else {
            (Self::Other, word)
        }
    }

    fn of_move(word: &str) -> Option<Self> {
        let name = word.trim_matches(['-', '/', '\\', '.']);
        match read_piece(name.as_bytes()) {
            Some((_, length)) if length == word.len() => Some(Self::Piece),
            Some((_, length)) if length == name.len() => Some(Self::Reference),
            _ if word == "." => Some(Self::Reference),
            _ => name.eq_ignore_ascii_case("pass").then_some(Self::Pass),
        }
    }

    /// Whether a word is part of a move, and could not be prose.
    pub fn is_surely_a_move((kind, word): (Self, &str)) -> bool {
        kind == Self::Reference && word.trim_matches('.').contains(['-', '/', '\\', '–'])
    }

    /// The words of a text in which comments need no care.
    pub fn all(mut rest: &str) -> impl Iterator<Item = (Self, &str)> {
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c| is_separator(c) || c == ';' || c == ')');
            let word = (!rest.is_empty()).then(|| Self::read(rest))?;
            rest = &rest[word.1.len()..];
            Some(word)
        })
    }
}

/// Whether a word is a first move of chess, such as `e4` or `Nf3`.
pub(super) fn is_chess_move(word: &str) -> bool {
    let square = word.trim_start_matches(['K', 'Q', 'R', 'B', 'N']).trim_end_matches(ANNOTATIONS);
    matches!(
        square.as_bytes(),
        [b'a'..=b'h', b'1'..=b'8'] | [b'a'..=b'h', _, .., b'a'..=b'h', b'1'..=b'8']
    )
}
