//! Game records: a reader and a writer for each format. Nothing here judges legality.
//!
//! The parts build on each other in this order: a [`Record`] and its fields; `lexer`; the formats;
//! `find`, which cuts a text into games; and `read`, which hands each to its format.

mod annotation;
mod arena;
mod claim;
mod clocks;
mod command;
mod console;
mod date;
mod ending;
mod fault;
mod fields;
mod find;
mod format;
mod header;
mod json;
mod lexer;
mod loss;
mod names;
mod own;
mod pgn;
mod read;
mod round;
mod sgf;
mod side_line;
mod start;
mod table;
mod time_control;
mod timing;
mod title;
mod transcript;
mod uhp;
mod unplayed;
mod warning;

use std::ops::Range;

pub(crate) use annotation::Annotations;
pub use annotation::{Annotation, Mark, SideLine};
#[cfg(feature = "cli")]
pub(crate) use claim::is_closing_word;
pub use clocks::Clocks;
pub use command::{Arrow, Command, ReviewNote};
pub use date::Date;
pub use ending::Ending;
pub(crate) use fault::Cause;
pub use fault::{Fault, Status};
pub(crate) use find::{
    Cut, Extent, Splitter, Syntax, holds_games, is_table, lists_positions, quotes_a_game,
};
pub use format::Format;
pub(crate) use header::{GameHeader, read_rating};
pub(crate) use json::first_keys;
pub(crate) use loss::{Loss, Losses};
pub(crate) use names::{is_bye, is_guest};
pub(crate) use own::is_own_heading;
pub(crate) use round::Round;
pub(crate) use side_line::WrittenSideLine;
use start::START_TAG;
pub(crate) use table::{SEPARATORS, column_names, table_rows};
pub use time_control::{Speed, TimeControl};
pub(crate) use timing::Timing;
pub(crate) use transcript::{Audience, Transcript};
pub(crate) use uhp::game_string;
pub(crate) use unplayed::Absence;
pub use warning::Warning;
pub(crate) use warning::WarningKind;

use crate::notation::Written;
use crate::rules::{Outcome, Position, Variant};
use crate::text::count_bytes;

/// The most bytes in one game or line.
pub(crate) const MAX_BYTES: usize = 16 << 20;
/// The most plies in one game.
pub(crate) const MAX_PLIES: usize = 100_000;
/// How deep side lines and JSON may nest.
pub(crate) const MAX_NESTING: usize = 128;

/// A range of bytes in the text of one game.
pub(crate) type Span = Range<usize>;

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
    pub(crate) header: GameHeader,
    pub(crate) variant: Option<Variant>,
    /// The position before the first ply, unless that is the empty board. A line from a list of
    /// positions always has one.
    pub(crate) start: Option<Box<Position>>,
    pub(crate) plies: Vec<Ply>,
    /// The places where the move numbers skip or repeat.
    pub(crate) jumps: Vec<NumberJump>,
    /// The result that the record states.
    pub(crate) claim: Option<(Outcome, Span)>,
    pub(crate) event: Option<EndingEvent>,
    stated_ending: Option<(Ending, Span)>,
    /// The place of the text that says that an arbiter set the result.
    ruling: Option<Span>,
    /// Whether its format has no way to write a pass.
    pub(crate) omits_passes: bool,
    /// The marks and comments of the main line.
    pub(crate) annotations: Annotations,
    pub(crate) timing: Timing,
    pub(crate) branches: Vec<WrittenSideLine>,
    pub(crate) warnings: Vec<Warning>,
    /// The text that the record was parsed from, and the number of its first line. `None` if an
    /// archive holds them.
    pub(crate) origin: Option<(Box<str>, u64)>,
}

/// A written move and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
    pub written: Written,
    pub source: PlySource,
    start: u32,
    end: u32,
}

/// A move number that is `plies` ahead of what the number before it implies. A negative value is
/// behind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberJump {
    /// The index of its ply.
    pub place: usize,
    pub plies: i64,
}

/// How a ply is known. In a log of interface actions, some passes must be inferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlySource {
    Stated,
    /// A pass inferred from `Done` with no move. It is ignored once the game is over.
    Click,
    /// A pass inferred between two moves of one side.
    Gap,
}

/// An end that the board cannot show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EndingEvent {
    pub ending: Ending,
    pub outcome: Outcome,
    /// How many plies came before it.
    pub plies: usize,
}

impl Ply {
    #[inline(always)]
    fn stated(written: Written, span: Span) -> Self {
        Self { written, source: PlySource::Stated, start: span.start as u32, end: span.end as u32 }
    }

    pub fn span(self) -> Span {
        self.start as usize..self.end as usize
    }
}

impl Record {
    /// Moves every span forward by `bytes`.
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
        self.push_as(PlySource::Stated, written, span)
    }

    #[inline(always)]
    fn push_as(&mut self, source: PlySource, written: Written, span: Span) -> Result<(), Fault> {
        if self.plies.len() == MAX_PLIES {
            return Err(Fault::too_long().at(span));
        }
        self.plies.push(Ply { source, ..Ply::stated(written, span) });
        Ok(())
    }

    /// Adds an item from a list of moves: a move in any spelling, or an action such as `resign`.
    fn push_text(&mut self, text: &str, span: Span) -> Result<(), Fault> {
        let written = Written::parse(text);
        if written == Written::Garbled
            && let Some(action) = claim::PlayerAction::read(text)
        {
            self.apply_action(action, span);
            return Ok(());
        }
        self.push(written, span)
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
