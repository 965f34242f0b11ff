//! Finds the games in JSON by its brackets alone, so that a long list can be streamed.

use crate::record::find::NEAR;
use crate::record::first_line;
use crate::text::is_blank;

pub(in crate::record) enum Part {
    Game,
    /// A game that is never closed, and with it any list round it.
    CutOffGame,
    /// Everything before the first game of a list, whose games stand at this depth.
    ListStart(usize),
    /// Everything after its last.
    ListEnd,
}

const GAME_KEYS: [&str; 6] = [
    r#""history""#,
    r#""tokenPlayed""#,
    r#""move_delta""#,
    r#""node_id""#,
    r#""hive-analysis""#,
    r#""hivetool-game""#,
];

/// Whether a text starts with an object's first key. A comment may start with a quotation too.
pub(in crate::record) fn opens(text: &str) -> bool {
    let is_gap = |character| is_blank(character) || character == '>';
    let head = &text[..text.floor_char_boundary(256)];
    let object = head.strip_prefix('[').map_or(head, |list| list.trim_start_matches(is_gap));
    let key =
        object.strip_prefix('{').and_then(|rest| rest.trim_start_matches(is_gap).strip_prefix('"'));
    key.is_some_and(|key| {
        let after = key.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let after = after.strip_prefix('"').unwrap_or(after).trim_start_matches(' ');
        after.is_empty() || after.starts_with([':', '\n', '\r'])
    })
}

pub(in crate::record) fn names_a_game(text: &str) -> bool {
    GAME_KEYS.iter().any(|key| text.contains(key))
}

/// Whether a line holds what is left of a game.
pub(in crate::record) fn is_remnant(line: &str) -> bool {
    names_a_game(line) || line.contains(r#""moves":"#)
}

/// The part that the text starts with, and its length. Outside a list, `list_depth` is 0.
pub(in crate::record) fn next_part(text: &str, list_depth: usize) -> (Part, usize) {
    let is_closing = list_depth > 0 && text.starts_with([']', '}']);
    if list_depth == 0 && text.starts_with('[') && !opens_replay(text) {
        return (Part::ListStart(1), 1);
    } else if list_depth > 1 && text.starts_with(r#"{"success""#) {
        // The list was cut off between two games, and the next reply follows.
        return (Part::CutOffGame, 0);
    } else if !is_closing && !text.starts_with(['{', '[']) {
        let length = text.find([',', ']', '{']).unwrap_or(text.len());
        return (Part::Game, length);
    }
    let mut depth = if is_closing { list_depth } else { 0 };
    for (at, mark) in marks(text) {
        match mark {
            b'[' if list_depth == 0 && depth <= 2 && follows_games_key(&text[..at]) => {
                return (Part::ListStart(depth + 1), at + 1);
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            // With a document to a line, a damaged line must not swallow the next.
            _ if text[at..].starts_with("\n{\"")
                && is_one_line(&text[..at])
                && !opens_replay(text) =>
            {
                return (if is_closing { Part::ListEnd } else { Part::CutOffGame }, at + 1);
            }
            _ => {}
        }
        if depth == 0 {
            return (if is_closing { Part::ListEnd } else { Part::Game }, at + 1);
        }
    }
    (if is_closing { Part::ListEnd } else { Part::CutOffGame }, text.len())
}

/// Whether a list is one game, of which each item is a packet.
fn opens_replay(list: &str) -> bool {
    super::arena::is_replay(&list[..list.floor_char_boundary(NEAR)])
}

fn follows_games_key(before: &str) -> bool {
    let key = before.trim_ascii_end().strip_suffix(':');
    key.is_some_and(|key| key.trim_ascii_end().ends_with(r#""games""#))
}

fn is_one_line(text: &str) -> bool {
    let line = first_line(text);
    let opens_nodes = line.trim_ascii_end().ends_with('[') && !line.contains(super::lines::FORMAT);
    text[line.len()..].trim_ascii().is_empty() && !opens_nodes
}

pub(super) fn depth(text: &str) -> usize {
    let levels = marks(text).scan(0_usize, |depth, (_, mark)| {
        *depth += usize::from(matches!(mark, b'[' | b'{'));
        *depth = depth.saturating_sub(usize::from(matches!(mark, b']' | b'}')));
        Some(*depth)
    });
    levels.max().unwrap_or(0)
}

/// The brackets outside strings, and the line ends. No string runs past its line.
fn marks(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut is_escaped) = (false, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        let was_escaped = std::mem::take(&mut is_escaped);
        match byte {
            b'\n' => in_string = false,
            b'\\' => is_escaped = in_string && !was_escaped,
            b'"' => in_string ^= !was_escaped,
            _ => {}
        }
        !in_string && matches!(byte, b'[' | b']' | b'{' | b'}' | b'\n')
    })
}
