//! Makes foreign text safe to show in a terminal, a spreadsheet or JSON.

use std::borrow::Cow;

/// A spreadsheet runs a cell that starts with one of these.
pub(crate) const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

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
