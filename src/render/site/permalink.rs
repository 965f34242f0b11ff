//! The names of games' pages, which stay the same when a site is published again.
//!
//! A game has a series of names, each made from more of its record than the one before. It takes
//! the first that no other game has. The first name leaves out the moves, the result and the file,
//! so corrections do not change it. A name that several games have leads to a list of them, so a
//! link still finds its game after a second one of the same pairing is added.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::names::{NameHash, slug};
use crate::replay::Game;
use crate::roster::PlayerKey;
use crate::rules::Color;

const LONGEST_PART: usize = 16;
/// These may tell apart the games of one pair in one round.
const TAGS: [&str; 6] = ["Board", "Game", "GameId", "GameName", "Time", "UTCTime"];
/// Games that agree in those too go by their first plies, which few repairs touch.
const OPENING_PLIES: [usize; 3] = [4, 8, 16];

/// The names that a game may take, from the most stable to the most exact.
pub(super) struct Candidates {
    /// For people to read, as in `3-ann-bo`.
    stem: String,
    hashes: Vec<NameHash>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Permalink<'a> {
    stem: &'a str,
    hash: NameHash,
}

impl Permalink<'_> {
    pub fn page(self) -> String {
        format!("games/{}-{}.html", self.stem, self.hash)
    }

    /// Release 1.2 skips a site's single games, when it reads the site, only if they are numbered.
    pub fn pgn(self) -> String {
        format!("games/{}.pgn", self.hash.0)
    }

    /// What a browser calls that file when it saves it.
    pub fn download(self) -> String {
        format!("{}.pgn", self.stem)
    }
}

impl Candidates {
    /// `text` is all that the game's page shows. Only copies have the same.
    pub fn of(game: &Game, text: &str) -> Self {
        let players = Color::ALL.map(|color| game.player(color).unwrap_or(""));
        let round = game.header.round().map(|round| round.to_string());
        let date = game.date().map(|date| date.to_string());
        let when = round.as_deref().or(date.as_deref());
        let parts = when.into_iter().chain(players).map(|part| slug(part, LONGEST_PART));
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        let stem = if parts.is_empty() { "game".into() } else { parts.join("-") };

        let pairing =
            [game.event(), game.tag("Round"), date.as_deref()].map(Option::unwrap_or_default);
        let pairing = pairing.into_iter().chain(players).map(PlayerKey::new);
        let start = NameHash::default().with(&stem);
        let mut hash = pairing.fold(start, |hash, key| hash.with(key.as_str()));
        let mut hashes = vec![hash];
        let details = TAGS.iter().map(|name| game.tag(name)).chain([game.site()]);
        hash = details.fold(hash, |hash, detail| hash.with(detail.unwrap_or("")));
        hashes.push(hash);
        let mut openings = Vec::new();
        let whole = game.digest_by_ply(|digest| openings.push(digest));
        for plies in OPENING_PLIES {
            hashes.push(hash.with(&format!("{plies} {}", openings.get(plies).unwrap_or(&whole))));
        }
        // Without these, only its moves say which game it is.
        if when.is_none() || players.iter().any(|name| PlayerKey::of_person(name).is_none()) {
            hashes.clear();
        }
        hashes.extend([hash.with(&whole.to_string()), hash.with(text)]);
        Self { stem, hashes }
    }

    fn links(&self) -> impl Iterator<Item = Permalink<'_>> {
        self.hashes.iter().map(|&hash| Permalink { stem: &self.stem, hash })
    }

    pub fn link(&self, level: usize) -> Permalink<'_> {
        Permalink { stem: &self.stem, hash: self.hashes[level] }
    }
}

/// The outcome of naming all games of a site.
pub(super) struct Naming {
    /// For each record, which of its candidates it takes.
    pub levels: Vec<usize>,
    /// The pages that list several games, each with the numbers of their records.
    pub shared: BTreeMap<String, Vec<usize>>,
}

impl Naming {
    /// A record without candidates gets no page. Copies of a game get the same.
    pub fn of(records: &[Option<&Candidates>]) -> Self {
        let mut owners = HashMap::<_, usize>::new();
        let mut seen = HashSet::new();
        for game in records.iter().flatten().filter(|game| seen.insert(game.links().last())) {
            for link in game.links() {
                *owners.entry(link).or_default() += 1;
            }
        }
        let mut naming = Self { levels: vec![0; records.len()], shared: BTreeMap::new() };
        for (record, game) in records.iter().enumerate() {
            let links = game.iter().flat_map(|game| game.links().take(game.hashes.len() - 1));
            let mut owners_before = usize::MAX;
            let links = links.map(|link| (link, owners.get(&link).copied().unwrap_or(1)));
            for (link, owners) in links.take_while(|&(_, owners)| owners > 1) {
                // If the name before it has the same owners, no game has ever had this one.
                if owners < owners_before {
                    naming.shared.entry(link.page()).or_default().push(record);
                }
                owners_before = owners;
                naming.levels[record] += 1;
            }
        }
        naming
    }
}
