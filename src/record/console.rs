//! The log of a session with an engine, which repeats the game string after every move. Each
//! `newgame` starts one game.

use super::lexer::signature::has_game_string_head;
use super::lexer::{LineKind, NEAR, TextLine, next_contents};
use super::{Fault, Record, span_of, uhp};
use crate::text::{is_blank, trimmed};

const COMMANDS: [&str; 13] = [
    "info",
    "id",
    "play",
    "pass",
    "undo",
    "validmoves",
    "bestmove",
    "options",
    "perft",
    "help",
    "exit",
    "err",
    "invalidmove",
];

/// The first word of a line, and the rest.
fn command(content: &str) -> (&str, &str) {
    let (word, argument) = content.split_once(is_blank).unwrap_or((content, ""));
    (word, trimmed(argument))
}

fn is_answered(below: &str) -> bool {
    next_contents(below).next() == Some("ok")
}

pub(super) fn opens(content: &str, below: &str) -> bool {
    command(content).0 == "newgame" || has_game_string_head(content) && is_answered(below)
}

/// The moves of a game string, as they are written.
fn moves_of(string: &str) -> &str {
    string.splitn(4, ';').nth(3).unwrap_or("")
}

/// The length of the part of the log that is about its first game.
pub(super) fn game_length(text: &str) -> usize {
    let mut end = 0;
    let mut moves = "";
    let mut was_asked = false;
    for (at, line) in TextLine::all(text) {
        let below = &text[at + line.length..];
        let (word, _) = command(line.content);
        let is_protocol = match line.kind {
            _ if at > end + NEAR => break,
            _ if word == "newgame" && at > 0 => break,
            _ if has_game_string_head(line.content) => {
                // The log may have only the answers. Then a game string starts a new game, unless
                // it continues or takes back the last one.
                let later = moves_of(line.content);
                let earlier = std::mem::replace(&mut moves, later);
                let is_related =
                    later.starts_with(earlier) || earlier.starts_with(later) && !later.is_empty();
                if !is_answered(below) || !was_asked && !is_related {
                    break;
                }
                true
            }
            _ if matches!(word, "ok" | "newgame") || COMMANDS.contains(&word) => true,
            _ if is_answered(below) => true,
            LineKind::Blank | LineKind::Comment | LineKind::Annotation => false,
            LineKind::Doubtful | LineKind::Prose => false,
            _ => break,
        };
        if is_protocol {
            end = at + line.length;
            was_asked = matches!(word, "newgame" | "play" | "pass" | "undo");
        }
    }
    end
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    // The last game string, and the commands that came after it.
    let mut string = "Base";
    let mut commands = Vec::new();
    let mut lines = TextLine::all(text).map(|(_, line)| line.content).peekable();
    while let Some(content) = lines.next() {
        let is_refused =
            lines.peek().is_some_and(|next| matches!(command(next).0, "err" | "invalidmove"));
        match command(content) {
            _ if has_game_string_head(content) => {
                string = content;
                commands.clear();
            }
            ("newgame", argument) if !argument.is_empty() => string = argument,
            ("play" | "pass" | "undo", _) if !is_refused => commands.push(content),
            _ => {}
        }
    }
    if string == "Base" {
        record.variant = Some(crate::rules::Variant::BASE);
    } else {
        let span = span_of(string, text);
        let line_end = text[span.end..].find('\n').map_or(span.end, |at| span.end + at + 1);
        uhp::read(text, span.start..line_end, record)?;
    }
    for content in commands {
        match command(content) {
            ("undo", count) => {
                let kept = record.plies.len().saturating_sub(count.parse().unwrap_or(1));
                record.plies.truncate(kept);
                record.claim = None;
            }
            ("play", played) => record.push_text(played, span_of(played, text))?,
            _ => record.push_text(content, span_of(content, text))?,
        }
    }
    Ok(())
}
