//! What the standings need of one record.

use compact_str::CompactString;

use crate::event::Conflict;
use crate::record::{Absence, Fault, Round};
use crate::replay::Origin;
use crate::replay::{Game, Played};
use crate::roster::PlayerKey;
use crate::rules::{Color, Outcome};
use crate::text::is_blank;

/// A game, a bye or a forfeit of an event.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    pub origin: Origin,
    /// A side that no person stands behind has none.
    pub players: [Option<CompactString>; 2],
    pub ratings: [Option<f64>; 2],
    pub round: Option<Round>,
    pub event: Option<CompactString>,
    pub result: PairingResult,
    /// Why it is invalid.
    pub fault: Option<Box<Fault>>,
    pub played: Played,
    pub sheet: SheetNotes,
}

/// How a scoresheet stands to its row in a sheet of results.
#[derive(Clone, Debug, Default)]
pub(crate) struct SheetNotes {
    /// Whether the row counts in its place.
    pub is_replaced: bool,
    pub conflict: Option<Box<Conflict>>,
}

impl SheetNotes {
    /// Whether two sheets, or two copies of a scoresheet, give different results.
    pub fn is_disputed(&self) -> bool {
        self.conflict.as_ref().is_some_and(|conflict| !conflict.is_settled)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PairingResult {
    Played(Outcome),
    /// Without an outcome, both score 0.
    Forfeit(Option<Outcome>),
    Ruling(Outcome),
    /// With its points.
    Bye(f64),
    Invalid,
    Unfinished,
    /// It states a result that is not understood.
    Unclear,
    /// It does not name two people.
    Unpaired,
}

impl Pairing {
    /// Beside a fault, `game` is what could be read of it.
    pub fn new(
        origin: Origin,
        game: Option<&Game>,
        fault: Option<&Fault>,
        sheet: SheetNotes,
    ) -> Self {
        let person = |color| {
            let name = game?.player(color).filter(|name| PlayerKey::of_person(name).is_some())?;
            let words = PlayerKey::display_name(name).split(is_blank);
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            Some(CompactString::from(words.join(" ")))
        };
        let players = Color::ALL.map(person);
        Self {
            origin,
            result: match fault {
                Some(_) => PairingResult::Invalid,
                None if sheet.is_disputed() && game.is_some_and(|game| game.result().is_none()) => {
                    PairingResult::Unfinished
                }
                None => {
                    game.map_or(PairingResult::Unpaired, |game| PairingResult::of(game, &players))
                }
            },
            fault: fault.cloned().map(Box::new),
            players,
            ratings: Color::ALL.map(|color| game?.rating(color)),
            round: game.and_then(|game| game.header.round()),
            event: game.and_then(Game::event).map(Into::into),
            played: game.map_or(Played::No, Game::played),
            sheet,
        }
    }
}

impl PairingResult {
    fn of(game: &Game, players: &[Option<CompactString>; 2]) -> Self {
        let no_result =
            if game.header.has_unclear_result() { Self::Unclear } else { Self::Unfinished };
        // An opponent such as `guest` is no bye by name, so only a stated result counts.
        let bye = |side| {
            let stated = game.result().map(|result| result.points_of(side));
            stated.or(game.header.points_of_bye()).map_or(no_result, Self::Bye)
        };
        match players {
            [Some(_), None] if game.plies() == 0 => bye(Color::White),
            [None, Some(_)] if game.plies() == 0 => bye(Color::Black),
            [Some(white), Some(black)] if PlayerKey::new(white) != PlayerKey::new(black) => {
                match (game.result(), game.absence()) {
                    _ if game.header.is_double_forfeit => Self::Forfeit(None),
                    (None, _) => no_result,
                    (Some(outcome), Some(Absence::Forfeit)) => Self::Forfeit(Some(outcome)),
                    (Some(outcome), Some(Absence::Ruling)) => Self::Ruling(outcome),
                    (Some(outcome), None) => Self::Played(outcome),
                }
            }
            _ => Self::Unpaired,
        }
    }

    /// What a side scores, unless the game is left out.
    pub fn points_of(self, side: Color) -> Option<f64> {
        match self {
            Self::Played(outcome) | Self::Forfeit(Some(outcome)) | Self::Ruling(outcome) => {
                Some(outcome.points_of(side))
            }
            Self::Forfeit(None) => Some(0.0),
            Self::Bye(points) => Some(points),
            Self::Invalid | Self::Unfinished | Self::Unclear | Self::Unpaired => None,
        }
    }

    pub fn is_left_out(self) -> bool {
        self.points_of(Color::White).is_none()
    }
}
