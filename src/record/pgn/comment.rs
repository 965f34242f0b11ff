//! Where a comment in braces ends. Nothing inside it is a tag or a move.

use std::time::Duration;

use crate::record::Command;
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

/// The fast path: a comment like `{ [%clk 0:04:57.3] }`, and its length. Most moves of a file with
/// clocks have one.
#[inline]
pub(in crate::record) fn usual_time(bytes: &[u8]) -> Option<(Command, usize)> {
    let (command, rest): (fn(Duration) -> Command, _) = match bytes.split_first_chunk()? {
        (b"{ [%clk ", rest) => (Command::Clock, rest),
        (b"{ [%emt ", rest) => (Command::Elapsed, rest),
        _ => return None,
    };
    let &[hours, b':', m1, m2, b':', s1, s2, ref rest @ ..] = rest else { return None };
    let digit = |byte: u8| char::from(byte).to_digit(10);
    let minutes = 60 * digit(hours)? + 10 * digit(m1)? + digit(m2)?;
    let mut milliseconds = 1000 * (60 * minutes + 10 * digit(s1)? + digit(s2)?);
    let mut rest = rest;
    if let [b'.', fraction @ ..] = rest {
        rest = fraction;
        for worth in [100, 10, 1] {
            let Some(digit) = rest.first().copied().and_then(digit) else { break };
            milliseconds += worth * digit;
            rest = &rest[1..];
        }
    }
    let length = bytes.len() - rest.strip_prefix(b"] }")?.len();
    Some((command(Duration::from_millis(milliseconds.into())), length))
}

fn holds_a_game(text: &str) -> bool {
    let starts_as_a_game_does = |line: &str| {
        let first = Word::all(line).next();
        starts_with_tag(line)
            || matches!(first, Some((Word::Number(_) | Word::Piece | Word::Result(_), _)))
    };
    Word::all(text).any(Word::is_surely_a_move) || text.lines().skip(1).any(starts_as_a_game_does)
}
