//! Where a comment in braces ends. Nothing inside it is a tag or a move.

use crate::record::lexer::{Word, starts_with_tag};

/// The comment that a text starts with.
pub(in crate::record) enum Comment {
    Closed {
        length: usize,
    },
    /// Its `}` is missing. What follows the last `{` is no longer part of it.
    Unclosed {
        last_brace: usize,
        /// Whether more text could still close it.
        reaches_end: bool,
    },
}

impl Comment {
    pub fn at(text: &str) -> Self {
        let mut last_brace = 0;
        for at in memchr::memchr2_iter(b'}', b'{', text.as_bytes()) {
            if text[at..].starts_with('}') {
                return Self::Closed { length: at + 1 };
            }
            // A comment may contain a `{`. But if moves or tags come before it, it starts another
            // comment, and this one was never closed.
            if holds_a_game(&text[last_brace..at]) {
                return Self::Unclosed { last_brace, reaches_end: false };
            }
            last_brace = at;
        }
        Self::Unclosed { last_brace, reaches_end: true }
    }
}

fn holds_a_game(text: &str) -> bool {
    let starts_as_a_game_does = |line: &str| {
        let first = Word::all(line).next();
        starts_with_tag(line)
            || matches!(first, Some((Word::Number(_) | Word::Piece | Word::Result(_), _)))
    };
    Word::all(text).any(Word::is_surely_a_move) || text.lines().skip(1).any(starts_as_a_game_does)
}
