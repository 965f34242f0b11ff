//! Text that belongs to no game. Whatever of it looks like a move, a tag or a result is reported.

use super::line::{Kind, Line};
use crate::record::claim::is_score;
use crate::record::pgn::{self, Word};
use crate::record::{Record, Span, Syntax, WarningKind, span_of};
use crate::text::quoted;

/// What a stray line looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::record) enum Look {
    Move,
    Tag,
    Result,
    /// The cells of a table that has no heading.
    Cells,
    /// `Round 2`, `ann vs bo` or a rule: nothing is lost with it.
    Heading,
    Prose,
}

/// So many words make a sentence, in which `wins` need not be this game's result.
const SENTENCE: usize = 7;
const OF_RESULTS: [&str; 12] = [
    "wins", "won", "resigns", "resigned", "forfeits", "forfeit", "concedes", "conceded", "draw",
    "drawn", "result", "accepted",
];

impl Look {
    pub fn of(line: &Line) -> Self {
        match line.kind {
            Kind::Blank | Kind::Comment => Self::Heading,
            Kind::Tag(_) | Kind::TypedTag("White" | "Black" | "GameType", _) => Self::Tag,
            Kind::Result | Kind::TypedTag("Result", _) => Self::Result,
            Kind::Moves { .. } | Kind::Start(_) => Self::Move,
            Kind::Label(end) => Self::of_label(&line.content[..end]),
            _ => Self::of_text(line.content),
        }
    }

    fn of_label(label: &str) -> Self {
        let cells = label
            .split([',', '\t', ';', '|'])
            .filter(|cell| cell.contains(char::is_alphabetic))
            .count();
        match Self::of_text(label) {
            Self::Heading | Self::Prose if label.trim_end().ends_with(':') => Self::Heading,
            Self::Heading | Self::Prose if cells > 1 && !label.contains('{') => Self::Cells,
            Self::Prose if label.starts_with('{') => Self::Heading,
            look => look,
        }
    }

    fn of_text(text: &str) -> Self {
        let words =
            || text.split_whitespace().map(|w| w.trim_matches([',', '.', ':', '(', ')', '!']));
        let tells_result = |word: &str| OF_RESULTS.iter().any(|w| w.eq_ignore_ascii_case(word));
        let is_move = |(kind, word): (Word, &str)| {
            Word::is_surely_a_move((kind, word)) || kind == Word::Piece && pgn::is_tidy_piece(word)
        };
        let count = words().take(SENTENCE).count();
        if Word::all(text).any(is_move) {
            Self::Move
        } else if text.match_indices('[').any(|(at, _)| pgn::starts_with_tag(&text[at..])) {
            Self::Tag
        } else if words().any(is_score) || count < SENTENCE && words().any(tells_result) {
            Self::Result
        } else if !text.contains(char::is_alphabetic)
            || text.ends_with(':')
            || text.starts_with(['[', '-', '=', '*', '_', '~'])
            || count <= 3 && words().any(|word| word.trim_start_matches('#').parse::<u32>().is_ok())
            || count < SENTENCE && words().any(|word| matches!(word, "vs" | "v" | "-" | "–"))
        {
            Self::Heading
        } else {
            Self::Prose
        }
    }

    /// Whether it may be part of a game.
    pub fn is_suspect(self) -> bool {
        !matches!(self, Self::Heading | Self::Prose)
    }
}

impl Record {
    /// Warns of the lines of a text that lie outside the body of its game.
    pub(in crate::record) fn pass_over_all(&mut self, text: &str, body: Span) {
        let (above, below) = (&text[..body.start], &text[body.end..]);
        let label = above.rsplit('\n').next().unwrap_or("");
        let lines = Line::all(&above[..above.len() - label.len()]).chain(Line::all(below));
        // The heading of a table, and the start of a list of games, may stand among them.
        for (_, line) in lines.filter(|(_, line)| !is_preamble(line)) {
            self.pass_over(&line, text);
        }
        let label = super::wrapping::content(label);
        self.warn_of_stray(Look::of_label(label), label, span_of(label, text));
    }

    /// Warns of a line of `text` that is passed over, unless nothing is lost with it.
    pub(in crate::record) fn pass_over(&mut self, line: &Line, text: &str) {
        let content = match line.kind {
            Kind::Label(end) => line.content[..end].trim_end(),
            _ => line.content,
        };
        self.warn_of_stray(Look::of(line), content, span_of(content, text));
    }

    pub(in crate::record) fn warn_of_stray(&mut self, look: Look, content: &str, span: Span) {
        let (kind, remark) = match look {
            Look::Heading => return,
            Look::Prose => {
                let message = format!("{} is no part of a game and is ignored", quoted(content));
                return self.warn(WarningKind::IgnoredText, span, message);
            }
            Look::Move => (WarningKind::IgnoredText, "looks like a move, but stands in no game"),
            Look::Tag => (WarningKind::IgnoredText, "looks like a tag, but stands in no game"),
            Look::Cells => (
                WarningKind::IgnoredText,
                "stands beside a game in a table with no heading, such as white,black,result,game",
            ),
            Look::Result => (
                WarningKind::UnknownResult,
                "looks like a result, but is not understood as that of a game",
            ),
        };
        self.warn_each(kind, span, format!("{} {remark}; it is ignored", quoted(content)));
    }
}

fn is_preamble(line: &Line) -> bool {
    let is_json = line.content.starts_with(['{', '"']) && line.content.contains("\":");
    is_json || matches!(line.kind, Kind::Start(Syntax::Json))
}
