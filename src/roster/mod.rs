//! Who is who: when two names are one player, and the aliases and ratings that the user gives.

mod aliases;
mod player;
mod twins;
mod two_columns;

use std::collections::HashMap;

use compact_str::CompactString;

use aliases::Aliases;
pub(crate) use player::{PlayerKey, is_undecoded};
pub(crate) use twins::likely_twins;
use two_columns::TwoColumns;

use crate::notation::ParseError;
use crate::record::{Warning, WarningKind, read_rating};
use crate::replay::Game;
use crate::text::{quoted, trimmed};

/// Other names of the players, and their ratings, as `--aliases` and `--ratings` give them.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    names: HashMap<PlayerKey, CompactString>,
    ratings: HashMap<PlayerKey, f64>,
}

impl Roster {
    /// A roster of pairs of a name and one of its aliases.
    ///
    /// # Errors
    ///
    /// A name is empty, or an alias is given to two people.
    pub fn from_aliases<'a>(
        pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, ParseError> {
        let mut aliases = Aliases::default();
        for (name, alias) in pairs {
            if trimmed(name).is_empty() || trimmed(alias).is_empty() {
                return Err(ParseError("a name cannot be empty".into()));
            }
            let person = aliases.person(name);
            aliases.add(alias, person).map_err(ParseError)?;
        }
        let mut names = aliases.resolve();
        add_spaceless(&mut names);
        Ok(Self { names, ratings: HashMap::new() })
    }

    /// Adds pairs of a player and a rating. Give the aliases first.
    ///
    /// # Errors
    ///
    /// A name is empty, a number is no rating, or a player has two.
    pub fn with_ratings<'a>(
        mut self,
        pairs: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Result<Self, ParseError> {
        for (player, rating) in pairs {
            // With four decimals, no point is taken for a separator of thousands.
            let rating = read_rating(&format!("{rating:.4}")).ok_or_else(|| {
                ParseError(format!("{rating} is no rating of {}", quoted(player)))
            })?;
            rating
                .map_or(Ok(()), |rating| self.rate(trimmed(player), rating))
                .map_err(ParseError)?;
        }
        add_spaceless(&mut self.ratings);
        Ok(self)
    }

    /// Reads a table of `name,alias`. A row may give several aliases.
    pub(crate) fn read_aliases(&mut self, pages: &[String]) -> Result<(), ParseError> {
        let tables = TwoColumns::read(pages, [&["name", "player"], &["alias", "aliases"]])?;
        let mut aliases = Aliases::default();
        for row in tables.iter().flat_map(TwoColumns::rows) {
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

    /// Reads a table of `player,rating`. Call it after [`Roster::read_aliases`].
    pub(crate) fn read_ratings(&mut self, pages: &[String]) -> Result<(), ParseError> {
        let tables = TwoColumns::read(
            pages,
            [&["player", "name", "player name"], &["rating", "elo", "elo rating"]],
        )?;
        for row in tables.iter().flat_map(TwoColumns::rows) {
            if row.is_too_long() {
                return Err(row.error(
                    "this row has more cells than the heading; write a rating without a comma, \
                     and put a name that has one in quotes",
                ));
            }
            let value = row.seconds().next().unwrap_or("");
            let no_number = || {
                row.error(&format!(
                    "the rating {} is no number; a heading is `player,rating`",
                    quoted(value)
                ))
            };
            let Some(rating) = read_rating(value).ok_or_else(no_number)? else { continue };
            self.rate(row.first(), rating).map_err(|message| row.error(&message))?;
        }
        add_spaceless(&mut self.ratings);
        Ok(())
    }

    fn rate(&mut self, player: &str, rating: f64) -> Result<(), String> {
        if player.is_empty() {
            return Err("this rating has no player beside it".into());
        }
        let earlier = self.ratings.insert(PlayerKey::in_sheet(self.name(player)), rating);
        // A list of ratings that is older than the aliases may rate each name of one person.
        // The last rating counts.
        if earlier.is_some_and(|earlier| earlier != rating) && self.names.is_empty() {
            return Err(format!("{} has two ratings", quoted(player)));
        }
        Ok(())
    }

    /// The name under which a player is listed.
    pub(crate) fn name<'a>(&'a self, name: &'a str) -> &'a str {
        look_up(&self.names, name).map_or(trimmed(name), |name| name)
    }

    pub(crate) fn has_ratings(&self) -> bool {
        !self.ratings.is_empty()
    }

    pub(crate) fn key(&self, name: &str) -> PlayerKey {
        PlayerKey::new(self.name(name))
    }

    /// Gives the players of a game their listed names and ratings. Warns if that makes two players one.
    pub(crate) fn apply(&self, game: &mut Game) -> Option<Warning> {
        if self.names.is_empty() && self.ratings.is_empty() {
            return None;
        }
        let header = &mut game.header;
        let [white, black] = header.players.each_ref().map(|name| name.as_str());
        let is_joined =
            self.key(white) == self.key(black) && PlayerKey::new(white) != PlayerKey::new(black);
        let warning = is_joined.then(|| {
            let [white, black, both] = [white, black, self.name(white)].map(quoted);
            let message = format!(
                "the aliases make {white} and {black} one player, {both}, but they play each other; \
                 put a name that has a comma in quotes"
            );
            Warning::new(WarningKind::OwnOpponent, message)
        });
        for (player, rating) in header.players.iter_mut().zip(&mut header.ratings) {
            if !player.is_empty() {
                *player = self.name(player).into();
                *rating = look_up(&self.ratings, player).copied().or(*rating);
            }
        }
        warning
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
