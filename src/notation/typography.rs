//! Undoes what word processors do to text, and makes foreign text safe to show.

use std::borrow::Cow;

/// A spreadsheet runs a cell that starts with one of these.
pub(crate) const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Whether a character shows as white space or as nothing.
pub(crate) fn is_blank(character: char) -> bool {
    // NUL pads fixed-width exports, and Ctrl-Z ends old DOS files.
    character.is_whitespace()
        || matches!(character, '\0' | '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Whether a text is all printable ASCII. With no early exit, many bytes are compared at once.
#[inline]
pub(crate) fn is_plain_ascii(text: &str) -> bool {
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
}

/// The text with the ASCII spaces, dashes, quotes and letters that its characters stand for.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if is_plain_ascii(text) {
        return Cow::Borrowed(text);
    }
    let ascii = |character| match character {
        _ if is_blank(character) => ' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{201c}'..='\u{201f}' | '«' | '»' => '"',
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{2044}' | '\u{2215}' => '/',
        '…' => '.',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    };
    text.chars().map(ascii).collect()
}

/// The text on one line, with nothing that a terminal would obey or that reorders what follows.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_command) {
        return Cow::Borrowed(text);
    }
    let harmless = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        _ if is_command(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(harmless).collect()
}

/// A short, printable quotation for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// JSON with the control characters that the standard lets through escaped too.
pub(crate) fn inert_json(json: &str) -> Cow<'_, str> {
    let is_command = |character| matches!(character, '\u{7f}'..='\u{9f}');
    if json.is_ascii() && !json.contains('\u{7f}') {
        return Cow::Borrowed(json);
    }
    let escape = |character: char| match character {
        _ if is_command(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    if json.contains(is_command) { json.chars().map(escape).collect() } else { Cow::Borrowed(json) }
}
