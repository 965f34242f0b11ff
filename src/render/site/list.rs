//! A list of games to search and sort.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use maud::{Markup, html};
use serde_json::{Map, Value, json};

use super::Site;
use super::listing::{Kind, Listing};
use crate::render::words::plain_ending;
use crate::text::printable;

const HEADINGS: [&str; 11] = [
    "Game", "Round", "Date", "White", "Black", "Result", "Ending", "Plies", "Variant", "Opening",
    "Event",
];
const WHITE: usize = 3;

/// One for each heading. The first leads to the game's page, if it has one.
fn cells(game: &Listing, has_page: bool) -> [Value; HEADINGS.len()] {
    let text = |text: Option<&str>| json!(printable(text.unwrap_or("")));
    let label = match game.kind {
        Kind::WithMoves => "Replay",
        Kind::Bye => "Bye",
        _ if has_page => "Invalid moves",
        _ => "No moves",
    };
    [
        json!(label),
        text(game.round.as_ref().map(ToString::to_string).as_deref()),
        text(game.date.map(|date| date.to_string()).as_deref()),
        text(game.players[0].as_deref()),
        text(game.players[1].as_deref()),
        json!(game.score),
        json!(plain_ending(game.ending)),
        if game.kind == Kind::WithMoves { json!(game.plies) } else { json!("") },
        text(game.variant),
        text(game.opening.as_deref()),
        text(game.event.as_deref()),
    ]
}

impl Site {
    /// The list of some records. A column that is empty throughout is left out, and so is one of
    /// the last three that never differs. On a player's page, the list has that `owner`.
    pub(super) fn list(&self, records: &[usize], root: &str, owner: Option<&str>) -> Markup {
        let directory = &self.directory;
        let describe = |&record: &usize| {
            let (game, page) = (&self.records[record], self.page_of(record));
            (game, cells(game, page.is_some()), page)
        };
        let games: Vec<_> = records.iter().map(describe).collect();
        let is_shown = |&column: &usize| {
            let mut known = games.iter().map(|game| &game.1[column]).filter(|cell| *cell != "");
            known.next().is_some_and(|first| column <= WHITE + 4 || known.any(|cell| cell != first))
        };
        let columns: Vec<_> = (0..HEADINGS.len()).filter(is_shown).collect();
        let row = |(game, cells, page): &(&Listing, [Value; HEADINGS.len()], Option<String>)| {
            let link = |(shown, &column): (usize, &usize)| {
                let name = game.players.get(column.checked_sub(WHITE)?)?.as_deref()?;
                Some((shown.to_string(), json!(directory.page_of(name)?)))
            };
            let links: Map<_, _> = columns.iter().enumerate().filter_map(link).collect();
            let page_of = |name: &Option<CompactString>| directory.page_of(name.as_deref()?);
            json!({
                "page": page,
                "cells": columns.iter().map(|&column| &cells[column]).collect::<Vec<_>>(),
                "links": links,
                "players": game.players.each_ref().map(page_of),
                "result": game.score,
                "isBye": game.kind == Kind::Bye,
            })
        };
        let data = json!({
            "root": root,
            "owner": owner.and_then(|name| directory.page_of(name)),
            "headings": columns.iter().map(|&column| HEADINGS[column]).collect::<Value>(),
            "games": games.iter().map(row).collect::<Value>(),
        });
        let results: BTreeSet<_> = games.iter().map(|(game, ..)| game.score).collect();
        html! {
            section #list.card data-games=(data.to_string()) {
                div.controls {
                    input #search type="search" placeholder="Search names, rounds, dates, results" aria-label="Search";
                    select #player aria-label="Player" hidden[owner.is_some()] {
                        option value="" { "Any player" }
                        @for (name, page) in self.players_in(records) { option value=(page) { (printable(name)) } }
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
                p.faint { "A ply is one move by one player." }
            }
        }
    }

    /// The name and the page of each player of some records, by name.
    fn players_in(&self, records: &[usize]) -> Vec<(&str, &str)> {
        let mut names = BTreeMap::new();
        for name in records.iter().flat_map(|&own| self.records[own].players.iter().flatten()) {
            if let Some(page) = self.directory.page_of(name) {
                names.entry(page).or_insert(name.as_str());
            }
        }
        let mut players: Vec<_> = names.into_iter().map(|(page, name)| (name, page)).collect();
        players.sort_by_cached_key(|(name, _)| name.to_lowercase());
        players
    }
}
