//! What a site keeps of each record.

use std::collections::{HashMap, HashSet};

use compact_str::CompactString;

use super::permalink::Candidates;
use crate::analysis::standings::Pairing;
use crate::archive::Entry;
use crate::record::{Date, Format, Round};
use crate::replay::{Game, Origin, Played};
use crate::review::GameFault;
use crate::roster::PlayerKey;
use crate::rules::{Color, Outcome, Rules, Variant};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    WithMoves,
    ResultOnly,
    /// A forfeit, a ruling or an open pairing.
    NotPlayed,
    Invalid,
    Bye,
    /// An invalid scoresheet, whose row of results counts in its place.
    Replaced,
    #[default]
    Unreadable,
}

#[derive(Default)]
pub(crate) struct Listing {
    pub(super) origin: Origin,
    pub(super) kind: Kind,
    pub(super) players: [Option<CompactString>; 2],
    pub(super) result: Option<Outcome>,
    pub(super) score: &'static str,
    pub(super) ending: &'static str,
    pub(super) plies: usize,
    pub(super) round: Option<Round>,
    pub(super) date: Option<Date>,
    pub(super) variant: Option<&'static str>,
    pub(super) opening: Option<CompactString>,
    pub(super) event: Option<CompactString>,
    /// Only a game with moves, or with a fault, has a page.
    pub(super) names: Option<Candidates>,
    pub(super) invalid: Option<Box<InvalidGame>>,
}

/// It is not in the site's PGN, so it is kept whole until its page is made.
pub(super) struct InvalidGame {
    pub legal_part: Game,
    pub fault: GameFault,
}

impl Listing {
    /// With the record's PGN, if it is valid.
    pub fn of(entry: &Entry, pairing: &Pairing, rules: Rules) -> (Self, Option<String>) {
        let (listing, text) = match (entry.replayed, entry.game_fault()) {
            (None, _) => (Self::default(), None),
            (Some(game), None) => {
                let text = game.to_text(Format::Pgn);
                (Self::of_valid(game, &text), Some(text))
            }
            (Some(game), Some(fault)) => {
                let kind = if pairing.sheet.is_replaced { Kind::Replaced } else { Kind::Invalid };
                (Self { kind, ..Self::of_invalid(game, fault, rules) }, None)
            }
        };
        (Self { origin: entry.origin(), ..listing }, text)
    }

    fn of_header(game: &Game) -> Self {
        Self {
            players: Color::ALL.map(|color| game.player(color).map(Into::into)),
            round: game.header.round(),
            date: game.date(),
            variant: game.known_variant().map(Variant::name),
            opening: game.opening().map(|opening| opening.name().into()),
            event: game.event().map(Into::into),
            ..Self::default()
        }
    }

    fn of_valid(game: &Game, text: &str) -> Self {
        let kind = match game.played() {
            Played::Yes => Kind::WithMoves,
            Played::Unrecorded => Kind::ResultOnly,
            Played::No if game.is_bye() => Kind::Bye,
            Played::No => Kind::NotPlayed,
        };
        Self {
            kind,
            result: game.result(),
            score: game.score_in_words().unwrap_or(""),
            ending: game.ending_in_words(),
            plies: game.plies(),
            names: (kind == Kind::WithMoves).then(|| Candidates::of(game, text)),
            ..Self::of_header(game)
        }
    }

    fn of_invalid(game: &Game, fault: GameFault, rules: Rules) -> Self {
        let mut legal_part = game.clone().refereed(rules);
        legal_part.annotations.truncate(game.plies());
        let refused = fault.text.as_deref().unwrap_or("");
        let text = format!("{} {refused} {}", legal_part.to_text(Format::Pgn), fault.fault);
        Self {
            names: Some(Candidates::of(game, &text)),
            invalid: Some(Box::new(InvalidGame { legal_part, fault })),
            ..Self::of_header(game)
        }
    }

    /// Whether it is in the site's PGN.
    pub(super) fn is_valid(&self) -> bool {
        !matches!(self.kind, Kind::Invalid | Kind::Replaced | Kind::Unreadable)
    }

    /// Whether it is one of the event's games or byes.
    pub(super) fn is_listed(&self) -> bool {
        !matches!(self.kind, Kind::Replaced | Kind::Unreadable)
    }
}

/// The numbers of the records that lists show: by round or, for several events, by date.
pub(super) fn in_order(records: &[Listing]) -> Vec<usize> {
    let events = records.iter().filter_map(|record| record.event.as_deref());
    let is_mixed = events.map(PlayerKey::new).collect::<HashSet<_>>().len() > 1;
    let mut order: Vec<_> = (0..records.len()).filter(|&own| records[own].is_listed()).collect();
    order.sort_by_key(|&own| {
        let Listing { round, date, event, .. } = &records[own];
        (
            is_mixed.then_some((date.is_none(), date, event)),
            round.is_none(),
            round,
            date.is_none(),
            date,
        )
    });
    order
}

/// Each row of results with the invalid scoresheet that it stands for, where only one row can be
/// meant.
pub(super) fn rows_of_replaced(records: &[Listing]) -> impl Iterator<Item = (usize, usize)> {
    let mut pairings = HashMap::<_, (Vec<_>, Vec<_>)>::new();
    for (number, record) in records.iter().enumerate() {
        let players = record.players.each_ref().map(|name| name.as_deref().map(PlayerKey::new));
        let pairing = (&record.round, players);
        match record.kind {
            Kind::ResultOnly | Kind::NotPlayed => {
                pairings.entry(pairing).or_default().0.push(number)
            }
            Kind::Replaced => pairings.entry(pairing).or_default().1.push(number),
            _ => {}
        }
    }
    pairings.into_values().filter_map(|(rows, scoresheets)| match (&rows[..], &scoresheets[..]) {
        (&[row], &[scoresheet]) => Some((row, scoresheet)),
        _ => None,
    })
}
