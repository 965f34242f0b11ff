//! What the standings need of one record.

use compact_str::CompactString;

use crate::archive::Entry;
use crate::record::{Absence, Round};
use crate::replay::{Game, Played};
use crate::rules::{Color, Outcome};
use crate::select::{Conflict, JoinRole, Origin, PlayerKey};
use crate::text::is_blank;

#[derive(Clone)]
pub(crate) struct Sheet {
    pub origin: Origin,
    /// A side that no person stands behind has none.
    pub players: [Option<CompactString>; 2],
    pub ratings: [Option<f64>; 2],
    pub round: Option<Round>,
    pub event: Option<CompactString>,
    pub verdict: Verdict,
    pub played: Played,
    /// Whether its row in a sheet of results counts in its place.
    pub is_replaced: bool,
    pub conflict: Option<Conflict>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Played(Outcome),
    /// Without an outcome, both score 0.
    Forfeit(Option<Outcome>),
    Ruling(Outcome),
    /// With its points.
    Bye(f64),
    /// With the code of its fault.
    Invalid(&'static str),
    Unfinished,
    /// It states a result that is not understood.
    Unclear,
    /// It does not name two people.
    Unpaired,
}

impl Sheet {
    pub fn of(entry: &Entry) -> Self {
        let game = entry.replayed;
        let person = |color| {
            let name = game?.player(color).filter(|name| PlayerKey::of_person(name).is_some())?;
            let words = PlayerKey::display_name(name).split(is_blank);
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            Some(CompactString::from(words.join(" ")))
        };
        let players = Color::ALL.map(person);
        Self {
            origin: entry.origin(),
            verdict: match entry.game() {
                Ok(game) => Verdict::of(game, &players),
                Err(fault) => Verdict::Invalid(fault.code()),
            },
            players,
            ratings: Color::ALL.map(|color| game?.rating(color)),
            round: game.and_then(|game| game.header.round()),
            event: game.and_then(Game::event).map(Into::into),
            played: game.map_or(Played::No, Game::played),
            is_replaced: entry.role == Some(JoinRole::FaultyScoresheet),
            conflict: entry.conflict.clone(),
        }
    }
}

impl Verdict {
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
            Self::Invalid(_) | Self::Unfinished | Self::Unclear | Self::Unpaired => None,
        }
    }

    pub fn is_left_out(self) -> bool {
        self.points_of(Color::White).is_none()
    }
}
