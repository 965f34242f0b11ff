//! The saved studies: a folder with a PGN file for each.
//!
//! A file is replaced only if it is still what the page has last seen, and only by a whole new one.
//! So neither another page, nor an editor, nor a crash costs any work.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Study;
use super::import::ImportRequest;
use super::place::Document;
use super::reply::{Answer, Refusal};
use crate::record::Format;
use crate::replay::Game;
use crate::store::TEMPORARY_PREFIX;
use crate::text::quoted;

const LONGEST_STEM: usize = 50;

pub(super) struct Shelf {
    data_folder: PathBuf,
}

#[derive(Deserialize)]
pub(super) struct SaveRequest {
    document: Document,
    /// Its file, unless it is new.
    file: Option<SavedFile>,
}

#[derive(Deserialize, serde::Serialize)]
struct SavedFile {
    name: String,
    /// The hash of its bytes.
    version: String,
}

fn version_of(bytes: &[u8]) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes))
}

impl Shelf {
    pub fn new(data_folder: &Path) -> Self {
        Self { data_folder: data_folder.to_owned() }
    }

    pub fn folder(&self) -> PathBuf {
        self.data_folder.join("studies")
    }

    /// The names of the studies. A name from the page is used only if it is among these, so it
    /// cannot lead out of the folder.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let names = files.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| name.to_lowercase().ends_with(".pgn")).collect()
    }

    fn path_of(&self, name: &str) -> io::Result<PathBuf> {
        let missing = || io::Error::other(format!("there is no study {}", quoted(name)));
        self.names()
            .iter()
            .any(|own| own == name)
            .then(|| self.folder().join(name))
            .ok_or_else(missing)
    }

    pub fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.path_of(name)?)
    }

    /// Keeps all other servers and requests from writing, until it is dropped.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.folder())?;
        let lock = File::create(self.data_folder.join("lock"))?;
        lock.lock()?;
        Ok(lock)
    }

    /// Replaces the `old` file if nobody else has changed it, and otherwise makes a new one.
    fn save(&self, text: &str, title: &str, old: Option<&SavedFile>) -> io::Result<SavedFile> {
        let _lock = self.lock()?;
        let is_unchanged = |old: &&SavedFile| {
            // A page that is reloaded while it saves does not learn the new version.
            let is_known =
                |bytes: Vec<u8>| version_of(&bytes) == old.version || bytes == text.as_bytes();
            self.read(&old.name).is_ok_and(is_known)
        };
        let name = match old.filter(is_unchanged) {
            Some(old) => old.name.clone(),
            None => free_name(&self.folder(), &stem_of(title)),
        };
        // Under the lock one name is enough, so a crash leaves one such file at most.
        let staged = self.folder().join(format!("{TEMPORARY_PREFIX}study"));
        let mut file = File::create(&staged)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        drop(file);
        fs::rename(staged, self.folder().join(&name))?;
        Ok(SavedFile { name, version: version_of(text.as_bytes()) })
    }

    /// Moves a study to the folder `deleted`, from where it can be fetched back.
    fn delete(&self, name: &str) -> io::Result<PathBuf> {
        let _lock = self.lock()?;
        let bin = self.data_folder.join("deleted");
        fs::create_dir_all(&bin)?;
        let path = self.path_of(name)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        fs::rename(&path, bin.join(free_name(&bin, &stem)))?;
        Ok(bin)
    }
}

/// The words of a title, as any system takes them for the name of a file.
fn stem_of(title: &str) -> String {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_STEM).collect();
    if stem.is_empty() { "study".into() } else { stem }
}

/// Each has a number, which also avoids the names that Windows reserves.
fn free_name(folder: &Path, stem: &str) -> String {
    let mut names = (1..=u32::MAX).map(|number| format!("{stem}-{number}.pgn"));
    names.find(|name| fs::symlink_metadata(folder.join(name)).is_err()).unwrap_or_default()
}

fn title_of(game: &Game) -> String {
    let own = game.tag("Title").map(String::from);
    own.or(game.players_in_words()).or(game.event().map(String::from)).unwrap_or("Study".into())
}

impl Study {
    /// The first game of a study's file.
    pub(super) fn saved_game(&self, name: &str) -> Result<Game, Refusal> {
        let imported = self.read_file(name, &self.shelf.read(name)?)?;
        let game = imported.valid.into_iter().next();
        Ok(game.ok_or_else(|| imported.remarks.join(" "))?)
    }

    pub(super) fn list_studies(&self) -> Answer {
        let describe = |name: String| {
            let changed =
                fs::metadata(self.shelf.folder().join(&name)).and_then(|file| file.modified());
            let changed = changed.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            let game = self.saved_game(&name).ok();
            json!({
                "title": game.as_ref().map(title_of),
                "plies": game.as_ref().map(Game::plies),
                "changed": changed.map_or(0.0, |time| time.as_secs_f64()),
                "name": name,
            })
        };
        Ok(self.shelf.names().into_iter().map(describe).collect())
    }

    /// A file that is not exactly as hivetool writes it might lose something if it were written again.
    /// So it opens as a dropped file does, and changes go to a new one.
    pub(super) fn load_study(&self, name: String) -> Answer {
        let bytes = self.shelf.read(&name)?;
        let own = std::str::from_utf8(&bytes).ok().and_then(|text| text.parse::<Game>().ok());
        let Some(game) = own.filter(|game| game.to_text(Format::Pgn).as_bytes() == bytes) else {
            return self.import(ImportRequest { name, is_one_of_many: false }, &bytes);
        };
        let file = SavedFile { name, version: version_of(&bytes) };
        Ok(json!({"document": Document::of(&game), "file": file, "remarks": []}))
    }

    pub(super) fn save_study(&self, request: SaveRequest) -> Answer {
        let game = request.document.replay(self.rules())?;
        let saved =
            self.shelf.save(&game.to_text(Format::Pgn), &title_of(&game), request.file.as_ref());
        let folder = self.shelf.folder();
        Ok(json!(saved.map_err(|error| format!("cannot write to {}: {error}", folder.display()))?))
    }

    pub(super) fn delete_study(&self, name: String) -> Answer {
        Ok(json!(self.shelf.delete(&name)?.to_string_lossy()))
    }

    pub(super) fn write_pgn(&self, document: Document) -> Answer {
        let game = document.replay(self.rules())?;
        let name = format!("{}.pgn", stem_of(&title_of(&game)));
        Ok(json!({"name": name, "text": Value::from(game.to_text(Format::Pgn))}))
    }
}
