//! Statistics for people, and for programs.

mod data;
mod sections;

pub(crate) use data::{json, write_csv};

use crate::analysis::stats::Stats;

pub(crate) fn text(stats: &Stats) -> String {
    super::report::text(&sections::all(stats))
}
