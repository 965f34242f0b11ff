//! Reads a game that has been found, with the reader of its format.

use std::borrow::Cow;
use std::str::FromStr;

use super::find::{Cut, Defaults, Extent, Splitter, Syntax, title_of};
use super::lexer::{IgnoredText, JSON_ADVICE, TABLE_ADVICE, TextLine, blank_out_wrapping};
use super::title::Title;
use super::{
    Cause, Fault, Record, WarningKind, arena, console, json, line_ends, pgn, sgf, span_of, uhp,
};
use crate::notation::ParseError;
use crate::rules::Position;
use crate::text::trimmed;

impl Record {
    /// Reads one game, and warns of the ignored lines around it. The name of its file may give its
    /// date.
    pub(crate) fn read(extent: &Extent, text: &str, file_name: &str) -> Result<Self, Fault> {
        let mut record = Self::default();
        // Enough for nearly every game, and small enough for the allocator's fast path.
        record.plies.reserve(63);
        let body = without_wrapping(extent, text);
        record.read_body(extent, &body, file_name)?;
        if let Some(defaults) = &extent.defaults {
            record.take_defaults(defaults, |record| record.read_body(extent, &body, file_name))?;
        }
        record.settle_start(text)?;
        record.settle_result();
        record.sort_annotations();
        if extent.body.start > 0 || !text[extent.body.end..].trim_ascii().is_empty() {
            record.warn_of_ignored_lines(extent, text);
        }
        Ok(record)
    }

    /// Fills in what the game lacks. A result may name its winner, so a game that gets names is read again.
    #[cold]
    fn take_defaults(
        &mut self,
        Defaults { title, tags, .. }: &Defaults,
        read_body: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if let Some(players) = &title.players
            && self.header.players.iter().all(|name| name.is_empty())
        {
            *self = Self::default();
            self.header.players = players.clone();
            read_body(self)?;
        }
        if let Some(result) = title.result.as_ref().filter(|_| self.has_players_of(title)) {
            self.read_tag("Result", result, 0..0)?;
        }
        for (name, number) in [("Round", title.round), ("Board", title.board)] {
            if let Some(number) = number {
                self.header.add_tag_if_absent(name, &number.to_string());
            }
        }
        for (name, value) in tags {
            let is_known = if *name == "Date" {
                self.header.date.is_some()
            } else {
                !self.header.event.is_empty()
            };
            if !is_known {
                self.set_tag(name, value, 0..0);
            }
        }
        Ok(())
    }

    fn has_players_of(&self, title: &Title) -> bool {
        title.players.as_ref().is_none_or(|players| *players == self.header.players)
    }

    fn read_body(&mut self, extent: &Extent, text: &str, file_name: &str) -> Result<(), Fault> {
        let Extent { syntax, body, moves, .. } = extent;
        let part = &text[body.clone()];
        let read_moves = match syntax {
            Syntax::Pgn => return pgn::read(text, body.clone(), self),
            Syntax::Uhp => uhp::read,
            Syntax::Arena => arena::read,
            Syntax::Sgf => return self.read_at(body.start, |own| sgf::read(part, file_name, own)),
            Syntax::Json => return self.read_at(body.start, |own| json::read(part, own)),
            Syntax::Console => return self.read_at(body.start, |own| console::read(part, own)),
            Syntax::Row(columns) => return self.read_at(body.start, |own| columns.read(part, own)),
            Syntax::Position => return self.read_at(body.start, |own| own.read_position(part)),
        };
        if body.start < moves.start {
            pgn::read(text, body.start..moves.start, self)?;
        }
        read_moves(text, moves.clone(), self)?;
        if moves.end < body.end {
            pgn::read(text, moves.end..body.end, self)?;
        }
        Ok(())
    }

    /// Calls a reader that sees only the game, which starts at the offset `start`. Then corrects
    /// the spans by that offset.
    fn read_at(
        &mut self,
        start: usize,
        read: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        read(self).map_err(|fault| fault.shifted(start))?;
        if start > 0 {
            self.shift(start);
        }
        Ok(())
    }

    fn read_position(&mut self, text: &str) -> Result<(), Fault> {
        let position: Position = trimmed(text)
            .parse()
            .map_err(|error: ParseError| Fault::new(Cause::Syntax, error.0).at_start_of(text))?;
        self.variant = Some(position.variant());
        self.start = Some(Box::new(position));
        Ok(())
    }

    fn warn_of_ignored_lines(&mut self, extent: &Extent, text: &str) {
        let advice = match extent.syntax {
            Syntax::Row(_) => Some(TABLE_ADVICE),
            Syntax::Json => Some(JSON_ADVICE),
            _ => None,
        };
        let above = TextLine::all(&text[..extent.ignored_above])
            .map(|(at, line)| (at, line, extent.is_first));
        let end = extent.body.end;
        let below = TextLine::all(&text[end..]).map(|(at, line)| (end + at, line, false));
        for (at, line, is_on_top) in above.chain(below) {
            let defaults = extent.defaults.as_ref();
            let is_in_title =
                defaults.is_some_and(|own| (own.title_start..extent.ignored_above).contains(&at));
            match &extent.syntax {
                _ if is_in_title
                    && title_of(&line).is_some_and(|title| self.has_players_of(&title)) => {}
                // A log has many sentences besides its moves.
                Syntax::Arena if line.is_prose() && !IgnoredText::of(&line).is_part_of_a_game() => {
                }
                Syntax::Row(columns) if columns.is_heading(line.content) => {}
                Syntax::Row(columns)
                    if columns.has_name_in(&text[at..at + line.length]) && !is_on_top =>
                {
                    self.warn_of_ignored(IgnoredText::LonePlayer, line.content, text, None);
                }
                _ if is_on_top && self.may_be_title(&line) => {}
                // A Markdown heading like this is not just a comment: it may name the players.
                _ if line.content.starts_with("## ") && line.content.contains(" vs") => {
                    self.warn_of_ignored(IgnoredText::Players, line.content, text, advice);
                }
                // `#1. wG1` may be a first move, or one that is commented out.
                _ if self.plies.is_empty() && line.content.starts_with("#1.") => {
                    let message =
                        "a line that starts with `#1.` is a comment; number moves as `1.` or `#1`";
                    self.warn(WarningKind::IgnoredText, span_of(line.content, text), message);
                }
                _ => self.ignore_line(&line, text, advice),
            }
        }
        let label = &text[extent.label.clone()];
        self.warn_of_ignored(IgnoredText::of_label(label), label, text, advice);
    }

    /// Whether a line above the first game adds nothing to what the game already has.
    fn may_be_title(&self, line: &TextLine) -> bool {
        let has_names = self.header.players.iter().any(|name| !name.is_empty());
        match IgnoredText::of(line) {
            IgnoredText::Date => self.header.date.is_some(),
            IgnoredText::Players => has_names,
            // `Player 1: ann`
            IgnoredText::Prose => has_names || !line.content.contains(": "),
            _ => false,
        }
    }
}

/// The text with spaces in place of the wrapping of its game.
fn without_wrapping<'a>(extent: &Extent, text: &'a str) -> Cow<'a, str> {
    if !extent.is_wrapped {
        return Cow::Borrowed(text);
    }
    let is_list = matches!(extent.syntax, Syntax::Pgn | Syntax::Uhp | Syntax::Arena);
    let body = blank_out_wrapping(&text[extent.body.clone()], is_list);
    Cow::Owned([&text[..extent.body.start], &body].concat())
}

impl FromStr for Record {
    type Err = Fault;

    /// Reads a text that holds exactly one game, in any format.
    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut record = None;
        let mut line = 1;
        for (cut, span) in Splitter::default().cuts(text) {
            let piece = &text[span];
            let read = match cut {
                Cut::Filler => Ok(record),
                Cut::Fault(fault) => Err(fault),
                Cut::Game(_) if record.is_some() => {
                    Err(Fault::new(Cause::Syntax, "the text holds more than one game").at(0..0))
                }
                Cut::Game(extent) => Self::read(&extent, piece, "")
                    .map(|record| Some(Self { origin: Some((piece.into(), line)), ..record })),
            };
            record = read.map_err(|fault| fault.located(piece, line))?;
            line += line_ends(piece.as_bytes());
        }
        record.ok_or_else(Fault::not_a_record)
    }
}
