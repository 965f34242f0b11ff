//! What stands between the moves: marks, comments and side lines.

use super::PgnReader;
use crate::record::claim::{StatedResult, read_result};
use crate::record::lexer::{Word, is_exact_piece_name, starts_comment};
use crate::record::pgn::Comment;
use crate::record::{Annotation, Cause, Fault, Mark, ends_abruptly, first_line};

/// The search for the end of prose in round brackets stops after this many bytes.
const MAX_BRACKETED_PROSE: usize = 4096;

impl PgnReader<'_> {
    pub(super) fn comment(&mut self, text: &str) {
        let branch = self.branch();
        let plies = self.plies();
        self.record.annotations_of(branch).push_comment(plies, text);
    }

    pub(super) fn read_comment(&mut self) -> Result<(), Fault> {
        let Comment::Closed { length } = Comment::at(self.rest) else {
            return Err(self.unclosed("comment", self.at()));
        };
        self.comment(&self.rest[1..length - 1]);
        self.take(length);
        Ok(())
    }

    pub(super) fn read_mark(&mut self, word: &str) {
        self.take(word.len());
        if word == "#" && starts_comment(self.rest) {
            return self.read_rest_as_comment();
        }
        let branch = self.branch();
        let plies = self.plies();
        let follows_move = plies > branch.map_or(0, |number| self.record.branches[number].ply - 1);
        match Mark::read(word) {
            Some(mark) if follows_move => {
                self.record.annotations_of(branch).push(plies, Annotation::Mark(mark))
            }
            _ => self.comment(word),
        }
    }

    /// A semicolon separates two moves or, as in chess, starts a comment.
    pub(super) fn read_semicolon(&mut self) {
        self.rest = self.rest.trim_start_matches(';');
        if starts_comment(self.rest) {
            self.read_rest_as_comment();
        }
    }

    fn read_rest_as_comment(&mut self) {
        let line = first_line(self.rest);
        self.comment(line);
        self.take(line.len());
    }

    pub(super) fn open_side_line(&mut self) -> Result<(), Fault> {
        if let Some(bracketed_prose) = bracketed_prose(self.rest) {
            let span = self.take(bracketed_prose.len() + 2);
            let is_last = self.side_lines.is_empty() && self.rest.trim().is_empty();
            match StatedResult::read(bracketed_prose) {
                Some(stated) if is_last && !self.is_closed => self.state_result(stated, span),
                _ => self.comment(bracketed_prose),
            }
            return Ok(());
        }
        let bracket = self.take(1);
        let branch = self.record.start_side_line(self.branch(), self.plies(), bracket.clone())?;
        self.side_lines.push((branch, bracket.start));
        Ok(())
    }

    pub(super) fn close_side_line(&mut self) {
        self.take(1);
        self.side_lines.pop();
    }

    pub(super) fn unclosed(&self, what: &str, start: usize) -> Fault {
        let last_line = self.text.trim_end().rsplit('\n').next().unwrap_or("");
        let reaches_result = last_line.rsplit(' ').next().and_then(read_result).is_some();
        let fault = if reaches_result || !ends_abruptly(self.text) {
            Fault::new(Cause::Syntax, format!("this {what} is never closed"))
        } else {
            Fault::new(Cause::Truncated, format!("the record is cut off inside this {what}"))
        };
        fault.at(start..start + 1)
    }
}

/// The prose in the round brackets that a text starts with, as in `(on time)`.
fn bracketed_prose(text: &str) -> Option<&str> {
    let inner = &text[1..text.floor_char_boundary(MAX_BRACKETED_PROSE)];
    let end = inner.find([')', '(', '{']).filter(|&end| inner[end..].starts_with(')'))?;
    let words = || Word::all(&inner[..end]).filter(|word| word.0 != Word::Filler);
    let starts_with_prose = words().next().is_some_and(|(kind, word)| {
        !matches!(kind, Word::Number(_) | Word::Pass) && !is_exact_piece_name(word)
    });
    let has_move = words().any(|(kind, _)| matches!(kind, Word::Piece | Word::Pass));
    let has_prose = words().any(|(kind, _)| kind == Word::Other);
    let has_only_other_words = words().next().is_some() && !has_move;
    let is_prose = has_only_other_words || (starts_with_prose && has_prose);
    is_prose.then_some(&inner[..end])
}
