//! Spaced repetition: when each task is due, from a log of all attempts.
//!
//! The log is only ever added to, so several servers can share it, and a crash costs one line at most.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MINUTE: u64 = 60;
/// A little short, so that a task of one evening is due at the start of the next.
const DAY: u64 = 20 * 60 * MINUTE;
/// The wait after so many solutions in a row.
const WAITS: [u64; 8] =
    [10 * MINUTE, DAY, 3 * DAY, 8 * DAY, 20 * DAY, 45 * DAY, 100 * DAY, 220 * DAY];

pub(super) struct Schedule {
    path: PathBuf,
}

/// A line of the log.
#[derive(Deserialize, Serialize)]
struct LogLine {
    version: u32,
    /// In seconds since 1970.
    time: u64,
    #[serde(flatten)]
    attempt: Attempt,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Attempt {
    /// `mistake:` or `repertoire:`, and the id of the position.
    pub task: String,
    /// The digest of the game with the mistake, by which a task that is due is found again.
    pub game: Option<String>,
    pub solved: bool,
}

/// Where a task stands.
#[derive(Default)]
pub(super) struct Progress {
    streak: usize,
    pub due: u64,
    pub game: Option<String>,
}

pub(super) fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

impl Schedule {
    pub fn new(data_folder: &Path) -> Self {
        Self { path: data_folder.join("progress.jsonl") }
    }

    /// Of each task that has been tried.
    pub fn read(&self) -> io::Result<HashMap<String, Progress>> {
        let mut tasks = HashMap::<_, Progress>::new();
        // A line that was cut off is skipped.
        for line in self.log()?.split(|&byte| byte == b'\n') {
            let Ok(LogLine { version, time, attempt }) = serde_json::from_slice(line) else {
                continue;
            };
            if version != VERSION {
                let path = self.path.display();
                return Err(io::Error::other(format!("{path} is from a newer hivetool")));
            }
            let progress = tasks.entry(attempt.task).or_default();
            progress.streak = if attempt.solved { progress.streak + 1 } else { 0 };
            progress.due = time.saturating_add(WAITS[progress.streak.min(WAITS.len() - 1)]);
            progress.game = attempt.game;
        }
        Ok(tasks)
    }

    pub fn record(&self, attempt: Attempt) -> io::Result<()> {
        let is_cut_off = self.log()?.last().is_some_and(|&byte| byte != b'\n');
        let line = serde_json::to_string(&LogLine { version: VERSION, time: now(), attempt })?;
        let text = format!("{}{line}\n", if is_cut_off { "\n" } else { "" });
        fs::create_dir_all(self.path.parent().ok_or(io::ErrorKind::NotFound)?)?;
        let mut file = File::options().append(true).create(true).open(&self.path)?;
        file.write_all(text.as_bytes())?;
        file.sync_data()
    }

    fn log(&self) -> io::Result<Vec<u8>> {
        match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            other => other,
        }
    }
}
