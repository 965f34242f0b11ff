//! Game records: a reader and a writer for each format. Nothing here judges legality.

mod annotation;
mod arena;
mod claim;
mod console;
mod date;
mod ending;
mod fault;
mod find;
mod guest;
mod header;
mod json;
mod loss;
mod pgn;
mod sgf;
mod summary;
mod table;
mod uhp;
mod warning;
mod write;

use std::ops::Range;
use std::sync::Arc;

pub use annotation::{Annotation, Mark, SideLine};
pub(crate) use annotation::{Annotations, Branch};
pub use date::Date;
pub use ending::Ending;
pub(crate) use fault::Cause;
pub use fault::{Fault, Status};
pub(crate) use find::{Cut, Layout, Splitter, holds_games, lists_positions, quotes_a_game};
pub(crate) use guest::is_guest;
pub(crate) use header::{Header, read_rating};
pub(crate) use loss::{Loss, Losses};
pub(crate) use table::is_table_without_games;
pub(crate) use uhp::game_string;
pub use warning::Warning;
pub(crate) use warning::WarningKind;
pub use write::Format;
pub(crate) use write::{Audience, Transcript};

use crate::notation::{ParseError, Written};
use crate::rules::{Outcome, Position, Variant};
use crate::text::{count_bytes, trimmed};

/// The most bytes in one game or line.
pub(crate) const MAX_BYTES: usize = 16 << 20;
/// The most plies in one game.
pub(crate) const MAX_PLIES: usize = 100_000;
/// How deep side lines and JSON may nest.
const MAX_NESTING: usize = 128;

/// A range of bytes in the text of one game.
pub(crate) type Span = Range<usize>;

/// The ways in which a game can be written down.
#[derive(Clone, Debug)]
pub(crate) enum Syntax {
    Pgn,
    Uhp,
    Sgf,
    Json,
    /// A log that was copied from Board Game Arena.
    Arena,
    /// What was said to an engine, and its answers.
    Console,
    /// A row of a table with these columns.
    Row(Arc<table::Columns>),
    /// A position string or HOP, which stands for a game of no plies from there.
    Position,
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
    /// The position that it is, if it is one of a list of positions.
    pub(crate) start: Option<Box<Position>>,
    pub(crate) plies: Vec<Ply>,
    /// The result that the record states.
    pub(crate) claim: Option<(Outcome, Span)>,
    pub(crate) event: Option<Event>,
    stated_ending: Option<(Ending, Span)>,
    /// Whether its format has no way to write a pass.
    pub(crate) omits_passes: bool,
    /// The marks and comments of the main line.
    pub(crate) annotations: Annotations,
    pub(crate) branches: Vec<Branch>,
    pub(crate) warnings: Vec<Warning>,
    /// The text that it was parsed from and that text's first line, unless an archive holds them.
    pub(crate) origin: Option<(Box<str>, u64)>,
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
    #[inline(always)]
    fn stated(written: Written, span: Span) -> Self {
        Self { written, basis: Basis::Stated, start: span.start as u32, end: span.end as u32 }
    }

    pub fn span(self) -> Span {
        self.start as usize..self.end as usize
    }
}

impl Record {
    /// Reads one game and the stray lines round it. The name of its file may date it.
    pub(crate) fn read(layout: &Layout, text: &str, file_name: &str) -> Result<Self, Fault> {
        let mut record = Self::default();
        // Enough for nearly every game, and small enough for the allocator's fast path.
        record.plies.reserve(63);
        // Which lines round a log are stray, only its reader can tell.
        let is_log = matches!(layout.syntax, Syntax::Arena);
        let body = if is_log { 0..text.len() } else { layout.body.clone() };
        let part = &text[body.clone()];
        let unwrapped = layout.is_wrapped.then(|| find::blanked(part, &layout.syntax));
        record
            .read_body(&layout.syntax, unwrapped.as_deref().unwrap_or(part), file_name)
            .map_err(|fault| fault.shifted(body.start))?;
        record.settle_ending();
        record.sort_annotations();
        if body.len() < text.len() {
            record.shift(body.start);
            record.pass_over_all(text, body);
        }
        Ok(record)
    }

    fn read_body(&mut self, syntax: &Syntax, text: &str, file_name: &str) -> Result<(), Fault> {
        match syntax {
            Syntax::Pgn => pgn::read(text, self),
            Syntax::Uhp => uhp::read(text, self),
            Syntax::Sgf => sgf::read(text, file_name, self),
            Syntax::Json => json::read(text, self),
            Syntax::Arena => arena::read(text, self),
            Syntax::Console => console::read(text, self),
            Syntax::Row(columns) => columns.read(text, self),
            Syntax::Position => self.read_position(text),
        }
    }

    fn read_position(&mut self, text: &str) -> Result<(), Fault> {
        let position: Position = trimmed(text)
            .parse()
            .map_err(|error: ParseError| Fault::new(Cause::Syntax, error.0).at_start_of(text))?;
        self.variant = Some(position.variant());
        self.start = Some(Box::new(position));
        Ok(())
    }

    /// Moves every span on, for a text with so many bytes more before it.
    fn shift(&mut self, bytes: usize) {
        let side_plies = self.branches.iter_mut().flat_map(|branch| &mut branch.plies);
        for ply in self.plies.iter_mut().chain(side_plies.map(|(ply, _)| ply)) {
            ply.start += bytes as u32;
            ply.end += bytes as u32;
        }
        let warned = self.warnings.iter_mut().map(|warning| &mut warning.span);
        for span in warned.chain(self.claim.as_mut().map(|(_, span)| span)) {
            *span = span.start + bytes..span.end + bytes;
        }
    }

    #[inline(always)]
    fn push(&mut self, written: Written, span: Span) -> Result<(), Fault> {
        self.push_as(Basis::Stated, written, span)
    }

    #[inline(always)]
    fn push_as(&mut self, basis: Basis, written: Written, span: Span) -> Result<(), Fault> {
        if self.plies.len() == MAX_PLIES {
            return Err(Fault::too_long().at(span));
        }
        self.plies.push(Ply { basis, ..Ply::stated(written, span) });
        Ok(())
    }

    /// Adds what stands in a list of moves: a move in any spelling, or a gesture.
    fn push_text(&mut self, text: &str, span: Span) -> Result<(), Fault> {
        let written = Written::parse(text);
        if written == Written::Garbled
            && let Some(gesture) = claim::Gesture::read(text)
        {
            self.make_gesture(gesture, span);
            return Ok(());
        }
        self.push(written, span)
    }
}

impl std::str::FromStr for Record {
    type Err = Fault;

    /// Reads a text that holds exactly one game, in any format.
    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut splitter = Splitter::default();
        let (mut rest, mut line, mut record) = (text, 1, None);
        while let Some((cut, length)) = splitter.next(rest, true) {
            let piece = &rest[..length];
            let read = match cut {
                Cut::Filler => Ok(record),
                Cut::Fault(fault) => Err(fault),
                Cut::Game(_) if record.is_some() => {
                    Err(Fault::new(Cause::Syntax, "the text holds more than one game").at(0..0))
                }
                Cut::Game(layout) => Self::read(&layout, piece, "")
                    .map(|record| Some(Self { origin: Some((piece.into(), line)), ..record })),
            };
            record = read.map_err(|fault| fault.located(piece, line))?;
            line += line_ends(piece.as_bytes());
            rest = &rest[length..];
        }
        record.ok_or_else(Fault::not_a_record)
    }
}

/// How many lines end in these bytes.
pub(crate) fn line_ends(bytes: &[u8]) -> u64 {
    count_bytes(bytes, |byte| byte == b'\n') as u64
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
