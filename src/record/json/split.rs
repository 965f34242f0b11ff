//! Finds the games in JSON without parsing it, so that a long list can be streamed.
//!
//! A game is any object that has a game string or a list of moves, at any depth. In a list, such a
//! string or list is a game by itself.

use serde::de::IgnoredAny;

use super::lines::FORMAT;
use super::tokens::{JsonToken, strings, tokens};
use crate::record::claim::StatedResult;
use crate::record::lexer::signature::{is_first_move, opens_json};
use crate::record::lexer::{FormatSignature, LineKind, NEAR, TextLine, Word, standard_tag_name};
use crate::record::{Cause, Fault, MAX_NESTING, Span, first_line, span_of};

/// The next game of some JSON or, if it has no more, the rest of it.
pub(in crate::record) struct JsonPart {
    pub found: Result<Option<Span>, Fault>,
    /// A name, a result or a move that stands before the game, outside it.
    pub unread: Span,
    pub end: usize,
    /// How many brackets are open at the end.
    pub depth: usize,
}

/// The next part, which starts at the offset `from`, inside `depth` open brackets.
pub(in crate::record) fn next_part(text: &str, from: usize, depth: usize) -> JsonPart {
    JsonScanner { text, from, depth, open: Vec::new(), unread: None, damaged: None }.run()
}

/// Whether a text starts with JSON that has a game before its first `}`, and so is no PGN comment.
pub(in crate::record) fn starts_with_game(text: &str) -> bool {
    let near = &text[..text.floor_char_boundary(NEAR)];
    let head = near.split_inclusive('}').next().unwrap_or(near);
    opens_json(head) && (head.matches('{').count() > 1 || has_game(head))
}

/// Whether JSON that begins like this has a game.
pub(in crate::record) fn has_game(head: &str) -> bool {
    tokens(head, 0).any(|(at, token)| match token {
        JsonToken::Key(key, value) => marks_a_game(key, value),
        JsonToken::String(string) => string == MOVE_IN_A_REPLAY || is_game_text(string),
        JsonToken::Open => lists_moves(&head[at..]),
        JsonToken::Close | JsonToken::LineEnd => false,
    })
}

/// Whether a line holds a fragment of a game.
pub(in crate::record) fn is_fragment(line: &str) -> bool {
    let keys =
        [r#""history""#, r#""tokenPlayed""#, r#""move_delta""#, r#""node_id""#, r#""moves":"#];
    keys.iter().any(|key| line.contains(key))
}

/// The type of an event of Board Game Arena.
const MOVE_IN_A_REPLAY: &str = "tokenPlayed";
/// An event lies in a list, which lies in a packet, which lies in the list that is the game.
const DEPTH_OF_AN_EVENT: usize = 4;

struct JsonScanner<'a> {
    text: &'a str,
    from: usize,
    /// How many brackets are still open from before this part.
    depth: usize,
    /// The offsets of the open brackets that this part has opened.
    open: Vec<usize>,
    unread: Option<Span>,
    /// A list item that was meant as a game but is damaged, and the depth after it.
    damaged: Option<(Span, usize)>,
}

impl JsonScanner<'_> {
    fn run(mut self) -> JsonPart {
        let text = self.text;
        for (at, token) in tokens(text, self.from) {
            let innermost = self.open.len().checked_sub(1);
            let object = innermost.filter(|&level| self.is_object(level));
            match token {
                JsonToken::Key(key, value) if object.is_some() && marks_a_game(key, value) => {
                    return self.game(object, at);
                }
                JsonToken::Key(key, value) => self.note_unread(is_of_a_game(key, value), at),
                JsonToken::String(MOVE_IN_A_REPLAY) if !self.open.is_empty() => {
                    let level = self.open.len().saturating_sub(DEPTH_OF_AN_EVENT);
                    return self.game(Some(level), at);
                }
                JsonToken::String(string) if is_game_text(string) => return self.game(object, at),
                JsonToken::String(string) => {
                    self.note_unread(Word::all(string).any(Word::is_surely_a_move), at)
                }
                JsonToken::Open if lists_moves(&text[at..]) => return self.game(object, at),
                // The reader will report the nesting limit.
                JsonToken::Open if self.open.len() > MAX_NESTING => return self.game(Some(0), at),
                JsonToken::Open => self.open.push(at),
                JsonToken::Close => {
                    if let Some(part) = self.close(at + 1) {
                        return part;
                    }
                }
                JsonToken::LineEnd if self.is_cut_off_at(at + 1) => return self.cut_off(at + 1),
                JsonToken::LineEnd => {}
            }
        }
        self.cut_off(text.len())
    }

    fn is_object(&self, level: usize) -> bool {
        self.text[self.open[level]..].starts_with('{')
    }

    fn note_unread(&mut self, is_of_a_game: bool, at: usize) {
        if is_of_a_game && self.unread.is_none() {
            let entry = first_line(&self.text[at..]).split([',', '}']).next().unwrap_or("");
            self.unread = Some(span_of(entry.trim_end(), self.text));
        }
    }

    /// The part for a game that was found. The game starts at the open bracket of `level`. Without
    /// a level, it is the value at `at`.
    fn game(self, level: Option<usize>, at: usize) -> JsonPart {
        let start = level.map_or(at, |level| self.open[level]);
        if let Some((item, depth)) = self.damaged.filter(|(item, _)| item.start < start) {
            return JsonPart { end: item.end, found: Ok(Some(item)), unread: 0..0, depth };
        }
        let (end, depth) = match value_end(self.text, start) {
            Ok(end) => (end, self.depth + level.unwrap_or(self.open.len())),
            Err(end) => (end, 0),
        };
        let unread = self.unread.filter(|unread| unread.start < start);
        let unread = unread.map_or(0..0, |unread| unread.start..unread.end.min(start));
        JsonPart { found: Ok(Some(start..end)), unread, end, depth }
    }

    /// Closes a bracket that held no game. Returns the part if it ends here.
    fn close(&mut self, end: usize) -> Option<JsonPart> {
        let opened = self.open.pop();
        self.depth = self.depth.saturating_sub(usize::from(opened.is_none()));
        let depth = self.depth + self.open.len();
        let is_item =
            depth > 0 && self.open.len().checked_sub(1).is_none_or(|l| !self.is_object(l));
        if let Some(start) = opened
            && is_item
            && self.damaged.is_none()
            && self.was_meant_as_a_game(start..end)
        {
            self.damaged = Some((start..end, depth));
        }
        // An object around a damaged item may still turn out to be the game.
        let is_in_object = (0..self.open.len()).any(|level| self.is_object(level));
        if !is_in_object && let Some((item, depth)) = self.damaged.take() {
            return Some(JsonPart { end: item.end, found: Ok(Some(item)), unread: 0..0, depth });
        } else if depth > 0 {
            return None;
        }
        let found = match (opened, self.unread.take()) {
            // The reader says why a document has no game. An empty list of games is no fault.
            (Some(start), _) if has_empty_list(&self.text[start..end]) => Ok(None),
            (Some(start), _) => Ok(Some(start..end)),
            (None, Some(unread)) => Err(Fault::new(Cause::Syntax, OUTSIDE).at(unread)),
            (None, None) => Ok(None),
        };
        Some(JsonPart { found, unread: 0..0, end, depth })
    }

    fn was_meant_as_a_game(&self, item: Span) -> bool {
        let has_unread = self.unread.as_ref().is_some_and(|unread| unread.start > item.start);
        let item = &self.text[item];
        item.starts_with('{') && (has_unread || serde_json::from_str::<IgnoredAny>(item).is_err())
    }

    /// Whether the line at an offset starts something new, though brackets are open.
    fn is_cut_off_at(&self, at: usize) -> bool {
        let rest = &self.text[at..];
        let is_json = rest.trim_start().starts_with(['{', '}', ']', '"']);
        let is_other_format = || match TextLine::at(rest).kind {
            LineKind::Tag(_) | LineKind::TypedTags | LineKind::Moves { .. } => true,
            kind => {
                matches!(kind, LineKind::Start(FormatSignature::Sgf | FormatSignature::GameString))
            }
        };
        let is_next_document =
            self.open.first().is_some_and(|&start| starts_next_document(self.text, start, at));
        is_next_document || (!is_json && is_other_format())
    }

    fn cut_off(self, end: usize) -> JsonPart {
        let found = match self.open.first() {
            // The reader will report the fault.
            Some(&start) => Ok(Some(start..end)),
            None => Err(Fault::cut_off("inside its list of games", &self.text[..end])),
        };
        JsonPart { found, unread: 0..0, end, depth: 0 }
    }
}

const OUTSIDE: &str =
    "this stands outside any game; put it in the object that has the game's moves";

/// The end of the value that starts at an offset or, if it is never closed, where it is cut off.
fn value_end(text: &str, start: usize) -> Result<usize, usize> {
    let mut depth = 0_usize;
    for (at, token) in tokens(text, start) {
        match token {
            JsonToken::String(string) if depth == 0 => {
                return Ok((at + string.len() + 2).min(text.len()));
            }
            JsonToken::Open => depth += 1,
            JsonToken::Close if depth <= 1 => return Ok(at + 1),
            JsonToken::Close => depth -= 1,
            JsonToken::LineEnd if starts_next_document(text, start, at + 1) => return Err(at + 1),
            _ => {}
        }
    }
    Err(text.len())
}

/// Whether a new document starts at `at`. In JSON Lines, a damaged line must not swallow the next.
fn starts_next_document(text: &str, start: usize, at: usize) -> bool {
    if !text[at..].starts_with("{\"") || !text[start..].starts_with('{') {
        return false;
    }
    let line = first_line(&text[start..at]);
    let opens_list = line.trim_ascii_end().ends_with('[') && !line.contains(FORMAT);
    text[start + line.len()..at].trim_ascii().is_empty() && !opens_list
}

fn has_empty_list(document: &str) -> bool {
    let is_empty =
        |value: &str| value.strip_prefix('[').is_some_and(|v| v.trim_start().starts_with(']'));
    tokens(document, 0)
        .any(|(_, token)| matches!(token, JsonToken::Key("games", value) if is_empty(value)))
}

/// Whether a key, with the text from its value on, makes its object a game even without a first move.
fn marks_a_game(key: &str, value: &str) -> bool {
    let first_item = value.strip_prefix('[').map(str::trim_start);
    let near = || &value[..value.floor_char_boundary(NEAR)];
    match key {
        "format" => {
            strings(value).next().is_some_and(|name| name == FORMAT || name == "hive-analysis")
        }
        "nodes" | "tree" => near().contains("\"move_delta\"") || near().contains("\"node_id\""),
        // A player's history may be a list of games.
        "history" => {
            value.starts_with('"') || first_item.is_some_and(|item| !item.starts_with('{'))
        }
        "moves" => match first_item {
            Some(item) if item.starts_with('{') => strings(near()).take(16).any(is_first_move),
            Some(item) => item.starts_with([']', '"']),
            None => value.starts_with("\"\""),
        },
        _ => false,
    }
}

/// Whether a key gives a player or a result.
fn is_of_a_game(key: &str, value: &str) -> bool {
    match standard_tag_name(key) {
        Some("White" | "Black") => value.starts_with(['"', '{']),
        Some("Result") => strings(value).next().and_then(StatedResult::read_field).is_some(),
        _ => false,
    }
}

/// Whether a string, with its escapes, is a game string or PGN.
pub(super) fn is_game_text(string: &str) -> bool {
    let head = string[..string.floor_char_boundary(256)].replace("\\n", "\n").replace("\\\"", "\"");
    match TextLine::at(&head).kind {
        LineKind::Start(FormatSignature::GameString) => head.contains(';'),
        LineKind::Moves { opens_game: true } => {
            Word::all(&head).take(8).any(Word::is_surely_a_move)
        }
        kind => matches!(kind, LineKind::Tag(_)),
    }
}

/// Whether a text starts with a list of moves, each a string or a list of its words.
pub(super) fn lists_moves(text: &str) -> bool {
    let near = &text[..text.floor_char_boundary(256)];
    let items = near.strip_prefix('[').map_or("", str::trim_start);
    let words = items.strip_prefix('[').map_or(items, str::trim_start);
    // In a list of lists, an inner list that has a whole move with a reference is a game, not the
    // words of one move.
    let mut first_list = strings(words.split(']').next().unwrap_or(words));
    let is_list_of_games =
        words.len() < items.len() && first_list.any(|word| word.trim().contains(' '));
    let mut strings = strings(words);
    let is_reply = |string: &str| Word::all(string).any(Word::is_surely_a_move);
    words.starts_with('"')
        && !is_list_of_games
        && strings.next().is_some_and(is_first_move)
        && strings.take(3).any(is_reply)
}
