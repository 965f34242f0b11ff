//! Notices when no game has a name that the user asks for, and remembers the most similar name that
//! a game does have.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::replay::Game;
use crate::roster::PlayerKey;
use crate::text::{lock, quoted, similarity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Player,
    Event,
}

/// A player or event that the user asks for. All threads share it.
pub(crate) struct WantedName {
    field: Field,
    name: String,
    key: PlayerKey,
    is_seen: AtomicBool,
    nearest: Mutex<Option<(f64, String)>>,
}

impl WantedName {
    pub fn new(field: Field, name: &str) -> Self {
        Self {
            field,
            name: name.to_owned(),
            key: PlayerKey::new(name),
            is_seen: AtomicBool::new(false),
            nearest: Mutex::default(),
        }
    }

    pub(super) fn look_in(&self, game: &Game) {
        if self.is_seen.load(Relaxed) {
            return;
        }
        let names = match self.field {
            Field::Player => [game.white(), game.black()],
            Field::Event => [game.event(), None],
        };
        for name in names.into_iter().flatten() {
            if PlayerKey::new(name) == self.key {
                self.is_seen.store(true, Relaxed);
            } else if let Some(similarity) = similarity(&self.name, name) {
                let mut nearest = lock(&self.nearest);
                // The name breaks a tie, so that the order of the threads does not.
                let is_nearer = nearest
                    .as_ref()
                    .is_none_or(|(most, other)| (similarity, other.as_str()) > (*most, name));
                if is_nearer {
                    *nearest = Some((similarity, name.to_owned()));
                }
            }
        }
    }

    /// What to tell the user, unless some game has the name.
    pub(super) fn complaint(&self) -> Option<String> {
        if self.is_seen.load(Relaxed) {
            return None;
        }
        let nearest = lock(&self.nearest);
        let hint = nearest.as_ref().map(|(_, name)| format!(" (did you mean {}?)", quoted(name)));
        let what = if self.field == Field::Player { "player" } else { "event" };
        Some(format!("no {what} is called {}{}", quoted(&self.name), hint.unwrap_or_default()))
    }
}
