//! Oddities that leave a game valid.

use std::fmt;

use super::Span;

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
        }
    }
}

impl Warning {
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

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
