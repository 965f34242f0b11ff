//! Finds where each game of a text starts and ends, without reading its moves.
//!
//! Three rules hold for any text:
//!
//! 1. A format with a grammar is followed to its end by that grammar: a comment, a table, JSON, SGF.
//! 2. Typed text has one layout. Each kind of value stands above the moves of all its games, or
//!    below them (`layout`). Where the text does not show which, no game gets the value.
//! 3. Whatever looks like a move, a name or a result belongs to a game, or is reported.
//!
//! Every game is known by its own first line (`start`), so one text may mix formats.

mod between;
mod headings;
mod layout;
mod moves;
mod sniff;
mod start;
mod typed;
mod values;

use std::sync::Arc;

use compact_str::CompactString;

pub(super) use headings::{Defaults, title_of};
pub(crate) use sniff::{holds_games, is_table, lists_positions, quotes_a_game};

use super::claim::read_result;
use super::lexer::{FormatSignature, LineKind, NEAR, TextLine, starts_with_tag};
use super::table::Columns;
use super::title::Title;
use super::{Fault, Format, MAX_BYTES, Span, first_line, uhp};
use crate::text::is_blank;
use layout::ValueLayout;

/// A cut is made only once this much text follows it, so that the cut does not depend on how much
/// more has arrived. Code that must look further asks for more text.
const LOOKAHEAD: usize = 4 * NEAR;

/// The ways in which a game can be written down.
#[derive(Clone, Debug)]
pub(crate) enum Syntax {
    Pgn,
    Uhp,
    Sgf,
    Json,
    /// A log that was copied from Board Game Arena.
    Arena,
    /// The commands sent to an engine, and its answers.
    Console,
    /// A row of a table with these columns.
    Row(Arc<Columns>),
    /// A position string or HOP, which stands for a game of no plies from there.
    Position,
}

/// Where a game lies in its stretch of text.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub(super) syntax: Syntax,
    /// The moves, and the names and results around them.
    pub(super) body: Span,
    pub(super) moves: Span,
    /// The lines before this offset belong to no game. Neither do those after the body.
    pub(super) ignored_above: usize,
    /// What stands beside the game, and is not read.
    pub(super) label: Span,
    /// Whether its lines have quote marks or markup around them.
    pub(super) is_wrapped: bool,
    /// Whether it is the first of its text, so that the lines above it may be a title.
    pub(super) is_first: bool,
    pub(super) defaults: Option<Arc<Defaults>>,
}

/// What a stretch of text is.
#[derive(Debug)]
pub(crate) enum Cut {
    Game(Extent),
    /// A game that is known to be unreadable.
    Fault(Fault),
    /// Blank lines, comments, headings, or the wrapping around a list of games.
    Filler,
}

/// The text from the next cut on, as far as it has arrived.
#[derive(Clone, Copy)]
struct TextWindow<'a> {
    text: &'a str,
    is_whole: bool,
}

/// The next cut depends on text that has not arrived.
struct NeedsMore;

impl TextWindow<'_> {
    /// Asks for more text, unless there is none or no game may be so long.
    fn ask_for_more(self) -> Result<(), NeedsMore> {
        if self.is_whole || self.text.len() > MAX_BYTES { Ok(()) } else { Err(NeedsMore) }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum SplitterState {
    #[default]
    Between,
    /// Inside `depth` open brackets of JSON.
    InJson { depth: usize, is_wrapped: bool },
    /// Skipping a game that is too long.
    Skipping { in_line: bool, after_tag: bool },
}

/// Cuts one text, which may arrive in parts, into games.
#[derive(Clone, Default)]
pub(crate) struct Splitter {
    state: SplitterState,
    /// The columns of the last heading. They hold for all later rows, whatever stands between.
    table: Option<Arc<Columns>>,
    /// The layout of the current typed games. It is computed when it is first needed.
    layout: Option<ValueLayout>,
    previous: Option<Syntax>,
    /// Whether a blank line has come since the previous game.
    is_after_gap: bool,
    takes_positions: bool,
    has_read_top: bool,
    /// The event and the date of all typed games.
    file_tags: Option<Arc<[(&'static str, CompactString)]>>,
    /// The round that the last heading of a section names.
    section_round: Option<u32>,
    /// Whether the previous game had a heading, and whether any heading has named players.
    has_heading: bool,
    has_names_in_headings: bool,
}

impl Splitter {
    /// With `takes_positions`, a line with a position also counts as a game.
    pub fn new(takes_positions: bool) -> Self {
        Self { takes_positions, ..Self::default() }
    }

    /// The next cut of `text`, and its length. `None` asks for more text. If the text `is_whole`,
    /// it means that nothing is left.
    pub fn next(&mut self, text: &str, is_whole: bool) -> Option<(Cut, usize)> {
        if text.is_empty() {
            if !is_whole {
                return None;
            }
            let SplitterState::InJson { .. } = std::mem::take(&mut self.state) else { return None };
            return Some((Cut::Fault(Fault::cut_off("inside its list of games", text)), 0));
        }
        // A window keeps the cost of each search in proportion to the game, not to the buffer.
        let mut size = 4 * LOOKAHEAD;
        loop {
            let part = &text[..text.floor_char_boundary(size)];
            let is_last = part.len() == text.len();
            let window = TextWindow { text: part, is_whole: is_whole && is_last };
            let mut next = self.clone();
            match next.cut(window) {
                Ok((_, length)) if length > MAX_BYTES => {
                    return Some((self.start_skipping(text), 0));
                }
                Ok((cut, length)) if length + LOOKAHEAD <= part.len() || window.is_whole => {
                    *self = next;
                    self.is_after_gap &= matches!(cut, Cut::Filler);
                    return Some((cut, length));
                }
                _ if is_last => return None,
                _ => size *= 2,
            }
        }
    }

    /// The cuts of a whole text, each with its place.
    pub fn cuts(mut self, text: &str) -> impl Iterator<Item = (Cut, Span)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let (cut, length) = self.next(&text[end..], true)?;
            end += length;
            Some((cut, end - length..end))
        })
    }

    /// Whether it has met a game, or a list that is meant to hold some.
    pub fn knows_the_format(&self) -> bool {
        self.previous.is_some()
    }

    fn cut(&mut self, window: TextWindow) -> Result<(Cut, usize), NeedsMore> {
        let text = window.text;
        match self.state {
            SplitterState::InJson { depth, is_wrapped } => {
                return Ok(self.cut_json(text, 0, depth, is_wrapped));
            }
            SplitterState::Skipping { in_line, after_tag } => {
                if let Some(length) = self.skip(text, in_line, after_tag) {
                    return Ok((Cut::Filler, length));
                }
            }
            SplitterState::Between => {}
        }
        if !self.has_read_top {
            self.read_top(window)?;
        }
        if let Some((mut extent, length)) = self.usual_game(text) {
            if (self.file_tags.is_some() || self.section_round.is_some()) && !extent.is_row() {
                self.set_defaults(&mut extent, Title::default(), 0);
            }
            self.previous = Some(extent.syntax.clone());
            return Ok((Cut::Game(extent), length));
        }
        let blank_lines = blank_lines_length(text);
        if blank_lines > 0 {
            self.is_after_gap = true;
            return Ok((Cut::Filler, blank_lines));
        }
        self.cut_between(window)
    }

    /// The fast path: a row, a game string or a tidy PGN game, with another of its kind after it.
    fn usual_game(&self, text: &str) -> Option<(Extent, usize)> {
        if let Some(columns) = &self.table {
            let length = columns.game_length(text)?;
            let extent = Extent::new(Syntax::Row(columns.clone()), 0..length);
            return columns.game_length(&text[length..]).map(|_| (extent, length));
        } else if let Some(length) = uhp::usual_length(text) {
            return Some((Extent::new(Syntax::Uhp, 0..length), length));
        }
        typed::usual_pgn(text).filter(|_| self.layout.is_none_or(ValueLayout::suits_pgn))
    }

    /// Starts to skip a game that is too long.
    fn start_skipping(&mut self, text: &str) -> Cut {
        self.state = SplitterState::Skipping { in_line: true, after_tag: text.starts_with('[') };
        Cut::Fault(Fault::limit("a game or line is longer than 16 MiB").at(0..0))
    }

    /// How many bytes to skip, or `None` at the start of the next game.
    fn skip(&mut self, text: &str, in_line: bool, mut after_tag: bool) -> Option<usize> {
        let part = &text[..text.floor_char_boundary(LOOKAHEAD)];
        if !in_line {
            let is_tag = starts_with_tag(part);
            let is_new = match TextLine::at(part).kind {
                LineKind::Tag(_) => is_tag && !after_tag,
                LineKind::Start(FormatSignature::Json) => part.starts_with('{'),
                LineKind::Start(_) => true,
                _ => self.table.as_ref().is_some_and(|columns| columns.row_at(part).is_game()),
            };
            if is_new {
                self.state = SplitterState::Between;
                return None;
            }
            after_tag = is_tag;
        }
        let length = (first_line(part).len() + 1).min(part.len());
        self.state =
            SplitterState::Skipping { in_line: !part[..length].ends_with('\n'), after_tag };
        Some(length)
    }
}

fn blank_lines_length(text: &str) -> usize {
    let near = &text[..text.floor_char_boundary(NEAR)];
    let blanks = &near[..near.len() - near.trim_start_matches(is_blank).len()];
    blanks.rfind('\n').map_or(0, |line_end| line_end + 1)
}

impl Extent {
    /// A game that is only its body, with no label or ignored lines.
    pub fn new(syntax: Syntax, body: Span) -> Self {
        Self {
            syntax,
            moves: body.clone(),
            ignored_above: body.start,
            body,
            label: 0..0,
            is_wrapped: false,
            is_first: false,
            defaults: None,
        }
    }

    pub fn is_row(&self) -> bool {
        matches!(self.syntax, Syntax::Row(_))
    }

    /// Whether it is a row of a table that has no column of moves.
    pub fn is_in_sheet_of_results(&self) -> bool {
        matches!(&self.syntax, Syntax::Row(columns) if !columns.has_column_of_moves())
    }

    /// Whether the game in this text is a row without moves.
    pub fn is_row_of_results(&self, text: &str) -> bool {
        matches!(&self.syntax, Syntax::Row(columns) if !columns.has_moves_in(&text[self.body.clone()]))
    }

    /// The format, if it is one that hivetool writes.
    pub fn format(&self) -> Option<Format> {
        match self.syntax {
            Syntax::Pgn => Some(Format::Pgn),
            Syntax::Uhp => Some(Format::Uhp),
            Syntax::Sgf => Some(Format::Sgf),
            Syntax::Json => Some(Format::JsonLines),
            _ => None,
        }
    }

    /// The same game after edits to its moves, which changed the length of its text from `from` to
    /// `to`.
    pub fn resized(&self, from: usize, to: usize) -> Self {
        let moved = |span: &Span| span.start..(span.end + to).saturating_sub(from).max(span.start);
        Self { body: moved(&self.body), moves: moved(&self.moves), ..self.clone() }
    }

    /// Whether the game in this text visibly reaches its end.
    pub fn is_complete(&self, text: &str) -> bool {
        let body = &text[self.body.clone()];
        match self.syntax {
            Syntax::Uhp | Syntax::Row(_) | Syntax::Position => body.ends_with('\n'),
            Syntax::Pgn => body.split_whitespace().next_back().and_then(read_result).is_some(),
            Syntax::Sgf => body.ends_with(')'),
            Syntax::Json => body.ends_with(['}', ']', '"']),
            Syntax::Arena | Syntax::Console => false,
        }
    }
}
