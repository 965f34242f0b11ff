//! Reads the tags, moves and comments of one PGN game.

mod remarks;

use super::tag::Tag;
use super::word::{Word, is_chess_move, is_separator};
use crate::notation::{Written, is_partial_move, read_piece};
use crate::record::claim::read_result;
use crate::record::header::cleaned;
use crate::record::split::is_comment;
use crate::record::{
    Cause, Ending, Fault, Record, Span, WarningKind, ends_abruptly, first_line, span_of,
};
use crate::rules::Outcome;
use crate::text::quoted;

pub(in crate::record) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let mut reader = Reader {
        text,
        rest: text,
        record,
        termination: None,
        is_closed: false,
        is_past_moves: false,
    };
    loop {
        if !reader.is_closed && !reader.record.plies.is_empty() {
            reader.read_usual_plies()?;
        }
        reader.rest = reader.rest.trim_ascii_start();
        match reader.rest.chars().next() {
            None => return reader.finish(),
            Some('[') => reader.read_tag()?,
            Some('{') => reader.read_comment()?,
            Some('(') => reader.skip_side_line()?,
            Some(';') => reader.read_semicolon(),
            Some('1') if reader.read_usual_first_ply()? => {}
            Some(gap) if is_separator(gap) => drop(reader.take(gap.len_utf8())),
            Some(_) => reader.read_word()?,
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    record: &'a mut Record,
    termination: Option<(Ending, Span)>,
    /// Whether the closing result has been read.
    is_closed: bool,
    /// Whether the rest is known to hold no move.
    is_past_moves: bool,
}

impl<'a> Reader<'a> {
    fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take(&mut self, length: usize) -> Span {
        let start = self.at();
        self.rest = &self.rest[length..];
        start..start + length
    }

    /// Reads a line like `1. wL`, if the second ply follows, and says whether it did.
    fn read_usual_first_ply(&mut self) -> Result<bool, Fault> {
        let is_first = self.record.plies.is_empty() && !self.is_closed;
        let Some(rest) = self.rest.strip_prefix("1. ").filter(|_| is_first) else {
            return Ok(false);
        };
        let ends_line =
            |&(_, length): &(_, usize)| rest[length..].trim_ascii_start().starts_with("2. ");
        let Some((piece, length)) = read_piece(rest.as_bytes()).filter(ends_line) else {
            return Ok(false);
        };
        self.rest = rest;
        let span = self.take(length);
        self.record.push(Written::Alone(piece), span).map(|()| true)
    }

    /// Reads on while lines look like `12. wA1 -bQ`.
    fn read_usual_plies(&mut self) -> Result<(), Fault> {
        let (bytes, mut at) = (self.text.as_bytes(), self.at());
        let line_end = if self.rest.starts_with('\r') { b'\r' } else { b'\n' };
        loop {
            let mut start = at;
            while bytes.get(start).is_some_and(|byte| matches!(byte, b'\r' | b'\n' | b'0'..=b'9')) {
                start += 1;
            }
            let Some([b'.', b' ', ply @ ..]) = bytes.get(start..) else { break };
            let Some((written, length)) = Written::read_usual(ply, line_end) else { break };
            at = start + 2 + length;
            self.record.push(written, start + 2..at)?;
        }
        self.rest = &self.text[at..];
        Ok(())
    }

    fn read_tag(&mut self) -> Result<(), Fault> {
        let Some(Tag { name, value: Some(raw), length }) = Tag::read(self.rest) else {
            let line = first_line(self.rest).trim_end();
            return Err(if line.len() == self.rest.trim_end().len() && ends_abruptly(self.text) {
                Fault::cut_off("inside a tag", self.text)
            } else {
                let message = r#"this is no tag: write one as [White "ann"], and a comment in { }"#;
                Fault::new(Cause::Syntax, message).at(span_of(line, self.text))
            });
        };
        if let Some(stray) = self.record.plies.first() {
            let message = "this text among the tags is neither a tag nor a comment";
            return Err(Fault::new(Cause::Syntax, message).at(stray.span()));
        }
        self.take(length);
        let (value, span) = (Tag::unescaped(raw), span_of(raw, self.text));
        let value = cleaned(&value);
        let is = |known: &str| name.eq_ignore_ascii_case(known) && !value.is_empty();
        if is("GameType") {
            let variant = value.parse().map_err(|error| unknown_variant(value, error).at(span))?;
            self.record.variant = Some(variant);
        } else if is("Result") {
            self.record.read_claim(value, span);
        } else if is("Termination")
            && let Some(ending) = Ending::read_event(value)
        {
            self.termination = Some((ending, span));
        } else {
            self.record.set_tag(name, value, span);
        }
        Ok(())
    }

    fn read_word(&mut self) -> Result<(), Fault> {
        let starts_line = self.text[..self.at()].trim_end_matches([' ', '\t']).ends_with('\n');
        if starts_line && !self.rest.starts_with("1.") {
            let line = first_line(self.rest);
            if is_comment(line) {
                self.take(line.len());
                return Ok(());
            } else if let Some(result) = read_result(line.strip_prefix("Result:").unwrap_or(line)) {
                self.close(result, line.trim_end().len());
                return Ok(());
            }
        }
        let (mut kind, word) = Word::read(self.rest);
        // "Draw declined" is no result.
        let starts_sentence =
            || self.rest[word.len()..].trim_start_matches(' ').starts_with(char::is_lowercase);
        if word.eq_ignore_ascii_case("draw") && starts_sentence() {
            kind = Word::Other;
        }
        match kind {
            Word::Result(result) => self.close(result, word.len()),
            Word::Annotation => drop(self.take(word.len())),
            _ if self.is_closed || self.is_past_moves => return self.skip_prose(),
            Word::Other if starts_line && self.is_afterword(word) => return self.skip_prose(),
            Word::Number
                if self.rest[word.len()..].trim_start().is_empty() && ends_abruptly(self.text) =>
            {
                return Err(Fault::cut_off("after a move number", self.text));
            }
            Word::Number => {
                self.take(word.len());
                self.rest = self.rest.strip_prefix(')').unwrap_or(self.rest);
            }
            Word::Other
                if self.record.plies.is_empty()
                    && self.record.variant.is_none()
                    && is_chess_move(word) =>
            {
                let fault = Fault::new(Cause::OtherGame, "this is a game of chess, not of Hive");
                return Err(fault.at(self.take(word.len())));
            }
            _ => return self.read_ply(kind, word),
        }
        Ok(())
    }

    fn read_ply(&mut self, kind: Word, word: &str) -> Result<(), Fault> {
        let mut span = self.take(word.len());
        if kind != Word::Pass {
            let ahead = self.rest.trim_start_matches(is_separator);
            let is_wrapped = self.rest[..self.rest.len() - ahead.len()].contains('\n');
            if let Some(length) = self.reference_length(ahead, is_wrapped) {
                self.rest = ahead;
                span.end = self.take(length).end;
            }
        }
        self.record.push(Written::parse(&self.text[span.clone()]), span)
    }

    /// How much of the text after a piece is its reference.
    fn reference_length(&self, ahead: &str, is_wrapped: bool) -> Option<usize> {
        if ahead.is_empty() || ahead.starts_with(['{', '(', '[', ';']) {
            return None;
        }
        let mut words = Word::all(ahead);
        let (kind, word) = words.next().filter(|_| !ahead.starts_with(')'))?;
        let belongs = match kind {
            Word::Reference => true,
            Word::Piece if self.record.plies.is_empty() => false,
            Word::Piece => !is_wrapped || words.next().is_none_or(|w| w.0 != Word::Reference),
            Word::Other => !is_wrapped,
            _ => false,
        };
        belongs.then_some(word.len())
    }

    fn close(&mut self, result: Option<Outcome>, length: usize) {
        let span = self.take(length);
        self.is_closed = true;
        match (&self.record.claim, result) {
            (None, Some(closing)) => self.record.claim = Some((closing, span)),
            (&Some((tagged, _)), Some(closing)) if tagged != closing => {
                let (closing, tagged) = (closing.phrase(), tagged.phrase());
                let message =
                    format!("this says {closing}, but the Result tag, which counts, says {tagged}");
                self.record.warn(WarningKind::ConflictingResult, span, message);
            }
            _ => {}
        }
    }

    fn finish(self) -> Result<(), Fault> {
        if let Some(last) = self.record.plies.last().filter(|_| ends_abruptly(self.text)) {
            let tail = self.text[last.span().start..].trim_end();
            if is_partial_move(tail, self.record.plies.len()) || is_partial_result(tail) {
                return Err(Fault::cut_off("in the middle of a word", self.text));
            }
        }
        if let Some((ending, span)) = self.termination {
            self.record.end_by(ending, span);
        }
        Ok(())
    }
}

fn is_partial_result(text: &str) -> bool {
    let words = ["WhiteWins", "BlackWins", "Draw", "InProgress", "1-0", "0-1", "1/2-1/2"];
    words.iter().any(|word| word.starts_with(text))
}

fn unknown_variant(value: &str, error: crate::notation::ParseError) -> Fault {
    if value.to_ascii_lowercase().starts_with("bas") {
        Fault::new(Cause::Syntax, error.to_string())
    } else {
        let message = format!("the game type {} is none of Hive's eight variants", quoted(value));
        Fault::new(Cause::OtherGame, message)
    }
}
