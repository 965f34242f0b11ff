//! The games of the inputs and of dropped files, in memory. It can be read while it is still filled.
//!
//! Dropped games are also kept in the data folder, as a file of JSON Lines for each drop.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use serde::{Deserialize, Serialize};

use super::Study;
use super::folder::{DELETED, GAMES, stem_of};
use super::reply::{Answer, Refusal};
use crate::analysis::explorer::IndexedGame;
use crate::archive::{Error, Summary};
use crate::record::{Annotations, Format, Record};
use crate::render::account;
use crate::replay::{Game, Origin};
use crate::roster::PlayerKey;
use crate::select::{Fingerprint, Seen};

const EXTENSION: &str = ".games.jsonl";
const MOST_SUGGESTED: usize = 2_000;

pub(super) struct Library(RwLock<Contents>);

#[derive(Default)]
pub(super) struct Contents {
    /// The page names a game by its place here, which never changes.
    entries: Vec<Option<Entry>>,
    pub is_loading: bool,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

struct Entry {
    indexed: IndexedGame,
    /// The drop that it came with.
    drop: Option<Arc<str>>,
    /// Whether it repeats an earlier game, and so does not count in the explorer.
    is_copy: bool,
}

/// A game's line in a list.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameRow {
    number: usize,
    /// Where to open it.
    ply: Option<usize>,
    title: String,
    score: Option<&'static str>,
    ending: &'static str,
    date: Option<String>,
    plies: usize,
    event: Option<String>,
    variant: Option<&'static str>,
    address: String,
    drop: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Removal {
    drop: String,
    /// Without one, all games of the drop go.
    number: Option<usize>,
}

impl Contents {
    fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.entries
            .iter()
            .enumerate()
            .filter_map(|(number, entry)| Some((number, entry.as_ref()?)))
    }

    pub fn games(&self) -> impl Iterator<Item = (usize, &Game)> {
        self.entries().map(|(number, entry)| (number, &entry.indexed.game))
    }

    pub fn originals(&self) -> impl Iterator<Item = (usize, &IndexedGame)> {
        self.entries().filter(|(_, own)| !own.is_copy).map(|(number, own)| (number, &own.indexed))
    }

    pub fn game(&self, number: usize) -> Answer<&Game> {
        let entry = self.entries.get(number).and_then(Option::as_ref);
        Ok(&entry.ok_or("there is no such game")?.indexed.game)
    }

    /// The number of the game, if the inputs are read and have only one.
    pub fn only_input(&self) -> Option<usize> {
        let mut inputs = self.entries().filter(|(_, entry)| entry.drop.is_none());
        let (number, _) = inputs.next()?;
        (!self.is_loading && inputs.next().is_none()).then_some(number)
    }

    pub fn row(&self, number: usize, ply: Option<usize>) -> Option<GameRow> {
        let Entry { indexed: IndexedGame { game, .. }, drop, .. } =
            self.entries.get(number)?.as_ref()?;
        let address = game.address().to_string();
        let unnamed = || address.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        Some(GameRow {
            number,
            ply,
            title: game.players_in_words().unwrap_or_else(unnamed),
            score: game.transcript().score(),
            ending: game.ending_in_words(),
            date: game.date().map(|date| date.to_string()),
            plies: game.plies(),
            event: game.event().map(String::from),
            variant: game.known_variant().map(|variant| variant.name()),
            address,
            drop: drop.as_deref().map(String::from),
        })
    }

    /// The name of each drop, and the number of its games.
    pub fn drops(&self) -> Vec<(String, usize)> {
        let mut counts = BTreeMap::<_, usize>::new();
        for drop in self.entries().filter_map(|(_, entry)| entry.drop.as_deref()) {
            *counts.entry(drop).or_default() += 1;
        }
        counts.into_iter().map(|(name, count)| (name.to_owned(), count)).collect()
    }

    /// Finds the copies among entries that are to be added, and gives for each whether it is new. A
    /// duplicate in the sense of `--dedupe` is new only if it has annotations of its own.
    fn mark_copies(&self, entries: &mut [Entry]) -> Vec<bool> {
        // Only a game that ends in the same position can be the same.
        let mut known: HashMap<_, Vec<&Annotations>> =
            entries.iter().map(|new| (new.indexed.last_digest(), Vec::new())).collect();
        let mut seen = Seen::default();
        let mut kinds = Vec::new();
        for Entry { indexed, .. } in self.entries.iter().flatten().chain(&*entries) {
            let Some(known) = known.get_mut(&indexed.last_digest()) else { continue };
            let game = &indexed.game;
            let is_copy = seen.insert(Fingerprint::of(game, game.address(), false)).is_some();
            let has_news =
                game.annotations.iter().next().is_some() && !known.contains(&&game.annotations);
            known.extend(has_news.then_some(&game.annotations));
            kinds.push((is_copy, !is_copy || has_news));
        }
        let kinds = kinds.split_off(kinds.len() - entries.len());
        entries.iter_mut().zip(&kinds).for_each(|(entry, kind)| entry.is_copy = kind.0);
        kinds.into_iter().map(|(_, is_new)| is_new).collect()
    }

    /// A copy takes the place of an original that has been removed.
    fn mark_copies_again(&mut self) {
        let slots = self.entries.iter_mut().enumerate();
        let (numbers, mut copies): (Vec<_>, Vec<_>) = slots
            .filter_map(|(number, slot)| Some((number, slot.take_if(|entry| entry.is_copy)?)))
            .unzip();
        self.mark_copies(&mut copies);
        numbers.into_iter().zip(copies).for_each(|(number, own)| self.entries[number] = Some(own));
    }
}

fn entries_of(drop: &str, games: Vec<Game>) -> Vec<Entry> {
    let drop = Some(Arc::from(drop));
    let entry =
        |game| Entry { indexed: IndexedGame::new(game), drop: drop.clone(), is_copy: false };
    games.into_iter().map(entry).collect()
}

impl Library {
    pub fn new() -> Self {
        Self(RwLock::new(Contents { is_loading: true, ..Contents::default() }))
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Contents> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Contents> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Study {
    /// Reads the inputs, and then what was dropped in earlier runs.
    pub(super) fn fill_library(&self) {
        if !self.settings.archive.inputs.list.is_empty() {
            self.read_inputs();
        }
        for name in self.folder.names(GAMES, EXTENSION) {
            let drop = name.strip_suffix(EXTENSION).unwrap_or(&name);
            let games =
                self.read_lines(drop, &self.folder.read_lines(GAMES, &name).unwrap_or_default());
            let mut entries = entries_of(drop, games);
            let mut contents = self.library.write();
            contents.mark_copies(&mut entries);
            contents.entries.extend(entries.into_iter().map(Some));
        }
        self.library.write().is_loading = false;
    }

    fn read_inputs(&self) {
        let mut archive = self.settings.archive.clone();
        // One player only says who the user is, unless a query speaks of that player's side.
        if archive.criteria.only_player().is_some() && !archive.criteria.has_query() {
            archive.criteria.forget_players();
        }
        let read = archive.threads(self.settings.background_threads()).scan_games(
            |entry, game| Entry {
                indexed: IndexedGame::new(entry.keep(game)),
                drop: None,
                is_copy: false,
            },
            |entry| self.library.write().entries.push(Some(entry)),
        );
        if let Ok(summary) = &read {
            (self.settings.account_for)(summary);
        }
        self.library.write().notes.extend(notes_on(&read));
    }

    fn read_lines(&self, drop: &str, lines: &str) -> Vec<Game> {
        let source = drop.into();
        let read = |(index, line): (u64, &str)| {
            let game = line.parse::<Record>().ok()?.replay(self.rules()).ok()?;
            Some(Game { found_at: Some(Origin { source: Arc::clone(&source), index }), ..game })
        };
        (1..).zip(lines.lines()).filter_map(read).collect()
    }

    /// Keeps the games that are new, and says how many those are.
    pub(super) fn add_games(&self, name: &str, games: Vec<Game>) -> Answer<usize> {
        let drop = stem_of(name);
        let mut entries = entries_of(&drop, games);
        let mut contents = self.library.write();
        let mut are_new = contents.mark_copies(&mut entries).into_iter();
        entries.retain(|_| are_new.next() == Some(true));
        let lines: String =
            entries.iter().map(|own| own.indexed.game.to_text(Format::JsonLines)).collect();
        let count = entries.len();
        if count > 0 {
            let writer = self.folder.writer().map_err(Refusal::unsaved)?;
            writer.append(GAMES, &(drop + EXTENSION), &lines).map_err(Refusal::unsaved)?;
        }
        contents.entries.extend(entries.into_iter().map(Some));
        Ok(count)
    }

    /// Moves dropped games to the folder of deleted things, and gives the name that restores them.
    pub(super) fn remove_games(&self, Removal { drop, number }: Removal) -> Answer<String> {
        let mut contents = self.library.write();
        let writer = self.folder.writer()?;
        let name = format!("{drop}{EXTENSION}");
        let deleted = match number {
            None => writer.transfer(GAMES, &name, DELETED)?,
            Some(number) => {
                let removed = contents.game(number)?.to_text(Format::JsonLines);
                let is_removed = |line: &str| {
                    self.read_lines(&drop, line)
                        .iter()
                        .any(|own| own.to_text(Format::JsonLines) == removed)
                };
                let text = String::from_utf8(self.folder.read(GAMES, &name)?)?;
                let rest: String =
                    text.split_inclusive('\n').filter(|line| !is_removed(line)).collect();
                let deleted = writer.free_name(DELETED, &name);
                writer.write(DELETED, &deleted, &removed)?;
                writer.write(GAMES, &name, &rest)?;
                deleted
            }
        };
        for (own, entry) in contents.entries.iter_mut().enumerate() {
            entry.take_if(|entry| {
                entry.drop.as_deref() == Some(&drop) && number.is_none_or(|number| number == own)
            });
        }
        contents.mark_copies_again();
        Ok(deleted)
    }

    pub(super) fn restore_games(&self, name: String) -> Answer<()> {
        let drop = name.split('.').next().unwrap_or_default();
        let games = self.read_lines(drop, &String::from_utf8(self.folder.read(DELETED, &name)?)?);
        self.add_games(drop, games).map(|_| ())
    }

    /// Names to suggest, those with the most games first.
    pub(super) fn players(&self, (): ()) -> Answer<Vec<String>> {
        let contents = self.library.read();
        let mut counts = HashMap::<_, usize>::new();
        for name in contents.games().flat_map(|(_, game)| [game.white(), game.black()]).flatten() {
            *counts.entry(name).or_default() += 1;
        }
        let mut names: Vec<_> = counts.into_iter().collect();
        names.sort_unstable_by_key(|&(name, count)| (Reverse(count), name));
        Ok(names.into_iter().take(MOST_SUGGESTED).map(|(name, _)| name.to_owned()).collect())
    }

    /// How the library knows a player, whichever of their aliases is given.
    pub(super) fn key_of(&self, name: &str) -> PlayerKey {
        self.settings.archive.roster.key(name)
    }
}

fn notes_on(read: &Result<Summary, Error>) -> Vec<String> {
    match read {
        Ok(summary) => {
            let notes = account::left_out(summary).into_iter().chain(account::selection(summary));
            notes.chain(summary.unknown_names.iter().cloned()).collect()
        }
        Err(error) => vec![error.to_string()],
    }
}
