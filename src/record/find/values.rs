//! The names, dates, results and tags that stand between two lists of moves.

use std::ops::{BitAnd, BitOr, Not};

use super::start::LineStart;
use super::{LOOKAHEAD, NeedsMore, Splitter, Syntax, TextWindow};
use crate::record::lexer::{IgnoredText, LineKind, NEAR, STANDARD_TAGS, Tag, TextLine, typed_tags};
use crate::record::pgn::Comment;
use crate::record::{Span, json};

/// A set of kinds of value. A tag in brackets and a typed one are two kinds, except for results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ValueKinds(u32);

impl ValueKinds {
    const BRACKETED: u32 = 16;
    pub const NONE: Self = Self(0);
    const WHITE: Self = Self::typed("White");
    const BLACK: Self = Self::typed("Black");
    pub const NAMES: Self = Self(Self::WHITE.0 | Self::BLACK.0);
    const RESULT: Self = Self::typed("Result");
    /// A result with no label, such as `1-0` or `Black resigns`.
    pub const SCORE: Self = Self(1 << STANDARD_TAGS.len());
    /// Any tag whose name is not a usual one.
    const OTHER: Self = Self(Self::SCORE.0 << 1);
    pub const RESULTS: Self = Self(Self::RESULT.0 | Self::SCORE.0 | Self::typed("Termination").0);
    pub const TAGS: Self = Self(u32::MAX << Self::BRACKETED);

    const fn typed(name: &str) -> Self {
        let mut index = 0;
        while index < STANDARD_TAGS.len() {
            if STANDARD_TAGS[index].eq_ignore_ascii_case(name) {
                return Self(1 << index);
            }
            index += 1;
        }
        Self(2 << STANDARD_TAGS.len())
    }

    fn of_tag(name: &str) -> Self {
        let kind = Self::typed(name);
        if kind.intersects(Self::RESULTS) { kind } else { Self(kind.0 << Self::BRACKETED) }
    }

    pub fn of(values: &[HeaderValue]) -> Self {
        values.iter().fold(Self::NONE, |kinds, value| kinds | value.kinds)
    }

    pub fn intersects(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    /// The fields of a game that these kinds fill, whether typed or in brackets. A game has each
    /// field once.
    pub fn fields(self) -> Self {
        Self((self.0 | self.0 >> Self::BRACKETED) & !Self::TAGS.0) & !Self::OTHER
    }

    pub fn names_both_players(self) -> bool {
        self.fields() & Self::NAMES == Self::NAMES
    }
}

impl BitOr for ValueKinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for ValueKinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for ValueKinds {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A tag, a line of typed tags or a result, with the comments after it.
pub(super) struct HeaderValue<'a> {
    pub kinds: ValueKinds,
    /// The name of a tag in brackets.
    pub tag: Option<&'a str>,
    pub span: Span,
    /// Whether a blank line or other text stands above it.
    pub follows_break: bool,
}

/// What comes after some values.
pub(super) enum AfterValues {
    /// Moves that start on the line at this offset, after a label of this length.
    Moves {
        syntax: Syntax,
        at: usize,
        label: usize,
    },
    /// A value that repeats a field of those before it, and so belongs to another game.
    Repeat,
    Other,
    EndOfText,
}

/// Consecutive values, of which no two fill the same field.
pub(super) struct HeaderValues<'a> {
    pub list: Vec<HeaderValue<'a>>,
    pub next: AfterValues,
    /// Whether a blank line or other text stands between the last value and what comes next.
    pub ends_with_break: bool,
    /// Whether they have a title of their own, apart from the moves, as final standings do.
    pub have_title: bool,
    pub is_wrapped: bool,
}

impl<'a> HeaderValue<'a> {
    /// The value that starts on the line at this offset.
    fn read(line: &TextLine<'a>, at: usize, follows_break: bool) -> Option<Self> {
        let (kinds, tag, length) = match line.kind {
            LineKind::Tag(name) => {
                // More may follow on its line.
                let length = Tag::read(line.content).map(|tag| tag.length);
                let length = length.filter(|&length| length < line.content.len());
                let length = length.map_or(line.length, |own| line.start + own);
                (ValueKinds::of_tag(name), Some(name), length)
            }
            LineKind::TypedTags => {
                let tags = typed_tags(line.content).into_iter();
                let kinds =
                    tags.fold(ValueKinds::NONE, |all, (name, _)| all | ValueKinds::typed(name));
                (kinds, None, line.length)
            }
            LineKind::Result => (ValueKinds::SCORE, None, line.length),
            _ => return None,
        };
        Some(Self { kinds, tag, span: at..at + length, follows_break })
    }
}

impl HeaderValues<'_> {
    /// Whether a break (a blank line or other text) stands before the value with this index. An
    /// index past the end asks about the break after the last value.
    pub fn has_break_at(&self, index: usize) -> bool {
        self.list.get(index).map_or(self.ends_with_break, |value| value.follows_break)
    }

    /// How many of the values follow the moves above them without a break.
    pub fn adjacent(&self) -> usize {
        self.list.iter().take_while(|value| !value.follows_break).count()
    }

    fn is_repeated_by(&self, value: &HeaderValue) -> bool {
        // Files repeat their first few tags in every game, so later ones need no comparing.
        let mut earlier = self.list.iter().take(32);
        earlier.any(|earlier| match earlier.tag.zip(value.tag) {
            Some((earlier, later)) => earlier.eq_ignore_ascii_case(later),
            // `Black resigns` above `1-0` is one result.
            None if value.kinds == ValueKinds::SCORE => {
                earlier.kinds == ValueKinds::SCORE && value.follows_break
            }
            None => earlier.kinds.fields().intersects(value.kinds.fields()),
        })
    }

    /// Whether the values surely belong to a game, unlike the `Date:` of a letter.
    fn belong_to_a_game(&self) -> bool {
        let of_a_game = ValueKinds::NAMES
            | ValueKinds::RESULTS
            | ValueKinds::TAGS
            | ValueKinds::typed("GameType");
        self.list.iter().any(|value| value.kinds.intersects(of_a_game))
    }
}

impl Splitter {
    /// The values from an offset on.
    pub(super) fn values<'a>(
        &self,
        window: TextWindow<'a>,
        from: usize,
    ) -> Result<HeaderValues<'a>, NeedsMore> {
        let text = window.text;
        let mut values = HeaderValues {
            list: Vec::new(),
            next: AfterValues::Other,
            ends_with_break: false,
            have_title: false,
            is_wrapped: false,
        };
        let mut at = from;
        while at <= values.list.last().map_or(from, |value| value.span.end) + NEAR {
            let line = TextLine::at(&text[at..]);
            if at + line.length + LOOKAHEAD > text.len() {
                window.ask_for_more()?;
            }
            if at == text.len() {
                values.next = AfterValues::EndOfText;
                values.ends_with_break = true;
                break;
            }
            let Some(length) = self.add_line(window, at, &line, &mut values)? else { break };
            at += length;
        }
        Ok(values)
    }

    /// Adds a line to the values, and returns how many bytes it takes. Returns `None` if the values
    /// end there.
    fn add_line<'a>(
        &self,
        window: TextWindow<'a>,
        at: usize,
        line: &TextLine<'a>,
        values: &mut HeaderValues<'a>,
    ) -> Result<Option<usize>, NeedsMore> {
        let text = &window.text[at..];
        let start = self.start(text, line).filter(|(start, _)| {
            let may_be_comment = matches!(start, LineStart::Json) && !values.list.is_empty();
            !may_be_comment || json::starts_with_game(&text[line.start..])
        });
        let value = HeaderValue::read(line, at, values.ends_with_break);
        values.next = match (start, value) {
            (None, Some(value)) if values.is_repeated_by(&value) => AfterValues::Repeat,
            (None, Some(value)) => {
                let length = value.span.len();
                values.is_wrapped |= line.is_wrapped;
                values.ends_with_break = false;
                values.list.push(value);
                return Ok(Some(length));
            }
            (Some((LineStart::Moves(syntax), label)), _) => {
                AfterValues::Moves { syntax, at, label }
            }
            (Some(_), _) => AfterValues::Other,
            (None, None) if line.is_mistyped_first_move() && values.belong_to_a_game() => {
                AfterValues::Moves { syntax: Syntax::Pgn, at, label: 0 }
            }
            (None, None) => return skip_line(window, at, line, values),
        };
        Ok(None)
    }
}

/// As [`Splitter::add_line`], for a line that is neither a value nor a start.
fn skip_line(
    window: TextWindow,
    at: usize,
    line: &TextLine,
    values: &mut HeaderValues,
) -> Result<Option<usize>, NeedsMore> {
    let mut length = line.length;
    match line.kind {
        LineKind::Comment => {}
        LineKind::Blank => values.ends_with_break |= window.text[..at].ends_with('\n'),
        LineKind::Annotation | LineKind::Start(_) => {
            if line.content.starts_with('{') {
                match Comment::at(&window.text[at + line.start..]) {
                    Comment::Closed { length: own } => length = line.start + own,
                    Comment::Unclosed { reaches_end: true, .. } => window.ask_for_more()?,
                    Comment::Unclosed { .. } => {}
                }
            }
            if let Some(last) = values.list.last_mut() {
                last.span.end = at + length;
                values.is_wrapped |= line.is_wrapped;
            }
        }
        _ if values.list.is_empty() => {
            values.have_title |= values.ends_with_break;
            values.ends_with_break = true;
        }
        _ if values.belong_to_a_game() => values.ends_with_break = true,
        _ if IgnoredText::of(line) == IgnoredText::Prose => return Ok(None),
        _ => values.ends_with_break = true,
    }
    Ok(Some(length))
}
