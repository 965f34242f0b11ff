//! Why a game cannot be used.

use std::fmt;

use super::{Span, first_line, line_ends};
use crate::rules::Violation;

/// The verdict on one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// Every move is legal, and the result fits.
    Valid,
    /// It breaks a rule.
    Invalid,
    /// It is another game, or an edited one.
    Unsupported,
    /// Its text cannot be read.
    Unreadable,
}

impl Status {
    pub(crate) const ALL: [Self; 4] =
        [Self::Valid, Self::Invalid, Self::Unsupported, Self::Unreadable];

    pub(crate) const fn name(self) -> &'static str {
        ["valid", "invalid", "unsupported", "unreadable"][self as usize]
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Rule(Violation),
    ResultMismatch,
    OtherGame,
    Edited,
    Syntax,
    /// The heading of a table is refused.
    Table,
    Ambiguous,
    NotUnicode,
    /// A row of results came too late to be joined to its scoresheet.
    LateRow,
    Truncated,
    NotARecord,
    Io,
    Limit,
}

/// The first thing that is wrong with a game. It is displayed as its cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Fault(Box<FaultDetails>);

#[derive(Clone, Debug)]
struct FaultDetails {
    cause: Cause,
    message: String,
    span: Option<Span>,
    ply: Option<usize>,
    line: Option<u64>,
}

impl Fault {
    /// Whether the game is invalid, unsupported or unreadable.
    pub fn status(&self) -> Status {
        match self.0.cause {
            Cause::Rule(_) | Cause::ResultMismatch => Status::Invalid,
            Cause::OtherGame | Cause::Edited => Status::Unsupported,
            _ => Status::Unreadable,
        }
    }

    /// The stable code of its kind, such as `one-hive` or `truncated`.
    pub fn code(&self) -> &'static str {
        match self.0.cause {
            Cause::Rule(violation) => violation.code(),
            Cause::ResultMismatch => "result-mismatch",
            Cause::OtherGame => "other-game",
            Cause::Edited => "edited",
            Cause::Syntax => "syntax",
            Cause::Table => "bad-table",
            Cause::Ambiguous => "ambiguous-cell",
            Cause::NotUnicode => "not-unicode",
            Cause::LateRow => "late-row",
            Cause::Truncated => "truncated",
            Cause::NotARecord => "not-a-record",
            Cause::Io => "io",
            Cause::Limit => "limit",
        }
    }

    /// The rule that was broken, if a move was refused.
    pub fn violation(&self) -> Option<Violation> {
        match self.0.cause {
            Cause::Rule(violation) => Some(violation),
            _ => None,
        }
    }

    /// The refused ply, counted from 1.
    pub fn ply(&self) -> Option<usize> {
        self.0.ply
    }

    /// The line, counted from 1, unless the fault is of a whole file.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    pub(crate) fn cause(&self) -> Cause {
        self.0.cause
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn span(&self) -> Option<Span> {
        self.0.span.clone()
    }

    #[cold]
    pub(crate) fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self(Box::new(FaultDetails {
            cause,
            message: message.into(),
            span: None,
            ply: None,
            line: None,
        }))
    }

    #[cold]
    pub(crate) fn limit(excess: &str) -> Self {
        Self::new(Cause::Limit, format!("{excess}, which is hivetool's limit"))
    }

    #[cold]
    pub(crate) fn too_long() -> Self {
        Self::limit("the game has more than 100,000 plies")
    }

    #[cold]
    pub(super) fn too_deep() -> Self {
        Self::limit("side lines are nested more than 128 deep")
    }

    pub(crate) fn not_a_record() -> Self {
        let message = "this is no game record: it holds no moves in any format that hivetool reads";
        Self::new(Cause::NotARecord, message)
    }

    /// The fault of a record that is cut off. It points at the last word of the text.
    pub(super) fn cut_off(place: &str, text: &str) -> Self {
        let text = text.trim_end();
        let start = text.rfind('\n').map_or(0, |line_end| line_end + 1);
        let last_word = text[start..].rfind([';', ' ']).map_or(start, |gap| start + gap + 1);
        Self::new(Cause::Truncated, format!("the record is cut off {place}"))
            .at(last_word..text.len())
    }

    /// Points at the first line of a text.
    pub(super) fn at_start_of(self, text: &str) -> Self {
        self.at(0..first_line(text).trim_end().len())
    }

    pub(crate) fn at(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Moves the span forward by `bytes`.
    pub(super) fn shifted(mut self, bytes: usize) -> Self {
        self.0.span = self.0.span.map(|span| span.start + bytes..span.end + bytes);
        self
    }

    pub(crate) fn reword(&mut self, message: String) {
        self.0.message = message;
    }

    pub(crate) fn on_ply(mut self, ply: usize) -> Self {
        self.0.ply = Some(ply);
        self
    }

    /// Fills in the line, given the game's text and the line on which that starts.
    pub(crate) fn located(mut self, text: &str, first_line: u64) -> Self {
        let before = self.0.span.as_ref().and_then(|span| text.as_bytes().get(..span.start));
        self.0.line = before.map(|bytes| first_line + line_ends(bytes));
        self
    }
}

impl Fault {
    /// `a.pgn#2, line 7: the cause [code]`, for a game at this address.
    pub(crate) fn in_place(&self, address: impl fmt::Display) -> String {
        let line = self.line().map_or(String::new(), |line| format!(", line {line}"));
        format!("{address}{line}: {self} [{}]", self.code())
    }

    /// The start of what it points at in its game's text.
    pub(crate) fn quote_from<'a>(&self, text: &'a str) -> Option<&'a str> {
        let line = text.get(self.span()?)?.lines().next()?;
        Some(&line[..line.floor_char_boundary(80)])
    }
}
