//! Reads the tags, moves and annotations of one PGN game.

mod annotations;
mod numbering;

use numbering::Numbering;

use super::usual_time;
use crate::notation::{Written, is_partial_move, read_piece};
use crate::record::claim::{StatedResult, read_result};
use crate::record::lexer::{
    LineKind, SimpleTag, Tag, TextLine, Word, bracketed_number, is_chess_move, is_separator,
    markup_length, typed_tags,
};
use crate::record::{Annotation, Cause, Fault, Record, Span, ends_abruptly, first_line, span_of};

/// Reads the game, or only the tags, in a part of a text.
pub(in crate::record) fn read(text: &str, part: Span, record: &mut Record) -> Result<(), Fault> {
    let mut reader = PgnReader {
        text: &text[..part.end],
        rest: &text[part],
        record,
        numbering: Numbering::default(),
        side_lines: Vec::new(),
        is_closed: false,
        starts_line: true,
    };
    reader.read_usual_tags()?;
    loop {
        if !reader.is_closed && reader.side_lines.is_empty() && !reader.record.plies.is_empty() {
            reader.read_usual_plies()?;
        }
        let gap = reader.rest.len() - reader.rest.trim_ascii_start().len();
        reader.starts_line |= reader.rest[..gap].contains('\n');
        reader.take(gap);
        let starts_line = std::mem::take(&mut reader.starts_line);
        match reader.rest.chars().next() {
            None => return reader.finish(),
            Some('[')
                if markup_length(reader.rest).is_none() && Tag::read(reader.rest).is_some() =>
            {
                reader.read_tag()?;
            }
            Some('1') if reader.read_usual_first_ply()? => {}
            Some(gap) if is_separator(gap) => {
                reader.take(gap.len_utf8());
                reader.starts_line = starts_line;
            }
            Some(_) if starts_line && reader.read_line()? => {}
            Some('(' | '[') if bracketed_number(reader.rest).is_some() => reader.read_word()?,
            Some('[') if markup_length(reader.rest).is_none() => reader.read_tag()?,
            Some('{') => reader.read_comment()?,
            Some('(') => reader.open_side_line()?,
            Some(')') if !reader.side_lines.is_empty() => reader.close_side_line(),
            Some(';') => reader.read_semicolon(),
            Some(_) => reader.read_word()?,
        }
    }
}

struct PgnReader<'a> {
    text: &'a str,
    rest: &'a str,
    record: &'a mut Record,
    numbering: Numbering,
    /// The open side lines: the index of each, and the offset of its bracket.
    side_lines: Vec<(usize, usize)>,
    /// Whether a closing result has been read after the moves.
    is_closed: bool,
    starts_line: bool,
}

impl PgnReader<'_> {
    fn at(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take(&mut self, length: usize) -> Span {
        let start = self.at();
        self.rest = &self.rest[length..];
        start..start + length
    }

    /// The side line that is being read, unless it is the main line.
    fn branch(&self) -> Option<usize> {
        self.side_lines.last().map(|&(branch, _)| branch)
    }

    fn plies(&self) -> usize {
        self.record.plies_of(self.branch())
    }

    fn read_usual_tags(&mut self) -> Result<(), Fault> {
        while let Some(SimpleTag { name, value, length }) = SimpleTag::read(self.rest) {
            self.take(length);
            self.record.read_tag(name, value, span_of(value, self.text))?;
        }
        Ok(())
    }

    /// Reads a line like `1. wL`, if the second ply follows, and says whether it did.
    fn read_usual_first_ply(&mut self) -> Result<bool, Fault> {
        let is_first = self.record.plies.is_empty() && self.side_lines.is_empty();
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

    /// Reads on while lines look like `12. wA1 -bQ`, with the number of their ply, or hold a time.
    fn read_usual_plies(&mut self) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        let line_end = if self.rest.starts_with('\r') { b'\r' } else { b'\n' };
        let mut at = self.at();
        let before = self.record.plies.len();
        loop {
            let mut start = at + usize::from(line_end == b'\r');
            if bytes.get(start) != Some(&b'\n') {
                break;
            }
            start += 1;
            if let Some((time, length)) = usual_time(&bytes[start..]) {
                self.record.annotations.push(self.record.plies.len(), Annotation::Command(time));
                at = start + length;
                continue;
            }
            let mut number = 0_usize;
            while let Some(digit @ b'0'..=b'9') = bytes.get(start) {
                number = number.wrapping_mul(10).wrapping_add(usize::from(digit - b'0'));
                start += 1;
            }
            let Some([b'.', b' ', ply @ ..]) = bytes.get(start..) else { break };
            let usual = Written::read_usual(ply, line_end).or_else(|| read_rare_ply(ply, line_end));
            let Some((written, length)) = usual.filter(|_| number == self.record.plies.len() + 1)
            else {
                break;
            };
            at = start + 2 + length;
            self.record.push(written, start + 2..at)?;
        }
        if self.record.plies.len() > before {
            self.numbering.counts_plies(before + 1);
        }
        self.rest = &self.text[at..];
        Ok(())
    }

    /// Reads a line as a whole, if it is of a kind that is not read word by word. Returns whether
    /// it did.
    fn read_line(&mut self) -> Result<bool, Fault> {
        if let Some((word, _)) = usual_closing(self.rest)
            && self.side_lines.is_empty()
            && let Some(claim) = read_result(word)
        {
            let span = self.take(word.len());
            self.state_result(claim.into(), span);
            return Ok(true);
        }
        let line = TextLine::at(self.rest);
        let mut length = first_line(self.rest).len();
        let span = span_of(line.content, self.text);
        let is_main = self.side_lines.is_empty();
        match line.kind {
            LineKind::Comment => {}
            LineKind::Tag(_) => return self.read_tag().map(|()| true),
            LineKind::TypedTags if is_main => {
                for (name, value) in typed_tags(line.content) {
                    self.record.read_typed_tag(name, value, span_of(value, self.text))?;
                }
            }
            LineKind::Result if is_main => match StatedResult::read(line.content) {
                Some(stated) => self.state_result(stated, span),
                None => return Ok(false),
            },
            LineKind::Label(end) => {
                self.record.ignore_line(&line, self.text, None);
                length = line.start + end;
                self.starts_line = true;
            }
            LineKind::Prose if is_main && is_partial_result(self.rest) => {
                return Err(Fault::cut_off("in the middle of a word", self.text));
            }
            LineKind::Prose if is_main => self.record.ignore_line(&line, self.text, None),
            LineKind::Doubtful if self.is_closed || self.is_heading(&line) => {
                self.record.ignore_line(&line, self.text, None);
            }
            _ => return Ok(false),
        }
        self.take(length);
        Ok(true)
    }

    /// Whether a doubtful line stands between the tags and the first move.
    fn is_heading(&self, line: &TextLine) -> bool {
        let mut below = TextLine::all(&self.rest[line.length..]).map(|(_, line)| line.kind);
        let next = below.find(|kind| !matches!(kind, LineKind::Blank));
        self.record.plies.is_empty()
            && line.content.contains(char::is_alphabetic)
            && matches!(next, Some(LineKind::Tag(_) | LineKind::Moves { opens_game: true }))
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
        self.take(length);
        self.starts_line = true;
        self.record.read_tag(name, &Tag::unescaped(raw), span_of(raw, self.text))
    }

    fn read_word(&mut self) -> Result<(), Fault> {
        let (mut kind, word) = Word::read(self.rest);
        let after = &self.rest[word.len()..];
        // "Draw declined" is no result.
        let starts_sentence = after.trim_start_matches(' ').starts_with(char::is_lowercase);
        if word.eq_ignore_ascii_case("draw") && starts_sentence {
            kind = Word::Other;
        }
        match kind {
            Word::Filler => {
                self.take(word.len());
            }
            Word::Mark => self.read_mark(word),
            Word::Result(_) | Word::Action(_) if !self.side_lines.is_empty() => {
                self.comment(word);
                self.take(word.len());
            }
            Word::Result(claim) => {
                let span = self.take(word.len());
                match claim {
                    Some(claim) => self.state_result(claim.into(), span),
                    None => self.record.keep_unknown_result(word, span),
                }
            }
            _ if self.is_closed && self.side_lines.is_empty() => {
                return self.skip_text_after_result();
            }
            Word::Action(action) => {
                let span = self.take(word.len());
                self.record.apply_action(action, span);
            }
            Word::Number(_) if after.trim_start().is_empty() && ends_abruptly(self.text) => {
                return Err(Fault::cut_off("after a move number", self.text));
            }
            Word::Number(number) => self.read_number(number, word),
            Word::Other
                if self.plies() == 0 && self.record.variant.is_none() && is_chess_move(word) =>
            {
                let fault = Fault::new(Cause::OtherGame, "this is a game of chess, not of Hive");
                return Err(fault.at(self.take(word.len())));
            }
            _ => return self.read_ply(kind, word),
        }
        Ok(())
    }

    fn read_number(&mut self, number: usize, word: &str) {
        let span = self.take(word.len());
        if self.side_lines.is_empty() {
            self.rest = self.rest.strip_prefix(')').unwrap_or(self.rest);
            // The number before an action such as `resign`, or on an empty line of a printed form,
            // is not checked.
            let next = Word::all(self.rest).find(|word| word.0 != Word::Filler);
            if next.is_some_and(|(kind, _)| matches!(kind, Word::Piece | Word::Pass)) {
                self.numbering.check(number, span, self.record);
            }
        }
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
        self.record.push_to(self.branch(), &self.text[span.clone()], span)
    }

    /// How much of the text after a piece is its reference.
    fn reference_length(&self, ahead: &str, is_wrapped: bool) -> Option<usize> {
        if ahead.is_empty() || ahead.starts_with(['{', '(', ')', '[', ';']) {
            return None;
        }
        let mut words = Word::all(ahead);
        let (kind, word) = words.next().filter(|(_, word)| ahead.starts_with(word))?;
        let belongs = match kind {
            Word::Reference => true,
            Word::Piece if self.plies() == 0 && self.record.starts_on_empty_board() => false,
            Word::Piece => !is_wrapped || words.next().is_none_or(|w| w.0 != Word::Reference),
            Word::Other => !is_wrapped,
            _ => false,
        };
        belongs.then_some(word.len())
    }

    fn state_result(&mut self, stated: StatedResult, span: Span) {
        self.is_closed = !self.record.plies.is_empty();
        self.record.state_result(stated, span);
    }

    /// Skips the rest of a line after the closing result.
    fn skip_text_after_result(&mut self) -> Result<(), Fault> {
        let line = TextLine::at(self.rest);
        if matches!(line.kind, LineKind::Moves { .. } | LineKind::Start(_) | LineKind::Label(_)) {
            let message =
                "moves follow the closing result; start a new game with a tag or with `1.`";
            return Err(Fault::new(Cause::Syntax, message).at(span_of(line.content, self.text)));
        }
        self.record.ignore_line(&line, self.text, None);
        self.take(first_line(self.rest).len());
        Ok(())
    }

    fn finish(self) -> Result<(), Fault> {
        if let Some(&(_, bracket)) = self.side_lines.first() {
            return Err(self.unclosed("side line", bracket));
        }
        if let Some(last) = self.record.plies.last()
            && ends_abruptly(self.text)
        {
            let tail = self.text[last.span().start..].trim_end();
            if is_partial_move(tail, self.record.plies.len()) || is_partial_result(tail) {
                return Err(Fault::cut_off("in the middle of a word", self.text));
            }
        }
        self.record.jumps.extend(self.numbering.jumps());
        Ok(())
    }
}

/// As [`Written::read_usual`], for a pass, another letter case, and the end of the text.
#[cold]
fn read_rare_ply(bytes: &[u8], line_end: u8) -> Option<(Written, usize)> {
    let pass = bytes.starts_with(b"pass").then_some((Written::Pass, 4));
    let ply = pass.or_else(|| Written::read_relative(bytes));
    ply.filter(|&(_, length)| bytes.get(length) == Some(&line_end))
}

/// The fast path: the usual result that is alone on the first line of a text, and that line's length.
#[inline]
pub(in crate::record) fn usual_closing(text: &str) -> Option<(&'static str, usize)> {
    let word = match text.as_bytes().first()? {
        b'W' => "WhiteWins",
        b'B' => "BlackWins",
        b'D' => "Draw",
        b'I' => "InProgress",
        b'0' => "0-1",
        b'1' if text.starts_with("1/") => "1/2-1/2",
        b'1' => "1-0",
        _ => return None,
    };
    let rest = text.strip_prefix(word)?;
    let rest = rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n"))?;
    Some((word, text.len() - rest.len()))
}

/// Whether a text stops short of a closing result.
pub(in crate::record) fn is_partial_result(text: &str) -> bool {
    let words = ["WhiteWins", "BlackWins", "Draw", "InProgress", "1-0", "0-1", "1/2-1/2"];
    words.iter().any(|word| word.starts_with(text) && *word != text)
}
