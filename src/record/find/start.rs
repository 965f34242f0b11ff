//! Tells what starts on a line.

use super::{Splitter, Syntax};
use crate::notation::looks_like_position;
use crate::record::lexer::{FormatSignature, LineKind, TextLine};
use crate::record::table::{Columns, RowKind};
use crate::record::{arena, console, json, sgf, uhp};

/// Whatever a line can start, other than tags, results, comments and prose.
pub(super) enum LineStart {
    /// Moves that take their names and result from the lines around them.
    Moves(Syntax),
    Sgf,
    Json,
    Console,
    Position,
    /// The heading of a table.
    Heading(Columns),
    /// A row of the current table, whether or not it is a game.
    Row,
    /// A fragment of a damaged game.
    Fragment(GameFragment),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameFragment {
    Sgf,
    GameString,
    Json,
}

impl GameFragment {
    pub const fn message(self) -> &'static str {
        match self {
            Self::Sgf => {
                "this part of an SGF record stands outside any game: a game starts with `(;`"
            }
            Self::GameString => "this line is no game string; start it with `#` if it is a comment",
            Self::Json => "this part of a JSON record stands outside any game",
        }
    }
}

impl Splitter {
    /// What starts on the first line of a text, and the length of the label before it.
    pub(super) fn start(&self, text: &str, line: &TextLine) -> Option<(LineStart, usize)> {
        if let Some(start) = self.start_of_line(text, line) {
            return Some((start, 0));
        }
        let LineKind::Label(end) = line.kind else { return None };
        let rest = &text[line.start + end..];
        Some((start_of_game(rest, &TextLine::at(rest))?, line.start + end))
    }

    fn start_of_line(&self, text: &str, line: &TextLine) -> Option<LineStart> {
        let row = self.table.as_ref().map(|columns| columns.row_at(text));
        match line.kind {
            _ if row.is_some_and(RowKind::is_game) => return Some(LineStart::Row),
            LineKind::Blank
            | LineKind::Tag(_)
            | LineKind::Start(FormatSignature::Sgf | FormatSignature::Json) => {}
            _ if self.takes_positions && self.is_position(line) => {
                return Some(LineStart::Position);
            }
            _ => {
                // Any row could be mistaken for a heading with unknown column names.
                let is_new = |columns: &Columns| {
                    row != Some(RowKind::Other) || columns.has_standard_columns()
                };
                if let Some(columns) = Columns::of_heading(text).filter(is_new) {
                    return Some(LineStart::Heading(columns));
                } else if row == Some(RowKind::Other) {
                    return Some(LineStart::Row);
                }
            }
        }
        start_of_game(text, line).or_else(|| fragment(line).map(LineStart::Fragment))
    }

    /// Whether a line is a position. In a list of positions, a line of prose counts as a faulty
    /// one.
    fn is_position(&self, line: &TextLine) -> bool {
        let is_in_list = matches!(self.previous, Some(Syntax::Position));
        is_bare_position(line) || is_in_list && line.kind == LineKind::Prose
    }
}

/// Whether a line is meant as a position, and not as a game that starts from one.
pub(super) fn is_bare_position(line: &TextLine) -> bool {
    line.kind != LineKind::Start(FormatSignature::GameString) && looks_like_position(line.content)
}

fn start_of_game(text: &str, line: &TextLine) -> Option<LineStart> {
    let below = &text[line.length..];
    match line.kind {
        LineKind::Start(FormatSignature::Sgf) => Some(LineStart::Sgf),
        LineKind::Start(FormatSignature::Json) => Some(LineStart::Json),
        LineKind::Blank | LineKind::Comment | LineKind::Tag(_) | LineKind::TypedTags => None,
        _ if line.content.starts_with('{') => None,
        _ if console::opens(line.content, below) => Some(LineStart::Console),
        LineKind::Start(FormatSignature::GameString) => Some(LineStart::Moves(Syntax::Uhp)),
        _ if arena::opens(line.content, below) => Some(LineStart::Moves(Syntax::Arena)),
        LineKind::Moves { .. } => Some(LineStart::Moves(Syntax::Pgn)),
        _ => None,
    }
}

fn fragment(line: &TextLine) -> Option<GameFragment> {
    match line.kind {
        LineKind::Prose | LineKind::Doubtful | LineKind::Annotation => {}
        _ => return None,
    }
    if sgf::is_fragment(line.content) {
        Some(GameFragment::Sgf)
    } else if line.content.starts_with('{') {
        None
    } else if uhp::is_fragment(line.content) {
        Some(GameFragment::GameString)
    } else {
        json::is_fragment(line.content).then_some(GameFragment::Json)
    }
}
