//! What the standings need of one record.

use compact_str::CompactString;

use crate::archive::Entry;
use crate::replay::Game;
use crate::rules::{Color, Outcome};
use crate::select::{Origin, PlayerKey};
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
}

/// Rounds sort by their numbers, and those that have only a name come last.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Round {
    Number(u32),
    Name(CompactString),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Played(Outcome),
    /// Without an outcome, both score 0.
    Forfeit(Option<Outcome>),
    Bye(Option<Outcome>),
    /// With the code of its fault.
    Invalid(&'static str),
    Unfinished,
    /// It does not name two people.
    Unpaired,
}

impl Sheet {
    pub fn of(entry: &Entry) -> Self {
        let game = entry.replayed;
        let person = |color| {
            let name = game?.player(color).filter(|name| PlayerKey::new(name).is_person())?;
            let words: Vec<_> = PlayerKey::display_name(name)
                .split(is_blank)
                .filter(|word| !word.is_empty())
                .collect();
            Some(CompactString::from(words.join(" ")))
        };
        let players = Color::ALL.map(person);
        Self {
            origin: entry.origin(),
            verdict: entry.game().map_or_else(
                |fault| Verdict::Invalid(fault.code()),
                |game| Verdict::of(game, &players),
            ),
            players,
            ratings: Color::ALL.map(|color| game?.rating(color)),
            round: game.and_then(|game| Round::read(game.tag("Round")?)),
            event: game.and_then(Game::event).map(Into::into),
        }
    }
}

impl Verdict {
    fn of(game: &Game, players: &[Option<CompactString>; 2]) -> Self {
        let is_void = game.header.is_double_forfeit;
        // A bye that states no result is worth a win.
        let bye = |color| Self::Bye(game.result().or((!is_void).then_some(Outcome::Win(color))));
        match players {
            [Some(_), None] if game.plies() == 0 => bye(Color::White),
            [None, Some(_)] if game.plies() == 0 => bye(Color::Black),
            [Some(white), Some(black)] if PlayerKey::new(white) != PlayerKey::new(black) => {
                match game.result() {
                    _ if is_void => Self::Forfeit(None),
                    None => Self::Unfinished,
                    Some(outcome) if game.header.is_forfeit() => Self::Forfeit(Some(outcome)),
                    Some(outcome) => Self::Played(outcome),
                }
            }
            _ => Self::Unpaired,
        }
    }
}

impl Round {
    /// `3`, `3.2` for its second board, `Round 3` and `R3` are all round 3.
    fn read(text: &str) -> Option<Self> {
        let lower = text.to_lowercase();
        let number = ["round", "rd", "r"]
            .into_iter()
            .find_map(|word| lower.strip_prefix(word))
            .unwrap_or(&lower);
        let number = number.trim_start_matches([' ', '.']).split(['.', '-', '/', ' ']).next()?;
        number
            .parse()
            .ok()
            .map(Self::Number)
            .or_else(|| (text != "-").then(|| Self::Name(text.into())))
    }
}

impl std::fmt::Display for Round {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
