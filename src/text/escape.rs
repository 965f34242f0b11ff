//! Makes untrusted text safe to show in a terminal, a spreadsheet or JSON.

use std::borrow::Cow;

use super::is_plain_ascii;

/// A spreadsheet treats a cell that starts with one of these as a formula.
pub(crate) const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A cell's text without the `'` or the `="…"` that keeps a spreadsheet from interpreting it.
pub(crate) fn unguarded(cell: &str) -> &str {
    let marked = cell.strip_prefix('\'').filter(|text| text.starts_with(FORMULA_STARTS));
    let wrapped = || cell.strip_prefix("=\"")?.strip_suffix('"').filter(|text| !text.contains('"'));
    marked.or_else(wrapped).unwrap_or(cell)
}

/// Makes text safe for a cell. Tabs and line ends are kept. Other control characters, those
/// that change the direction of writing, and those that XML forbids, are replaced.
pub(crate) fn inert_cell(text: &str) -> Cow<'_, str> {
    let is_unsafe = |character| is_hidden(character) && !matches!(character, '\t' | '\r' | '\n');
    if is_plain_ascii(text) { text.into() } else { text.replace(is_unsafe, "\u{fffd}").into() }
}

/// Whether it is a control character, one that changes the direction of writing, or one that XML forbids.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Puts the text on one line. Replaces terminal control characters, characters that change the
/// direction of writing, and characters that XML forbids.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |character| is_hidden(character) || matches!(character, '\u{2028}' | '\u{2029}');
    if is_plain_ascii(text) || !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let harmless = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        _ if is_unsafe(character) => char::REPLACEMENT_CHARACTER,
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

/// Escapes the control characters that the JSON standard allows unescaped.
pub(crate) fn inert_json(json: &str) -> Cow<'_, str> {
    let is_unsafe = |character| matches!(character, '\u{7f}'..='\u{9f}');
    if json.is_ascii() && !json.contains('\u{7f}') {
        return Cow::Borrowed(json);
    }
    let escape = |character: char| match character {
        _ if is_unsafe(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    if json.contains(is_unsafe) { json.chars().map(escape).collect() } else { Cow::Borrowed(json) }
}

/// `ann vs bo`, safe to print, unless there is neither name.
pub(crate) fn versus(names: [Option<&str>; 2]) -> Option<String> {
    let [first, second] = names.map(|name| {
        let name = name.unwrap_or("?");
        printable(&name[..name.floor_char_boundary(80)])
    });
    (names != [None; 2]).then(|| format!("{first} vs {second}"))
}
