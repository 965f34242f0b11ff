//! Who is who: when two names are one player, and the aliases and ratings that the user gives.

mod aliases;
mod player;
mod twins;
mod two_columns;

use std::collections::HashMap;

use compact_str::CompactString;

use aliases::Aliases;
pub(crate) use player::PlayerKey;
pub(crate) use twins::likely_twins;
use two_columns::TwoColumnCsv;

use crate::notation::ParseError;
use crate::record::read_rating;
use crate::replay::Game;
use crate::text::{quoted, trimmed};

#[derive(Clone, Default)]
pub(crate) struct Roster {
    names: HashMap<PlayerKey, CompactString>,
    ratings: HashMap<PlayerKey, f64>,
}

impl Roster {
    /// Reads a CSV of `name,alias`. A row may give several aliases.
    pub fn read_aliases(&mut self, text: &str) -> Result<(), ParseError> {
        let two_columns = TwoColumnCsv::read(text, [&["name", "player"], &["alias", "aliases"]])?;
        let mut aliases = Aliases::default();
        for row in two_columns.rows() {
            let name = row.first();
            if name.is_empty() {
                return Err(row.error("this alias has no name beside it; a row is `name,alias`"));
            }
            let person = aliases.person(name);
            for alias in row.seconds() {
                aliases.add(alias, person).map_err(|message| row.error(&message))?;
            }
        }
        self.names = aliases.resolve();
        add_spaceless(&mut self.names);
        Ok(())
    }

    /// Reads a CSV of `player,rating`. Call it after [`Roster::read_aliases`].
    pub fn read_ratings(&mut self, text: &str) -> Result<(), ParseError> {
        let two_columns = TwoColumnCsv::read(
            text,
            [&["player", "name", "player name"], &["rating", "elo", "elo rating"]],
        )?;
        for row in two_columns.rows() {
            let value = row.seconds().next().unwrap_or("");
            let no_number = || {
                row.error(&format!(
                    "the rating {} is no number; a heading is `player,rating`",
                    quoted(value)
                ))
            };
            let Some(rating) = read_rating(value).ok_or_else(no_number)? else { continue };
            if row.first().is_empty() {
                return Err(row.error("this rating has no player beside it"));
            }
            let earlier = self.ratings.insert(PlayerKey::in_sheet(self.name(row.first())), rating);
            // A list of ratings that is older than the aliases may rate each name of one person.
            // The last rating counts.
            if earlier.is_some_and(|earlier| earlier != rating) && self.names.is_empty() {
                return Err(row.error(&format!("{} has two ratings", quoted(row.first()))));
            }
        }
        add_spaceless(&mut self.ratings);
        Ok(())
    }

    /// The name under which a player is listed.
    pub fn name<'a>(&'a self, name: &'a str) -> &'a str {
        look_up(&self.names, name).map_or(trimmed(name), |name| name)
    }

    pub fn has_ratings(&self) -> bool {
        !self.ratings.is_empty()
    }

    pub fn key(&self, name: &str) -> PlayerKey {
        PlayerKey::new(self.name(name))
    }

    pub fn apply(&self, game: &mut Game) {
        if self.names.is_empty() && self.ratings.is_empty() {
            return;
        }
        let header = &mut game.header;
        for (player, rating) in header.players.iter_mut().zip(&mut header.ratings) {
            if !player.is_empty() {
                *player = self.name(player).into();
                *rating = look_up(&self.ratings, player).copied().or(*rating);
            }
        }
    }
}

/// Also enters each name without its spaces, so that it is found however it is spaced. A spelling
/// that the file already has is not replaced.
fn add_spaceless<T: Clone>(entries: &mut HashMap<PlayerKey, T>) {
    let mut spaced: Vec<_> =
        entries.iter().map(|(key, value)| (key.clone(), value.clone())).collect();
    spaced.sort_by(|a, b| a.0.cmp(&b.0));
    for (key, value) in spaced {
        entries.entry(key.without_spaces()).or_insert(value);
    }
}

fn look_up<'a, T>(entries: &'a HashMap<PlayerKey, T>, name: &str) -> Option<&'a T> {
    let key = PlayerKey::in_sheet(name);
    entries.get(&key).or_else(|| entries.get(&key.without_spaces()))
}
