//! The server of the study board: requests in, library calls, JSON out.
//!
//! `server` lets in only the user's own page, and `api` lists the calls. The page knows no rule of the
//! game and changes no tree: it sends an edit to a `board`, or asks about a `place`, and draws the answer.

mod api;
mod assets;
mod board;
mod drills;
mod engine;
mod explorer;
mod folder;
mod hello;
mod import;
mod library;
mod list;
mod place;
mod preparation;
mod progress;
mod reply;
mod server;
mod setup;
mod studies;
#[cfg(test)]
mod types;

use std::path::PathBuf;
use std::sync::Mutex;

use board::Boards;
use engine::LiveEngine;
use folder::DataFolder;
use library::Library;
pub(crate) use server::Server;

use crate::archive::{Archive, ReviewPlan, Summary};
use crate::rules::Rules;

pub(crate) struct Settings {
    pub archive: Archive,
    pub plan: ReviewPlan,
    pub data_folder: PathBuf,
    /// Hears what became of the inputs, once they are read.
    pub account_for: fn(&Summary),
}

impl Settings {
    /// The threads for work that goes on while the user does something else. One core is left to the browser.
    fn background_threads(&self) -> usize {
        self.archive.thread_count().saturating_sub(1).max(1)
    }
}

/// What all requests share.
struct Study {
    /// A random number.
    run: u32,
    settings: Settings,
    library: Library,
    engine: LiveEngine,
    folder: DataFolder,
    boards: Mutex<Boards>,
    /// Moves are judged one at a time, so that those that the page has left do not pile up.
    judging: Mutex<()>,
}

impl Study {
    fn new(settings: Settings) -> Self {
        Self {
            run: getrandom::u32().unwrap_or_default(),
            library: Library::new(),
            engine: LiveEngine::new(settings.background_threads(), settings.plan.options.rules),
            folder: DataFolder::new(&settings.data_folder),
            boards: Mutex::default(),
            judging: Mutex::default(),
            settings,
        }
    }

    fn rules(&self) -> Rules {
        self.settings.plan.options.rules
    }
}
