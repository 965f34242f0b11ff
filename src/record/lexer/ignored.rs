//! Text that belongs to no game. If it looks like a move, a name or a result, a warning reports it,
//! and says how to write it so that it is read.

use super::line::{LineKind, TextLine};
use super::tag::starts_with_tag;
use super::typed_tag::typed_tags;
use super::word::{Word, is_exact_piece_name};
use crate::record::claim::{RESULT_WORDS, is_score};
use crate::record::{Date, Record, WarningKind, span_of};
use crate::text::quoted;

/// What an ignored line looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::record) enum IgnoredText {
    Move,
    /// A tag or a result that is well written, but could not be given to a game.
    Value,
    Result,
    /// The cells of a table that has no heading.
    Cells,
    /// `ann vs bo`
    Players,
    /// A row with one name, and neither moves nor a result.
    LonePlayer,
    Date,
    /// `Round 2` or a horizontal line. Nothing is lost by ignoring it.
    Heading,
    Prose,
}

/// Advice on how to write a value in a table, and below in JSON. It replaces the advice for typed
/// text.
pub(in crate::record) const TABLE_ADVICE: &str =
    "give each game a row, with its names, date and result in their columns";
pub(in crate::record) const JSON_ADVICE: &str = "put it in the object that has the game's moves";

/// Text with this many words is a sentence, in which `wins` need not be this game's result.
const SENTENCE_WORDS: usize = 7;
const PLAYER_WORDS: &str =
    "vs v versus against gegen contre contra - – — white black player players";

impl IgnoredText {
    pub fn of(line: &TextLine) -> Self {
        match line.kind {
            LineKind::Blank | LineKind::Comment => Self::Heading,
            LineKind::Tag(_) | LineKind::Result => Self::Value,
            LineKind::TypedTags => Self::of_typed_tags(line.content),
            LineKind::Moves { .. } | LineKind::Start(_) => Self::Move,
            LineKind::Label(end) => Self::of_label(&line.content[..end]),
            _ => Self::of_text(line.content),
        }
    }

    /// A single typed tag need not belong to a game: a letter has a `Date:` too.
    fn of_typed_tags(line: &str) -> Self {
        let is_of_a_game = |name: &str| matches!(name, "White" | "Black" | "Result" | "GameType");
        match typed_tags(line)[..] {
            [("Date", _)] => Self::Date,
            [(name, _)] if !is_of_a_game(name) => Self::Prose,
            _ => Self::Value,
        }
    }

    /// Classifies the text that stands before a game on the same line.
    pub fn of_label(label: &str) -> Self {
        let cells = label.split([',', '\t', ';', '|']);
        let cells = cells.filter(|cell| cell.contains(char::is_alphabetic)).count();
        match Self::of_text(label) {
            Self::Heading | Self::Prose if label.trim_end().ends_with(':') => Self::Heading,
            Self::Heading | Self::Prose | Self::Date if cells > 1 => Self::Cells,
            ignored => ignored,
        }
    }

    pub fn of_text(text: &str) -> Self {
        let is_gap = |sign: char| sign.is_whitespace() || matches!(sign, ',' | ';' | '|' | '"');
        let words =
            text.split(is_gap).map(|word| word.trim_matches(['.', ':', '(', ')', '!', '*']));
        let words = words.filter(|word| !word.is_empty());
        let is_in =
            |list: &str, word: &str| list.split(' ').any(|own| own.eq_ignore_ascii_case(word));
        let has = |list: &str| words.clone().any(|word| is_in(list, word));
        let is_move = |(kind, word): (Word, &str)| {
            Word::is_surely_a_move((kind, word)) || kind == Word::Piece && is_exact_piece_name(word)
        };
        let count = words.clone().take(2 * SENTENCE_WORDS).count();
        let has_letters = text.contains(char::is_alphabetic);
        // The heading of a scoresheet's columns.
        let names_columns = words.clone().all(|word| is_in("white black move moves no #", word));
        let has_number = words.clone().any(|word| word.trim_matches('#').parse::<u32>().is_ok());
        if Word::all(text).any(is_move) {
            Self::Move
        } else if text.match_indices('[').any(|(at, _)| starts_with_tag(&text[at..])) {
            Self::Value
        } else if count == 1 && text.ends_with(':') {
            Self::Heading
        } else if words.clone().any(is_score) || count < SENTENCE_WORDS && has(RESULT_WORDS) {
            Self::Result
        } else if has_letters && !names_columns && count < 2 * SENTENCE_WORDS && has(PLAYER_WORDS) {
            Self::Players
        } else if count < SENTENCE_WORDS
            && text.parse::<Date>().is_ok_and(|date| date.day().is_some())
        {
            Self::Date
        } else if !has_letters
            || names_columns
            || text.ends_with(':')
            || text.starts_with(['[', '-', '=', '*', '_', '~'])
            || count <= 3 && has_number
        {
            Self::Heading
        } else {
            Self::Prose
        }
    }

    /// Whether it is surely part of a game, so that it is a fault if no game is near.
    pub fn is_part_of_a_game(self) -> bool {
        matches!(self, Self::Move | Self::Value | Self::Result | Self::Cells)
    }

    /// The two parts of the warning: what happens to the text, and how to write it so that it is
    /// read.
    fn warning_text(self) -> (&'static str, &'static str) {
        match self {
            Self::Move => (
                "looks like a move, but stands in no game, so it is ignored",
                "write it among the moves, or in { } if it is a comment",
            ),
            Self::Value => (
                "is ignored, as the file does not show whose it is",
                "write names, dates and results above the moves of every game, as `White: ann` and `Result: 1-0`",
            ),
            Self::Result => (
                "looks like a result, but is not understood, so it is ignored",
                "write a game's result on a line of its own, as `Result: 1-0`",
            ),
            Self::Cells => (
                "stands beside a game in a table with no heading, so it is ignored",
                "add a heading such as white,black,result,game",
            ),
            Self::Players => {
                ("may name the players, but is not read", "write `White: ann` and `Black: bo`")
            }
            Self::LonePlayer => (
                "is ignored, as it has no opponent and no result",
                "for a bye, write BYE as the opponent",
            ),
            Self::Date => (
                "may be the game's date, but is not read",
                "write `Date: 2024-03-09` directly above the names of every game",
            ),
            Self::Heading | Self::Prose => ("is no part of a game and is ignored", ""),
        }
    }
}

impl Record {
    /// Warns of a line of `text` that is ignored, unless nothing is lost with it.
    pub(in crate::record) fn ignore_line(
        &mut self,
        line: &TextLine,
        text: &str,
        advice: Option<&str>,
    ) {
        let content = match line.kind {
            LineKind::Label(end) => line.content[..end].trim_end(),
            _ => line.content,
        };
        self.warn_of_ignored(IgnoredText::of(line), content, text, advice);
    }

    /// Warns of ignored `content`, which is a slice of `text`, unless the game already has what it
    /// says.
    pub(in crate::record) fn warn_of_ignored(
        &mut self,
        ignored: IgnoredText,
        content: &str,
        text: &str,
        advice: Option<&str>,
    ) {
        let is_known = match ignored {
            IgnoredText::Heading => true,
            IgnoredText::Players => self.header.players.iter().all(|name| mentions(content, name)),
            IgnoredText::Date => {
                self.header.date.is_some() && content.parse().ok() == self.header.date
            }
            _ => false,
        };
        if is_known {
            return;
        }
        let span = span_of(content, text);
        let message = match ignored.warning_text() {
            (effect, "") => format!("{} {effect}", quoted(content)),
            (effect, usual) => format!("{} {effect}; {}", quoted(content), advice.unwrap_or(usual)),
        };
        let is_result = ignored == IgnoredText::Result || content.split_whitespace().any(is_score);
        match ignored {
            IgnoredText::Prose => self.warn(WarningKind::IgnoredText, span, message),
            _ if is_result => self.warn_each(WarningKind::UnknownResult, span, message),
            _ => self.warn_each(WarningKind::IgnoredText, span, message),
        }
    }
}

fn mentions(text: &str, name: &str) -> bool {
    !name.is_empty() && text.contains(name)
}
