//! Statistics for people, and for programs.

mod scores;
mod sections;

use super::{Page, Setting};
use crate::analysis::stats::Stats;
use crate::archive::Summary;

/// With keys, the groups take the place of the details.
pub(crate) fn text(stats: &Stats, summary: &Summary) -> String {
    super::report::text(&sections::all(stats, summary, stats.keys.is_empty()))
}

pub(crate) fn page(stats: &Stats, summary: &Summary, setting: &Setting) -> Page {
    Page {
        title: format!("{} of Hive", crate::text::counted(stats.games(), "game")),
        subtitle: format!(
            "Every move replayed. A score counts a draw as half a win.{}",
            setting.filters()
        ),
        body: super::page::sections(&sections::all(stats, summary, true), setting),
        script: None,
    }
}
