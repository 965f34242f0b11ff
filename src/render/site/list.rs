//! A list of games to search and sort.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::{CompactString, ToCompactString};
use maud::{Markup, html};
use serde_json::{Map, Value, json};

use super::{Directory, game_page};
use crate::replay::{Game, Played};
use crate::rules::{Color, Outcome, Variant};
use crate::text::printable;

const HEADINGS: [&str; 11] = [
    "Game", "Round", "Date", "White", "Black", "Result", "Ending", "Plies", "Variant", "Opening",
    "Event",
];
const WHITE: usize = 3;

/// What the lists need of one game.
pub(crate) struct Listing {
    pub(super) players: [Option<CompactString>; 2],
    pub(super) result: Option<Outcome>,
    pub(super) played: Played,
    pub(super) is_bye: bool,
    score: &'static str,
    plies: usize,
    /// The round and the date.
    when: [CompactString; 2],
    ending: &'static str,
    /// The variant, the opening and the event.
    what: [CompactString; 3],
}

impl Listing {
    pub fn of(game: &Game) -> Self {
        let known = |text: Option<&str>| printable(text.unwrap_or("")).to_compact_string();
        Self {
            players: Color::ALL.map(|color| game.player(color).map(Into::into)),
            result: game.result(),
            played: game.played(),
            is_bye: game.is_bye(),
            score: game.score_in_words().unwrap_or(""),
            plies: game.plies(),
            when: [game.tag("Round"), game.date().map(|date| date.to_string()).as_deref()]
                .map(known),
            ending: game.ending_in_words(),
            what: [
                game.known_variant().map(Variant::name),
                game.opening().map(|opening| opening.name()),
                game.event(),
            ]
            .map(known),
        }
    }

    fn cells(&self, number: u64) -> Vec<Value> {
        let mut cells = vec![json!(number)];
        cells.extend(self.when.iter().map(|text| json!(text.as_str())));
        cells.extend(
            self.players.iter().map(|name| json!(printable(name.as_deref().unwrap_or("")))),
        );
        cells.extend([
            json!(self.score),
            json!(self.ending),
            if self.played == Played::Yes { json!(self.plies) } else { json!("") },
        ]);
        cells.extend(self.what.iter().map(|text| json!(text.as_str())));
        cells
    }
}

/// Each game comes with its number. A column that is empty throughout is left out, and so is one
/// after the players that is the same throughout. On a player's page, the list has that `owner`.
pub(super) fn list<'a>(
    games: impl Iterator<Item = (u64, &'a Listing)>,
    directory: &Directory,
    root: &str,
    owner: Option<&str>,
) -> Markup {
    let games: Vec<_> = games.map(|(number, game)| (number, game, game.cells(number))).collect();
    let tells = |&column: &usize| {
        let usual = games
            .first()
            .filter(|_| column > WHITE + 4)
            .map_or(json!(""), |first| first.2[column].clone());
        column == 0 || games.iter().any(|game| game.2[column] != usual)
    };
    let columns: Vec<_> = (0..HEADINGS.len()).filter(tells).collect();
    let row = |(number, game, cells): &(u64, &Listing, Vec<Value>)| {
        let link = |(shown, &column): (usize, &usize)| {
            let name = game.players.get(column.checked_sub(WHITE)?)?.as_deref()?;
            Some((shown.to_string(), json!(directory.page_of(name)?)))
        };
        let links: Map<_, _> = columns.iter().enumerate().filter_map(link).collect();
        let page_of = |name: &Option<CompactString>| directory.page_of(name.as_deref()?);
        json!({
            "page": (game.played == Played::Yes).then(|| game_page(*number)),
            "cells": columns.iter().map(|&column| &cells[column]).collect::<Vec<_>>(),
            "links": links,
            "players": game.players.each_ref().map(page_of),
            "result": game.score,
        })
    };
    let data = json!({
        "root": root,
        "owner": owner.and_then(|name| directory.page_of(name)),
        "headings": columns.iter().map(|&column| HEADINGS[column]).collect::<Value>(),
        "games": games.iter().map(row).collect::<Value>(),
    });
    let results: BTreeSet<_> = games.iter().map(|(_, game, _)| game.score).collect();
    html! {
        section #list.card data-games=(data.to_string()) {
            div.controls {
                input #search type="search" placeholder="Search names, dates, results" aria-label="Search";
                select #player aria-label="Player" hidden[owner.is_some()] {
                    option value="" { "Any player" }
                    @for (name, page) in players(&games, directory) { option value=(page) { (printable(name)) } }
                }
                select #outcome aria-label="Won or lost" {
                    option value="" { "Won, drawn or lost" }
                    @for outcome in ["Won", "Drawn", "Lost"] { option value=(outcome.to_lowercase()) { (outcome) } }
                }
                select #result aria-label="Result" {
                    option value="" { "Any result" }
                    @for result in results.into_iter().rev() { option value=(if result.is_empty() { "*" } else { result }) { (if result.is_empty() { "No result" } else { result }) } }
                }
                select #sort aria-label="Order" {}
                button #turn type="button" {}
            }
            p #count.faint aria-live="polite" {}
            div.scroll { table.folding { thead { tr #headings {} } tbody #rows {} } }
            div.controls { button #more-rows type="button" { "Show more" } }
        }
    }
}

/// The name and the page of each player of some games, by name.
fn players<'a>(
    games: &[(u64, &'a Listing, Vec<Value>)],
    directory: &'a Directory,
) -> Vec<(&'a str, &'a str)> {
    let mut names = BTreeMap::new();
    for name in games.iter().flat_map(|(_, game, _)| game.players.iter().flatten()) {
        if let Some(page) = directory.page_of(name) {
            names.entry(page).or_insert(name.as_str());
        }
    }
    let mut players: Vec<_> = names.into_iter().map(|(page, name)| (name, page)).collect();
    players.sort_by_cached_key(|(name, _)| name.to_lowercase());
    players
}
