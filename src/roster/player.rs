//! When two names are one player.

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use crate::record::{is_bye, is_guest};
use crate::replay::Game;
use crate::rules::Color;
use crate::text::{inert_cell, plain, trimmed};

/// BoardSpace's robots.
const ROBOTS: [&str; 13] = [
    "WeakBot",
    "Dumbot",
    "SmartBot",
    "BestBot",
    "PalaBot",
    "MonteBot",
    "AlphaBot",
    "RandomBot",
    "Neurobot",
    "Pure Neurobot",
    "TestBot 1",
    "TestBot 2",
    "Automa",
];

/// A name, normalised for comparison. It ignores letter case, spaces, typography and a robot's
/// final digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PlayerKey(CompactString);

impl PlayerKey {
    pub fn new(name: &str) -> Self {
        Self::with_spaces(name).without_spaces()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The side that this player has in a game. With a seat, no other side counts.
    pub(crate) fn side_in(&self, game: &Game, seat: Option<Color>) -> Option<Color> {
        let plays =
            |&color: &Color| game.player(color).is_some_and(|name| Self::new(name) == *self);
        Color::ALL.into_iter().filter(|&color| seat.is_none_or(|seat| seat == color)).find(plays)
    }

    fn with_spaces(name: &str) -> Self {
        let name = plain(Self::display_name(name));
        Self(if name.is_ascii() {
            CompactString::from(name).to_ascii_lowercase()
        } else {
            name.nfc().flat_map(char::to_lowercase).collect()
        })
    }

    pub(super) fn without_spaces(mut self) -> Self {
        if self.0.contains(' ') {
            self.0.retain(|letter| letter != ' ');
        }
        self
    }

    /// The key for a name in a CSV of aliases or ratings. The name may be escaped as in our own CSV
    /// output. Spaces are kept, because such a file may tell names apart by them.
    pub(super) fn in_sheet(name: &str) -> Self {
        Self::with_spaces(&inert_cell(trimmed(name)))
    }

    /// The name as it is listed: `Dumbot` for `Dumbot1`.
    pub fn display_name(name: &str) -> &str {
        robot_named(name).unwrap_or(trimmed(name))
    }

    /// The key of a name, if the name means the same person in every game.
    pub fn of_person(name: &str) -> Option<Self> {
        let key = Self::new(name);
        let is_person = !is_bye(name) && key.is_person();
        is_person.then_some(key)
    }

    pub fn is_person(&self) -> bool {
        let placeholders = ["?", "unknown", "anonymous"];
        !is_guest(&self.0)
            && !is_bye(&self.0)
            && !placeholders.contains(&self.0.as_str())
            && !is_undecoded(&self.0)
    }

    /// Whether it is a site's UUID for a player, whose name is then unknown.
    pub fn is_id(&self) -> bool {
        self.0.len() == 36 && self.0.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
    }
}

/// Whether a name has lost letters that could not be decoded, so that it may be anybody's.
pub(crate) fn is_undecoded(name: &str) -> bool {
    name.contains(char::REPLACEMENT_CHARACTER)
}

fn robot_named(name: &str) -> Option<&'static str> {
    let name = trimmed(name);
    let stem = name.strip_suffix(|last: char| last.is_ascii_digit()).unwrap_or(name);
    ROBOTS
        .into_iter()
        .find(|robot| robot.eq_ignore_ascii_case(stem) || robot.eq_ignore_ascii_case(name))
}

impl Game {
    /// Whether a robot played this side, unless the side has no name.
    pub(crate) fn is_robot(&self, color: Color) -> Option<bool> {
        self.player(color).map(|name| robot_named(name).is_some() || self.header.is_program(color))
    }
}
