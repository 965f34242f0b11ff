//! The flags that several commands share, each defined once.

mod destination;
mod effort;
mod entrants;
mod extensions;
mod input;
mod moves;
mod ranking;
mod reading;
mod rules;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub(super) use destination::{Destination, TextOrJson, TextOrRows};
pub(super) use entrants::{Entrants, Timeouts};
pub(super) use extensions::{check_extension, own_format};
pub(super) use input::InputOptions;
pub(super) use moves::Moves;
pub(super) use ranking::Ranking;
pub(super) use rules::{RuleOptions, Threads, rule_set_parser};

/// Parses one of these values by its name, so that clap can list, complete and suggest them.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(name)).try_map(move |word| {
        values
            .into_iter()
            .find(|&value| name(value).eq_ignore_ascii_case(&word))
            .ok_or("no such value")
    })
}
