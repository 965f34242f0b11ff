//! Handles the text between two games. A line that belongs to no game is cut together with the
//! nearest game, and becomes a warning of that game.

use super::start::{Remnant, Start};
use super::{Cut, Extent, NeedsMore, Splitter, State, Syntax, Window};
use crate::record::lexer::{Line, LineKind, NEAR, Stray, unwrapped};
use crate::record::pgn::Comment;
use crate::record::{Cause, Fault, console, json, sgf, span_of};

/// What a line leads to.
enum Step {
    /// A cut that ends at this offset.
    Cut(Cut, usize),
    /// This many bytes are not a game, and are skipped.
    Pass(usize),
}

impl Splitter {
    /// Cuts the next game with the ignored lines around it. If no game is near, it cuts those lines
    /// alone.
    pub(super) fn cut_between(&mut self, window: Window) -> Result<(Cut, usize), NeedsMore> {
        let text = window.text;
        let mut first_loss = None;
        let mut at = 0;
        while at < text.len() && at <= 2 * NEAR {
            let line = Line::at(&text[at..]);
            let start = self.start(&text[at..], &line);
            let is_heading = matches!(start, Some((Start::Heading(_), _)));
            match self.step(window, at, &line, start)? {
                Step::Cut(Cut::Game(extent), end) => return Ok(self.finish(window, extent, end)),
                Step::Cut(cut, end) if at == 0 => return Ok((cut, end)),
                // The ignored lines above it are cut first.
                Step::Cut(..) => {
                    self.state = State::Between;
                    break;
                }
                Step::Pass(length) => {
                    let is_comment = line.content.starts_with('{');
                    if !is_heading && !is_comment && Stray::of(&line).is_part_of_a_game() {
                        first_loss.get_or_insert(at);
                    }
                    at += length;
                }
            }
        }
        Ok(match first_loss {
            None => (Cut::Filler, at),
            Some(0) => {
                let message = "this looks like part of a game, but stands in none";
                let fault = Fault::new(Cause::Syntax, message).at_start_of(text);
                (Cut::Fault(fault), Line::at(text).length)
            }
            Some(start) => (Cut::Filler, start),
        })
    }

    fn step(
        &mut self,
        window: Window,
        at: usize,
        line: &Line,
        start: Option<(Start, usize)>,
    ) -> Result<Step, NeedsMore> {
        let text = window.text;
        let Some((start, label)) = start else { return self.step_over(window, at, line) };
        let from = at + label.max(line.start);
        let (syntax, body) = match start {
            Start::Moves(_) => return self.step_over(window, at, line),
            Start::Sgf => {
                (Syntax::Sgf, from..from + sgf::game_length(&text[from..], window.is_whole))
            }
            Start::Json => {
                let (mut cut, end) = self.cut_json(text, from, 0, line.is_wrapped);
                if let Cut::Game(extent) = &mut cut {
                    extent.strays_above = at;
                }
                return Ok(Step::Cut(cut, end));
            }
            Start::Console => (Syntax::Console, at..at + console::game_length(&text[at..])),
            Start::Position => (Syntax::Position, from..at + line.length),
            Start::Heading(columns) => {
                let length = columns.heading_length();
                let columns = self.table.insert(columns.into());
                self.previous = Some(Syntax::Row(columns.clone()));
                return Ok(Step::Pass(length));
            }
            Start::Row => return self.step_over_row(window, at, line),
            Start::Remnant(remnant) => return Ok(cut_remnant(&text[at..], remnant)),
        };
        let is_wrapped = line.is_wrapped && matches!(syntax, Syntax::Sgf);
        let label = span_of(unwrapped(&text[at..at + label]), text);
        let extent = Extent { strays_above: at, label, is_wrapped, ..Extent::new(syntax, body) };
        let end = extent.body.end;
        Ok(Step::Cut(Cut::Game(extent), end))
    }

    /// Handles a line of typed text. It starts a game only if the rest of a game follows.
    fn step_over(&mut self, window: Window, at: usize, line: &Line) -> Result<Step, NeedsMore> {
        if let Some((extent, end)) = self.typed_game(window, at, line)? {
            return Ok(Step::Cut(Cut::Game(extent), end));
        } else if line.content.starts_with('{') {
            match Comment::at(&window.text[at + line.start..]) {
                Comment::Closed { length } => return Ok(Step::Pass(line.start + length)),
                Comment::Unclosed { reaches_end: true, .. } => window.ask_for_more()?,
                Comment::Unclosed { .. } => {}
            }
        } else if at == 0 && self.interrupts_game_strings(line) {
            return Ok(cut_remnant(window.text, Remnant::GameString));
        }
        Ok(Step::Pass(line.length))
    }

    fn step_over_row(&self, window: Window, at: usize, line: &Line) -> Result<Step, NeedsMore> {
        let Some(columns) = &self.table else { return Ok(Step::Pass(line.length)) };
        let row = columns.row(&window.text[at..]);
        if row.may_go_on {
            window.ask_for_more()?;
        }
        if !columns.kind_of(&row).is_game() {
            return Ok(Step::Pass(row.length));
        }
        let extent = Extent::new(Syntax::Row(columns.clone()), at..at + row.length);
        Ok(Step::Cut(Cut::Game(extent), at + row.length))
    }

    /// Cuts the next part of JSON. It starts at the offset `from`, inside `depth` open brackets.
    pub(super) fn cut_json(
        &mut self,
        text: &str,
        from: usize,
        depth: usize,
        is_wrapped: bool,
    ) -> (Cut, usize) {
        let json::Part { found, unread, end, depth } = json::next_part(text, from, depth);
        self.state = if depth == 0 { State::Between } else { State::InJson { depth, is_wrapped } };
        self.previous = Some(Syntax::Json);
        self.layout = None;
        let cut = match found {
            Ok(Some(body)) => {
                let extent = Extent::new(Syntax::Json, body);
                Cut::Game(Extent { strays_above: 0, label: unread, is_wrapped, ..extent })
            }
            Ok(None) => Cut::Filler,
            Err(fault) => Cut::Fault(fault),
        };
        (cut, end)
    }

    /// Whether a line is probably a damaged game string, because it is prose directly below a game
    /// string.
    fn interrupts_game_strings(&self, line: &Line) -> bool {
        matches!(self.previous, Some(Syntax::Uhp))
            && !self.is_after_gap
            && matches!(line.kind, LineKind::Prose | LineKind::Doubtful)
            && !matches!(Stray::of(line), Stray::Heading | Stray::Players | Stray::Date)
    }

    fn finish(&mut self, window: Window, mut extent: Extent, end: usize) -> (Cut, usize) {
        extent.is_first = self.previous.is_none() || extent.follows_its_heading(window.text);
        self.previous = Some(extent.syntax.clone());
        self.is_after_gap = false;
        if !matches!(extent.syntax, Syntax::Pgn | Syntax::Uhp | Syntax::Arena) {
            self.layout = None;
        }
        let tail = if self.state == State::Between { self.tail_length(window, end) } else { 0 };
        (Cut::Game(extent), end + tail)
    }

    /// The length of the text after a game that is reported with it: the ignored lines directly
    /// below it, or all of them if no game follows.
    fn tail_length(&self, window: Window, from: usize) -> usize {
        let text = &window.text[from..];
        let mut is_apart = false;
        let mut touching = 0;
        for (at, line) in Line::all(text) {
            let is_stray = match self.start(&text[at..], &line) {
                Some((Start::Row, _)) => !self.is_game_row(&text[at..]),
                Some(_) => false,
                None => is_apart || !self.interrupts_game_strings(&line),
            };
            if !is_stray
                || at + line.length > 2 * NEAR
                || self.may_open_a_game(window, from + at, &line)
            {
                return touching;
            }
            // The rest of the line on which an SGF tree or a JSON object ends does not count as a
            // blank line.
            is_apart |= line.kind == LineKind::Blank && window.text[..from + at].ends_with('\n');
            is_apart |= line.is_value();
            if !is_apart {
                touching = at + line.length;
            }
        }
        if window.is_whole { text.len() } else { touching }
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
                text[..self.strays_above].lines().any(|l| columns.is_heading(l))
            }
            Syntax::Json => true,
            _ => false,
        }
    }
}

/// Cuts a fragment of a game, which counts as an unreadable game.
fn cut_remnant(text: &str, remnant: Remnant) -> Step {
    let is_new = |line: &Line| {
        remnant != Remnant::Sgf
            || matches!(line.kind, LineKind::Tag(_) | LineKind::Moves { .. } | LineKind::Start(_))
    };
    let next = Line::all(text).skip(1).find(|(_, line)| is_new(line));
    let fault = Fault::new(Cause::Syntax, remnant.message()).at_start_of(text);
    Step::Cut(Cut::Fault(fault), next.map_or(text.len(), |(at, _)| at))
}
