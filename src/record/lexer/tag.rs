//! One tag: `[White "ann"]` or, as people type it, `White: ann`.

use std::borrow::Cow;

use super::word::{Word, is_exact_piece_name};
use super::wrapping::without_markup;
use crate::record::claim::is_score;
use crate::record::first_line;
use crate::text::{find_near, is_blank, plain, trimmed};

const QUOTES: [char; 8] = ['"', '“', '”', '„', '«', '»', '＂', '‟'];

/// Without quotes, only these names make a tag, so that `[see below]` is none.
pub(in crate::record) const STANDARD_TAGS: [&str; 11] = [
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
];

/// The search for the end of an untidy tag stops after this many bytes, because a line may hold
/// very many tags.
const MAX_UNTIDY_TAG: usize = 4096;
/// The search for the label after a typed value stops after this many bytes.
const MAX_TYPED_VALUE: usize = 128;
const LABEL_ENDS: [char; 3] = [':', '=', '：'];
const CELL_ENDS: [char; 3] = [',', ';', '\t'];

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

/// The names and values of a line such as `White: ann`, `White: ann, Black: bo` or, from a
/// spreadsheet, `White,ann`. Any other line has none.
pub(in crate::record) fn typed_tags(line: &str) -> Vec<(&str, &str)> {
    let Some((mut name, mut rest)) = first_label(line) else { return Vec::new() };
    let mut tags = Vec::new();
    while let Some((value, next_name, after)) = next_label(name, rest) {
        tags.push((name, typed_value(value)));
        name = next_name;
        rest = after;
    }
    match rest.rsplit_once(is_blank) {
        Some((player, score)) if is_player(name) && is_score(score.trim_matches(['(', ')'])) => {
            tags.extend([(name, typed_value(player)), ("Result", score.trim_matches(['(', ')']))]);
        }
        _ => tags.push((name, typed_value(rest))),
    }
    // `White: wA1` is a move, and `Event:` a heading.
    let is_value = |&(name, value): &(&str, &str)| {
        let starts_with_piece =
            Word::all(value).next().is_some_and(|word| is_exact_piece_name(word.1));
        let has_move = Word::all(value).take(8).any(Word::is_surely_a_move);
        !(has_move || is_player(name) && starts_with_piece)
    };
    if !tags.iter().all(is_value) {
        tags.clear();
    }
    tags.retain(|(_, value)| !value.is_empty());
    tags
}

fn is_player(name: &str) -> bool {
    matches!(name, "White" | "Black")
}

fn first_label(line: &str) -> Option<(&'static str, &str)> {
    let line = line.trim_start_matches(['*', '_']);
    if !line.starts_with(char::is_alphabetic) {
        return None;
    }
    let head = &line[..line.floor_char_boundary(32)];
    let end = head.find(LABEL_ENDS).or_else(|| head.find(CELL_ENDS))?;
    let (label, rest) = line.split_at(end);
    let name = standard_tag_name(without_markup(label))?;
    if rest.starts_with(LABEL_ENDS) {
        return Some((name, rest.trim_start_matches(LABEL_ENDS)));
    }
    let cell = rest[1..].trim_end_matches(CELL_ENDS);
    // A space after the comma makes a sentence, and further names make a heading.
    let is_value =
        !cell.starts_with(' ') && !cell.contains(CELL_ENDS) && standard_tag_name(cell).is_none();
    is_value.then_some((name, cell))
}

/// Splits a text that starts with the value of the tag `name`. Returns that value, the next tag's
/// name, and the text after that name.
fn next_label<'a>(name: &str, text: &'a str) -> Option<(&'a str, &'a str, &'a str)> {
    let head = &text[..text.floor_char_boundary(MAX_TYPED_VALUE)];
    head.match_indices(':').find_map(|(colon, _)| {
        let before = text[..colon].trim_end_matches('*');
        let after = &text[colon + 1..];
        let starts = before.rmatch_indices([' ', '\t', ',', ';']).map(|(gap, _)| gap + 1);
        let usual = |start: usize| Some((start, standard_tag_name(&before[start..])?));
        // A player's name has no colon, so any word before one is a label.
        let other = |start: usize| {
            let word = &before[start..];
            let is_word = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphabetic());
            let follows_name = is_player(name) && !trimmed(&before[..start]).is_empty();
            (is_word && follows_name).then_some((start, word))
        };
        // `White rating` has two words.
        let (start, next) =
            starts.clone().take(2).find_map(usual).or_else(|| starts.take(1).find_map(other))?;
        Some((&text[..start], next, after))
    })
}

/// A typed value without its markup, and without the punctuation that separates it from the next.
fn typed_value(text: &str) -> &str {
    let value = without_markup(text);
    let joiners = [",", ";", "|", " vs", " vs.", " v", " v.", " -", " /"];
    trimmed(joiners.iter().find_map(|joiner| value.strip_suffix(joiner)).unwrap_or(value))
}

/// The tag that a typed label, a key or the heading of a column stands for.
pub(in crate::record) fn standard_tag_name(label: &str) -> Option<&'static str> {
    let mut letters = plain(label).to_lowercase();
    letters.retain(char::is_alphanumeric);
    match letters.as_str() {
        "variant" | "expansions" => Some("GameType"),
        "whiteplayer" | "whitename" | "playerwhite" => Some("White"),
        "blackplayer" | "blackname" | "playerblack" => Some("Black"),
        "weiß" | "weiss" | "blancs" | "blancas" | "wit" | "bianco" | "белые" => Some("White"),
        "schwarz" | "noirs" | "negras" | "zwart" | "nero" | "чёрные" | "черные" => {
            Some("Black")
        }
        "whiterating" => Some("WhiteElo"),
        "blackrating" => Some("BlackElo"),
        "tournament" => Some("Event"),
        "winner" | "outcome" | "whowon" | "sieger" | "vainqueur" | "ganador" => Some("Result"),
        "ergebnis" | "résultat" | "resultado" | "uitslag" | "risultato" | "результат" => {
            Some("Result")
        }
        "ending" => Some("Termination"),
        "datum" | "fecha" | "dateplayed" | "playedon" | "playedat" => Some("Date"),
        _ => STANDARD_TAGS.into_iter().find(|name| name.eq_ignore_ascii_case(&letters)),
    }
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
