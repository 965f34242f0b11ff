//! Which games a user asks for. The command line, the study page and Python all fill this struct.

use std::fmt::Display;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::QueryError;
use crate::notation::{ParseError, RESULTS, result_name};
use crate::record::{Date, Ending};
use crate::rules::{Outcome, Variant};

/// The filters of the command line. All must hold, and the default selects every game.
///
/// It deserialises with the names of the flags as keys, such as `min_plies` and `where`.
///
/// ```
/// let mut selection = hivetool::Selection::default();
/// selection.player.push("ann".into());
/// selection.since = Some("2024".parse()?);
///
/// let same = serde_json::from_str(r#"{"player": ["ann"], "since": "2024"}"#)?;
/// assert_eq!(selection, same);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Filters (all must hold)", about = None, long_about = None))]
#[non_exhaustive]
pub struct Selection {
    /// NAME plays either side; give it twice for a pairing
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub player: Vec<String>,
    /// NAME plays White
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub white: Option<String>,
    /// NAME plays Black
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub black: Option<String>,
    /// Played in this event
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub event: Option<String>,
    /// Base, Base+M, ..., Base+MLP; several joined by commas
    #[cfg_attr(feature = "cli", arg(long, value_name = "V", value_delimiter = ','))]
    #[serde(deserialize_with = "variants")]
    pub variant: Vec<Variant>,
    /// white, black, draw or unknown
    #[cfg_attr(feature = "cli", arg(long, value_name = "R", value_delimiter = ',', value_parser = result))]
    #[serde(deserialize_with = "results")]
    pub result: Vec<Option<Outcome>>,
    /// surround, double-surround, repetition, resignation, agreement, timeout, declared or unfinished
    #[cfg_attr(feature = "cli", arg(long, value_name = "E", value_delimiter = ','))]
    #[serde(deserialize_with = "endings")]
    pub ending: Vec<Ending>,
    /// Played on or after 2024, 2024-03 or 2024-03-09
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "parsed")]
    pub since: Option<Date>,
    /// Played on or before DATE
    #[cfg_attr(feature = "cli", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "parsed")]
    pub until: Option<Date>,
    /// At least N plies long
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "plies")]
    pub min_plies: Option<usize>,
    /// At most N plies long
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "plies")]
    pub max_plies: Option<usize>,
    /// Both players are rated N or more
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = rating))]
    #[serde(deserialize_with = "least_rating")]
    pub min_rating: Option<f64>,
    /// Both players have a name, and neither is a robot; guests stay
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_bots: bool,
    /// Reaches this position: moves joined by `;`, a position string or HOP
    #[cfg_attr(feature = "cli", arg(long, value_name = "MOVES"))]
    #[cfg_attr(
        feature = "cli",
        arg(help = "Reaches this: moves joined by `;`, a position string, HOP or @FILE")
    )]
    pub position: Option<String>,
    /// At some position this holds, as in 'lost and their beetle on my queen'
    #[cfg_attr(
        feature = "cli",
        arg(long = "where", value_name = "QUERY", allow_hyphen_values = true)
    )]
    #[serde(rename = "where")]
    pub queries: Vec<String>,
    /// Not the same as an earlier game
    #[cfg_attr(feature = "cli", arg(long))]
    pub dedupe: bool,
}

/// Why a [`Selection`], or the options of an export, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// A value is wrong, or does not go with another.
    #[error("--{flag}: {reason}")]
    Value {
        /// The name of the option on the command line, such as `min-plies`.
        flag: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// A query cannot be understood.
    #[error("--where: {error}")]
    Query {
        /// The query.
        text: String,
        /// What is wrong, and where in the text.
        error: QueryError,
    },
}

impl OptionError {
    pub(crate) fn of(flag: &'static str, reason: impl Display) -> Self {
        Self::Value { flag, reason: reason.to_string() }
    }
}

impl Selection {
    /// Refuses values that no game could pass.
    pub(super) fn check(&self) -> Result<(), OptionError> {
        let players = self.player.iter().map(|name| ("player", Some(name)));
        let others = [("white", &self.white), ("black", &self.black), ("event", &self.event)];
        let mut names = players.chain(others.map(|(flag, name)| (flag, name.as_ref())));
        if let Some((flag, _)) =
            names.find(|(_, name)| name.is_some_and(|name| name.trim().is_empty()))
        {
            Err(OptionError::of(flag, "a name cannot be empty"))
        } else if self.since.zip(self.until).is_some_and(|(a, b)| a.days().start() > b.days().end())
        {
            Err(OptionError::of("since", "it is later than --until; swap them"))
        } else if self.min_plies.zip(self.max_plies).is_some_and(|(least, most)| least > most) {
            Err(OptionError::of("min-plies", "it is more than --max-plies; swap them"))
        } else {
            Ok(())
        }
    }
}

fn result(text: &str) -> Result<Option<Outcome>, ParseError> {
    ParseError::choose(text, "result", RESULTS, result_name)
}

fn rating(text: &str) -> Result<f64, &'static str> {
    let zero = || text.parse().ok().filter(|&number: &f64| number == 0.0);
    crate::record::read_rating(text).flatten().or_else(zero).ok_or("write a number, as in 1600")
}

/// Deserialises an optional value from its text.
pub(crate) fn parsed<'de, D: Deserializer<'de>, T: std::str::FromStr<Err = ParseError>>(
    source: D,
) -> Result<Option<T>, D::Error> {
    optional(source, str::parse)
}

fn plies<'de, D: Deserializer<'de>>(source: D) -> Result<Option<usize>, D::Error> {
    optional(source, |text| text.parse().map_err(|_| "write a whole number, as in 40"))
}

fn least_rating<'de, D: Deserializer<'de>>(source: D) -> Result<Option<f64>, D::Error> {
    optional(source, rating)
}

/// A form gives a number as text, and a program gives a year as a number. Both are read as a flag is.
fn optional<'de, D: Deserializer<'de>, T, E: Display>(
    source: D,
    parse: fn(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    let text = match Value::deserialize(source)? {
        Value::Null => return Ok(None),
        Value::String(text) => text,
        other => other.to_string(),
    };
    parse(&text).map(Some).map_err(serde::de::Error::custom)
}

/// Deserialises a list of texts, each of which may join several values by commas.
fn list<'de, D: Deserializer<'de>, T>(
    source: D,
    parse: fn(&str) -> Result<T, ParseError>,
) -> Result<Vec<T>, D::Error> {
    let texts = Vec::<String>::deserialize(source)?;
    let words = texts.iter().flat_map(|text| text.split(','));
    words.map(|word| parse(word).map_err(serde::de::Error::custom)).collect()
}

fn variants<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Variant>, D::Error> {
    list(source, str::parse)
}

fn results<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Option<Outcome>>, D::Error> {
    list(source, result)
}

fn endings<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Ending>, D::Error> {
    list(source, str::parse)
}
