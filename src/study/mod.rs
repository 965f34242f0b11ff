//! The server of the study board: requests in, library calls, JSON out.
//!
//! `server` guards the door and `api` names the calls. The page knows no rule of the game: it sends a
//! `place`, which is a start and some moves, and draws what it gets back.

mod api;
mod assets;
mod drills;
mod engine;
mod explorer;
mod import;
mod library;
mod list;
mod place;
mod reply;
mod review;
mod schedule;
mod server;
mod setup;
mod shelf;

use std::path::PathBuf;

use engine::LiveEngine;
use library::Library;
use schedule::Schedule;
pub(crate) use server::Server;
use shelf::Shelf;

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
    settings: Settings,
    library: Library,
    engine: LiveEngine,
    shelf: Shelf,
    schedule: Schedule,
}

impl Study {
    fn new(settings: Settings) -> Self {
        Self {
            library: Library::new(!settings.archive.inputs.list.is_empty()),
            engine: LiveEngine::new(settings.background_threads(), settings.plan.options.rules),
            shelf: Shelf::new(&settings.data_folder),
            schedule: Schedule::new(&settings.data_folder),
            settings,
        }
    }

    fn rules(&self) -> Rules {
        self.settings.plan.options.rules
    }
}
