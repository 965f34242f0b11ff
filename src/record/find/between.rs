//! Handles the text between two games. A line that belongs to no game is cut together with the
//! nearest game, and becomes a warning of that game.

use super::start::{GameFragment, LineStart};
use super::{Cut, Extent, NeedsMore, Splitter, SplitterState, Syntax, TextWindow};
use crate::record::lexer::{IgnoredText, LineKind, NEAR, TextLine, unwrapped};
use crate::record::pgn::Comment;
use crate::record::table::is_lone_heading;
use crate::record::{Cause, Fault, console, json, sgf, span_of};

/// What a line leads to.
enum LineOutcome {
    /// A cut that ends at this offset.
    Cut(Cut, usize),
    /// This many bytes are not a game, and are skipped.
    Skip(usize),
}

impl Splitter {
    /// Cuts the next game with the ignored lines around it. If no game is near, it cuts those lines
    /// alone.
    pub(super) fn cut_between(&mut self, window: TextWindow) -> Result<(Cut, usize), NeedsMore> {
        let text = window.text;
        let mut first_game_part = None;
        let mut at = 0;
        while at < text.len() && at <= 2 * NEAR {
            let line = TextLine::at(&text[at..]);
            let start = self.start(&text[at..], &line);
            let is_heading = matches!(start, Some((LineStart::Heading(_), _)));
            match self.handle_line(window, at, &line, start)? {
                LineOutcome::Cut(Cut::Game(extent), end) => {
                    return Ok(self.finish(window, extent, end));
                }
                LineOutcome::Cut(cut, end) if at == 0 => return Ok((cut, end)),
                // The ignored lines above it are cut first.
                LineOutcome::Cut(..) => {
                    self.state = SplitterState::Between;
                    break;
                }
                LineOutcome::Skip(length) => {
                    let is_comment = line.content.starts_with('{');
                    if !is_heading && !is_comment && IgnoredText::of(&line).is_part_of_a_game() {
                        first_game_part.get_or_insert(at);
                    }
                    at += length;
                }
            }
        }
        if window.is_whole && self.previous.is_none() && is_lone_heading(text) {
            let fault = Fault::new(Cause::NotARecord, "this table has a heading, but no rows");
            return Ok((Cut::Fault(fault.at_start_of(text)), text.len()));
        }
        Ok(match first_game_part {
            None => (Cut::Filler, at),
            Some(0) => {
                let message = "this looks like part of a game, but stands in none";
                let fault = Fault::new(Cause::Syntax, message).at_start_of(text);
                (Cut::Fault(fault), TextLine::at(text).length)
            }
            Some(start) => (Cut::Filler, start),
        })
    }

    fn handle_line(
        &mut self,
        window: TextWindow,
        at: usize,
        line: &TextLine,
        start: Option<(LineStart, usize)>,
    ) -> Result<LineOutcome, NeedsMore> {
        let text = window.text;
        let Some((start, label)) = start else { return self.handle_typed_line(window, at, line) };
        let from = at + label.max(line.start);
        let (syntax, body) = match start {
            LineStart::Moves(_) => return self.handle_typed_line(window, at, line),
            LineStart::Sgf => {
                (Syntax::Sgf, from..from + sgf::game_length(&text[from..], window.is_whole))
            }
            LineStart::Json => {
                let (mut cut, end) = self.cut_json(text, from, 0, line.is_wrapped);
                if let Cut::Game(extent) = &mut cut {
                    extent.ignored_above = at;
                }
                return Ok(LineOutcome::Cut(cut, end));
            }
            LineStart::Console => (Syntax::Console, at..at + console::game_length(&text[at..])),
            LineStart::Position => (Syntax::Position, from..at + line.length),
            LineStart::Heading(columns) => {
                let length = columns.heading_length();
                if let Some(reason) = &columns.refusal {
                    let fault = Fault::new(Cause::Table, reason).at_start_of(text);
                    if at == 0 {
                        self.table = Some(columns.into());
                    }
                    return Ok(LineOutcome::Cut(Cut::Fault(fault), length));
                }
                let columns = self.table.insert(columns.into());
                self.previous = Some(Syntax::Row(columns.clone()));
                return Ok(LineOutcome::Skip(length));
            }
            LineStart::Row => return self.handle_row(window, at, line),
            LineStart::Fragment(fragment) => return Ok(cut_fragment(&text[at..], fragment)),
        };
        let is_wrapped = line.is_wrapped && matches!(syntax, Syntax::Sgf);
        let label = span_of(unwrapped(&text[at..at + label]), text);
        let extent = Extent { ignored_above: at, label, is_wrapped, ..Extent::new(syntax, body) };
        let end = extent.body.end;
        Ok(LineOutcome::Cut(Cut::Game(extent), end))
    }

    /// Handles a line of typed text. It starts a game only if the rest of a game follows.
    fn handle_typed_line(
        &mut self,
        window: TextWindow,
        at: usize,
        line: &TextLine,
    ) -> Result<LineOutcome, NeedsMore> {
        if let Some((extent, end)) = self.typed_game(window, at, line)? {
            return Ok(LineOutcome::Cut(Cut::Game(extent), end));
        } else if line.content.starts_with('{') {
            match Comment::at(&window.text[at + line.start..]) {
                Comment::Closed { length } => return Ok(LineOutcome::Skip(line.start + length)),
                Comment::Unclosed { reaches_end: true, .. } => window.ask_for_more()?,
                Comment::Unclosed { .. } => {}
            }
        } else if at == 0 && self.interrupts_game_strings(line) {
            return Ok(cut_fragment(window.text, GameFragment::GameString));
        }
        Ok(LineOutcome::Skip(line.length))
    }

    fn handle_row(
        &self,
        window: TextWindow,
        at: usize,
        line: &TextLine,
    ) -> Result<LineOutcome, NeedsMore> {
        let Some(columns) = &self.table else { return Ok(LineOutcome::Skip(line.length)) };
        let row = columns.row(&window.text[at..]);
        if row.may_continue {
            window.ask_for_more()?;
        }
        if columns.refusal.is_some() {
            return Ok(LineOutcome::Cut(Cut::Filler, at + row.length));
        } else if !columns.kind_of(&row).is_game() {
            return Ok(LineOutcome::Skip(row.length));
        } else if let Some(fault) = columns.fault_of(&row, window.text) {
            return Ok(LineOutcome::Cut(Cut::Fault(fault), at + row.length));
        }
        let extent = Extent::new(Syntax::Row(columns.clone()), at..at + row.length);
        Ok(LineOutcome::Cut(Cut::Game(extent), at + row.length))
    }

    /// Cuts the next part of JSON. It starts at the offset `from`, inside `depth` open brackets.
    pub(super) fn cut_json(
        &mut self,
        text: &str,
        from: usize,
        depth: usize,
        is_wrapped: bool,
    ) -> (Cut, usize) {
        let json::JsonPart { found, unread, end, depth } = json::next_part(text, from, depth);
        self.state = if depth == 0 {
            SplitterState::Between
        } else {
            SplitterState::InJson { depth, is_wrapped }
        };
        self.previous = Some(Syntax::Json);
        self.layout = None;
        let cut = match found {
            Ok(Some(body)) => {
                let extent = Extent::new(Syntax::Json, body);
                Cut::Game(Extent { ignored_above: 0, label: unread, is_wrapped, ..extent })
            }
            Ok(None) => Cut::Filler,
            Err(fault) => Cut::Fault(fault),
        };
        (cut, end)
    }

    /// Whether a line is probably a damaged game string, because it is prose directly below a game
    /// string.
    fn interrupts_game_strings(&self, line: &TextLine) -> bool {
        matches!(self.previous, Some(Syntax::Uhp))
            && !self.is_after_gap
            && matches!(line.kind, LineKind::Prose | LineKind::Doubtful)
            && !matches!(
                IgnoredText::of(line),
                IgnoredText::Heading | IgnoredText::Players | IgnoredText::Date
            )
    }

    fn finish(&mut self, window: TextWindow, mut extent: Extent, end: usize) -> (Cut, usize) {
        extent.is_first = self.previous.is_none() || extent.follows_its_heading(window.text);
        if matches!(extent.syntax, Syntax::Pgn | Syntax::Uhp | Syntax::Arena) {
            self.read_headings(window.text, &mut extent);
        } else {
            self.layout = None;
        }
        self.previous = Some(extent.syntax.clone());
        self.is_after_gap = false;
        let tail =
            if self.state == SplitterState::Between { self.tail_length(window, end) } else { 0 };
        (Cut::Game(extent), end + tail)
    }

    /// The length of the text after a game that is reported with it: the ignored lines directly
    /// below it, or all of them if no game follows.
    fn tail_length(&self, window: TextWindow, from: usize) -> usize {
        let text = &window.text[from..];
        let mut is_apart = false;
        let mut adjacent = 0;
        for (at, line) in TextLine::all(text) {
            let is_ignored = match self.start(&text[at..], &line) {
                Some((LineStart::Row, _)) => !self.is_game_row(&text[at..]),
                Some(_) => false,
                None => is_apart || !self.interrupts_game_strings(&line),
            };
            if !is_ignored
                || at + line.length > 2 * NEAR
                || self.may_open_a_game(window, from + at, &line)
            {
                return adjacent;
            }
            // The rest of the line on which an SGF tree or a JSON object ends does not count as a
            // blank line.
            is_apart |= line.kind == LineKind::Blank && window.text[..from + at].ends_with('\n');
            is_apart |= line.is_value() || self.heads_next_game(&line);
            if !is_apart {
                adjacent = at + line.length;
            }
        }
        if window.is_whole { text.len() } else { adjacent }
    }

    fn is_game_row(&self, text: &str) -> bool {
        self.table.as_ref().is_some_and(|columns| columns.row_at(text).is_game())
    }
}

impl Extent {
    /// Whether it is the first row of its table or the first game of its JSON.
    fn follows_its_heading(&self, text: &str) -> bool {
        match &self.syntax {
            Syntax::Row(columns) => {
                text[..self.ignored_above].lines().any(|l| columns.is_heading(l))
            }
            Syntax::Json => true,
            _ => false,
        }
    }
}

/// Cuts a fragment of a game, which counts as an unreadable game.
fn cut_fragment(text: &str, fragment: GameFragment) -> LineOutcome {
    let is_new = |line: &TextLine| {
        fragment != GameFragment::Sgf
            || matches!(line.kind, LineKind::Tag(_) | LineKind::Moves { .. } | LineKind::Start(_))
    };
    let next = TextLine::all(text).skip(1).find(|(_, line)| is_new(line));
    let fault = Fault::new(Cause::Syntax, fragment.message()).at_start_of(text);
    LineOutcome::Cut(Cut::Fault(fault), next.map_or(text.len(), |(at, _)| at))
}
