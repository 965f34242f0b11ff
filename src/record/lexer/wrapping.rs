//! Wrapping: the quote marks and markup that mail programs, forums and spreadsheets put around the
//! lines of a game.

use super::Tag;
use crate::record::span_of;
use crate::text::{is_blank, trimmed};

/// The tags of forums, in square brackets, and of HTML, in angle brackets.
const MARKUP: [&str; 23] = [
    "quote",
    "q",
    "code",
    "c",
    "pre",
    "tt",
    "b",
    "i",
    "u",
    "em",
    "strong",
    "size",
    "color",
    "font",
    "spoiler",
    "center",
    "list",
    "*",
    "li",
    "p",
    "br",
    "div",
    "blockquote",
];
const MAX_MARKUP_LENGTH: usize = 200;

/// The length of the markup that a text starts with.
pub(in crate::record) fn markup_length(text: &str) -> Option<usize> {
    let closer = match text.as_bytes() {
        [b'`', ..] => return Some(1),
        [b'*', b'*', ..] | [b'_', b'_', ..] => return Some(2),
        [b'[', ..] => b']',
        [b'<', ..] => b'>',
        _ => return None,
    };
    let inner = &text[1..text.floor_char_boundary(MAX_MARKUP_LENGTH).max(1)];
    let name = inner.strip_prefix('/').unwrap_or(inner);
    let (name, after) = name.split_at(name.find([']', '>', '=', ' ', '/'])?);
    let is_known = MARKUP.iter().any(|known| known.eq_ignore_ascii_case(name));
    // `[Color "red"]` is a tag of the game.
    if !is_known || after.starts_with(" \"") {
        return None;
    }
    let end = inner.bytes().position(|byte| byte == closer || byte == b'\n')?;
    (inner.as_bytes()[end] == closer).then_some(end + 2)
}

/// A line without the `>` marks with which an email reply quotes it.
pub(in crate::record) fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|character| is_blank(character) || character == '>')
}

fn without_prefix(line: &str) -> Option<&str> {
    if let Some(rest) = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~")) {
        let names_language = trimmed(rest).bytes().all(|byte| byte.is_ascii_lowercase());
        return Some(if names_language { &rest[rest.len()..] } else { rest });
    } else if let Some(length) = markup_length(line) {
        return Some(&line[length..]);
    }
    let after_bullet = line.strip_prefix(['-', '*', '•', '<'])?;
    after_bullet.starts_with(is_blank).then_some(after_bullet)
}

fn without_suffix(line: &str) -> Option<&str> {
    let start = match line.as_bytes() {
        [.., b'`'] => line.len() - 1,
        [.., b'*', b'*'] => line.len() - 2,
        [.., b']' | b'>'] => {
            let tail = line.ceil_char_boundary(line.len().saturating_sub(MAX_MARKUP_LENGTH));
            tail + line[tail..].rfind(['[', '<'])?
        }
        _ => return None,
    };
    let is_markup = markup_length(&line[start..]) == Some(line.len() - start);
    // The value of a tag may hold a bracket: `[Event "Cup [b side"]`.
    let ends_a_tag =
        || line.ends_with("\"]") && Tag::read(line).is_some_and(|tag| tag.length > start);
    (is_markup && !ends_a_tag()).then_some(&line[..start])
}

/// A label or a value without the markup around it.
pub(super) fn without_markup(text: &str) -> &str {
    let mut text = trimmed(text);
    // A name may have `__` around it.
    let after_markup = |text: &str| if text.starts_with('_') { None } else { markup_length(text) };
    while let Some(rest) = after_markup(text).map(|end| &text[end..]).or(without_suffix(text)) {
        text = trimmed(rest);
    }
    text
}

/// A line without its wrapping, and whether it was in the quotes of a spreadsheet cell.
fn strip_wrapping(line: &str) -> (&str, bool) {
    let mut content = trimmed(unquoted(line));
    while let Some(rest) = without_prefix(content).or_else(|| without_suffix(content)) {
        content = trimmed(unquoted(rest));
    }
    let cell = content.trim_end_matches([',', ';', '\t']);
    let inner = cell.strip_prefix(['"', '“']).map(|inner| (inner, inner.strip_suffix(['"', '”'])));
    match inner {
        Some((_, Some(inner))) if !inner.starts_with('"') => (inner, true),
        // A cell can hold several lines.
        Some((inner, None)) if inner.starts_with('[') => (inner, true),
        _ if cell.ends_with('"') && cell.matches('"').count() == 1 => {
            (&cell[..cell.len() - 1], false)
        }
        _ if cell.is_empty() => (cell, false),
        _ => (content, false),
    }
}

/// A line without its wrapping. It is a slice of the line.
pub(in crate::record) fn unwrapped(line: &str) -> &str {
    strip_wrapping(line).0
}

/// A cell's text as it was before a spreadsheet doubled its quotes. Spaces pad it to the same
/// length.
pub(in crate::record) fn unescape_cell(cell: &str) -> String {
    let parts: Vec<_> = cell.split("\"\"").map(|part| part.replace('"', "")).collect();
    let text = parts.join("\"");
    let padding = " ".repeat(cell.len() - text.len());
    text + &padding
}

/// Replaces the wrapping with spaces, so that every move keeps its offset. Unless the text
/// `is_list` of moves, only the `>` marks of a reply count as wrapping.
pub(in crate::record) fn blank_out_wrapping(text: &str, is_list: bool) -> String {
    let mut result = String::with_capacity(text.len());
    let mut is_in_comment = false;
    for line in text.split_inclusive('\n') {
        let bare = line.strip_suffix('\n').unwrap_or(line);
        let was_in_comment = is_in_comment;
        if let Some(brace) = bare.rfind(['{', '}'])
            && !unwrapped(bare).ends_with("\"]")
        {
            is_in_comment = bare[brace..].starts_with('{');
        }
        // Elsewhere, what looks like wrapping may be part of a value or of a comment.
        let is_plain = is_list && !was_in_comment && !is_in_comment;
        let (kept, is_cell) = if is_plain { strip_wrapping(bare) } else { (unquoted(bare), false) };
        let span = span_of(kept, bare);
        result.extend(std::iter::repeat_n(' ', span.start));
        result += &if is_cell { unescape_cell(kept).into() } else { std::borrow::Cow::from(kept) };
        result.extend(std::iter::repeat_n(' ', bare.len() - span.end));
        result += &line[bare.len()..];
    }
    result
}
