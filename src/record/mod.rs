//! Game records: a reader and a writer for each format. Nothing here judges legality.

mod claim;
mod date;
mod fault;
mod header;
mod json;
mod pgn;
mod sgf;
mod sheet;
mod split;
mod uhp;
mod warning;
mod write;

use std::ops::Range;

pub use claim::Ending;
pub use date::Date;
pub(crate) use fault::Cause;
pub use fault::{Fault, Status};
pub(crate) use header::{Header, is_guest, read_rating};
pub(crate) use sheet::Sheet;
pub(crate) use split::{Cut, Splitter, holds_games};
pub(crate) use uhp::game_string;
pub use warning::Warning;
pub(crate) use warning::WarningKind;
pub use write::Format;
pub(crate) use write::{Loss, Losses, Transcript};

use crate::notation::Written;
use crate::rules::{Outcome, Variant};

/// The most bytes in one game or line.
pub(crate) const MAX_BYTES: usize = 16 << 20;
/// The most plies in one game.
pub(crate) const MAX_PLIES: usize = 100_000;
/// How deep side lines and JSON may nest.
const MAX_NESTING: usize = 128;

/// A range of bytes in the text of one game.
pub(crate) type Span = Range<usize>;

/// The ways in which a game can be written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Pgn,
    Uhp,
    Sgf,
    Json,
}

/// One game as it was written down, before any of its moves is checked.
///
/// ```
/// use hivetool::{Record, Rules};
///
/// let record: Record = "1. wL  2. bL wL-  3. wQ bL-".parse()?;
/// let fault = record.replay(Rules::default()).unwrap_err();
/// assert_eq!((fault.code(), fault.ply()), ("touches-enemy", Some(3)));
/// # Ok::<(), hivetool::Fault>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) header: Header,
    pub(crate) variant: Option<Variant>,
    pub(crate) plies: Vec<Ply>,
    /// The result that the record states.
    pub(crate) claim: Option<(Outcome, Span)>,
    pub(crate) event: Option<Event>,
    pub(crate) warnings: Vec<Warning>,
}

/// A written move and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
    pub written: Written,
    pub basis: Basis,
    start: u32,
    end: u32,
}

/// What a ply rests on. A log of interface actions leaves some passes to be inferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Stated,
    /// A pass that means nothing once the game is over.
    Click,
    /// A pass between two moves of one side.
    Gap,
}

/// An end that the board cannot show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub ending: Ending,
    pub outcome: Outcome,
    /// How many plies came before it.
    pub plies: usize,
}

impl Ply {
    pub fn span(self) -> Span {
        self.start as usize..self.end as usize
    }
}

impl Record {
    /// Reads the text of one game. The name of its file may date it.
    pub(crate) fn read(syntax: Syntax, text: &str, file_name: &str) -> Result<Self, Fault> {
        let mut record = Self::default();
        // Enough for nearly every game, and small enough for the allocator's fast path.
        record.plies.reserve(63);
        match syntax {
            Syntax::Pgn => pgn::read(text, &mut record),
            Syntax::Uhp => uhp::read(text, &mut record),
            Syntax::Sgf => sgf::read(text, file_name, &mut record),
            Syntax::Json => json::read(text, &mut record),
        }?;
        Ok(record)
    }

    #[inline(always)]
    fn push(&mut self, written: Written, span: Span) -> Result<(), Fault> {
        self.push_as(Basis::Stated, written, span)
    }

    #[inline(always)]
    fn push_as(&mut self, basis: Basis, written: Written, span: Span) -> Result<(), Fault> {
        if self.plies.len() == MAX_PLIES {
            return Err(Fault::limit("the game has more than 100,000 plies").at(span));
        }
        self.plies.push(Ply { written, basis, start: span.start as u32, end: span.end as u32 });
        Ok(())
    }

    /// Adds a warning, unless there is one of its kind already.
    pub(crate) fn warn(&mut self, kind: WarningKind, span: Span, message: impl Into<String>) {
        if self.warnings.iter().all(|warning| warning.kind != kind) {
            self.warnings.push(Warning { kind, span, message: message.into() });
        }
    }

    fn comment(&mut self, text: &str) {
        let text = crate::text::trimmed(text);
        if !text.is_empty() {
            self.header.comments.push((self.plies.len(), text.replace("\r\n", "\n")));
        }
    }
}

impl std::str::FromStr for Record {
    type Err = Fault;

    /// Reads a text that holds exactly one game, in any format.
    fn from_str(text: &str) -> Result<Self, Fault> {
        let (mut splitter, mut rest, mut record) = (Splitter::default(), text, None);
        while let Some((cut, length)) = splitter.next(rest, true) {
            let line = 1 + line_ends(&text.as_bytes()[..text.len() - rest.len()]);
            let piece = &rest[..length];
            let read = match cut {
                Cut::Filler => Ok(record),
                Cut::Fault(fault) => Err(fault),
                Cut::Game(_) if record.is_some() => {
                    Err(Fault::new(Cause::Syntax, "the text holds more than one game").at(0..0))
                }
                Cut::Game(syntax) => Self::read(syntax, piece, "").map(Some),
            };
            record = read.map_err(|fault| fault.located(piece, line))?;
            rest = &rest[length..];
        }
        record.ok_or_else(Fault::not_a_record)
    }
}

/// How many lines end in these bytes.
pub(crate) fn line_ends(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// The text up to its first line end.
fn first_line(text: &str) -> &str {
    &text[..memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())]
}

/// The span of `part`, which is a slice of `text`.
fn span_of(part: &str, text: &str) -> Span {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len());
    start..(start + part.len()).min(text.len())
}

/// Whether the text stops in the middle of a line, as a file that was cut off does.
fn ends_abruptly(text: &str) -> bool {
    !text.trim_end_matches(' ').ends_with(['\n', '\r'])
}
