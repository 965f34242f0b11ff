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
use super::show::{self, Showing};
use super::words::counted;
use super::{Page, Setting, openings, players, review, standings, stats};
use crate::analysis::openings::Repertoire;
use crate::analysis::players::League;
use crate::analysis::review::Review;
use crate::analysis::standings::Standings;
use crate::analysis::stats::Stats;
use crate::replay::Game;
use crate::rules::Color;
use crate::select::{Origin, PlayerKey};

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
pub(crate) type File = (String, String);

/// What the first page ranks the players by.
pub(crate) enum Front {
    Standings(Standings),
    Ratings(League),
}

pub(crate) struct Site {
    title: String,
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
        front: Front,
        games: Vec<Listing>,
        setting: Setting,
        pgn: &Path,
    ) -> Self {
        let mut directory = Directory::default();
        games
            .iter()
            .flat_map(|game| game.players.iter().flatten())
            .for_each(|name| directory.enter(name));
        let event = if let Front::Standings(standings) = &front { standings.event() } else { None };
        let title = title.or(event.map(String::from)).unwrap_or("Games of Hive".into());
        let own_setting = Setting::new(&[pgn.to_owned()], Vec::new());
        Self { title, front, games, directory: Arc::new(directory), setting, own_setting }
    }

    fn listing(&self, number: u64) -> &Listing {
        &self.games[number as usize - 1]
    }

    fn file(&self, path: &str, page: &Page) -> File {
        let root = if path.contains('/') { DEEP } else { "" };
        let front = if let Front::Standings(_) = self.front { "Standings" } else { "Ratings" };
        let pages =
            [(INDEX, front), (GAMES, "Games"), (OPENINGS, "Openings"), (STATISTICS, "Statistics")];
        let tabs = html! {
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
    pub fn main_files(&self) -> impl Iterator<Item = File> {
        let (setting, filters) =
            (self.setting.on_site(&self.directory, ""), self.setting.filters());
        let all = counted(self.games.len() as u64, "game");
        let (sections, scope) = match &self.front {
            Front::Standings(own) => (standings::front(own, &setting), standings::scope(own)),
            Front::Ratings(league) => (
                players::front(league),
                format!("{}, {all}", counted(league.players.len() as u64, "player")),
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
            body: list::list((1..).zip(&self.games), &self.directory, ""),
            script: Some(Script::List),
        };
        let assets = page::assets().map(|(name, text)| (format!("assets/{name}"), text));
        assets.chain([self.file(INDEX, &front), self.file(GAMES, &list)]).chain(self.player_files())
    }

    fn player_files(&self) -> impl Iterator<Item = File> {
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
            Front::Ratings(league) => league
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

    pub fn statistics(&self, stats: &Stats) -> File {
        self.file(STATISTICS, &self.filtered(stats::page(stats, &self.own_setting)))
    }

    pub fn explorer(&self, repertoire: &Repertoire) -> io::Result<File> {
        let page =
            openings::page(repertoire, None, &self.own_setting.on_site(&self.directory, ""))?;
        Ok(self.file(OPENINGS, &self.filtered(page)))
    }

    fn filtered(&self, page: Page) -> Page {
        Page { subtitle: page.subtitle + &self.setting.filters(), ..page }
    }

    /// For a game of the site's PGN.
    pub fn replay(&self, game: &Game, origin: Origin, reviewed: Option<&Review>) -> File {
        let (path, showing) = (game_page(origin.index), Showing::of_game(game, origin));
        let setting = self.own_setting.on_site(&self.directory, DEEP);
        let mut page = match reviewed {
            Some(reviewed) => review::page(reviewed, &setting, showing),
            None => show::page(&showing, &setting),
        };
        let players = Color::ALL.into_iter().filter_map(|color| Some((color, game.player(color)?)));
        page.body = html! {
            (page.body)
            p { @for (color, name) in players { (color.title()) ": " (setting.player(name)) ". " } }
        };
        self.file(&path, &page)
    }
}
