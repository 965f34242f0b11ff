//! Where a PGN game ends: the grammar of tags, moves and a result, over the kinds of their lines.

use arrayvec::ArrayVec;

use super::read::{is_partial_result, usual_closing};
use super::tag::{Tag, UsualTag, starts_with_tag};
use super::word::Word;
use crate::record::claim::read_result;
use crate::record::find::{Kind, Line, NEAR, next_contents};
use crate::record::{Syntax, json, sgf, uhp};
use crate::text::is_blank;

pub(in crate::record) struct Extent {
    pub length: usize,
    pub is_wrapped: bool,
}

/// The game that a text starts with, or `None` if its typed tags lead to none, as in a letter
/// that starts with `Date:`.
pub(in crate::record) fn extent(text: &str) -> Option<Extent> {
    let mut scan = Scan { text, ..Scan::default() };
    scan.take_usual_tags();
    while scan.at < text.len() && scan.at <= scan.end + NEAR / 2 && scan.advance() {}
    (scan.has_substance && scan.end > 0)
        .then_some(Extent { length: scan.end, is_wrapped: scan.is_wrapped })
}

#[derive(Default)]
struct Scan<'a> {
    text: &'a str,
    at: usize,
    /// The end of what is known to belong to the game.
    end: usize,
    /// Files repeat their first few tags in every game, so later names need not be remembered.
    names: ArrayVec<&'a str, 32>,
    /// The end of the tags above the last gap among them.
    before_gap: Option<usize>,
    /// Whether a blank line or prose has come since `end`.
    is_apart: bool,
    has_moves: bool,
    has_result_line: bool,
    has_substance: bool,
    is_wrapped: bool,
    open_side_lines: usize,
}

impl<'a> Scan<'a> {
    /// Looks at the next line, or what is left of one, and says whether the game may go on.
    fn advance(&mut self) -> bool {
        let rest = &self.text[self.at..];
        if let Some(tag) = Tag::read(rest) {
            return self.take_tag(tag.name, tag.length, true);
        } else if let Some(after) = rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n")) {
            return self.pass(rest.len() - after.len());
        } else if self.takes_usual_moves(rest) {
            return true;
        }
        let line = Line::at(rest);
        let goes_on = self.follow(&line, rest);
        self.is_wrapped |= line.is_wrapped && goes_on;
        goes_on
    }

    fn follow(&mut self, line: &Line<'a>, rest: &'a str) -> bool {
        match line.kind {
            Kind::Comment => {
                self.at += line.length;
                true
            }
            Kind::Tag(name) => {
                let length = Tag::read(line.content).map(|tag| line.start + tag.length);
                let is_last = |&length: &usize| length >= line.start + line.content.len();
                self.take_tag(name, length.filter(|l| !is_last(l)).unwrap_or(line.length), true)
            }
            Kind::TypedTag(name, _) => {
                self.take_tag(name, line.length, matches!(name, "White" | "Black" | "GameType"))
            }
            Kind::Moves { opens_game: true } if self.starts_anew(line) => false,
            Kind::Moves { .. } => self.take_moves(line),
            Kind::Doubtful if self.is_slip(line) => self.take_moves(line),
            Kind::Result if self.has_result_line && self.is_apart => false,
            Kind::Result => {
                self.has_result_line = true;
                self.take_rest_of_line(line.start)
            }
            Kind::Annotation => self.take_rest_of_line(line.start),
            Kind::Start(Syntax::Uhp) if !self.has_moves && !self.has_result_line => {
                self.has_moves = true;
                self.has_substance = true;
                self.take(line.start + uhp::game_length(&rest[line.start..]))
            }
            // A list that was wrapped after a semicolon.
            Kind::Start(Syntax::Uhp)
                if self.text[..self.end].trim_end().ends_with(';')
                    && !self.is_apart
                    && !uhp::has_head(line.content) =>
            {
                self.take_moves(line)
            }
            Kind::Label(_) if !self.has_moves && !self.has_result_line => self.take_label(line),
            // Files that were joined without a line end.
            Kind::Label(end)
                if read_result(&line.content[..end]).is_some() && !self.is_closed() =>
            {
                self.take(line.start + end);
                false
            }
            Kind::Start(_) | Kind::Label(_) => false,
            Kind::Blank => self.pass(line.length),
            _ if self.has_moves && is_partial_result(rest) => self.take(rest.len()),
            _ if self.open_side_lines > 0 && !self.is_apart => self.take_rest_of_line(line.start),
            Kind::Doubtful | Kind::Prose => self.has_substance && self.pass(line.length),
        }
    }

    fn take(&mut self, length: usize) -> bool {
        self.at += length;
        self.end = self.at;
        self.is_apart = false;
        true
    }

    /// Passes over a line that belongs to the game only if more of the game follows.
    fn pass(&mut self, length: usize) -> bool {
        self.at += length;
        self.is_apart = true;
        self.before_gap = Some(self.end);
        true
    }

    #[inline(always)]
    fn has_tag(&self, name: &str) -> bool {
        self.names.iter().any(|earlier| earlier.eq_ignore_ascii_case(name))
    }

    fn take_usual_tags(&mut self) {
        while let Some(tag) = UsualTag::read(&self.text[self.at..])
            && !self.has_tag(tag.name)
        {
            let _ = self.names.try_push(tag.name);
            self.has_substance = true;
            self.take(tag.length);
        }
    }

    fn take_tag(&mut self, name: &'a str, length: usize, is_substance: bool) -> bool {
        let is_repeated = self.has_tag(name);
        if self.has_moves || self.has_result_line {
            if is_repeated || !self.tells_the_end(name, length) {
                return false;
            }
        } else if is_repeated {
            self.end = self.before_gap.filter(|&end| end > 0).unwrap_or(self.end);
            return false;
        }
        let _ = self.names.try_push(name);
        self.has_substance |= is_substance;
        let after = &self.text[self.at + length..];
        let ends_line = self.text[..self.at + length].ends_with('\n');
        let gap = after.bytes().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
        let line_end = usize::from(after[gap..].starts_with('\n'));
        self.take(if ends_line { length } else { length + gap + line_end })
    }

    /// Whether a tag below the moves is this game's: it gives the result, and touches the moves
    /// or stands by itself.
    fn tells_the_end(&self, name: &str, length: usize) -> bool {
        let after = &self.text[self.at + length..];
        let ends_line = self.text[..self.at + length].ends_with('\n');
        let below =
            if ends_line { after } else { after.split_once('\n').map_or("", |line| line.1) };
        let stands_alone =
            || next_contents(below.split('\n').next().unwrap_or("")).next().is_none();
        ["Result", "Termination"].iter().any(|known| known.eq_ignore_ascii_case(name))
            && self.has_moves
            && (stands_alone() || !self.is_apart && !self.is_closed())
    }

    fn is_closed(&self) -> bool {
        let last_word = || self.text[..self.end].trim_end().rsplit(is_blank).next();
        self.has_result_line || last_word().and_then(read_result).is_some()
    }

    /// Whether a line that could be the first of a game's moves is not this game's.
    fn starts_anew(&self, line: &Line) -> bool {
        if !self.has_moves {
            return self.has_result_line && self.is_apart;
        }
        let is_in_side_line = self.open_side_lines > 0;
        self.is_apart || !is_in_side_line && (line.number().is_some() || self.is_closed())
    }

    /// Whether a doubtful line is a move: it touches the moves, or has the next number.
    fn is_slip(&self, line: &Line) -> bool {
        let last_line = self.text[..self.end].trim_end().rsplit('\n').next().unwrap_or("");
        let last_number = Word::all(last_line)
            .filter(|_| self.has_moves)
            .fold(0, |last, word| if let Word::Number(number) = word.0 { number } else { last });
        let is_next = line.number().is_some_and(|number| number == last_number + 1);
        !self.is_closed() && (is_next || !self.is_apart && self.has_substance)
    }

    fn take_label(&mut self, line: &Line) -> bool {
        let Kind::Label(end) = line.kind else { return false };
        let opens_moves = matches!(
            Line::at(&line.content[end..]).kind,
            Kind::Moves { .. } | Kind::Start(Syntax::Uhp)
        );
        self.at += if opens_moves { line.start + end } else { 0 };
        opens_moves
    }

    fn take_moves(&mut self, line: &Line) -> bool {
        self.has_moves |= line.content.contains(char::is_alphabetic);
        self.has_substance = true;
        self.take_rest_of_line(line.start)
    }

    /// Takes a line with its comments, which may run over more, up to any game that is glued to it.
    fn take_rest_of_line(&mut self, start: usize) -> bool {
        let mut at = self.at + start;
        let is_special = |byte: &u8| matches!(byte, b'\n' | b'{' | b'(' | b')' | b'[');
        while let Some(offset) = self.text.as_bytes()[at..].iter().position(is_special) {
            at += offset;
            let rest = &self.text[at..];
            if at > self.at + start
                && (starts_with_tag(rest) || sgf::opens(rest) || json::opens(rest))
            {
                self.has_moves |= Word::all(&self.text[self.at..at]).any(|w| w.0.is_play());
                return self.take(at - self.at);
            }
            at += match rest.as_bytes()[0] {
                b'\n' => return self.take_annotated(at + 1),
                b'{' => comment_length(rest).unwrap_or_else(|unclosed| unclosed),
                b'(' => {
                    self.open_side_lines += 1;
                    1
                }
                b')' => {
                    self.open_side_lines = self.open_side_lines.saturating_sub(1);
                    1
                }
                _ => 1,
            };
            if self.text[..at].ends_with('\n') {
                return self.take(at - self.at);
            }
        }
        self.take_annotated(self.text.len())
    }

    /// Takes a line on which the first moves may follow a comment.
    fn take_annotated(&mut self, end: usize) -> bool {
        if !self.has_moves {
            let after_comments = self.text[self.at..end].rsplit('}').next().unwrap_or("");
            self.has_moves = Word::all(after_comments).any(|word| word.0.is_play());
        }
        self.take(end - self.at)
    }

    /// The fast path: takes lines such as `12. wA1 -bQ`, and a closing word after them.
    fn takes_usual_moves(&mut self, rest: &str) -> bool {
        let is_open = !self.has_moves && !self.has_result_line && rest.starts_with("1. w");
        let touches = self.has_moves && !self.is_apart && !self.has_result_line;
        let length = if is_open || touches && starts_like_a_later_ply(rest.as_bytes()) {
            numbered_lines(rest.as_bytes())
        } else if self.has_moves && !self.has_result_line {
            let closing = usual_closing(rest);
            self.has_result_line = closing.is_some();
            closing.map_or(0, |(_, length)| length)
        } else {
            0
        };
        self.has_moves |= length > 0;
        self.has_substance |= length > 0;
        length > 0 && self.take(length)
    }
}

fn starts_like_a_later_ply(line: &[u8]) -> bool {
    matches!(line, [b'2'..=b'9', ..] | [b'1', b'0'..=b'9', ..])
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

fn is_play(line: &str) -> bool {
    matches!(Word::all(line).next(), Some((Word::Number(_) | Word::Piece | Word::Result(_), _)))
}

/// The length of the comment that the text starts with or, if it is never closed, how much to
/// pass over. It must not swallow the moves before the next comment, nor the games after it.
pub(super) fn comment_length(text: &str) -> Result<usize, usize> {
    let (bytes, mut opened) = (text.as_bytes(), 0);
    for at in memchr::memchr3_iter(b'}', b'{', b'[', bytes) {
        if bytes[at] == b'}' {
            return Ok(at + 1);
        } else if bytes[at] == b'{' {
            let between = &text[std::mem::replace(&mut opened, at)..at];
            let has_play = || {
                Word::all(between).any(Word::is_surely_a_move)
                    || between.lines().skip(1).any(is_play)
            };
            if between.len() > 2 && has_play() {
                return Err(at - between.len() + 1);
            }
        } else if starts_with_tag(&text[at..]) {
            let ahead = &bytes[at..bytes.len().min(at + NEAR / 4)];
            return match memchr::memchr2(b'}', b'{', ahead) {
                Some(brace) if ahead[brace] == b'}' => Ok(at + brace + 1),
                _ if text[..at].ends_with('\n') || text[at..].starts_with("[GameType") => Err(at),
                _ => continue,
            };
        }
    }
    Err(text.len())
}
