//! Where a list of moves ends.

use super::start::LineStart;
use super::{NeedsMore, Splitter, Syntax, TextWindow};
use crate::record::claim::read_result;
use crate::record::lexer::signature::{has_game_string_head, opens_sgf};
use crate::record::lexer::{
    FormatSignature, LineKind, NEAR, TextLine, Word, is_exact_piece_name, starts_comment,
    starts_with_tag,
};
use crate::record::pgn::{Comment, is_partial_result, usual_time};
use crate::record::{arena, first_line, json, uhp};
use crate::text::is_blank;

/// The moves of one game, with their comments and side lines.
pub(super) struct MoveList {
    pub end: usize,
    pub is_wrapped: bool,
    /// Whether its last line ends in a result.
    pub is_closed: bool,
    /// Whether it ends in a comment after a blank line or prose. That may be the title of the next
    /// game.
    pub ends_apart: bool,
}

impl Splitter {
    /// The moves that start at an offset.
    pub(super) fn move_list(
        &self,
        window: TextWindow,
        syntax: &Syntax,
        start: usize,
    ) -> Result<MoveList, NeedsMore> {
        let text = &window.text[start..];
        let line = TextLine::at(text);
        let length = match syntax {
            Syntax::Uhp => line.start + uhp::game_length(&text[line.start..]),
            Syntax::Arena => arena::game_length(text).max(line.length),
            _ => return MoveListScanner::new(self, window, start).scan(&line),
        };
        let is_wrapped = line.is_wrapped;
        Ok(MoveList { end: start + length, is_wrapped, is_closed: false, ends_apart: false })
    }
}

/// Follows the moves of PGN or of a typed list, line by line.
struct MoveListScanner<'a> {
    splitter: &'a Splitter,
    window: TextWindow<'a>,
    start: usize,
    /// The offset of the next line. The lines from `end` to here belong to the list only if more
    /// moves follow.
    at: usize,
    end: usize,
    /// Whether one of those lines is blank or prose.
    is_apart: bool,
    has_passed_result: bool,
    ends_apart: bool,
    open_side_lines: usize,
    is_wrapped: bool,
}

/// What a line means for the list above it.
enum LineRole {
    Belongs,
    /// It belongs to the list if more moves follow.
    Between,
    Ends,
}

impl<'a> MoveListScanner<'a> {
    fn new(splitter: &'a Splitter, window: TextWindow<'a>, start: usize) -> Self {
        Self {
            splitter,
            window,
            start,
            at: start,
            end: start,
            is_apart: false,
            has_passed_result: false,
            ends_apart: false,
            open_side_lines: 0,
            is_wrapped: false,
        }
    }

    fn scan(mut self, first: &TextLine) -> Result<MoveList, NeedsMore> {
        let text = self.window.text;
        self.take_line(first)?;
        while self.at < text.len() && self.at <= self.end + NEAR {
            let rest = &text[self.at..];
            if !self.is_apart && starts_like_a_later_ply(rest.as_bytes()) && !self.has_passed_result
            {
                let length = numbered_lines(rest.as_bytes());
                if length > 0 && self.is_all_moves(&rest[..length]) {
                    self.take_until(self.at + length);
                    self.ends_apart = false;
                    continue;
                }
            }
            let line = TextLine::at(rest);
            match self.role(&line, rest) {
                LineRole::Belongs => self.take_line(&line)?,
                LineRole::Between => {
                    self.at += line.length;
                    self.is_apart |= line.kind != LineKind::Comment;
                    self.has_passed_result |= line.kind == LineKind::Result;
                }
                LineRole::Ends => {
                    let end = glued_result(&line).map_or(self.end, |length| self.at + length);
                    self.take_until(end);
                    break;
                }
            }
        }
        let Self { end, is_wrapped, ends_apart, .. } = self;
        Ok(MoveList { end, is_wrapped, is_closed: self.is_closed(), ends_apart })
    }

    /// Whether lines that start with numbers end in a move, and not in a date or a heading.
    fn is_all_moves(&self, lines: &str) -> bool {
        let last = lines.trim_end().rsplit('\n').next().unwrap_or(lines);
        last.split(' ').nth(1).is_some_and(is_exact_piece_name)
            || matches!(TextLine::at(last).kind, LineKind::Moves { .. })
    }

    fn role(&self, line: &TextLine, rest: &str) -> LineRole {
        let is_in_side_line = self.open_side_lines > 0 && !self.is_apart;
        let starts_other = || match self.splitter.start(rest, line) {
            None | Some((LineStart::Moves(Syntax::Pgn), 0)) => false,
            // Two mistyped moves can look like a Board Game Arena log, which has a name and a move
            // on each line.
            Some((LineStart::Moves(Syntax::Arena), _)) => self.is_apart || line.is_prose(),
            Some(_) => true,
        };
        let belongs = match line.kind {
            LineKind::Blank | LineKind::Comment => return LineRole::Between,
            LineKind::Tag(_) | LineKind::Start(FormatSignature::Sgf) => false,
            LineKind::Start(FormatSignature::Json) => !json::starts_with_game(&rest[line.start..]),
            // A list that was wrapped after a semicolon.
            LineKind::Start(FormatSignature::GameString) => {
                self.taken().ends_with(';') && !self.is_apart && !has_game_string_head(line.content)
            }
            LineKind::Annotation => !self.has_passed_result,
            _ if is_in_side_line => true,
            LineKind::TypedTags | LineKind::Label(_) => false,
            LineKind::Result => return LineRole::Between,
            LineKind::Moves { opens_game: false } if !self.is_apart && line.number().is_some() => {
                true
            }
            _ if starts_other() => false,
            LineKind::Moves { opens_game } => !(opens_game && self.starts_new_game(line)),
            LineKind::Doubtful if self.is_typo(line) => true,
            _ if is_partial_result(rest) => true,
            LineKind::Doubtful | LineKind::Prose => return LineRole::Between,
        };
        if belongs { LineRole::Belongs } else { LineRole::Ends }
    }

    fn taken(&self) -> &'a str {
        self.window.text[self.start..self.end].trim_end()
    }

    fn is_closed(&self) -> bool {
        self.taken().rsplit(is_blank).next().and_then(read_result).is_some()
    }

    /// Whether a line that looks like a first move starts another game.
    fn starts_new_game(&self, line: &TextLine) -> bool {
        let has_moves = self.taken().contains(char::is_alphabetic);
        has_moves && (self.is_apart || line.number().is_some() || self.is_closed())
    }

    /// Whether a doubtful line is a mistyped move: it is directly below the moves, or has the next
    /// number.
    fn is_typo(&self, line: &TextLine) -> bool {
        let last_line = self.taken().rsplit('\n').next().unwrap_or("");
        let numbers = Word::all(last_line).filter_map(|(kind, _)| match kind {
            Word::Number(number) => Some(number),
            _ => None,
        });
        let is_next = line.number() == Some(numbers.last().unwrap_or(0) + 1);
        !self.is_closed() && !self.has_passed_result && (is_next || !self.is_apart)
    }

    fn take_until(&mut self, end: usize) {
        self.at = end;
        self.end = end;
        self.is_apart = false;
        self.has_passed_result = false;
    }

    /// Adds a line to the list, with its comments, which may span more lines. Stops before another
    /// game that starts on the same line.
    fn take_line(&mut self, line: &TextLine) -> Result<(), NeedsMore> {
        let text = self.window.text;
        let first = self.at + line.start;
        let is_special = |byte: &u8| matches!(byte, b'\n' | b'{' | b'(' | b')' | b'[' | b';');
        let mut at = first;
        loop {
            at += text.as_bytes()[at..].iter().position(is_special).unwrap_or(text.len() - at);
            let rest = &text[at..];
            if at > first
                && (starts_with_tag(rest) || opens_sgf(rest) || json::starts_with_game(rest))
            {
                break;
            }
            let Some(sign) = rest.bytes().next() else { break };
            at += match sign {
                b'{' => self.comment_length(rest)?,
                b';' if starts_comment(&rest[1..]) => first_line(rest).len(),
                _ => 1,
            };
            match sign {
                b'\n' => break,
                b'(' => self.open_side_lines += 1,
                b')' => self.open_side_lines = self.open_side_lines.saturating_sub(1),
                _ => {}
            }
        }
        self.is_wrapped |= line.is_wrapped;
        self.ends_apart = line.content.starts_with('{') && (self.is_apart || self.ends_apart);
        self.take_until(at);
        Ok(())
    }

    /// The length of the comment that a text starts with. A comment that is never closed must not
    /// swallow the games after it.
    fn comment_length(&self, text: &str) -> Result<usize, NeedsMore> {
        match Comment::at(text) {
            Comment::Closed { length } => Ok(length),
            Comment::Unclosed { last_brace, reaches_end } => {
                if reaches_end {
                    self.window.ask_for_more()?;
                }
                Ok(last_brace + 1)
            }
        }
    }
}

/// The length of the result that a line starts with, where files were joined without a line end.
fn glued_result(line: &TextLine) -> Option<usize> {
    let LineKind::Label(end) = line.kind else { return None };
    let label = &line.content[..end];
    let is_glued = read_result(label).is_some() && !label.ends_with(is_blank);
    is_glued.then_some(line.start + end)
}

fn starts_like_a_later_ply(line: &[u8]) -> bool {
    matches!(line, [b'2'..=b'9', ..] | [b'1', b'0'..=b'9', ..])
}

/// As [`numbered_lines`], with the lines of times among them.
pub(super) fn timed_lines(bytes: &[u8]) -> usize {
    let mut at = numbered_lines(bytes);
    while let Some((_, length)) = usual_time(&bytes[at..])
        && let [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] = &bytes[at + length..]
    {
        at = bytes.len() - rest.len();
        if starts_like_a_later_ply(rest) {
            at += numbered_lines(rest);
        }
    }
    at
}

/// The length of the first line and of the numbered ones after it, up to any with a bracket.
fn numbered_lines(bytes: &[u8]) -> usize {
    const CHUNK: usize = 32;
    let is_stop = |byte: u8, first: u8, second: u8| {
        let is_later_ply =
            (first.wrapping_sub(b'2') < 8) | (first == b'1') & (second.wrapping_sub(b'0') < 10);
        (byte == b'\n') & !is_later_ply
            | (byte | 0x20 == b'{')
            | (byte | 1 == b')')
            | (byte == b';')
    };
    let mut at = 0;
    // With no early exit, a whole chunk is compared at once.
    while let Some(chunk) = bytes[at..].first_chunk::<{ CHUNK + 2 }>()
        && !(0..CHUNK).fold(false, |any, i| any | is_stop(chunk[i], chunk[i + 1], chunk[i + 2]))
    {
        at += CHUNK;
    }
    let mut windows = bytes[at..].windows(3);
    let stop = windows.position(|w| is_stop(w[0], w[1], w[2])).map_or(bytes.len(), |i| at + i + 1);
    memchr::memrchr(b'\n', &bytes[..stop]).map_or(0, |line_end| line_end + 1)
}
