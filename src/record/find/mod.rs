//! Finds where each game of a text starts and ends, without reading its moves.
//!
//! Each line gets a kind (`line`), once what wraps it is taken off (`wrapping`), and a small
//! grammar over the kinds makes the games (`grammar`). Every game is known by its own first line,
//! so one text may mix formats. One rule holds for any text: whatever looks like a move, a tag or
//! a result belongs to a game, or is reported with its line (`stray`).

mod grammar;
mod line;
mod sniff;
mod stray;
mod wrapping;

pub(super) use line::{Kind, Line, next_contents};
pub(crate) use sniff::{holds_games, lists_positions, quotes_a_game};
pub(super) use stray::Look;
pub(super) use wrapping::{blanked, markup_length, undoubled};

use super::claim::read_result;
use super::{Fault, MAX_BYTES, Span, Syntax, first_line, pgn};
use crate::text::is_blank;

/// Nothing looks further than this past the end of what it cuts, so that a cut does not depend on
/// how much more of the text has arrived.
pub(super) const LOOKAHEAD: usize = 8 << 10;
/// Prose of more than so many bytes parts what stands before it from what follows.
pub(super) const NEAR: usize = LOOKAHEAD / 2;

/// How a game lies in its stretch of text.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub syntax: Syntax,
    /// The lines before and after it are stray.
    pub body: Span,
    /// Whether its lines have quote marks or markup round them.
    pub is_wrapped: bool,
}

/// What a stretch of text is.
#[derive(Debug)]
pub(crate) enum Cut {
    Game(Layout),
    /// A game that is known to be unreadable.
    Fault(Fault),
    /// Blank lines, comments, headings, or the wrapping round a list of games.
    Filler,
}

#[derive(Clone, Default)]
enum State {
    #[default]
    Between,
    /// Inside a JSON list of games, at this depth.
    InList { depth: usize, is_wrapped: bool },
    /// Below the heading of a table, with the syntax of its rows.
    InTable(Syntax),
    /// Passing over a game that is too long.
    Skipping { in_line: bool, after_tag: bool },
}

/// Cuts one text, which may arrive in parts, into games.
#[derive(Clone, Default)]
pub(crate) struct Splitter {
    state: State,
    previous: Option<Syntax>,
    /// Whether a blank line has come since the previous game.
    is_after_gap: bool,
    /// The blank bytes passed over since a game or a line ended. They count as a line too.
    blanks: usize,
    takes_positions: bool,
}

impl Splitter {
    /// One that also takes a line with a position for a game, if asked to.
    pub fn new(takes_positions: bool) -> Self {
        Self { takes_positions, ..Self::default() }
    }

    /// What `text` starts with, and its length. `None` asks for more text or, if the text
    /// `is_whole`, says that nothing is left.
    pub fn next(&mut self, text: &str, is_whole: bool) -> Option<(Cut, usize)> {
        if text.is_empty() {
            let was_open =
                is_whole && matches!(std::mem::take(&mut self.state), State::InList { .. });
            let fault = || Fault::cut_off("inside its list of games", text);
            return was_open.then(|| (Cut::Fault(fault()), 0));
        }
        // A window keeps the cost of each search in proportion to the game, not to the buffer.
        let mut size = 4 * LOOKAHEAD;
        loop {
            let window = &text[..text.floor_char_boundary(size)];
            let is_last = window.len() == text.len();
            let mut next = self.clone();
            let (cut, length) = next.cut(window, is_whole && is_last);
            if length.max(next.blanks) > MAX_BYTES {
                self.blanks = 0;
                self.state = State::Skipping { in_line: true, after_tag: text.starts_with('[') };
                let fault = Fault::limit("a game or line is longer than 16 MiB").at(0..0);
                return Some((Cut::Fault(fault), 0));
            } else if length + LOOKAHEAD <= window.len() || is_whole && is_last {
                *self = next;
                self.is_after_gap &= matches!(cut, Cut::Filler);
                return Some((cut, length));
            } else if is_last {
                return None;
            }
            size *= 2;
        }
    }

    /// Whether both stand between games, and would cut any text alike from there.
    pub fn is_in_step_with(&self, other: &Self) -> bool {
        let summary = |splitter: &Self| {
            let Self { state, previous, is_after_gap, blanks, takes_positions } = splitter;
            let previous = previous.as_ref().map(std::mem::discriminant);
            matches!(state, State::Between).then_some((
                previous,
                *is_after_gap,
                *blanks,
                *takes_positions,
            ))
        };
        summary(self).is_some() && summary(self) == summary(other)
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
        let gap = self.gap_length(text);
        if gap > 0 {
            let has_line_end = text.bytes().take(gap).any(|byte| byte == b'\n');
            self.blanks = if has_line_end { 0 } else { self.blanks + gap };
            self.is_after_gap |= has_line_end;
            return (Cut::Filler, gap);
        }
        self.blanks = 0;
        match self.state {
            State::InList { .. } => self.cut_json(text),
            _ => self.cut_text(text, is_whole),
        }
    }

    fn gap_length(&self, text: &str) -> usize {
        let near = &text[..text.floor_char_boundary(NEAR)];
        let rest = match self.state {
            State::InList { .. } => {
                near.trim_start_matches(|c| is_blank(c) || c == ',' || c == '>')
            }
            // A tab at the start of a row is an empty cell.
            State::InTable(_) => near.trim_start_matches(|c| is_blank(c) && c != '\t'),
            _ if near.starts_with(|first: char| first.is_ascii_graphic()) => near,
            _ if !near.starts_with('\n') && super::table::Columns::of_heading(near).is_some() => {
                near.trim_start_matches(|c| is_blank(c) && c != '\t')
            }
            _ => match near.trim_start_matches(is_blank) {
                // Stop at the start of a line, which may be the heading of a table.
                rest if near[..near.len() - rest.len()].ends_with("\n\t") => {
                    &near[near.len() - rest.len() - 1..]
                }
                rest => rest,
            },
        };
        near.len() - rest.len()
    }

    /// How much to pass over, or `None` at the start of the next game.
    fn skip(&mut self, text: &str, in_line: bool, mut after_tag: bool) -> Option<usize> {
        let part = &text[..text.floor_char_boundary(LOOKAHEAD)];
        if !in_line {
            let is_tag = pgn::starts_with_tag(part);
            let is_new = match Line::at(part).kind {
                Kind::Tag(_) => is_tag && !after_tag,
                Kind::Start(Syntax::Json) => part.starts_with('{'),
                kind => matches!(kind, Kind::Start(_)),
            };
            if is_new {
                self.state = State::Between;
                return None;
            }
            after_tag = is_tag;
        }
        let length = (first_line(part).len() + 1).min(part.len());
        self.state = State::Skipping { in_line: !part[..length].ends_with('\n'), after_tag };
        Some(length)
    }
}

impl Layout {
    /// A text that is one game and nothing else.
    pub fn whole(syntax: Syntax, text: &str) -> Self {
        Self { syntax, body: 0..text.len(), is_wrapped: false }
    }

    /// Whether the game in this text visibly reaches its end.
    pub fn is_complete(&self, text: &str) -> bool {
        let body = &text[self.body.clone()];
        match self.syntax {
            Syntax::Uhp | Syntax::Row(_) | Syntax::Position => body.ends_with('\n'),
            Syntax::Pgn => body.split_whitespace().next_back().and_then(read_result).is_some(),
            Syntax::Sgf => body.ends_with(')'),
            Syntax::Json => body.ends_with(['}', ']']),
            Syntax::Arena | Syntax::Console => false,
        }
    }
}
