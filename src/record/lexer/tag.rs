//! A tag in brackets: `[White "ann"]`.

use std::borrow::Cow;

use crate::record::first_line;
use crate::text::{find_near, is_blank, trimmed};

const QUOTES: [char; 8] = ['"', '“', '”', '„', '«', '»', '＂', '‟'];

/// Without quotes, only these names make a tag, so that `[see below]` is none.
pub(in crate::record) const STANDARD_TAGS: [&str; 12] = [
    "GameType",
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "Termination",
    crate::record::START_TAG,
];

/// The search for the end of an untidy tag stops after this many bytes, because a line may hold
/// very many tags.
const MAX_UNTIDY_TAG: usize = 4096;

pub(in crate::record) struct Tag<'a> {
    pub name: &'a str,
    /// With its escapes; `None` if the tag is never closed.
    pub value: Option<&'a str>,
    pub length: usize,
}

/// The fast path: a line that is one tag like `[White "ann"]`, with no escape in it.
pub(in crate::record) struct SimpleTag<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// With its line end.
    pub length: usize,
}

impl<'a> SimpleTag<'a> {
    #[inline(always)]
    pub fn read(text: &'a str) -> Option<Self> {
        let inner = text.strip_prefix('[')?;
        let letters = inner.bytes().position(|byte| !byte.is_ascii_alphabetic())?;
        let (name, rest) = inner.split_at_checked(letters).filter(|_| letters > 0)?;
        let rest = rest.strip_prefix(" \"")?;
        let (value, rest) = rest.split_at_checked(find_near(rest.as_bytes(), *b"\"\\\n")?)?;
        let rest = rest.strip_prefix("\"]\n").or_else(|| rest.strip_prefix("\"]\r\n"))?;
        Some(Self { name, value, length: text.len() - rest.len() })
    }
}

pub(in crate::record) fn starts_with_tag(text: &str) -> bool {
    name_and_rest(text).is_some()
}

/// The name of the tag that a line starts with, even if that has lost its `[`.
pub(super) fn tag_name(line: &str) -> Option<&str> {
    let broken = || {
        let (name, _) = line.strip_suffix("\"]")?.split_once(" \"")?;
        STANDARD_TAGS.contains(&name).then_some(name)
    };
    name_and_rest(line).map(|(name, _)| name).or_else(broken)
}

/// The name of the tag that the text starts with, and the text from its value on.
#[inline(always)]
fn name_and_rest(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('[')?;
    let inner = if inner.starts_with(' ') { inner.trim_start_matches(' ') } else { inner };
    let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'_') | (byte == b'-');
    let (name, after) = inner.split_at(inner.bytes().take_while(|&byte| is_in_name(byte)).count());
    if !name.bytes().next()?.is_ascii_alphabetic() {
        return None;
    } else if after.starts_with(" \"") {
        return Some((name, &after[1..]));
    }
    untidy_rest(name, after).map(|rest| (name, rest))
}

#[cold]
fn untidy_rest<'a>(name: &str, after: &'a str) -> Option<&'a str> {
    let rest = after.trim_start_matches(|c| c != '\n' && is_blank(c) || c == ':' || c == '=');
    let is_usual = || STANDARD_TAGS.iter().any(|usual| usual.eq_ignore_ascii_case(name));
    // `[quote="ann"]` is a forum's markup.
    let is_markup = after.starts_with('=') && !is_usual();
    let has_quoted_value = rest.starts_with(QUOTES) && !is_markup;
    let has_separator = rest.len() < after.len();
    let is_tag = has_quoted_value || (has_separator && is_usual());
    is_tag.then_some(rest)
}

impl<'a> Tag<'a> {
    /// Reads the tag that the text starts with.
    #[inline]
    pub fn read(text: &'a str) -> Option<Self> {
        let (name, rest) = name_and_rest(text)?;
        let (value, length) = tidy_value(rest).unwrap_or_else(|| untidy_value(rest));
        Some(Self { name, value, length: text.len() - rest.len() + length })
    }

    pub fn unescaped(value: &str) -> Cow<'_, str> {
        if !value.bytes().any(|byte| byte == b'\\') {
            return Cow::Borrowed(value);
        }
        let parts: Vec<_> = value.split(r"\\").map(|part| part.replace(r#"\""#, "\"")).collect();
        Cow::Owned(parts.join("\\"))
    }
}

/// A value in straight quotes, properly escaped and closed, and the length of the rest of its tag.
#[inline]
fn tidy_value(rest: &str) -> Option<(Option<&str>, usize)> {
    let bytes = rest.strip_prefix('"')?.as_bytes();
    let mut at = 0;
    loop {
        match bytes.get(at)? {
            b'"' => {
                return (bytes.get(at + 1) == Some(&b']')).then(|| (Some(&rest[1..=at]), at + 3));
            }
            b'\n' => return None,
            b'\\' if bytes.get(at + 1) != Some(&b'\n') => at += 2,
            _ => at += 1,
        }
    }
}

/// A value with curly, inner or missing quotes, or with no closing bracket.
#[cold]
fn untidy_value(rest: &str) -> (Option<&str>, usize) {
    let line = first_line(&rest[..rest.floor_char_boundary(MAX_UNTIDY_TAG)]);
    let next_tag = line.match_indices('[').find(|&(at, _)| starts_with_tag(&line[at..]));
    let line = &line[..next_tag.map_or(line.len(), |(at, _)| at)];
    let is_quoted =
        |value: &str| trimmed(value).ends_with(QUOTES) && trimmed(value).chars().nth(1).is_some();
    let mut closers = line.match_indices(']').map(|(at, _)| at);
    let (value, length) = match closers.find(|&at| is_quoted(&line[..at])).or(line.rfind(']')) {
        Some(at) => (&line[..at], at + 1),
        None if is_quoted(line) && rest[line.len()..].starts_with('\n') => (line, line.len()),
        None if next_tag.is_some() => return (None, line.len()),
        None => return (None, first_line(rest).len()),
    };
    let value = trimmed(value);
    if let Some(inner) = value.strip_prefix('\'').and_then(|inner| inner.strip_suffix('\'')) {
        return (Some(inner), length);
    }
    // A spreadsheet doubles the quotes.
    if let Some(inner) = value.strip_prefix("\"\"").and_then(|inner| inner.strip_suffix("\"\"")) {
        return (Some(inner), length);
    }
    let value = value.strip_prefix(QUOTES).unwrap_or(value);
    (Some(value.strip_suffix(QUOTES).unwrap_or(value)), length)
}
