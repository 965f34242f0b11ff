//! The keys by which games can be grouped.

use std::str::FromStr;

use compact_str::{CompactString, format_compact};

use super::game::GameStats;
use crate::analysis::{Results, WinDrawLoss};
use crate::notation::ParseError;
use crate::replay::{Game, Played};
use crate::rules::{Color, Variant};

const RATING_BAND: f64 = 200.0;

/// What games can be grouped by. It parses from its name on the command line, such as `first-move`.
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
}

impl FromStr for GroupKey {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::choose(text, "key to group by", Self::ALL, Self::name)
    }
}

/// A game's value of one key. Labels sort as a reader expects, with `unknown` last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupLabel {
    order: i64,
    pub text: CompactString,
}

impl GroupKey {
    pub(crate) const ALL: [Self; 12] = [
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
    ];

    pub(crate) const fn name(self) -> &'static str {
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
        }
    }

    pub(super) fn label(self, game: &Game, is_match: bool) -> GroupLabel {
        let unknown = || (i64::MAX, "unknown".into());
        let (order, text) = self.order_and_text(game, is_match).unwrap_or_else(unknown);
        GroupLabel { order, text }
    }

    fn order_and_text(self, game: &Game, is_match: bool) -> Option<(i64, CompactString)> {
        Some(match self {
            Self::Variant => {
                let own = game.known_variant()?;
                (Variant::ALL.iter().position(|&variant| variant == own)? as i64, own.name().into())
            }
            Self::Year => (0, format_compact!("{}", game.date()?.year())),
            Self::Month => {
                (0, format_compact!("{}-{:02}", game.date()?.year(), game.date()?.month()?))
            }
            Self::Site => (0, site_name(game.site()?)),
            Self::Opponents => (0, Opponents::of(game).name().into()),
            Self::Rating => {
                let mean = (game.rating(Color::White)? + game.rating(Color::Black)?) / 2.0;
                let low = ((mean / RATING_BAND).floor() * RATING_BAND) as i64;
                (low, format_compact!("{low}-{}", low + RATING_BAND as i64 - 1))
            }
            Self::Ending => (game.ending() as i64, game.ending().name().into()),
            Self::FirstMove => (0, game.moves().next()?.piece()?.name().into()),
            Self::Event => (0, game.event()?.into()),
            Self::Opening => (0, game.opening()?.name().into()),
            Self::Shape => game.opening_shape().map(|shape| (shape as i64, shape.name().into()))?,
            Self::Where => (i64::from(!is_match), if is_match { "yes" } else { "no" }.into()),
        })
    }
}

/// One name for a site, however its address is spelled. Any other place is kept as it is.
fn site_name(site: &str) -> CompactString {
    let address = site.split_once("://").map_or(site, |(_, rest)| rest);
    let host = address.split('/').next().unwrap_or(address);
    if host.contains('.') && !host.contains(' ') {
        host.to_lowercase().trim_start_matches("www.").into()
    } else {
        site.into()
    }
}

/// Who met in a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opponents {
    Human,
    /// At least one side.
    Robot,
    Unknown,
}

impl Opponents {
    pub const ALL: [Self; 3] = [Self::Human, Self::Robot, Self::Unknown];

    pub const fn name(self) -> &'static str {
        ["human", "robot", "unknown"][self as usize]
    }

    pub(super) fn of(game: &Game) -> Self {
        match Color::ALL.map(|color| game.is_robot(color)) {
            [Some(true), _] | [_, Some(true)] => Self::Robot,
            [Some(false), Some(false)] => Self::Human,
            _ => Self::Unknown,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GroupStats {
    pub results: Results,
    /// Those of the games in which `my` side is White, and Black.
    pub by_my_side: [Results; 2],
    pub games_with_moves: u64,
    pub plies: u64,
}

impl GroupStats {
    pub(super) fn count(&mut self, game: &GameStats) {
        self.results.count(game.result);
        if let Some(my) = game.my {
            self.by_my_side[my as usize].count(game.result);
        }
        self.games_with_moves += u64::from(game.played == Played::Yes);
        self.plies += game.plies as u64;
    }

    /// Over the games that have a `my` side.
    pub fn my_balance(self) -> WinDrawLoss {
        let [white, black] = Color::ALL.map(|my| self.by_my_side[my as usize].seen_by(my));
        white + black
    }

    pub fn without_my_side(self) -> Results {
        let with = self.by_my_side[0] + self.by_my_side[1];
        let all = self.results;
        Results {
            white: all.white - with.white,
            black: all.black - with.black,
            draw: all.draw - with.draw,
            unknown: all.unknown - with.unknown,
        }
    }

    pub fn mean_plies(self) -> Option<f64> {
        (self.games_with_moves > 0).then(|| self.plies as f64 / self.games_with_moves as f64)
    }
}

impl std::ops::AddAssign for GroupStats {
    fn add_assign(&mut self, other: Self) {
        self.results = self.results + other.results;
        self.by_my_side = [0, 1].map(|side| self.by_my_side[side] + other.by_my_side[side]);
        self.games_with_moves += other.games_with_moves;
        self.plies += other.plies;
    }
}
