//! The groups that a game belongs to.

use std::cmp::Ordering;

use compact_str::{CompactString, format_compact};

use super::group::Opponents;
use super::key::GroupKey;
use crate::replay::Game;
use crate::roster::PlayerKey;
use crate::rules::{Color, Variant};
use crate::select::{Fact, Scene, Value};

const RATING_BAND: f64 = 200.0;
const ACCURACY_BAND: f64 = 10.0;

/// A game's value of one key. Labels sort as a reader expects, with `unknown` last.
#[derive(Clone, Debug)]
pub(crate) struct GroupLabel {
    order: i64,
    /// Labels with the same player are equal, however the name is spelled.
    player: Option<PlayerKey>,
    pub text: CompactString,
}

/// The labels of a group, and the side from which a game is scored in it.
pub(super) type Membership = (Vec<GroupLabel>, Option<Color>);

/// Keys, each with its fact if it stands for one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grouping(Vec<(GroupKey, Option<Fact>)>);

impl Grouping {
    pub(super) fn new(keys: &[GroupKey]) -> Self {
        Self(keys.iter().map(|key| (*key, key.fact())).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.name())
    }

    pub fn has(&self, key: GroupKey) -> bool {
        self.0.iter().any(|(own, _)| *own == key)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// None without keys, one for each side if players are a key, and else one.
    pub(super) fn groups_of(
        &self,
        scene: &Scene,
        my: Option<Color>,
        is_match: bool,
    ) -> Vec<Membership> {
        let membership = |my: Option<Color>| {
            let label = |(key, fact): &(GroupKey, Option<Fact>)| {
                let label = match (key, fact) {
                    (GroupKey::Player, _) => {
                        my.and_then(|my| GroupLabel::of_player(scene.game.player(my)?))
                    }
                    (_, Some(fact)) => GroupLabel::of_fact(fact, scene, my),
                    _ => key.order_and_text(scene.game, is_match).map(GroupLabel::new),
                };
                label.unwrap_or_else(|| GroupLabel::new((i64::MAX, "unknown".into())))
            };
            (self.0.iter().map(label).collect(), my)
        };
        if self.is_empty() {
            Vec::new()
        } else if self.has(GroupKey::Player) {
            Color::ALL.map(Some).map(membership).into()
        } else {
            vec![membership(my)]
        }
    }
}

impl GroupLabel {
    fn new((order, text): (i64, CompactString)) -> Self {
        Self { order, player: None, text }
    }

    fn of_player(name: &str) -> Option<Self> {
        let player = Some(PlayerKey::of_person(name)?);
        Some(Self { order: 0, player, text: PlayerKey::display_name(name).into() })
    }

    fn of_fact(fact: &Fact, scene: &Scene, my: Option<Color>) -> Option<Self> {
        let my = if fact.is_relative { my? } else { Color::White };
        let of_number = |number: f64| {
            if fact.is_judged() {
                band(number.min(99.0), ACCURACY_BAND, |low, high| format_compact!("{low}-{high}"))
            } else {
                ((1000.0 * number) as i64, format_compact!("{number}"))
            }
        };
        Some(Self::new(match fact.value(&Scene { my, ..scene.clone() }, &mut String::new()) {
            Value::Integer(number) => of_number(number as f64),
            Value::Real(number) => of_number(number),
            Value::Flag(flag) => (i64::from(!flag), format_compact!("{flag}")),
            other => {
                let text = other.text()?;
                // Rounds sort as numbers, and speeds from the fastest.
                let place =
                    fact.words().iter().position(|word| word == text).map(|place| place as i64);
                (
                    place.or(text.parse::<i32>().ok().map(i64::from)).unwrap_or(i64::MAX - 1),
                    text.into(),
                )
            }
        }))
    }

    fn identity(&self) -> (i64, &str) {
        (self.order, self.player.as_ref().map_or(&self.text, PlayerKey::as_str))
    }
}

impl Ord for GroupLabel {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for GroupLabel {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for GroupLabel {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for GroupLabel {}

/// `spell` gets the start of the number's band, and that of the next.
fn band(number: f64, width: f64, spell: fn(i64, i64) -> CompactString) -> (i64, CompactString) {
    let low = ((number / width).floor() * width) as i64;
    (low, spell(low, low.saturating_add(width as i64)))
}

impl GroupKey {
    fn order_and_text(self, game: &Game, is_match: bool) -> Option<(i64, CompactString)> {
        Some(match self {
            Self::Player | Self::Fact(_) => return None,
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
                band(mean, RATING_BAND, |low, next| format_compact!("{low}-{}", next - 1))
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
