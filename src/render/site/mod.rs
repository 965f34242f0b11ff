//! A static site: the pages that exist, joined by tabs and links, with their files shared.

mod directory;
mod front;
mod game;
mod list;
mod listing;
mod names;
mod permalink;
mod player;
mod tally;

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use maud::html;

pub(in crate::render) use directory::Directory;
pub(crate) use listing::Listing;
use permalink::{Naming, Permalink};
use tally::Tally;

use super::page::{self, Script};
use super::{Page, Setting, openings, stats};
use crate::analysis::openings::OpeningTree;
use crate::analysis::ratings::Ratings;
use crate::analysis::standings::Standings;
use crate::analysis::stats::Stats;
use crate::archive::Summary;
use crate::text::printable;

pub(crate) const PGN: &str = "games.pgn";
const INDEX: &str = "index.html";
const GAMES: &str = "games.html";
const OPENINGS: &str = "openings.html";
const STATISTICS: &str = "statistics.html";
/// All that a site has in its top folder.
pub(crate) const FILES: [&str; 5] = [INDEX, GAMES, OPENINGS, STATISTICS, PGN];
pub(crate) const FOLDERS: [&str; 3] = ["assets", "games", "players"];

/// The way to the top from a page in a folder.
const DEEP: &str = "../";

/// Its path from the top of the site, and its text.
pub(crate) type SiteFile = (String, String);

/// What the first page ranks the players by.
pub(crate) enum Front {
    Standings(Standings),
    Ratings(Ratings),
}

pub(crate) struct Site {
    title: String,
    /// What every page says at its top: the title and, if that is another, the event.
    name: String,
    front: Front,
    /// In the order of the input, as the standings have them. A record's number is its place here.
    records: Vec<Listing>,
    /// The numbers of the records that are in the site's PGN.
    valid: Vec<usize>,
    /// For an invalid scoresheet the row of results that stands for it, and the reverse.
    rows: HashMap<usize, usize>,
    scoresheets: HashMap<usize, usize>,
    naming: Naming,
    tally: Tally,
    directory: Arc<Directory>,
    /// That of the run, and that of the pages which are made from the site's own PGN.
    setting: Setting,
    own_setting: Setting,
}

impl Site {
    /// `70 games and 7 byes`
    pub fn total(&self) -> String {
        self.tally.total()
    }

    pub fn new(
        title: Option<String>,
        event: Option<String>,
        front: Front,
        records: Vec<Listing>,
        setting: Setting,
        pgn: &Path,
    ) -> Self {
        let title = title.or(event.clone()).unwrap_or("Games of Hive".into());
        let other_event = event.filter(|event| !title.contains(event));
        let name = other_event.map_or(title.clone(), |event| format!("{title}: {event}"));
        let candidates: Vec<_> = records.iter().map(|record| record.names.as_ref()).collect();
        let naming = Naming::of(&candidates);
        let valid: Vec<_> = (0..records.len()).filter(|&own| records[own].is_valid()).collect();
        let page = |&own: &usize| Some(candidates[own]?.link(naming.levels[own]).page());
        let listed = records.iter().filter(|record| record.is_listed());
        let players = listed.flat_map(|record| record.players.iter().flatten());
        let directory =
            Directory::new(players.map(|name| name.as_str()), valid.iter().map(page).collect());
        let scoresheets: HashMap<_, _> = listing::rows_of_replaced(&records).collect();
        Self {
            title,
            name,
            front,
            valid,
            rows: scoresheets.iter().map(|(&row, &scoresheet)| (scoresheet, row)).collect(),
            scoresheets,
            naming,
            tally: Tally::of(records.iter()),
            records,
            directory: Arc::new(directory),
            setting,
            own_setting: Setting::new(&[pgn.to_owned()], Vec::new()),
        }
    }

    fn link_of(&self, record: usize) -> Option<Permalink<'_>> {
        Some(self.records[record].names.as_ref()?.link(self.naming.levels[record]))
    }

    /// The page of a record, or that of its invalid scoresheet.
    fn page_of(&self, record: usize) -> Option<String> {
        self.link_of(*self.scoresheets.get(&record).unwrap_or(&record)).map(Permalink::page)
    }

    fn file(&self, path: &str, page: &Page) -> SiteFile {
        let root = if path.contains('/') { DEEP } else { "" };
        let front = if let Front::Standings(_) = self.front { "Standings" } else { "Ratings" };
        let pages =
            [(INDEX, front), (GAMES, "Games"), (OPENINGS, "Openings"), (STATISTICS, "Statistics")];
        let tabs = html! {
            @if page.title != self.name { p.site-name { (printable(&self.name)) } }
            nav.tabs {
                @for (own, label) in pages {
                    a href={ (root) (own) } aria-current=[(own == path).then_some("page")] { (label) }
                }
                a href={ (root) (PGN) } download { "PGN" }
            }
        };
        (path.into(), page.document_in_site(&format!("{root}assets/"), &tabs))
    }

    /// All files that are not made from the site's PGN.
    pub fn main_files(&self) -> impl Iterator<Item = SiteFile> {
        let order = listing::in_order(&self.records);
        let list = Page {
            title: self.title.clone(),
            subtitle: format!("{}.{}", self.tally.total(), self.setting.filters()),
            body: self.list(&order, "", None),
            script: Some(Script::List),
        };
        let assets = page::assets().map(|(name, text)| (format!("assets/{name}"), text));
        assets
            .chain([self.file(INDEX, &self.front_page()), self.file(GAMES, &list)])
            .chain(self.player_files(order))
            .chain(self.invalid_game_files())
            .chain(self.shared_link_files())
    }

    pub fn statistics(&self, stats: &Stats, summary: &Summary) -> SiteFile {
        let coverage = self.tally.coverage("The statistics cover", &[]);
        let games = format!("{}.{coverage}", self.tally.total());
        self.file(STATISTICS, &stats::page_of_site(stats, summary, games, &self.setting))
    }

    pub fn explorer(&self, tree: &OpeningTree) -> io::Result<SiteFile> {
        let page = openings::page(tree, &self.own_setting.on_site(&self.directory, ""))?;
        let subtitle = format!(
            "{}.{} Scores are White's, with 95% intervals.{}",
            self.tally.total(),
            self.tally.of_openings(tree.results().games()),
            self.setting.filters()
        );
        Ok(self.file(OPENINGS, &Page { subtitle, ..page }))
    }
}
