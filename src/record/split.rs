//! Finds where each game of a text starts and ends, without reading its moves.
//!
//! Every game is known by its own first line, so one text may mix formats.

use super::claim::read_result;
use super::{Cause, Fault, MAX_BYTES, Syntax, first_line, json, pgn, sgf, uhp};
use crate::text::is_blank;

/// A format may look this far past the end of a game to find that end.
pub(super) const LOOKAHEAD: usize = 1024;

/// What a stretch of text is.
#[derive(Debug)]
pub(crate) enum Cut {
    Game(Syntax),
    /// A game that is known to be unreadable.
    Fault(Fault),
    /// Blank lines, comments, titles, or the wrapping round a list of games.
    Filler,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    BetweenGames,
    /// Inside a JSON list of games, at this depth.
    InList(usize),
    /// Passing over a game that is too long.
    Skipping { in_line: bool, after_tag: bool },
}

/// Cuts one text, which may arrive in parts, into games.
#[derive(Clone, Copy, Default)]
pub(crate) struct Splitter {
    state: State,
    previous: Option<Syntax>,
    /// The blank bytes passed over since a game or a line ended. They count as a line too.
    blanks: usize,
}

impl Splitter {
    /// What `text` starts with, and its length. `None` asks for more text or, if the text
    /// `is_whole`, says that nothing is left.
    pub fn next(&mut self, text: &str, is_whole: bool) -> Option<(Cut, usize)> {
        if text.is_empty() {
            let was_open = is_whole && matches!(std::mem::take(&mut self.state), State::InList(_));
            let fault = || Fault::cut_off("inside its list of games", text);
            return was_open.then(|| (Cut::Fault(fault()), 0));
        }
        // A window keeps the cost of each search in proportion to the game, not to the buffer.
        let mut size = 16 * LOOKAHEAD;
        loop {
            let window = &text[..text.floor_char_boundary(size)];
            let is_last = window.len() == text.len();
            let mut next = *self;
            let (cut, length) = next.cut(window, is_whole && is_last);
            if length.max(next.blanks) > MAX_BYTES {
                self.blanks = 0;
                self.state = State::Skipping { in_line: true, after_tag: text.starts_with('[') };
                let fault = Fault::limit("a game or line is longer than 16 MiB").at(0..0);
                return Some((Cut::Fault(fault), 0));
            } else if length + LOOKAHEAD <= window.len() || is_whole && is_last {
                *self = next;
                return Some((cut, length));
            } else if is_last {
                return None;
            }
            size *= 2;
        }
    }

    /// Whether it has met a game, or a list that is meant to hold some.
    pub fn knows_the_format(&self) -> bool {
        self.previous.is_some()
    }

    fn cut(&mut self, text: &str, is_whole: bool) -> (Cut, usize) {
        if let State::Skipping { in_line, after_tag } = self.state
            && let Some(length) = self.skip(text, in_line, after_tag)
        {
            return (Cut::Filler, length);
        }
        let in_list = matches!(self.state, State::InList(_));
        let is_gap = |character| is_blank(character) || in_list && character == ',';
        if text.starts_with(is_gap) {
            let gaps = &text[..text.floor_char_boundary(LOOKAHEAD)];
            let length = gaps.find(|c| !is_gap(c)).unwrap_or(gaps.len());
            self.blanks = if gaps[..length].contains('\n') { 0 } else { self.blanks + length };
            return (Cut::Filler, length);
        }
        self.blanks = 0;
        let syntax = if in_list { Some(Syntax::Json) } else { opening(text) };
        let Some(syntax) = syntax else { return self.cut_stray(text) };
        self.previous = Some(syntax);
        let length = match syntax {
            Syntax::Uhp => line_length(text),
            Syntax::Pgn => pgn::game_length(text),
            Syntax::Sgf => sgf::game_length(text, is_whole),
            Syntax::Json => return self.cut_json(text),
        };
        (Cut::Game(syntax), length)
    }

    fn cut_json(&mut self, text: &str) -> (Cut, usize) {
        let list_depth = if let State::InList(depth) = self.state { depth } else { 0 };
        let (part, length) = json::next_part(text, list_depth);
        match part {
            json::Part::Game => return (Cut::Game(Syntax::Json), length),
            json::Part::ListStart(depth) => self.state = State::InList(depth),
            json::Part::ListEnd => self.state = State::BetweenGames,
            json::Part::CutOffGame => {
                self.state = State::BetweenGames;
                return (Cut::Game(Syntax::Json), length);
            }
        }
        (Cut::Filler, length)
    }

    /// Text that opens no game is a title, unless a game should stand there or once did.
    fn cut_stray(&self, text: &str) -> (Cut, usize) {
        let line = first_line(text);
        let mut length = line_length(text);
        if is_comment(line) {
            return (Cut::Filler, length);
        }
        let message = if sgf::is_remnant(line) {
            while length < text.len() && opening(text[length..].trim_start()).is_none() {
                length += line_length(&text[length..]);
            }
            "this part of an SGF record stands outside any game: a game starts with `(;`"
        } else if uhp::is_remnant(line) || self.previous == Some(Syntax::Uhp) {
            "this line is no game string; start it with `#` if it is a comment"
        } else if json::is_remnant(line) {
            "this part of a JSON record stands outside any game"
        } else {
            return (Cut::Filler, length);
        };
        (Cut::Fault(Fault::new(Cause::Syntax, message).at_start_of(text)), length)
    }

    /// How much to pass over, or `None` at the start of the next game.
    fn skip(&mut self, text: &str, in_line: bool, mut after_tag: bool) -> Option<usize> {
        if !in_line {
            let is_tag = pgn::starts_with_tag(text);
            let is_new = match opening(text.trim_start_matches(' ')) {
                Some(Syntax::Pgn) => is_tag && !after_tag,
                Some(Syntax::Json) => text.starts_with('{'),
                other => other.is_some(),
            };
            if is_new {
                self.state = State::BetweenGames;
                return None;
            }
            after_tag = is_tag;
        }
        let part = &text[..text.floor_char_boundary(8 * LOOKAHEAD)];
        let length = line_length(part);
        self.state = State::Skipping { in_line: !part[..length].ends_with('\n'), after_tag };
        Some(length)
    }
}

/// The format of the game that a text starts with.
fn opening(text: &str) -> Option<Syntax> {
    let head = &text[..text.floor_char_boundary(LOOKAHEAD / 4)];
    if pgn::starts_with_tag(head) {
        Some(Syntax::Pgn)
    } else if sgf::opens(head) {
        Some(Syntax::Sgf)
    } else if json::opens(head) {
        Some(Syntax::Json)
    } else if uhp::opens(head) {
        Some(Syntax::Uhp)
    } else {
        (pgn::starts_with_moves(head) || pgn::starts_with_broken_tag(head)).then_some(Syntax::Pgn)
    }
}

/// The length of the first line with its line end.
fn line_length(text: &str) -> usize {
    (first_line(text).len() + 1).min(text.len())
}

/// A comment line, or the fence round a game that was copied from a chat.
pub(super) fn is_comment(line: &str) -> bool {
    ["#", "%", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

/// Whether a file that begins like this is a game record, and not prose that may quote a game.
pub(crate) fn holds_games(head: &str) -> bool {
    const TITLE_LINES: usize = 3;
    let (mut rest, mut prose_lines, mut prose_bytes) = (head, 0, 0);
    loop {
        rest = rest.trim_start_matches(is_blank);
        match opening(rest) {
            Some(Syntax::Json) => return prose_lines <= TITLE_LINES && json::names_a_game(rest),
            Some(_) if prose_lines == 0 => return true,
            Some(_) if prose_lines <= TITLE_LINES && rest.starts_with(['[', '(']) => return true,
            Some(_) => {
                let is_play = |line: &&str| opening(line).is_some() || sgf::is_remnant(line);
                let play = rest.lines().map(str::trim_start).filter(is_play);
                return 2 * play.map(str::len).sum::<usize>() >= prose_bytes + rest.len();
            }
            None if rest.is_empty() || rest.starts_with('<') => return false,
            None if sgf::is_remnant(first_line(rest)) && prose_lines == 0 => return true,
            None if is_comment(rest) => {}
            None => (prose_lines, prose_bytes) = (prose_lines + 1, prose_bytes + line_length(rest)),
        }
        rest = &rest[line_length(rest)..];
    }
}

impl Syntax {
    /// Whether a game's text visibly reaches its end.
    pub fn is_complete(self, text: &str) -> bool {
        match self {
            Self::Uhp => text.ends_with('\n'),
            Self::Pgn => text.split_whitespace().next_back().and_then(read_result).is_some(),
            Self::Sgf => text.ends_with(')'),
            Self::Json => text.ends_with('}'),
        }
    }
}
