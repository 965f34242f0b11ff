//! Statistics for people, and for programs.

mod scores;
mod sections;

use super::words::plain_ending;
use super::{Page, Setting};
use crate::analysis::stats::Stats;
use crate::archive::Summary;

/// With keys, the groups take the place of the details.
pub(crate) fn text(stats: &Stats, summary: &Summary) -> String {
    let games = sections::games(stats, summary);
    super::report::text(&sections::all(stats, games, stats.keys.is_empty(), |name| name))
}

pub(crate) fn page(stats: &Stats, summary: &Summary, setting: &Setting) -> Page {
    Page {
        title: format!("{} of Hive", crate::text::counted(stats.games(), "game")),
        subtitle: format!(
            "Every move replayed. A score counts a draw as half a win.{}",
            setting.filters()
        ),
        body: super::page::sections(
            &sections::all(stats, sections::games(stats, summary), true, plain_ending),
            setting,
        ),
        script: None,
    }
}

/// For a site, which has its own sentences on the `games` that the figures cover.
pub(super) fn page_of_site(
    stats: &Stats,
    summary: &Summary,
    games: String,
    setting: &Setting,
) -> Page {
    let games = sections::games_as_told(games, stats, summary);
    Page {
        title: "Statistics".into(),
        subtitle: format!(
            "A score counts a draw as half a win. A ply is one move by one player.{}",
            setting.filters()
        ),
        body: super::page::sections(&sections::all(stats, games, true, plain_ending), setting),
        script: None,
    }
}
