//! A static site: the pages that exist, joined by tabs and links, with their files shared.

mod directory;
mod list;
mod player;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;
use std::sync::Arc;

use maud::html;

pub(in crate::render) use directory::Directory;
pub(crate) use list::Listing;
use player::Career;

use super::page::{self, Script};
use super::show::{self, GameView};
use super::{Page, Setting, openings, players, review, standings, stats};
use crate::analysis::openings::OpeningTree;
use crate::analysis::ratings::Ratings;
use crate::analysis::standings::{Pairing, PairingResult, Standings};
use crate::analysis::stats::Stats;
use crate::archive::Summary;
use crate::record::Format;
use crate::replay::Origin;
use crate::replay::{Game, Played};
use crate::review::Review;
use crate::roster::PlayerKey;
use crate::rules::Color;
use crate::text::{counted, printable};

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
    /// In the order of the PGN, where they have their numbers.
    games: Vec<Listing>,
    directory: Arc<Directory>,
    /// That of the run, and that of the pages which are made from the site's own PGN.
    setting: Setting,
    own_setting: Setting,
}

pub(super) fn game_page(number: u64) -> String {
    format!("games/{number}.html")
}

impl Site {
    pub fn new(
        title: Option<String>,
        event: Option<String>,
        front: Front,
        games: Vec<Listing>,
        setting: Setting,
        pgn: &Path,
    ) -> Self {
        let mut directory = Directory::default();
        for name in games.iter().flat_map(|game| game.players.iter().flatten()) {
            directory.enter(name);
        }
        let title = title.or(event.clone()).unwrap_or("Games of Hive".into());
        let other_event = event.filter(|event| !title.contains(event));
        let name = other_event.map_or(title.clone(), |event| format!("{title}: {event}"));
        let own_setting = Setting::new(&[pgn.to_owned()], Vec::new());
        Self { title, name, front, games, directory: Arc::new(directory), setting, own_setting }
    }

    fn listing(&self, number: u64) -> &Listing {
        &self.games[number as usize - 1]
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

    /// The shared files, the front page, the list of games, and the page of each player.
    pub fn main_files(&self) -> impl Iterator<Item = SiteFile> {
        let setting = self.setting.on_site(&self.directory, "");
        let filters = self.setting.filters();
        let byes = self.games.iter().filter(|game| game.is_bye).count() as u64;
        let mut all = counted(self.games.len() as u64 - byes, "game");
        if byes > 0 {
            all += &format!(", {}", counted(byes, "bye"));
        }
        let (sections, scope) = match &self.front {
            Front::Standings(own) => {
                (standings::front(own, &self.pages_of(own), &setting), standings::scope(own))
            }
            Front::Ratings(ratings) => (
                players::front(ratings),
                format!("{}, {all}", counted(ratings.players.len() as u64, "player")),
            ),
        };
        let front = Page {
            title: self.title.clone(),
            subtitle: format!("{scope}.{filters}"),
            body: page::sections(&sections, &setting),
            script: None,
        };
        let list = Page {
            title: self.title.clone(),
            subtitle: format!("{all}.{filters}"),
            body: list::list((1..).zip(&self.games), &self.directory, "", None),
            script: Some(Script::List),
        };
        let assets = page::assets().map(|(name, text)| (format!("assets/{name}"), text));
        assets.chain([self.file(INDEX, &front), self.file(GAMES, &list)]).chain(self.player_files())
    }

    /// For each record of the standings, the number of its page. The valid ones are the site's games.
    fn pages_of(&self, standings: &Standings) -> Vec<Option<u64>> {
        let mut games = (1..).zip(&self.games);
        let page = |pairing: &Pairing| {
            let is_valid = !matches!(pairing.result, PairingResult::Invalid(_));
            let (number, game) = is_valid.then(|| games.next())??;
            (game.played == Played::Yes).then_some(number)
        };
        standings.pairings.iter().map(page).collect()
    }

    fn player_files(&self) -> impl Iterator<Item = SiteFile> {
        let mut careers = BTreeMap::new();
        for (number, game) in (1..).zip(&self.games) {
            for color in Color::ALL {
                let Some(name) = game.players[color as usize].as_deref() else { continue };
                let Some(path) = self.directory.page_of(name) else { continue };
                let new = || Career { name: PlayerKey::display_name(name), games: Vec::new() };
                careers.entry(path).or_insert_with(new).games.push((number, color));
            }
        }
        let places: Vec<_> = match &self.front {
            Front::Standings(own) => {
                own.players.iter().map(|player| (&player.name, standings::place(player))).collect()
            }
            Front::Ratings(ratings) => ratings
                .players
                .iter()
                .map(|player| (&player.name, players::rating(player)))
                .collect(),
        };
        let places: HashMap<_, _> =
            places.into_iter().map(|(name, place)| (PlayerKey::new(name), (name, place))).collect();
        careers.into_iter().map(move |(path, mut career)| {
            let place = places.get(&PlayerKey::new(career.name));
            career.name = place.map_or(career.name, |(name, _)| name);
            self.file(path, &self.player_page(&career, place.map_or("", |(_, place)| place)))
        })
    }

    pub fn statistics(&self, stats: &Stats, summary: &Summary) -> SiteFile {
        self.file(STATISTICS, &self.filtered(stats::page(stats, summary, &self.own_setting)))
    }

    pub fn explorer(&self, tree: &OpeningTree) -> io::Result<SiteFile> {
        let page = openings::page(tree, &self.own_setting.on_site(&self.directory, ""))?;
        Ok(self.file(OPENINGS, &self.filtered(page)))
    }

    fn filtered(&self, page: Page) -> Page {
        Page { subtitle: page.subtitle + &self.setting.filters(), ..page }
    }

    /// The replay page and the own PGN of a game of the site's PGN.
    pub fn game_files(
        &self,
        game: &Game,
        origin: Origin,
        reviewed: Option<&Review>,
    ) -> [SiteFile; 2] {
        let number = origin.index;
        let showing = GameView::of_game(game, origin);
        let setting = self.own_setting.on_site(&self.directory, DEEP);
        let mut page = match reviewed {
            Some(reviewed) => review::page(reviewed, &setting, showing, None),
            None => show::page(&showing, &setting),
        };
        let players = Color::ALL.into_iter().filter_map(|color| Some((color, game.player(color)?)));
        page.body = html! {
            (page.body)
            p { @for (color, name) in players { (color.title()) ": " (setting.player(name)) ". " }
                a href={ (number) ".pgn" } download={ "game-" (number) ".pgn" } { "Download this game as PGN" }
            }
        };
        [
            self.file(&game_page(number), &page),
            (format!("games/{number}.pgn"), game.to_text(Format::Pgn)),
        ]
    }
}
