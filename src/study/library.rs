//! The games of the inputs and of dropped files, in memory. It can be read while it is still filled.

use std::collections::HashSet;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use serde::Deserialize;
use serde_json::{Value, json};

use super::Study;
use super::place::Document;
use super::reply::Answer;
use crate::archive::{Error, Summary};
use crate::render::account;
use crate::replay::Game;
use crate::roster::PlayerKey;
use crate::rules::Color;
use crate::select::{Fingerprint, Seen};

pub(super) struct Library(RwLock<Contents>);

#[derive(Default)]
pub(super) struct Contents {
    /// The page names a game by its place here, which never changes.
    pub games: Vec<IndexedGame>,
    pub is_loading: bool,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

pub(super) struct IndexedGame {
    pub game: Game,
    /// Of each of its positions. It is the same in any orientation.
    pub digests: Box<[u64]>,
}

#[derive(Deserialize)]
pub(super) struct GameNumber(usize);

impl IndexedGame {
    pub fn new(game: Game) -> Self {
        let mut digests = Vec::with_capacity(game.plies() + 1);
        game.for_each_position(|_, position, _| digests.push(position.digest()));
        Self { game, digests: digests.into() }
    }

    /// The plies before the first position with this digest.
    pub fn ply_of(&self, digest: u64) -> Option<usize> {
        self.digests.iter().position(|&own| own == digest)
    }
}

impl Contents {
    /// Adds the games that are no duplicates in the sense of `--dedupe`, and says how many those are.
    pub fn add_new(&mut self, games: Vec<Game>) -> usize {
        let mut games: Vec<_> = games.into_iter().map(IndexedGame::new).collect();
        let mut seen = Seen::default();
        let mut is_new = |indexed: &IndexedGame| {
            seen.insert(Fingerprint::of(&indexed.game, indexed.game.address(), false)).is_none()
        };
        // Only a game that ends in the same position can be the same.
        let ends: HashSet<_> = games.iter().map(|new| new.digests.last().copied()).collect();
        for old in self.games.iter().filter(|old| ends.contains(&old.digests.last().copied())) {
            is_new(old);
        }
        games.retain(is_new);
        let added = games.len();
        self.games.extend(games);
        added
    }
}

/// The side that a player has in a game.
pub(super) fn side_of(player: &PlayerKey, game: &Game) -> Option<Color> {
    let plays =
        |&color: &Color| game.player(color).is_some_and(|name| PlayerKey::new(name) == *player);
    Color::ALL.into_iter().find(plays)
}

/// A game's line in a list, which opens it at this ply.
pub(super) fn row(number: usize, game: &Game, ply: Option<usize>) -> Value {
    json!({
        "number": number,
        "ply": ply,
        "white": game.white(),
        "black": game.black(),
        "score": game.transcript().score(),
        "ending": game.ending_in_words(),
        "date": game.date().map(|date| date.to_string()),
        "plies": game.plies(),
        "event": game.event(),
        "variant": game.known_variant().map(|variant| variant.name()),
        "address": game.address().to_string(),
    })
}

impl Library {
    pub fn new(is_loading: bool) -> Self {
        Self(RwLock::new(Contents { is_loading, ..Contents::default() }))
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Contents> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Contents> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Study {
    pub(super) fn read_inputs(&self) {
        if self.settings.archive.inputs.list.is_empty() {
            return;
        }
        let mut archive = self.settings.archive.clone();
        // One player only says who the user is, unless a query speaks of that player's side.
        if archive.criteria.only_player().is_some() && !archive.criteria.has_query() {
            archive.criteria.forget_players();
        }
        let read = archive.threads(self.settings.background_threads()).scan_games(
            |entry, game| IndexedGame::new(entry.keep(game)),
            |game| self.library.write().games.push(game),
        );
        if let Ok(summary) = &read {
            (self.settings.account_for)(summary);
        }
        let mut contents = self.library.write();
        contents.notes.extend(notes_on(&read));
        contents.is_loading = false;
    }

    pub(super) fn open_game(&self, GameNumber(number): GameNumber) -> Answer {
        let contents = self.library.read();
        Ok(Document::of(&contents.games.get(number).ok_or("there is no such game")?.game))
    }

    /// How the library knows a player, whichever of their aliases is given.
    pub(super) fn key_of(&self, name: &str) -> PlayerKey {
        self.settings.archive.roster.key(name)
    }
}

fn notes_on(read: &Result<Summary, Error>) -> Vec<String> {
    match read {
        Ok(summary) => {
            let left_out = account::left_out(summary)
                .map(|games| format!("{games}; hivetool validate shows where"));
            let notes = left_out.into_iter().chain(account::selection(summary));
            notes.chain(summary.unknown_names.iter().cloned()).collect()
        }
        Err(error) => vec![format!("{error} in the inputs")],
    }
}
