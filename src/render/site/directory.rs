//! Where the pages of a site's players and games are.

use std::collections::HashMap;

use super::names::{NameHash, slug};
use crate::roster::PlayerKey;

const LONGEST_STEM: usize = 40;

/// All its paths are from the top of the site.
pub(crate) struct Directory {
    players: HashMap<PlayerKey, String>,
    /// In the order of the site's PGN. A game without moves has no page of its own.
    games: Vec<Option<String>>,
}

impl Directory {
    pub(super) fn new<'a>(
        names: impl Iterator<Item = &'a str>,
        games: Vec<Option<String>>,
    ) -> Self {
        let mut players = HashMap::new();
        for name in names {
            let Some(key) = PlayerKey::of_person(name) else { continue };
            let page = format!("players/{}.html", stem(PlayerKey::display_name(name), &key));
            // The choice between `jo-ann` and `joann` must not depend on the order of the games.
            if players.get(&key).is_none_or(|known| page < *known) {
                players.insert(key, page);
            }
        }
        Self { players, games }
    }

    pub(in crate::render) fn page_of(&self, name: &str) -> Option<&str> {
        self.players.get(&PlayerKey::new(name)).map(String::as_str)
    }

    /// For the game with this number in the site's PGN, from 1.
    pub(in crate::render) fn game_page(&self, number: u64) -> Option<&str> {
        self.games.get((number as usize).checked_sub(1)?)?.as_deref()
    }
}

/// No two people get the same stem, on one site or on two. Where the slug loses a part of the name,
/// a hash of the name follows it.
fn stem(name: &str, key: &PlayerKey) -> String {
    let slug = slug(name, LONGEST_STEM);
    // Windows keeps these for devices, and a web host would take `index` for the folder's own page.
    let is_reserved = matches!(
        slug.trim_end_matches(|digit: char| digit.is_ascii_digit()),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" | "index"
    );
    if slug.replace('-', "") == key.as_str() && !is_reserved {
        slug
    } else {
        format!("{slug}_{}", NameHash::default().with(key.as_str()))
    }
}
