//! The games of an archive as an iterator.

use std::fmt;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::JoinHandle;

use super::{Archive, Entry, Error, Summary};
use crate::record::Fault;
use crate::replay::{Game, Origin};

/// Games are sent to the iterator in batches of about so many plies, as each message wakes a thread.
const PLIES_IN_A_BATCH: usize = 8_192;
/// What a game costs in memory besides its plies, counted as plies.
const GAME_OVERHEAD: usize = 64;

/// A game that is not valid: where it is, and its first fault.
#[derive(Clone, Debug)]
pub struct BadGame {
    origin: Origin,
    fault: Fault,
}

impl BadGame {
    /// The path as it was given or found.
    pub fn source(&self) -> &str {
        &self.origin.source
    }

    /// The game's number within its source, from 1.
    pub fn index(&self) -> u64 {
        self.origin.index
    }

    /// What is wrong with it.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }
}

impl fmt::Display for BadGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.origin, self.fault)
    }
}

impl std::error::Error for BadGame {}

/// The iterator of [`Archive::games`]. Dropping it stops the reading.
#[derive(Debug)]
pub struct Games {
    batch: std::vec::IntoIter<Result<Game, BadGame>>,
    batches: Receiver<Vec<Result<Game, BadGame>>>,
    reader: JoinHandle<Result<Summary, Error>>,
}

impl Archive {
    /// Each game, valid or not, in input order. The archive's threads read ahead by a few batches,
    /// so memory does not grow with the input.
    ///
    /// ```
    /// let mut games = hivetool::Archive::new(["data/club.pgn"]).games()?;
    /// let longest = games.by_ref().flatten().max_by_key(|game| game.plies()).unwrap();
    /// assert_eq!(longest.source(), Some("data/club.pgn"));
    /// assert_eq!(games.finish()?.found(), 200);
    /// # Ok::<(), hivetool::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An input is missing, or no thread can be started.
    pub fn games(&self) -> Result<Games, Error> {
        self.check()?;
        let archive = self.clone();
        let (sender, batches) = sync_channel(2);
        let read = move || {
            let mut batch = Vec::new();
            let mut plies = 0;
            let summary = archive.try_scan(owned, |game| -> Result<_, Error> {
                plies += GAME_OVERHEAD + game.as_ref().map_or(0, Game::plies);
                batch.push(game);
                if plies < PLIES_IN_A_BATCH {
                    return Ok(Continue(()));
                }
                plies = 0;
                let is_wanted = sender.send(std::mem::take(&mut batch)).is_ok();
                Ok(if is_wanted { Continue(()) } else { Break(()) })
            });
            let _ = sender.send(batch);
            summary
        };
        Ok(Games {
            batch: Vec::new().into_iter(),
            batches,
            reader: std::thread::Builder::new().spawn(read)?,
        })
    }
}

fn owned(entry: &Entry) -> Result<Game, BadGame> {
    match entry.game() {
        Ok(game) => Ok(entry.keep(game)),
        Err(fault) => Err(BadGame { origin: entry.origin(), fault: fault.clone() }),
    }
}

impl Iterator for Games {
    type Item = Result<Game, BadGame>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(game) = self.batch.next() {
                return Some(game);
            }
            self.batch = self.batches.recv().ok()?.into_iter();
        }
    }
}

impl Games {
    /// Stops the reading, and tells what became of every game that was read.
    ///
    /// # Errors
    ///
    /// There was no game at all, or an address names no game.
    pub fn finish(self) -> Result<Summary, Error> {
        drop(self.batches);
        // Only a test that the caller gave to `filter` can panic.
        self.reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
