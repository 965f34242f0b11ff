//! Statistics for people, and for programs.

mod data;
mod scores;
mod sections;

pub(crate) use data::{json, write_csv};

use crate::analysis::stats::Stats;

pub(crate) fn text(stats: &Stats) -> String {
    super::report::text(&sections::all(stats))
}

pub(crate) fn html(stats: &Stats) -> String {
    let title = format!("{} of Hive", super::words::counted(stats.games(), "game"));
    let subtitle = "Every move replayed. A score counts a draw as half a win.";
    super::page::document(&title, subtitle, &super::page::sections(&sections::all(stats)), None)
}
