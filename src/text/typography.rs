//! Undoes what word processors do to text.

use std::borrow::Cow;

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

/// Replaces typographic spaces, dashes, quotes and full-width letters with their ASCII forms.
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
