//! What the page needs to know once, and who the user is.

use serde::{Deserialize, Serialize};

use super::Study;
use super::reply::Answer;
use crate::record::Ending;
use crate::rules::{Piece, Variant};
use crate::select::{Fact, Scope};

const PREFERENCES: &str = "preferences.json";

#[derive(Deserialize, Serialize)]
struct Preferences {
    version: u32,
    player: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Hello {
    /// Tells this run of the server from others.
    run: u32,
    player: Option<String>,
    folder: String,
    /// The game to start with, by its number in the list.
    first_game: Option<usize>,
    /// The name of each, and its pieces.
    variants: Vec<(&'static str, Vec<&'static str>)>,
    endings: Vec<&'static str>,
    /// Those that a query can name.
    facts: Vec<&'static str>,
}

impl Study {
    pub(super) fn hello(&self, (): ()) -> Answer<Hello> {
        let variant = |own: Variant| (own.name(), own.pieces().map(Piece::name).collect());
        let is_of_one_piece = |name: &str| {
            name.split_once('_').is_some_and(|(head, _)| head.parse::<Piece>().is_ok())
        };
        let facts = Fact::all(Scope::Position).map(|fact| fact.name.as_str());
        Ok(Hello {
            run: self.run,
            player: self.my_name(),
            folder: self.folder.path().to_string_lossy().into_owned(),
            first_game: self.library.read().only_input(),
            variants: Variant::ALL.map(variant).into(),
            endings: Ending::ALL.map(Ending::name).into(),
            facts: facts.filter(|name| !is_of_one_piece(name)).collect(),
        })
    }

    /// As the command line gives it, or else as it was last typed.
    pub(super) fn my_name(&self) -> Option<String> {
        self.settings.archive.subject_name().or_else(|| {
            serde_json::from_slice::<Preferences>(&self.folder.read("", PREFERENCES).ok()?)
                .ok()?
                .player
        })
    }

    pub(super) fn remember_name(&self, name: String) -> Answer<()> {
        let player = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
        let text = serde_json::to_string(&Preferences { version: 1, player })? + "\n";
        Ok(self.folder.writer()?.write("", PREFERENCES, &text)?)
    }
}
