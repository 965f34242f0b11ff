//! Statistics for people, and for programs.

mod data;
mod scores;
mod sections;

pub(crate) use data::{json, write_csv};

use super::{Page, Setting};
use crate::analysis::stats::Stats;

/// With keys, the groups take the place of the details.
pub(crate) fn text(stats: &Stats) -> String {
    super::report::text(&sections::all(stats, stats.keys.is_empty()))
}

pub(crate) fn page(stats: &Stats, setting: &Setting) -> Page {
    Page {
        title: format!("{} of Hive", super::words::counted(stats.games(), "game")),
        subtitle: format!(
            "Every move replayed. A score counts a draw as half a win.{}",
            setting.filters()
        ),
        body: super::page::sections(&sections::all(stats, true), setting),
        script: None,
    }
}
