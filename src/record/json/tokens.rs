//! The brackets and strings of JSON that may be damaged or cut off.

use crate::text::is_blank;

#[derive(Clone, Copy)]
pub(super) enum JsonToken<'a> {
    /// `{` or `[`
    Open,
    Close,
    /// A key, and the text from its value on.
    Key(&'a str, &'a str),
    /// Without its quotes, but with its escapes.
    String(&'a str),
    LineEnd,
}

/// The tokens from an offset on, each with its own offset. No string runs past its line.
pub(super) fn tokens(text: &str, mut at: usize) -> impl Iterator<Item = (usize, JsonToken<'_>)> {
    let bytes = text.as_bytes();
    let is_token = |byte: &u8| matches!(byte, b'{' | b'[' | b'}' | b']' | b'"' | b'\n');
    std::iter::from_fn(move || {
        let start = at + bytes.get(at..)?.iter().position(is_token)?;
        at = start + 1;
        let token = match bytes[start] {
            b'{' | b'[' => JsonToken::Open,
            b'}' | b']' => JsonToken::Close,
            b'\n' => JsonToken::LineEnd,
            _ => {
                let string = &text[at..at + string_length(&bytes[at..])];
                at += string.len();
                at += usize::from(bytes.get(at) == Some(&b'"'));
                match text[at..].trim_start_matches(' ').strip_prefix(':') {
                    Some(value) => JsonToken::Key(string, value.trim_start_matches(is_blank)),
                    None => JsonToken::String(string),
                }
            }
        };
        Some((start, token))
    })
}

/// The strings of a text that are no keys.
pub(super) fn strings(text: &str) -> impl Iterator<Item = &str> {
    tokens(text, 0).filter_map(|(_, token)| match token {
        JsonToken::String(string) => Some(string),
        _ => None,
    })
}

/// How deep the brackets of a text nest.
pub(super) fn depth(text: &str) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    for (_, token) in tokens(text, 0) {
        match token {
            JsonToken::Open => depth += 1,
            JsonToken::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn string_length(bytes: &[u8]) -> usize {
    let mut is_escaped = false;
    let is_end = |&byte: &u8| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'\n' || byte == b'"' && !was_escaped
    };
    bytes.iter().position(is_end).unwrap_or(bytes.len())
}
