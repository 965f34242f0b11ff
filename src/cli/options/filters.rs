//! The flags that select games.

use std::sync::Arc;

use super::{Moves, one_of};
use crate::cli::Failure;
use crate::notation::{RESULTS, result_name};
use crate::record::{Date, Ending, read_rating};
use crate::render::{Flag, query_error};
use crate::roster::PlayerKey;
use crate::roster::Roster;
use crate::rules::{Color, Outcome, Rules, Variant};
use crate::select::{Field, Filter, Query, Split, WantedName};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Filters (all must hold)")]
pub(in crate::cli) struct Filters {
    /// NAME plays either side; give it twice for a pairing
    #[arg(long, value_name = "NAME", value_parser = name)]
    player: Vec<String>,
    /// NAME plays White
    #[arg(long, value_name = "NAME", value_parser = name)]
    white: Option<String>,
    /// NAME plays Black
    #[arg(long, value_name = "NAME", value_parser = name)]
    black: Option<String>,
    /// Played in this event
    #[arg(long, value_name = "NAME", value_parser = name)]
    event: Option<String>,
    /// Base, Base+M, ..., Base+MLP; several joined by commas
    #[arg(long, value_name = "V", value_delimiter = ',')]
    variant: Vec<Variant>,
    /// white, black, draw or unknown
    #[arg(long, value_name = "R", value_delimiter = ',', value_parser = one_of(RESULTS, result_name))]
    #[arg(ignore_case = true, hide_possible_values = true)]
    result: Vec<Option<Outcome>>,
    /// surround, double-surround, repetition, resignation, agreement, timeout, declared or unfinished
    #[arg(long, value_name = "E", value_delimiter = ',', value_parser = one_of(Ending::ALL, Ending::name))]
    #[arg(ignore_case = true, hide_possible_values = true)]
    ending: Vec<Ending>,
    /// Played on or after 2024, 2024-03 or 2024-03-09
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Played on or before DATE
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// At least N plies long
    #[arg(long, value_name = "N")]
    min_plies: Option<usize>,
    /// At most N plies long
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,
    /// Both players are rated N or more
    #[arg(long, value_name = "N", value_parser = rating)]
    min_rating: Option<f64>,
    /// Both players are named, and neither is a robot
    #[arg(long)]
    no_bots: bool,
    /// Reaches this position: moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES")]
    pub position: Option<Moves>,
    /// At some position this holds, as in 'lost and their beetle on my queen'
    #[arg(long = "where", value_name = "QUERY", allow_hyphen_values = true)]
    queries: Vec<String>,
    /// Not the same as an earlier game
    #[arg(long)]
    pub dedupe: bool,
}

fn name(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("a name cannot be empty") } else { Ok(text.to_owned()) }
}

fn rating(text: &str) -> Result<f64, &'static str> {
    let zero = || text.parse().ok().filter(|&number: &f64| number == 0.0);
    read_rating(text).flatten().or_else(zero).ok_or("write a number, as in 1600")
}

impl Filters {
    pub fn has_query(&self) -> bool {
        !self.queries.is_empty()
    }

    /// Those that are given, as flags again.
    pub fn flags(&self) -> Vec<Flag> {
        fn texts<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<Option<String>> {
            values.into_iter().map(|value| Some(value.to_string())).collect()
        }
        let switch = |is_on: bool| vec![None; is_on.into()];
        let flags = [
            ("player", texts(&self.player)),
            ("white", texts(&self.white)),
            ("black", texts(&self.black)),
            ("event", texts(&self.event)),
            ("variant", texts(&self.variant)),
            ("result", texts(self.result.iter().map(|&result| result_name(result)))),
            ("ending", texts(&self.ending)),
            ("since", texts(self.since)),
            ("until", texts(self.until)),
            ("min-plies", texts(self.min_plies)),
            ("max-plies", texts(self.max_plies)),
            ("min-rating", texts(self.min_rating)),
            ("no-bots", switch(self.no_bots)),
            ("position", texts(self.position.as_ref().map(Moves::shown))),
            ("where", texts(&self.queries)),
            ("dedupe", switch(self.dedupe)),
        ];
        let each = |(name, values): (_, Vec<_>)| {
            values.into_iter().map(move |value| Flag { name, value, is_filter: true })
        };
        flags.into_iter().flat_map(each).collect()
    }

    pub fn filter(
        &self,
        roster: &Roster,
        rules: Rules,
        split: Option<Split>,
    ) -> Result<Filter, Failure> {
        if self.since.zip(self.until).is_some_and(|(a, b)| a.days().start() > b.days().end()) {
            return Err(Failure::of_flag("--since", "it is later than --until; swap them"));
        } else if self.min_plies.zip(self.max_plies).is_some_and(|(least, most)| least > most) {
            return Err(Failure::of_flag("--min-plies", "it is more than --max-plies; swap them"));
        }
        let sides = [(&self.white, Color::White), (&self.black, Color::Black)];
        let seated =
            sides.into_iter().filter_map(|(name, side)| Some((name.as_ref()?, Some(side))));
        let players = self.player.iter().map(|name| (name, None)).chain(seated);
        let start = |moves: &Moves| moves.start("--position", Variant::FULL, rules);
        let names =
            players.clone().map(|(name, _)| WantedName::new(Field::Player, roster.name(name)));
        let names =
            names.chain(self.event.iter().map(|event| WantedName::new(Field::Event, event)));
        let mut filter = Filter {
            event: self.event.as_deref().map(PlayerKey::new),
            names: names.map(Arc::new).collect(),
            split,
            players: players.map(|(name, side)| (roster.key(name), side)).collect(),
            variants: self.variant.clone(),
            results: self.result.clone(),
            endings: self.ending.clone(),
            since: self.since,
            until: self.until,
            min_plies: self.min_plies,
            max_plies: self.max_plies,
            min_rating: self.min_rating,
            no_bots: self.no_bots,
            position: self.position.as_ref().map(start).transpose()?,
            ..Filter::default()
        };
        for text in &self.queries {
            let query = Query::compile(text, split.is_some());
            filter.add_query(query.map_err(|error| Failure::Rendered(query_error(text, &error)))?);
        }
        Ok(filter)
    }
}
