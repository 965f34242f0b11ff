//! A player's page: the record, the opponents and the games.

use std::collections::BTreeMap;

use maud::html;

use super::list::list;
use super::{DEEP, Site};
use crate::analysis::{Results, WinDrawLoss};
use crate::render::Page;
use crate::render::page::{self, Script};
use crate::render::report::{Block, ReportCell, Section};
use crate::replay::Played;
use crate::roster::PlayerKey;
use crate::rules::Color;
use crate::text::counted;

/// Further opponents can be found in the list of games.
const SHOWN_OPPONENTS: usize = 15;

/// A person, with the number of each of their games and their side in it.
pub(super) struct Career<'a> {
    pub name: &'a str,
    pub games: Vec<(u64, Color)>,
}

impl Site {
    /// `standing` is what the front page says of the player.
    pub(super) fn player_page(&self, career: &Career, standing: &str) -> Page {
        let mut sides = [WinDrawLoss::default(); 2];
        let mut opponents = BTreeMap::new();
        let mut unplayed = 0;
        for &(number, color) in &career.games {
            let game = self.listing(number);
            if game.played == Played::No {
                unplayed += 1;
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
        let sides = [("as White", sides[0]), ("as Black", sides[1]), ("all", sides[0] + sides[1])];
        let mut record =
            vec![table("Side", sides.map(|(label, own)| row(ReportCell::text(label), own)))];
        if unplayed > 0 {
            let games = counted(unplayed, "unplayed game");
            record
                .push(Block::Prose(format!("This leaves out {games}, such as byes and forfeits.")));
        }
        let sections =
            [Section::new("Record", record), Section::new(title, [table("Opponent", opponents)])];
        let games = career
            .games
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, self.listing(same[0].0)));
        let setting = self.setting.on_site(&self.directory, DEEP);
        Page {
            title: career.name.into(),
            subtitle: standing.into(),
            body: html! { (page::sections(&sections, &setting)) (list(games, &self.directory, DEEP, Some(career.name))) },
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
