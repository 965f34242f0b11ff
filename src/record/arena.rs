//! A log that a player copied from Board Game Arena. Each line has a name and a move, and the
//! oldest or the newest comes first. The other words are in the player's language, so the reader
//! relies on them as little as it can.

use super::claim::{Claim, PlayerAction, StatedResult};
use super::lexer::{
    IgnoredText, LineKind, NEAR, TextLine, Word, before_remarks, is_exact_piece_name, next_contents,
};
use super::{Ending, Fault, Record, Span, span_of};
use crate::notation::Written;
use crate::rules::{Color, Outcome};
use crate::text::{is_blank, trimmed};

pub(super) const SITE: &str = "boardgamearena.com";
const PROPOSES: &str = " has proposed a draw";
const ACCEPTS: &str = " has accepted";
const CONCEDES: &str = " concedes";
/// The most words in a name, on a line whose move is not in brackets.
const MAX_NAME_WORDS: usize = 4;

/// A line with a move.
#[derive(Clone, Copy)]
struct LoggedMove<'a> {
    name: &'a str,
    written: &'a str,
    is_bracketed: bool,
}

impl<'a> LoggedMove<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let line = &line[..line.floor_char_boundary(256)];
        Self::bracketed(line).or_else(|| Self::bare(line))
    }

    /// `ann [wG1 ] places a new Grasshopper`
    fn bracketed(line: &'a str) -> Option<Self> {
        let (before, rest) = line.split_once('[')?;
        let written = trimmed(rest.split_once(']')?.0);
        let is_move = Word::all(written).count() <= 2
            && Word::all(written)
                .any(|(kind, word)| is_exact_piece_name(word) || kind == Word::Reference);
        let is_annotation = before.contains('{') || Word::all(before).any(Word::is_surely_a_move);
        if !is_move || is_annotation {
            return None;
        }
        Some(Self { name: name_in(before), written, is_bracketed: true })
    }

    /// `ann wA3 wA2-`
    fn bare(line: &'a str) -> Option<Self> {
        let mut words =
            line.split(is_blank).filter(|word| !word.is_empty()).take(MAX_NAME_WORDS + 3);
        let first = words.next().filter(|&word| !is_exact_piece_name(word))?;
        let start = span_of(words.find(|&word| is_exact_piece_name(word))?, line).start;
        let (before, written) = line.split_at(start);
        let is_list = before_remarks(line) != line
            || Word::all(before).all(|(kind, _)| !matches!(kind, Word::Other))
            || matches!(first, "play" | "newgame");
        if is_list || Written::parse(written) == Written::Garbled {
            return None;
        }
        Some(Self { name: name_in(before), written, is_bracketed: false })
    }

    fn is_first(self) -> bool {
        matches!(Written::parse(self.written), Written::Alone(_))
    }
}

/// A player's name without the heading or the time of day that may stand before it.
fn name_in(before: &str) -> &str {
    let is_time = |word: &str| {
        let word = word.trim_matches(['[', ']']);
        word.contains([':', '.', '/', '-']) && !word.contains(char::is_alphabetic)
            || matches!(word, "AM" | "PM")
    };
    let mut name = trimmed(before);
    if let Some((heading, rest)) = name.split_once(':')
        && heading.contains(is_blank)
        && trimmed(heading).ends_with(|last: char| last.is_ascii_digit())
        && !rest.starts_with(|first: char| first.is_ascii_digit())
    {
        name = trimmed(rest);
    }
    while let Some(first) = name.split(is_blank).next().filter(|&word| is_time(word)) {
        name = trimmed(&name[first.len()..]);
    }
    trimmed(name.trim_end_matches(':'))
}

/// Whether a line starts a log. Without brackets, more lines are needed to tell a log from prose.
pub(super) fn opens(content: &str, below: &str) -> bool {
    // A log with the newest move first starts with how the game ended.
    let Some(entry) = LoggedMove::read(content) else {
        return announces_end(content) && continues_backwards(below);
    };
    let later: Vec<_> = next_contents(below).take(8).filter_map(LoggedMove::read).collect();
    match later.len() {
        0 => entry.is_bracketed && entry.is_first(),
        1 => entry.is_first() || later[0].is_first(),
        _ => true,
    }
}

/// The length of the log that a text starts with, and of the sentences that close it.
pub(super) fn game_length(text: &str) -> usize {
    let mut first: Option<LoggedMove> = None;
    let mut end = 0;
    let mut is_complete = false;
    let mut names = Vec::new();
    for (at, line) in TextLine::all(text) {
        let entry = LoggedMove::read(line.content);
        if let Some(entry) = entry
            && names.len() < 2
        {
            names.push(entry.name);
        }
        let is_typo = || {
            line.content.split_once('[').is_some_and(|(before, _)| names.contains(&name_in(before)))
        };
        // In a log with brackets, a move without them is not part of the log.
        let needs_brackets = first.is_some_and(|first| first.is_bracketed);
        let log_move = entry.filter(|entry| entry.is_bracketed || !needs_brackets);
        match (log_move, &line.kind) {
            _ if at > end + NEAR => break,
            (Some(_), _) if is_complete => break,
            (Some(entry), _) => match first {
                Some(first) if entry.is_first() && first.is_first() => break,
                Some(_) => is_complete = entry.is_first(),
                None => first = Some(entry),
            },
            (None, _) if is_typo() => {}
            (_, LineKind::Prose | LineKind::Doubtful)
                if !is_complete
                    && announces_end(line.content)
                    && !continues_backwards(&text[at + line.length..]) => {}
            (
                _,
                LineKind::Blank
                | LineKind::Prose
                | LineKind::Doubtful
                | LineKind::Comment
                | LineKind::Annotation,
            ) => {
                continue;
            }
            _ if entry.is_some() => continue,
            _ => break,
        }
        end = at + line.length;
    }
    end
}

fn announces_end(line: &str) -> bool {
    line.contains(ACCEPTS) || resigner(line).is_some()
}

/// Whether a text continues with moves other than a first move. After the end of a game, that means
/// that the log lists the newest move first.
fn continues_backwards(text: &str) -> bool {
    let next = next_contents(text).find(|line| !line.contains(PROPOSES));
    next.and_then(LoggedMove::read).is_some_and(|entry| !entry.is_first())
}

/// The name in `ann concedes the game` or, from a chat, in `ann: resign`.
fn resigner(line: &str) -> Option<&str> {
    let in_chat = line
        .rsplit_once(':')
        .filter(|(_, word)| PlayerAction::read(trimmed(word)) == Some(PlayerAction::Resign));
    line.split_once(CONCEDES).or(in_chat).map(|(before, _)| name_in(before))
}

/// Reads the log in a part of a text.
pub(super) fn read(text: &str, part: Span, record: &mut Record) -> Result<(), Fault> {
    let lines: Vec<_> = TextLine::all(&text[part]).map(|(_, line)| line).collect();
    let entries = || lines.iter().filter_map(|line| LoggedMove::read(line.content));
    let has_brackets = entries().any(|entry| entry.is_bracketed);
    let entries: Vec<_> = entries().filter(|entry| entry.is_bracketed == has_brackets).collect();
    let is_backwards =
        matches!(entries[..], [first, .., last] if !first.is_first() && last.is_first());
    let mut names: Vec<_> = entries.iter().map(|entry| entry.name).collect();
    if is_backwards {
        names.reverse();
    }
    name_players(&names, record);
    record.omits_passes = true;
    if has_brackets {
        record.header.site = SITE.into();
    }
    let mut log = ArenaLogReader { text, record, has_brackets, is_draw_offered: false };
    if is_backwards {
        lines.iter().rev().try_for_each(|line| log.read_line(line))
    } else {
        lines.iter().try_for_each(|line| log.read_line(line))
    }
}

/// Sets the players from the name beside each move, if those names are of two people.
pub(super) fn name_players(movers: &[&str], record: &mut Record) {
    let white = movers.first().copied().unwrap_or("");
    let black = movers.iter().copied().find(|&name| name != white).unwrap_or("");
    let is_side =
        |name: &str| Color::ALL.iter().any(|color| name.eq_ignore_ascii_case(color.name()));
    let is_named = record.header.players.iter().any(|name| !name.is_empty());
    if movers.iter().all(|&name| name == white || name == black) && !is_side(white) && !is_named {
        record.set_tag("White", white, 0..0);
        record.set_tag("Black", black, 0..0);
    }
}

/// Ends the game by the resignation of the player with this name.
pub(super) fn concede(name: &str, span: Span, record: &mut Record) {
    match record.header.side_of(name) {
        Some(loser) => {
            let stated = StatedResult::from(Claim::Result(Outcome::Win(loser.opponent())));
            record.state_result(StatedResult { ending: Some(Ending::Resignation), ..stated }, span);
        }
        None => record.warn_of_unknown_result(&format!("{name} concedes"), span),
    }
}

struct ArenaLogReader<'a> {
    text: &'a str,
    record: &'a mut Record,
    has_brackets: bool,
    is_draw_offered: bool,
}

impl ArenaLogReader<'_> {
    fn read_line(&mut self, line: &TextLine) -> Result<(), Fault> {
        let content = line.content;
        let span = span_of(content, self.text);
        if let Some(entry) =
            LoggedMove::read(content).filter(|e| e.is_bracketed == self.has_brackets)
        {
            self.is_draw_offered = false;
            return self.record.push_text(entry.written, span_of(entry.written, self.text));
        } else if let Some(typo) = self.typo(content) {
            return self.record.push(Written::Garbled, span_of(typo, self.text));
        } else if content.contains(PROPOSES) {
            self.is_draw_offered = true;
        } else if content.contains(ACCEPTS) && self.is_draw_offered {
            self.record.state_ending(Ending::Agreement, span);
        } else if let Some(name) = resigner(content) {
            concede(name, span, self.record);
        } else if IgnoredText::of(line).is_part_of_a_game() {
            self.record.ignore_line(line, self.text, None);
        }
        Ok(())
    }

    /// The text in brackets after a player's name, on a line that has no valid move.
    fn typo<'c>(&self, content: &'c str) -> Option<&'c str> {
        let (before, rest) = content.split_once('[')?;
        self.record.header.side_of(name_in(before))?;
        Some(rest.split(']').next().unwrap_or(rest))
    }
}
