//! The keys by which games can be grouped.

use std::str::FromStr;

use arrayvec::ArrayString;

use crate::notation::ParseError;
use crate::select::{Fact, Scope};
use crate::text::{quoted, suggestion};

/// Only an export gives these facts a value.
const EXPORT_ONLY: [&str; 2] = ["game", "split"];

/// What games can be grouped by. It parses from its name on the command line, such as `first-move` or `speed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GroupKey {
    /// The pieces in play.
    Variant,
    /// The year of the game's date.
    Year,
    /// Its year and month.
    Month,
    /// Where it was played.
    Site,
    /// Whether a robot played.
    Opponents,
    /// The players' mean rating, in bands of 200.
    Rating,
    /// How it ended.
    Ending,
    /// The first piece.
    FirstMove,
    /// The tournament or other occasion.
    Event,
    /// The first two pieces.
    Opening,
    /// The shape of the opening.
    Shape,
    /// Whether the queries of an archive hold.
    Where,
    /// A game counts for both of its players, and is scored from the side of each.
    Player,
    /// Any other fact of a game.
    Fact(FactName),
}

/// The name of a fact of a game, such as `speed` or `tag(Round)`. It comes from parsing a [`GroupKey`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FactName(ArrayString<64>);

impl FromStr for GroupKey {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let is_known = |fact: &Fact| !EXPORT_ONLY.contains(&fact.name.as_str());
        let own = Self::OWN.into_iter().find(|key| key.name().eq_ignore_ascii_case(text));
        let of_fact = || {
            let fact = Fact::named(text, Scope::Game).filter(is_known)?;
            Some(Self::Fact(FactName(ArrayString::from(&fact.name).ok()?)))
        };
        own.or_else(of_fact).ok_or_else(|| {
            let hint = if Fact::named(text, Scope::Position)
                .is_some_and(|fact| fact.scope == Scope::Position)
            {
                ", since it is a fact of a position; ask for it in a query, and group by `where`"
                    .into()
            } else {
                let facts = Fact::all(Scope::Game)
                    .filter(|fact| is_known(fact))
                    .map(|fact| fact.name.as_str());
                let own = Self::OWN.iter().map(Self::name);
                let near = suggestion(text, own.clone().chain(facts));
                let own = own.collect::<Vec<_>>().join(", ");
                format!("{near}; there are {own}, tag(NAME) and the facts of a game")
            };
            ParseError(format!("{} is no key to group by{hint}", quoted(text)))
        })
    }
}

impl GroupKey {
    const OWN: [Self; 13] = [
        Self::Variant,
        Self::Year,
        Self::Month,
        Self::Site,
        Self::Opponents,
        Self::Rating,
        Self::Ending,
        Self::FirstMove,
        Self::Event,
        Self::Opening,
        Self::Shape,
        Self::Where,
        Self::Player,
    ];

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Variant => "variant",
            Self::Year => "year",
            Self::Month => "month",
            Self::Site => "site",
            Self::Opponents => "opponents",
            Self::Rating => "rating",
            Self::Ending => "ending",
            Self::FirstMove => "first-move",
            Self::Event => "event",
            Self::Opening => "opening",
            Self::Shape => "shape",
            Self::Where => "where",
            Self::Player => "player",
            Self::Fact(name) => &name.0,
        }
    }

    /// The fact that it stands for, if it is no key of its own.
    pub(super) fn fact(&self) -> Option<Fact> {
        let Self::Fact(name) = self else { return None };
        Fact::named(&name.0, Scope::Game)
    }

    pub(crate) fn is_judged(&self) -> bool {
        self.fact().is_some_and(|fact| fact.is_judged())
    }
}
