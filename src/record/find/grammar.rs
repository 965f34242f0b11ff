//! Makes games of lines: the stray lines above a game, its body, and the stray lines that end
//! with it.

use super::line::{Kind, Line};
use super::stray::Look;
use super::{Cut, Layout, NEAR, Splitter, State};
use crate::notation::looks_like_position;
use crate::record::table::Columns;
use crate::record::{Cause, Fault, Syntax, arena, console, json, pgn, sgf, uhp};
use crate::text::is_blank;

/// What a line means between games.
enum Step {
    /// A game starts so many bytes on, and takes so many from there.
    Game {
        syntax: Syntax,
        start: usize,
        length: usize,
        is_wrapped: bool,
    },
    /// So many bytes say how to read the games that follow.
    Preamble(usize),
    Remnant(&'static str),
    Stray,
}

impl Splitter {
    /// What a text that starts with no blank starts with, and its length.
    pub(super) fn cut_text(&mut self, text: &str, is_whole: bool) -> (Cut, usize) {
        if let Some(usual) = self.usual_game(text, is_whole) {
            return usual;
        }
        let mut suspect = None;
        for (at, line) in Line::all(text) {
            let mut onward = self.clone();
            match onward.step(&text[at..], &line, is_whole) {
                Step::Game { syntax, start, length, is_wrapped } => {
                    *self = Self { previous: Some(syntax.clone()), ..onward };
                    let body = at + start..at + start + length;
                    let end = body.end + self.tail_length(&syntax, &text[body.end..], is_whole);
                    return (Cut::Game(Layout { syntax, body, is_wrapped }), end);
                }
                // What is stray above a list of games is reported with the first of them.
                Step::Preamble(length) if suspect.is_some() => {
                    *self = onward;
                    return self.cut_after(text, at + length, is_whole, suspect);
                }
                Step::Preamble(length) => {
                    *self = onward;
                    return (Cut::Filler, at + length);
                }
                Step::Remnant(message) if at == 0 => return remnant(text, message),
                Step::Remnant(_) => return homeless(text, at, suspect),
                Step::Stray => {}
            }
            let look = Look::of(&line);
            // Plain prose above the first game is a title.
            if at == 0 && (look == Look::Heading || !look.is_suspect() && self.previous.is_none()) {
                return (Cut::Filler, line.length);
            }
            suspect = suspect.or(look.is_suspect().then_some(at));
            if at + line.length > NEAR {
                return homeless(text, at + line.length, suspect);
            }
        }
        homeless(text, text.len(), suspect)
    }

    /// The game that starts after so many bytes, with those bytes as its stray lines.
    fn cut_after(
        &mut self,
        text: &str,
        start: usize,
        is_whole: bool,
        suspect: Option<usize>,
    ) -> (Cut, usize) {
        let start = text.len() - text[start..].trim_start_matches(is_blank).len();
        let mut onward = self.clone();
        let first = match self.state {
            State::InList { .. } => Some(onward.cut_json(&text[start..])),
            _ => onward.row(&text[start..]),
        };
        let Some((Cut::Game(layout), length)) = first else {
            return homeless(text, start, suspect);
        };
        *self = onward;
        let end = start + length;
        let tail = self.tail_length(&layout.syntax, &text[end..], is_whole);
        (Cut::Game(Layout { body: start..end, ..layout }), end + tail)
    }

    /// The fast path: a game string with another directly after it, or a game below a tidy tag.
    fn usual_game(&mut self, text: &str, is_whole: bool) -> Option<(Cut, usize)> {
        if !matches!(self.state, State::Between) {
            return None;
        } else if let Some(length) = uhp::usual_length(text) {
            self.previous = Some(Syntax::Uhp);
            return Some((Cut::Game(Layout::whole(Syntax::Uhp, &text[..length])), length));
        }
        pgn::UsualTag::read(text)?;
        let pgn::Extent { length, is_wrapped } = pgn::extent(text)?;
        self.previous = Some(Syntax::Pgn);
        let end = length + self.tail_length(&Syntax::Pgn, &text[length..], is_whole);
        Some((Cut::Game(Layout { syntax: Syntax::Pgn, body: 0..length, is_wrapped }), end))
    }

    fn step(&mut self, text: &str, line: &Line, is_whole: bool) -> Step {
        if let Some((Cut::Game(Layout { syntax, .. }), length)) = self.row(text) {
            return Step::Game { syntax, start: 0, length, is_wrapped: false };
        }
        // In a list of positions, any other line was meant as one.
        let is_in_list =
            matches!((&self.previous, &line.kind), (Some(Syntax::Position), Kind::Prose));
        if self.takes_positions && (is_in_list || looks_like_position(line.content)) {
            let (start, is_wrapped) = (line.start, false);
            let length = line.length - start;
            return Step::Game { syntax: Syntax::Position, start, length, is_wrapped };
        }
        let syntax = match &line.kind {
            Kind::Blank | Kind::Comment => return Step::Stray,
            Kind::Start(syntax) => syntax.clone(),
            Kind::Tag(_) | Kind::TypedTag(..) | Kind::Moves { .. } => Syntax::Pgn,
            &Kind::Label(end) => {
                let start = line.start + end;
                return match self.step(&text[start..], &Line::at(&text[start..]), is_whole) {
                    Step::Game { syntax, start: inner, length, is_wrapped } => {
                        let is_wrapped = is_wrapped || line.is_wrapped;
                        Step::Game { syntax, start: start + inner, length, is_wrapped }
                    }
                    Step::Preamble(length) => Step::Preamble(start + length),
                    other => other,
                };
            }
            _ => return self.step_over_prose(text, line),
        };
        if let Some(columns) = Columns::of_heading(text).filter(|_| matches!(syntax, Syntax::Pgn)) {
            return self.enter_table(columns, line);
        }
        self.state = State::Between;
        let onward = &text[line.start..];
        let (start, length, is_wrapped) = match syntax {
            Syntax::Pgn => match pgn::extent(text) {
                Some(extent) => (0, extent.length, extent.is_wrapped),
                None => return Step::Stray,
            },
            Syntax::Uhp => (0, line.start + uhp::game_length(onward), line.is_wrapped),
            Syntax::Sgf => (line.start, sgf::game_length(onward, is_whole), line.is_wrapped),
            Syntax::Json => {
                self.state = State::InList { depth: 0, is_wrapped: line.is_wrapped };
                match self.cut_json(onward) {
                    (Cut::Game(_), length) => (line.start, length, line.is_wrapped),
                    (_, length) => return Step::Preamble(line.start + length),
                }
            }
            Syntax::Arena => (0, arena::game_length(text), false),
            Syntax::Console => (0, console::game_length(text), false),
            Syntax::Row(_) | Syntax::Position => return Step::Stray,
        };
        Step::Game { syntax, start, length, is_wrapped }
    }

    fn step_over_prose(&mut self, text: &str, line: &Line) -> Step {
        if let Some(columns) = Columns::of_heading(text) {
            self.enter_table(columns, line)
        } else if sgf::is_remnant(line.content) {
            Step::Remnant(SGF_REMNANT)
        } else if uhp::is_remnant(line.content) || self.interrupts_game_strings(line) {
            Step::Remnant("this line is no game string; start it with `#` if it is a comment")
        } else if json::is_remnant(line.content) {
            Step::Remnant("this part of a JSON record stands outside any game")
        } else {
            Step::Stray
        }
    }

    /// In a file with a game to each line, a line that is none was most likely meant as one.
    fn interrupts_game_strings(&self, line: &Line) -> bool {
        matches!(self.previous, Some(Syntax::Uhp))
            && !self.is_after_gap
            && Look::of(line) != Look::Heading
    }

    fn enter_table(&mut self, columns: Columns, heading: &Line) -> Step {
        let syntax = Syntax::Row(columns.into());
        self.previous = Some(syntax.clone());
        self.state = State::InTable(syntax);
        Step::Preamble(heading.length)
    }

    /// The row of the current table that a text starts with.
    fn row(&self, text: &str) -> Option<(Cut, usize)> {
        let State::InTable(syntax @ Syntax::Row(columns)) = &self.state else { return None };
        let length = columns.row_length(text)?;
        let layout = Layout { syntax: syntax.clone(), body: 0..length, is_wrapped: false };
        Some((Cut::Game(layout), length))
    }

    /// The next part of JSON, in which a depth of 0 is outside any list.
    pub(super) fn cut_json(&mut self, text: &str) -> (Cut, usize) {
        let State::InList { depth, is_wrapped } = self.state else { return (Cut::Filler, 0) };
        let (part, length) = json::next_part(text, depth);
        let (depth, is_game) = match part {
            json::Part::Game => (depth, true),
            json::Part::CutOffGame => (0, true),
            json::Part::ListStart(depth) => (depth, false),
            json::Part::ListEnd => (0, false),
        };
        self.previous = Some(Syntax::Json);
        self.state = if depth == 0 { State::Between } else { State::InList { depth, is_wrapped } };
        let layout = Layout { syntax: Syntax::Json, body: 0..length, is_wrapped };
        (if is_game { Cut::Game(layout) } else { Cut::Filler }, length)
    }

    /// How much after a game is reported with it: the stray lines that touch it, and all of them
    /// if no game follows.
    fn tail_length(&self, syntax: &Syntax, text: &str, is_whole: bool) -> usize {
        if matches!(self.state, State::InList { .. }) || starts_like_a_game(text) {
            return 0;
        }
        // After a game string, a line that touches it is a fault of its own.
        let (mut touching, mut is_apart) = (0, matches!(syntax, Syntax::Uhp));
        let mut onward = Self { is_after_gap: false, ..self.clone() };
        for (at, line) in Line::all(text) {
            let is_stray = !matches!(line.kind, Kind::Tag(_) | Kind::Moves { .. } | Kind::Start(_))
                && at + line.length <= NEAR
                && matches!(onward.step_lightly(&text[at..], &line), Step::Stray);
            if !is_stray {
                return touching;
            }
            // The line on which a tree or an object ends is no gap.
            let is_gap = matches!(line.kind, Kind::Blank)
                && (at > 0 || !matches!(syntax, Syntax::Sgf | Syntax::Json));
            onward.is_after_gap |= is_gap;
            is_apart |= is_gap;
            if !is_apart {
                touching = at + line.length;
            }
        }
        if is_whole { text.len() } else { touching }
    }

    /// As [`Splitter::step`], without the search for the end of a game that may be far off.
    fn step_lightly(&mut self, text: &str, line: &Line) -> Step {
        let near = &text[..text.floor_char_boundary(NEAR / 2)];
        match line.kind {
            Kind::Label(_) => Step::Preamble(0),
            _ if self.row(near).is_some() => Step::Preamble(0),
            _ => self.step(near, line, true),
        }
    }
}

const SGF_REMNANT: &str =
    "this part of an SGF record stands outside any game: a game starts with `(;`";

/// Spares the usual file a second look at the first line of each game.
fn starts_like_a_game(text: &str) -> bool {
    let next = text[..text.floor_char_boundary(NEAR)].trim_ascii_start();
    text.is_empty() || pgn::starts_with_tag(next) || next.starts_with("(;")
}

/// What is left of a game counts as an unreadable one.
fn remnant(text: &str, message: &'static str) -> (Cut, usize) {
    let mut lines = Line::all(text).skip(1);
    let is_new =
        |line: &Line| matches!(line.kind, Kind::Tag(_) | Kind::Moves { .. } | Kind::Start(_));
    let next =
        if message == SGF_REMNANT { lines.find(|(_, line)| is_new(line)) } else { lines.next() };
    let fault = Fault::new(Cause::Syntax, message).at_start_of(text);
    (Cut::Fault(fault), next.map_or(text.len(), |(at, _)| at))
}

/// Stray lines with no game near enough to report them.
fn homeless(text: &str, length: usize, suspect: Option<usize>) -> (Cut, usize) {
    match suspect {
        None => (Cut::Filler, length),
        Some(0) => {
            let message = "this looks like part of a game, but stands in none";
            (
                Cut::Fault(Fault::new(Cause::Syntax, message).at_start_of(text)),
                Line::at(text).length,
            )
        }
        Some(start) => (Cut::Filler, start),
    }
}
