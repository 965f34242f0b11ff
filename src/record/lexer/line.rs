//! Classifies lines. All code that finds or reads games in text uses this.

use super::signature::{self, FormatSignature};
use super::tag::{starts_with_tag, tag_name};
use super::typed_tag::typed_tags;
use super::word::{Word, before_remarks, hash_number, is_chess_move, is_exact_piece_name};
use super::wrapping::unwrapped;
use crate::record::claim::{StatedResult, is_result_word, is_score, read_result};
use crate::record::{first_line, span_of};
use crate::text::{is_blank, trimmed};

/// A line's kind is decided from at most this many of its bytes.
const HEAD_BYTES: usize = 256;
/// The lines that follow within this many bytes are also considered.
const CONTEXT_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::record) enum LineKind<'a> {
    /// Nothing, or only wrapping.
    Blank,
    /// It starts with `#`, `%` or `//`.
    Comment,
    /// `[White "ann"]`, with its name.
    Tag(&'a str),
    /// `White: ann`, or several such.
    TypedTags,
    Moves {
        opens_game: bool,
    },
    /// A mistyped move if it stands among moves, and prose if it stands apart: `WM 2024`,
    /// `2. Runde`.
    Doubtful,
    Result,
    /// It starts with a comment, a side line or a mark.
    Annotation,
    Start(FormatSignature),
    /// Prose with a game after it on the same line. The number is the game's offset in the content.
    Label(usize),
    Prose,
}

pub(in crate::record) struct TextLine<'a> {
    pub kind: LineKind<'a>,
    /// Without its wrapping.
    pub content: &'a str,
    /// Where the content starts.
    pub start: usize,
    /// With its line end.
    pub length: usize,
    pub is_wrapped: bool,
}

impl<'a> TextLine<'a> {
    /// The line that a text starts with.
    pub fn at(text: &'a str) -> Self {
        let whole = first_line(text);
        let length = (whole.len() + 1).min(text.len());
        let content = unwrapped(whole);
        let start = span_of(content, text).start;
        let is_wrapped = content.len() != trimmed(whole).len();
        let kind = LineKind::of(content, &text[start..], &text[length..]);
        Self { kind, content, start, length, is_wrapped }
    }

    /// The lines of a text, each with its offset.
    pub fn all(text: &'a str) -> impl Iterator<Item = (usize, Self)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            if end >= text.len() {
                return None;
            }
            let line = Self::at(&text[end..]);
            end += line.length;
            Some((end - line.length, line))
        })
    }

    /// Whether it gives a name, a result or another tag.
    pub fn is_value(&self) -> bool {
        matches!(self.kind, LineKind::Tag(_) | LineKind::TypedTags | LineKind::Result)
    }

    pub fn is_prose(&self) -> bool {
        self.kind == LineKind::Prose
    }

    /// Whether it is a first move that has its number, but is mistyped: `1. wX`.
    pub fn is_mistyped_first_move(&self) -> bool {
        let first_word = Word::all(head(self.content)).nth(1);
        self.kind == LineKind::Doubtful
            && self.number() == Some(1)
            && first_word.is_some_and(|(_, word)| is_like_a_piece(word))
    }

    /// The move number that it starts with.
    pub fn number(&self) -> Option<usize> {
        match Word::all(head(self.content)).next()? {
            (Word::Number(number), _) => Some(number),
            _ => None,
        }
    }
}

/// The content of the first few lines of a text that have any.
pub(in crate::record) fn next_contents(text: &str) -> impl Iterator<Item = &str> {
    let lines = text[..text.floor_char_boundary(CONTEXT_BYTES)].lines();
    lines.map(unwrapped).filter(|content| !content.is_empty())
}

fn head(content: &str) -> &str {
    &content[..content.floor_char_boundary(HEAD_BYTES)]
}

impl<'a> LineKind<'a> {
    /// `onward` is the text from the content on, and `below` the text after the line.
    fn of(content: &'a str, onward: &'a str, below: &str) -> Self {
        if content.is_empty() {
            Self::Blank
        } else if let Some(name) = tag_name(content) {
            Self::Tag(name)
        } else if ["#", "%", "//"].iter().any(|mark| content.starts_with(mark))
            && hash_number(content).is_none()
        {
            Self::Comment
        } else if let Some(signature) = FormatSignature::of(head(content), onward) {
            Self::Start(signature)
        } else if content.starts_with('{') {
            Self::Annotation
        } else if StatedResult::read(content).is_some() || is_score(head(content)) {
            Self::Result
        } else if !typed_tags(content).is_empty() {
            Self::TypedTags
        } else {
            match Self::of_words(head(content), below) {
                kind @ (Self::Moves { .. } | Self::Annotation | Self::Result) => kind,
                kind => embedded_game(head(content), onward, below).map_or(kind, Self::Label),
            }
        }
    }

    fn of_words(content: &str, below: &str) -> Self {
        let bare = before_remarks(content);
        let words: Vec<_> = Word::all(bare).filter(|w| w.0 != Word::Filler).collect();
        let (number, words) = match words[..] {
            [(Word::Number(number), _), ref rest @ ..] => (Some(number), rest),
            [] if bare.len() == content.len() => return Self::Prose,
            [] => return Self::Annotation,
            _ => (None, &words[..]),
        };
        let count = |test: fn(Word) -> bool| words.iter().filter(|word| test(word.0)).count();
        let played = count(Word::is_play);
        let others = count(|word| word == Word::Other);
        let is_first = number.is_none_or(|number| number <= 1) && !content.starts_with("1..");
        let opens_game = is_first && !names_a_place(words);
        let has_second_move =
            || next_contents(below).next().is_some_and(|next| is_second_move(next, number));
        match words {
            [] if opens_game && has_second_move() => Self::Moves { opens_game },
            [] => Self::Doubtful,
            [(_, word), ..] if number.is_some() && is_chess_move(word) => {
                Self::Moves { opens_game }
            }
            [(Word::Result(_), _), ..] if others + played == 0 => Self::Result,
            [(Word::Mark, _), ..] if others + played == 0 => Self::Annotation,
            [(Word::Piece, word)]
                if number.is_some() || is_exact_piece_name(word) || has_second_move() =>
            {
                Self::Moves { opens_game }
            }
            [(Word::Piece, _), (Word::Number(_) | Word::Other, _)] => Self::Doubtful,
            [(Word::Piece, _)] => Self::Doubtful,
            [(first, _), ..] if first.is_play() && (others <= played || number.is_some()) => {
                Self::Moves { opens_game }
            }
            _ if number.is_some() && (played >= 2 || opens_game && has_second_move()) => {
                Self::Moves { opens_game }
            }
            // `ann won`
            [(Word::Other, _), (_, verb)] if number.is_none() && is_result_word(verb) => {
                Self::Prose
            }
            [(_, word), ..] if number.is_some() || words.len() <= 2 && is_like_a_piece(word) => {
                Self::Doubtful
            }
            // Only the first word is no move.
            [(_, word), ..] if is_like_a_piece(word) && others == 1 && played >= 2 => {
                Self::Moves { opens_game }
            }
            _ => Self::Prose,
        }
    }
}

/// Whether the first move of these words has a reference, or is no placement at all.
fn names_a_place(words: &[(Word, &str)]) -> bool {
    match words {
        [(Word::Pass | Word::Action(_) | Word::Reference, _), ..] => true,
        [_, (Word::Reference, reference), ..] => *reference != ".",
        // A climb, unless the second piece has a reference of its own.
        [_, (Word::Piece, _), rest @ ..] => rest.first().is_none_or(|w| w.0 != Word::Reference),
        _ => false,
    }
}

/// Whether a line holds the second move, after a first line with this move number.
fn is_second_move(content: &str, number: Option<usize>) -> bool {
    let words: Vec<_> = Word::all(head(content))
        .map(|word| word.0)
        .filter(|&kind| kind != Word::Filler)
        .take(3)
        .collect();
    match words[..] {
        [Word::Number(next), Word::Piece, ..] => number.is_some_and(|first| next == first + 1),
        [Word::Piece, Word::Reference, ..] => true,
        [Word::Piece] => number.is_some(),
        _ => false,
    }
}

fn is_like_a_piece(word: &str) -> bool {
    word.chars().count() <= 3 && word.contains(char::is_alphabetic) && !word.ends_with([':', '!'])
}

/// Where a game starts after a label such as `Game 1:`.
fn embedded_game(content: &str, onward: &str, below: &str) -> Option<usize> {
    let is_gap =
        |character| is_blank(character) || matches!(character, ',' | ';' | ':' | '|' | '"');
    let starts = content.char_indices().skip(1).filter(|&(_, first)| !is_gap(first));
    starts.map(|(at, _)| at).find(|&at| {
        let (label, rest) = content.split_at(at);
        let follows_colon = trimmed(label).ends_with(':');
        let follows_gap = label.ends_with(is_gap);
        let is_numbered = follows_gap && ["1", "(1)"].iter().any(|one| rest.starts_with(one));
        let opens_sgf_or_json =
            || signature::opens_sgf(&onward[at..]) || signature::opens_json(&onward[at..]);
        let opens_tags =
            || (follows_colon || read_result(label).is_some()) && starts_with_tag(rest);
        signature::has_game_string_head(rest)
            || (follows_colon && opens_sgf_or_json())
            || opens_tags()
            || (follows_gap && signature::opens_with_joined_moves(rest))
            || ((follows_colon || is_numbered) && opens_move_list(rest, below))
    })
}

/// Whether the text after a label starts the moves of a game. `below` is the text after its line.
fn opens_move_list(text: &str, below: &str) -> bool {
    let has_second_move = || {
        Word::all(text).any(Word::is_surely_a_move)
            || next_contents(below).next().is_some_and(|next| is_second_move(next, Some(1)))
    };
    matches!(Word::all(text).next(), Some((Word::Number(1) | Word::Piece, _)))
        && matches!(LineKind::of_words(text, below), LineKind::Moves { opens_game: true })
        && has_second_move()
}
