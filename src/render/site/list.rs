//! A list of games to search and sort.

use compact_str::{CompactString, ToCompactString};
use maud::{Markup, html};
use serde_json::{Map, Value, json};

use super::{Directory, game_page};
use crate::replay::Game;
use crate::rules::{Color, Outcome};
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
            plies: game.plies(),
            when: [game.tag("Round"), game.date().map(|date| date.to_string()).as_deref()]
                .map(known),
            ending: if game.header.is_forfeit() { "forfeit" } else { game.ending().name() },
            what: [
                Some(game.variant().name()),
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
            json!(self.result.map_or("", Outcome::score)),
            json!(self.ending),
            json!(self.plies),
        ]);
        cells.extend(self.what.iter().map(|text| json!(text.as_str())));
        cells
    }
}

/// Each game comes with its number. A column that is empty throughout is left out, and so is one
/// after the players that is the same throughout.
pub(super) fn list<'a>(
    games: impl Iterator<Item = (u64, &'a Listing)>,
    directory: &Directory,
    root: &str,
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
        json!({"page": game_page(*number), "cells": columns.iter().map(|&column| &cells[column]).collect::<Vec<_>>(), "links": links})
    };
    let data = json!({
        "root": root,
        "headings": columns.iter().map(|&column| HEADINGS[column]).collect::<Value>(),
        "games": games.iter().map(row).collect::<Value>(),
    });
    html! {
        section #list.card data-games=(data.to_string()) {
            div.controls {
                input #search type="search" placeholder="Search names, dates, results" aria-label="Search";
                select #sort aria-label="Order" {}
                button #turn type="button" {}
            }
            p #count.faint aria-live="polite" {}
            div.scroll { table.folding { thead { tr #headings {} } tbody #rows {} } }
            div.controls { button #more-rows type="button" { "Show more" } }
        }
    }
}
