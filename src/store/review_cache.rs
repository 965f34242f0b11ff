//! Keeps the searches of reviewed games in a folder, so that no game is searched twice.
//!
//! A game has a file with its key, its lines and a checksum. It is written under another name and
//! then renamed, so several processes can share the folder. Whatever fails here only costs time.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use crate::record::Ending;
use crate::replay::Game;
use crate::review::{Alternatives, ReviewOptions};
use crate::rules::Position;
use crate::search::net::Net;
use crate::search::{Evaluation, Line};

/// Raise it with any change to the search or to the rounds of a review between two releases.
const METHOD: u32 = 4;
/// Files are spread over 256 folders, and each is kept within this size by itself.
const BYTES_IN_A_FOLDER: u64 = 1 << 20;
/// What a file takes on a disk at least.
const BLOCK: u64 = 4096;
const PREFIX: &str = "review-";

/// The score and the action numbers of each alternative.
type StoredLines = Vec<Option<(i32, Vec<usize>)>>;

/// A folder that keeps the searches of reviews. Results are the same with and without it.
#[derive(Clone, Debug)]
pub struct ReviewCache(PathBuf);

fn hash(text: &str) -> String {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl ReviewCache {
    /// The cache in this folder, which is made when it is first written to.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// That of the command line: in the folder that `HIVETOOL_CACHE` names, or else in the system's
    /// cache folder, if there is one.
    pub fn usual() -> Option<Self> {
        let chosen = std::env::var_os("HIVETOOL_CACHE").filter(|folder| !folder.is_empty());
        let usual = || {
            Some(
                etcetera::base_strategy::choose_native_strategy()
                    .ok()?
                    .cache_dir()
                    .join("hivetool"),
            )
        };
        chosen.map(PathBuf::from).or_else(usual).map(Self)
    }

    /// The alternatives of all positions of a game, if they are kept.
    pub(crate) fn get(&self, game: &Game, options: &ReviewOptions) -> Option<Alternatives> {
        let key = key(game, options);
        read(&self.path_of(&key, options), &key, game)
    }

    pub(crate) fn put(&self, game: &Game, options: &ReviewOptions, alternatives: &Alternatives) {
        let key = key(game, options);
        let _ = write(&self.path_of(&key, options), &key, &to_stored(game, alternatives));
    }

    /// Quick reviews lie apart, so that those of a large archive do not push out the costly ones.
    fn path_of(&self, key: &str, options: &ReviewOptions) -> PathBuf {
        let name = hash(key);
        let kind = if options.is_quick() { "quick-reviews" } else { "reviews" };
        self.0.join(kind).join(&name[..2]).join(format!("{PREFIX}{name}"))
    }
}

/// All that the searches depend on.
fn key(game: &Game, options: &ReviewOptions) -> String {
    let start = game.start();
    let mut key = format!(
        "hivetool {} {METHOD} {:?} {} {} {} {} {start}",
        env!("CARGO_PKG_VERSION"),
        Net::built_in_header(),
        options.nodes,
        options.rules.repetition.name(),
        start.rule_set().name(),
        game.ending() == Ending::Repetition,
    );
    key.extend(start.spell_line(game.moves()).into_iter().map(|text| format!(";{text}")));
    key
}

fn read(path: &Path, key: &str, game: &Game) -> Option<Alternatives> {
    let text = fs::read_to_string(path).ok()?;
    let (lines, checksum) = text.strip_prefix(key)?.trim().split_once('\n')?;
    let stored: StoredLines =
        serde_json::from_str(lines).ok().filter(|_| checksum == hash(lines))?;
    // The files that were used longest ago are removed first.
    let _ = File::options()
        .append(true)
        .open(path)
        .and_then(|file| file.set_modified(SystemTime::now()));
    from_stored(game, stored)
}

fn write(path: &Path, key: &str, stored: &StoredLines) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(folder)?;
    let lines = serde_json::to_string(stored)?;
    let text = format!("{key}\n{lines}\n{}\n", hash(&lines));
    make_room(folder, text.len() as u64)?;
    let mut file = tempfile::Builder::new().prefix(PREFIX).tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

/// Removes the oldest of our files, until one of so many bytes fits.
fn make_room(folder: &Path, bytes: u64) -> io::Result<()> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && let Ok(facts) = entry.metadata()
        {
            files.push((facts.modified()?, facts.len(), entry.path()));
        }
    }
    files.sort();
    let mut total = bytes.next_multiple_of(BLOCK);
    for (_, size, path) in files.into_iter().rev() {
        total += size.next_multiple_of(BLOCK);
        if total > BYTES_IN_A_FOLDER {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

fn to_stored(game: &Game, alternatives: &Alternatives) -> StoredLines {
    let store = |line: &Line, mut position: Position| {
        let action = |&played: &_| {
            let action = position.action(played);
            position.play_unchecked(played);
            action
        };
        (line.evaluation.score(), line.moves.iter().map(action).collect())
    };
    let pairs = alternatives.iter().zip(game.positions());
    pairs.map(|(line, position)| line.as_ref().map(|line| store(line, position))).collect()
}

/// `None` unless every position has an entry, and every move is legal.
fn from_stored(game: &Game, stored: StoredLines) -> Option<Alternatives> {
    let restore = |(entry, mut position): (Option<(i32, Vec<usize>)>, Position)| {
        let Some((score, actions)) = entry else { return Some(None) };
        let play = |action| {
            position.move_of_action(action).inspect(|&legal| _ = position.play_unchecked(legal))
        };
        let moves: Vec<_> = actions.into_iter().map(play).collect::<Option<_>>()?;
        (!moves.is_empty())
            .then_some(Some(Line { moves, evaluation: Evaluation::from_score(score)? }))
    };
    let is_whole = stored.len() == game.plies() + 1;
    stored
        .into_iter()
        .zip(game.positions())
        .map(restore)
        .collect::<Option<_>>()
        .filter(|_| is_whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_folder_loses_its_oldest_files_and_none_of_the_users() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["mine.txt", "review-old", "review-middle", "review-new"];
        for (age, name) in (1..).zip(names) {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(BYTES_IN_A_FOLDER / 3).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1_000 * age))
                .unwrap();
        }
        make_room(folder.path(), BLOCK).unwrap();
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [true, false, true, true]);
    }
}
