//! `--rules`, `--repetition` and `--threads`.

use clap::builder::TypedValueParser;

use super::one_of;
use crate::archive::Archive;
use crate::rules::{Repetition, RuleSet, Rules};

pub(in crate::cli) fn rule_set_parser() -> impl TypedValueParser<Value = RuleSet> {
    one_of(RuleSet::ALL, RuleSet::name)
}

fn repetition_parser() -> impl TypedValueParser<Value = Repetition> {
    one_of(Repetition::ALL, Repetition::name)
}

#[derive(clap::Args)]
#[command(next_help_heading = "General")]
pub(in crate::cli) struct RuleOptions {
    /// standard, or tournament: no queen first, and a repetition ends the game
    #[arg(long, value_parser = rule_set_parser(), default_value = "standard")]
    #[arg(ignore_case = true, hide_possible_values = true, hide_default_value = true)]
    rules: RuleSet,
    /// Compare positions up to symmetry (symmetric), or cell by cell (fixed)
    #[arg(long, value_name = "SENSE", value_parser = repetition_parser(), default_value = "symmetric")]
    #[arg(ignore_case = true, hide_possible_values = true, hide_default_value = true)]
    repetition: Repetition,
}

impl RuleOptions {
    pub fn rules(&self) -> Rules {
        Rules::new(self.rules, self.repetition)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "General")]
pub(in crate::cli) struct Threads {
    /// Use N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=Archive::MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Threads {
    /// 0 stands for one for each core.
    pub fn count(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}
