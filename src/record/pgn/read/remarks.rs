//! What stands between and after the moves: comments, side lines and prose.

use super::{Reader, is_partial_result};
use crate::notation::Written;
use crate::record::claim::read_result;
use crate::record::pgn::split::comment_length;
use crate::record::pgn::word::{Word, is_chess_move};
use crate::record::{Cause, Fault, MAX_NESTING, WarningKind, ends_abruptly, first_line, span_of};
use crate::text::quoted;

impl<'a> Reader<'a> {
    fn take_comment(&mut self) -> Result<&'a str, Fault> {
        let Ok(length) = comment_length(self.rest) else {
            return Err(self.unclosed("comment", self.at()));
        };
        Ok(&self.text[self.take(length)][1..length - 1])
    }

    pub(super) fn read_comment(&mut self) -> Result<(), Fault> {
        self.take_comment().map(|comment| self.record.comment(comment))
    }

    pub(super) fn skip_side_line(&mut self) -> Result<(), Fault> {
        let (start, mut depth) = (self.at(), 0);
        self.record.header.had_side_lines = true;
        while let Some(mark) = memchr::memchr3(b'(', b')', b'{', self.rest.as_bytes()) {
            self.take(mark);
            if self.rest.starts_with('{') {
                self.take_comment()?;
                continue;
            }
            depth = if self.rest.starts_with('(') { depth + 1 } else { depth - 1 };
            let bracket = self.take(1);
            if depth == 0 {
                return Ok(());
            } else if depth > MAX_NESTING {
                return Err(Fault::limit("side lines are nested more than 128 deep").at(bracket));
            }
        }
        Err(self.unclosed("side line", start))
    }

    fn unclosed(&self, what: &str, start: usize) -> Fault {
        let last_line = self.text.trim_end().rsplit('\n').next().unwrap_or("");
        let reaches_result = last_line.rsplit(' ').next().and_then(read_result).is_some();
        let fault = if reaches_result || !ends_abruptly(self.text) {
            Fault::new(Cause::Syntax, format!("this {what} is never closed"))
        } else {
            Fault::new(Cause::Truncated, format!("the record is cut off inside this {what}"))
        };
        fault.at(start..start + 1)
    }

    /// A semicolon parts two moves or, as in chess, starts a comment.
    pub(super) fn read_semicolon(&mut self) {
        self.rest = self.rest.trim_start_matches(';');
        let next = self.rest.split([';', '\n', '{']).next().unwrap_or("");
        if Word::all(next).any(|(kind, _)| kind == Word::Other)
            && !Word::all(next).take(2).any(|(kind, _)| kind == Word::Reference)
        {
            let line = first_line(self.rest);
            self.record.comment(line);
            self.take(line.len());
        }
    }

    /// Whether the rest, from this word on, is prose such as the heading of the next game.
    pub(super) fn is_afterword(&self, word: &str) -> bool {
        let is_play = |(kind, word): (Word, &str)| {
            matches!(kind, Word::Piece | Word::Reference) || word.starts_with('[')
        };
        let could_be_a_piece = word.chars().count() <= 3 || is_chess_move(word);
        !could_be_a_piece
            && !is_partial_result(self.rest)
            && self.record.plies.last().is_some_and(|ply| ply.written != Written::Garbled)
            && !Word::all(self.rest).any(is_play)
    }

    /// Passes over a line after the last move.
    pub(super) fn skip_prose(&mut self) -> Result<(), Fault> {
        if !std::mem::replace(&mut self.is_past_moves, true)
            && let Some((_, word)) = Word::all(self.rest).find(|&word| Word::is_surely_a_move(word))
        {
            let message =
                "moves follow the closing result; start a new game with a tag or with `1.`";
            return Err(Fault::new(Cause::Syntax, message).at(span_of(word, self.text)));
        }
        let line = first_line(self.rest).trim_end();
        let (message, span) =
            (format!("{} follows the moves and is ignored", quoted(line)), self.take(line.len()));
        self.record.warn(WarningKind::IgnoredText, span, message);
        Ok(())
    }
}
