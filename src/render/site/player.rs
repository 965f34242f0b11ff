//! A player's page: the record, the opponents and the games.

use std::collections::{BTreeMap, HashMap};

use maud::html;

use super::listing::Kind;
use super::tally::Tally;
use super::{DEEP, Front, Site, SiteFile};
use crate::analysis::{Results, WinDrawLoss};
use crate::render::page::{self, Script};
use crate::render::report::{Block, ReportCell, Section};
use crate::render::{Page, players, standings};
use crate::roster::PlayerKey;
use crate::rules::Color;

/// Further opponents can be found in the list of games.
const SHOWN_OPPONENTS: usize = 15;

/// A person, with the number of each of their records and their side in it.
struct Career<'a> {
    name: &'a str,
    games: Vec<(usize, Color)>,
}

impl Site {
    /// Each page lists its records in this `order`.
    pub(super) fn player_files(&self, order: Vec<usize>) -> impl Iterator<Item = SiteFile> {
        let mut careers = BTreeMap::new();
        for number in order {
            for color in Color::ALL {
                let Some(name) = self.records[number].players[color as usize].as_deref() else {
                    continue;
                };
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

    /// `standing` is what the front page says of the player.
    fn player_page(&self, career: &Career, standing: &str) -> Page {
        let mut sides = [WinDrawLoss::default(); 2];
        let mut opponents = BTreeMap::new();
        for &(number, color) in &career.games {
            let game = &self.records[number];
            if !matches!(game.kind, Kind::WithMoves | Kind::ResultOnly) {
                continue;
            }
            let mut results = Results::default();
            results.count(game.result);
            sides[color as usize] += results.seen_by(color);
            if let Some(name) = game.players[color.opponent() as usize].as_deref() {
                let name = PlayerKey::display_name(name);
                opponents
                    .entry(PlayerKey::new(name))
                    .or_insert((name, WinDrawLoss::default()))
                    .1 += results.seen_by(color);
            }
        }
        let mut opponents: Vec<_> = opponents.into_values().collect();
        opponents.sort_by_key(|(_, own)| std::cmp::Reverse(own.decided()));
        let title =
            if opponents.len() > SHOWN_OPPONENTS { "The most met opponents" } else { "Opponents" };
        let opponents = opponents
            .into_iter()
            .take(SHOWN_OPPONENTS)
            .map(|(name, own)| row(ReportCell::Player(name.into()), own));
        let all = sides[0] + sides[1];
        let sides = [("as White", sides[0]), ("as Black", sides[1]), ("all", all)];
        let mut games: Vec<_> = career.games.iter().map(|&(number, _)| number).collect();
        games.dedup();
        let tally = Tally::of(games.iter().map(|&number| &self.records[number]));
        let coverage = tally.coverage("This table covers", &[(all.unknown, "unfinished")]);
        let mut record =
            vec![table("Side", sides.map(|(label, own)| row(ReportCell::text(label), own)))];
        if all.decided() < games.len() as u64 {
            record.push(Block::Prose(format!("{}.{coverage}", tally.total())));
        }
        let sections =
            [Section::new("Record", record), Section::new(title, [table("Opponent", opponents)])];
        let setting = self.setting.on_site(&self.directory, DEEP);
        Page {
            title: career.name.into(),
            subtitle: standing.into(),
            body: html! { (page::sections(&sections, &setting)) (self.list(&games, DEEP, Some(career.name))) },
            script: Some(Script::List),
        }
    }
}

fn table(heading: &str, rows: impl IntoIterator<Item = Vec<ReportCell>>) -> Block {
    Block::table(&[heading, "Games", "Won-drawn-lost", "Score"], rows)
}

fn row(label: ReportCell, own: WinDrawLoss) -> Vec<ReportCell> {
    let record = ReportCell::Figure(format!("{}-{}-{}", own.wins, own.draws, own.losses));
    vec![
        label,
        ReportCell::count(own.decided()),
        record,
        ReportCell::percent(own.score().map(|score| score.estimate)),
    ]
}
