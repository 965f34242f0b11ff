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
    GuessedEncoding,
    MoveNumbers,
    IllegalSideLine,
    ConflictingRow,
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
            WarningKind::GuessedEncoding => "guessed-encoding",
            WarningKind::MoveNumbers => "move-numbers",
            WarningKind::IllegalSideLine => "illegal-side-line",
            WarningKind::ConflictingRow => "conflicting-row",
        }
    }

    /// The codes of a game's warnings, each once.
    pub(crate) fn codes(warnings: &[Self]) -> impl Iterator<Item = &'static str> {
        let is_first = |&(index, own): &(usize, &Self)| {
            warnings[..index].iter().all(|earlier| earlier.kind != own.kind)
        };
        warnings.iter().enumerate().filter(is_first).map(|(_, warning)| warning.code())
    }

    /// Points at the first word that depends on the guess, if the text has one.
    pub(crate) fn of_guessed_encoding(name: &str, text: &str) -> Option<Self> {
        let start = text.find(|character: char| !character.is_ascii())?;
        let length = text[start..].find(|character: char| character.is_ascii());
        let span = start..length.map_or(text.len(), |length| start + length);
        let message = format!(
            "the text is not Unicode, so its encoding is guessed to be {name}; \
             if this looks wrong, name the right one with --encoding"
        );
        Some(Self { kind: WarningKind::GuessedEncoding, span, message })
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
