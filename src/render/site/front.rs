//! The first page: the standings or the ratings, and the games that they leave out.

use maud::{Markup, html};

use super::listing::Kind;
use super::{Front, Site};
use crate::analysis::standings::PairingResult;
use crate::render::{Page, page, players, show, standings};
use crate::text::{counted, printable, versus};

impl Site {
    pub(super) fn front_page(&self) -> Page {
        let total = self.tally.total();
        let (sections, scope) = match &self.front {
            Front::Standings(own) => {
                let pages: Vec<_> = (0..self.records.len()).map(|own| self.page_of(own)).collect();
                let players = counted(own.players.len() as u64, "player");
                let rounds = match own.rounds.len() {
                    0 => String::new(),
                    rounds => format!(" in {}", counted(rounds as u64, "round")),
                };
                (standings::front(own, &pages), format!("{players}, {total}{rounds}."))
            }
            Front::Ratings(ratings) => {
                let players = counted(ratings.players.len() as u64, "player");
                let coverage = self.tally.of_ratings(ratings.rated_games);
                (players::front(ratings), format!("{players}, {total}.{coverage}"))
            }
        };
        let left_out: Vec<_> =
            (0..self.records.len()).filter_map(|own| self.left_out(own)).collect();
        let body = html! {
            (page::sections(&sections, &self.setting.on_site(&self.directory, "")))
            @if !left_out.is_empty() {
                section #left-out.card { h2 { "Not counted" } ul { @for item in left_out { li { (item) } } } }
            }
        };
        Page {
            title: self.title.clone(),
            subtitle: scope + &self.setting.filters(),
            body,
            script: None,
        }
    }

    /// Which game a record is and why it is left out, if it is.
    fn left_out(&self, number: usize) -> Option<Markup> {
        let record = &self.records[number];
        let why = match (&record.invalid, &self.front) {
            (Some(invalid), _) => show::plain_fault(&invalid.fault),
            _ if record.kind == Kind::Unreadable => {
                let address = self.setting.address(&record.origin);
                return Some(html! { (printable(&address)) " cannot be read as a game." });
            }
            (None, Front::Ratings(_)) => return None,
            (None, Front::Standings(standings)) => match standings.pairings.get(number)?.result {
                result if !result.is_left_out() => return None,
                PairingResult::Unpaired => "It does not name two players.",
                PairingResult::Unclear => "Its result is not understood.",
                _ if record.kind == Kind::WithMoves => "It is unfinished, with no result.",
                _ => "It has no result yet.",
            }
            .into(),
        };
        let players = versus(record.players.each_ref().map(Option::as_deref));
        let players = players.unwrap_or("A game without names".into());
        Some(html! {
            @if let Some(page) = self.page_of(number) { a href=(page) { (players) } } @else { (players) }
            @if let Some(round) = &record.round { ", round " (round) }
            ". " (why)
            @if record.kind == Kind::Replaced { " The sheet of results counts in place of these moves." }
        })
    }
}
