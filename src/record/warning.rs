//! Oddities that leave a game valid.

use std::fmt;

use super::{Record, Span};

/// The most warnings of one kind that a game keeps, for the kinds that can occur at several places.
const MAX_WARNINGS_PER_KIND: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WarningKind {
    PlayedPastRepetition,
    StoredTwice,
    VariantInferred,
    WrongTurnField,
    ConflictingResult,
    UnknownResult,
    AmbiguousDate,
    BadDate,
    BadRating,
    IgnoredText,
    UnconfirmedMove,
    NotUnicode,
    MoveNumbers,
    IllegalSideLine,
    ConflictingRow,
    ConflictingSheets,
    UnmatchedScoresheet,
    OwnOpponent,
}

/// Something odd about a record that does not make it invalid. It is displayed as its cause.
#[derive(Clone, Debug)]
pub struct Warning {
    pub(crate) kind: WarningKind,
    pub(crate) span: Span,
    pub(crate) message: String,
}

impl Warning {
    /// The stable code of its kind, such as `played-past-repetition`.
    pub fn code(&self) -> &'static str {
        match self.kind {
            WarningKind::PlayedPastRepetition => "played-past-repetition",
            WarningKind::StoredTwice => "stored-twice",
            WarningKind::VariantInferred => "variant-inferred",
            WarningKind::WrongTurnField => "wrong-turn-field",
            WarningKind::ConflictingResult => "conflicting-result",
            WarningKind::UnknownResult => "unknown-result",
            WarningKind::AmbiguousDate => "ambiguous-date",
            WarningKind::BadDate => "bad-date",
            WarningKind::BadRating => "bad-rating",
            WarningKind::IgnoredText => "ignored-text",
            WarningKind::UnconfirmedMove => "unconfirmed-move",
            WarningKind::NotUnicode => "not-unicode",
            WarningKind::MoveNumbers => "move-numbers",
            WarningKind::IllegalSideLine => "illegal-side-line",
            WarningKind::ConflictingRow => "conflicting-row",
            WarningKind::ConflictingSheets => "conflicting-sheets",
            WarningKind::UnmatchedScoresheet => "unmatched-scoresheet",
            WarningKind::OwnOpponent => "own-opponent",
        }
    }

    /// The codes of a game's warnings, each once.
    pub(crate) fn codes(warnings: &[Self]) -> impl Iterator<Item = &'static str> {
        let is_first = |&(index, own): &(usize, &Self)| {
            warnings[..index].iter().all(|earlier| earlier.kind != own.kind)
        };
        warnings.iter().enumerate().filter(is_first).map(|(_, warning)| warning.code())
    }

    /// Points at the first byte of a game's text that could not be decoded, if it has one.
    pub(crate) fn of_bad_bytes(text: &str) -> Option<Self> {
        let start = text.find(char::REPLACEMENT_CHARACTER)?;
        let span = start..start + char::REPLACEMENT_CHARACTER.len_utf8();
        let message =
            "this is not Unicode; save the file as UTF-8, or name its encoding with --encoding";
        Some(Self { kind: WarningKind::NotUnicode, span, message: message.into() })
    }

    /// One about a whole game.
    pub(crate) fn new(kind: WarningKind, message: String) -> Self {
        Self { kind, span: 0..0, message }
    }
}

impl Record {
    /// Adds a warning, unless there is one of its kind already.
    pub(crate) fn warn(&mut self, kind: WarningKind, span: Span, message: impl Into<String>) {
        if self.warnings.iter().all(|warning| warning.kind != kind) {
            self.warnings.push(Warning { kind, span, message: message.into() });
        }
    }

    /// Adds a warning even if there is one of its kind already, so that every place is reported.
    pub(crate) fn warn_each(&mut self, kind: WarningKind, span: Span, message: String) {
        if self.warnings.iter().filter(|warning| warning.kind == kind).count()
            < MAX_WARNINGS_PER_KIND
        {
            self.warnings.push(Warning { kind, span, message });
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
