//! The words between the tags and comments of a PGN game.

use super::wrapping::markup_length;
use crate::notation::read_piece;
use crate::record::Mark;
use crate::record::claim::{Claim, PlayerAction, is_score, read_result};
use crate::text::{is_blank, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::record) enum Word {
    /// `12.`, `12...`, `12)`, `(12)`, `#12` or `12`
    Number(usize),
    /// `wA1`
    Piece,
    /// `-wA1`, or the `.` after a first piece.
    Reference,
    Pass,
    Action(PlayerAction),
    /// `None` is a score that makes no sense.
    Result(Option<Claim>),
    /// `!?`, `+=` or `$1`
    Mark,
    /// `...`, a dash, or markup.
    Filler,
    Other,
}

pub(in crate::record) fn is_separator(character: char) -> bool {
    is_blank(character) || character == ',' || character == '|'
}

impl Word {
    /// The word that the text starts with, and its text. A number may touch the word after it,
    /// and a mark the word before.
    pub fn read(text: &str) -> (Self, &str) {
        if let Some(length) = markup_length(text) {
            return (Self::Filler, &text[..length]);
        } else if let Some(numbered) = bracketed_number(text).or_else(|| hash_number(text)) {
            return numbered;
        }
        let is_end =
            |c| is_separator(c) || matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | '`' | '<');
        let first = text.chars().next().map_or(0, char::len_utf8);
        let word = &text[..text[first..].find(is_end).map_or(text.len(), |end| first + end)];
        let bold = word.as_bytes().array_windows().position(|pair| pair == b"**");
        let word = &word[..bold.filter(|&at| at > 0).unwrap_or(word.len())];
        let bare = word.split(Mark::SIGNS).next().unwrap_or(word);
        if let Some(kind) = Self::of_move(&plain(bare)) {
            return (kind, bare);
        }
        let after_digits = word.trim_start_matches(|c: char| c.is_numeric() && c != '½');
        let after_number = after_digits.trim_start_matches(['.', ':', '…', '．']);
        let is_numbered = after_digits.len() < word.len()
            && (after_digits.is_empty() || after_number.len() < after_digits.len());
        let judgement = word.trim_start_matches(['!', '?']);
        if is_numbered && !after_number.starts_with(char::is_numeric) {
            let digits = plain(&word[..word.len() - after_digits.len()]);
            let number = digits.parse::<u32>().unwrap_or(u32::MAX);
            (Self::Number(number as usize), &word[..word.len() - after_number.len()])
        } else if read_result(word).is_some() || is_score(word) {
            (Self::Result(read_result(word)), word)
        } else if judgement.len() < word.len() {
            (Self::Mark, &word[..word.len() - judgement.len()])
        } else if Mark::read(word).is_some() {
            (Self::Mark, word)
        } else if after_number.is_empty() || plain(word).trim_matches(['-', '_']).is_empty() {
            (Self::Filler, word)
        } else {
            (PlayerAction::read(word).map_or(Self::Other, Self::Action), word)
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

    /// Whether it is part of a move, or stands in place of one.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Piece | Self::Reference | Self::Pass | Self::Action(_))
    }

    /// Whether a word is part of a move, and could not be prose.
    pub fn is_surely_a_move((kind, word): (Self, &str)) -> bool {
        kind == Self::Reference && word.trim_matches('.').contains(['-', '/', '\\', '–'])
    }

    /// The words of a text. Comments get no special treatment: their words are included.
    pub fn all(mut rest: &str) -> impl Iterator<Item = (Self, &str)> {
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c| is_separator(c) || matches!(c, ';' | ')' | '}'));
            let is_bracket = rest.starts_with(['(', '{']) && bracketed_number(rest).is_none();
            let word = match rest {
                "" => return None,
                _ if is_bracket => (Self::Filler, &rest[..1]),
                _ => Self::read(rest),
            };
            rest = &rest[word.1.len()..];
            Some(word)
        })
    }
}

/// `(12)` or `[12]`
pub(in crate::record) fn bracketed_number(text: &str) -> Option<(Word, &str)> {
    let inner = text.strip_prefix(['(', '['])?;
    let digits = inner.bytes().take(4).take_while(u8::is_ascii_digit).count();
    if !inner[digits..].starts_with([')', ']']) {
        return None;
    }
    let number = inner[..digits].parse().ok()?;
    Some((Word::Number(number), &text[..digits + 2]))
}

/// `#12` or `#12:`, before a move. `#12.` is a numbered move that is commented out.
pub(super) fn hash_number(text: &str) -> Option<(Word, &str)> {
    let rest = text.strip_prefix('#')?;
    let digits = rest.bytes().take(6).take_while(u8::is_ascii_digit).count();
    let after = rest[digits..].strip_prefix([':', ')']).unwrap_or(&rest[digits..]);
    let next = after.strip_prefix([' ', '\t', ',', ';'])?.trim_start_matches([' ', '\t']);
    // A mistyped piece is a move too, or a typo would turn its line into a comment.
    let word = next.split(is_separator).next()?;
    let is_move = word.eq_ignore_ascii_case("pass")
        || word.chars().count() <= 3 && word.starts_with(['w', 'b', 'W', 'B'])
        || word.get(..2).is_some_and(|start| read_piece(start.as_bytes()).is_some())
            && word.contains(['-', '/', '\\', '!', '?']);
    let number = rest[..digits].parse().ok().filter(|_| is_move)?;
    Some((Word::Number(number), &text[..text.len() - after.len()]))
}

/// A line up to its first comment or side line.
pub(in crate::record) fn before_remarks(line: &str) -> &str {
    let is_remark = |&(at, mark): &(usize, &str)| match mark {
        "(" => bracketed_number(&line[at..]).is_none(),
        ";" => starts_comment(&line[at + 1..]),
        _ => true,
    };
    let mut marks = line.match_indices(['{', '(', ';']);
    marks.find(is_remark).map_or(line, |(at, _)| &line[..at])
}

/// Whether what follows a semicolon is a comment, as in chess, and not the next move.
pub(in crate::record) fn starts_comment(text: &str) -> bool {
    let next = text.split([';', '\n', '{']).next().unwrap_or("");
    Word::all(next).any(|(kind, _)| kind == Word::Other)
        && !Word::all(next).take(2).any(|(kind, _)| kind == Word::Reference)
}

/// Whether a word is a piece in its exact letter case, such as `wM`. No word of prose looks like
/// that, while `WM` may be prose.
pub(in crate::record) fn is_exact_piece_name(word: &str) -> bool {
    matches!(word.as_bytes(), [b'w' | b'b', b'A'..=b'Z', ..])
        && read_piece(word.as_bytes()).is_some_and(|(_, length)| length == word.len())
}

/// Whether a word is a first move of chess, such as `e4` or `Nf3`.
pub(in crate::record) fn is_chess_move(word: &str) -> bool {
    let square = word.trim_start_matches(['K', 'Q', 'R', 'B', 'N']).trim_end_matches(Mark::SIGNS);
    matches!(
        square.as_bytes(),
        [b'a'..=b'h', b'1'..=b'8'] | [b'a'..=b'h', _, .., b'a'..=b'h', b'1'..=b'8']
    )
}
