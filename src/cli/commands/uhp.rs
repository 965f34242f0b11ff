//! `hivetool uhp`

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::cli::Failure;
use crate::cli::options::{one_of, rule_set_parser};
use crate::cli::output::Output;
use crate::protocol::{OwnEngine, REPETITIONS, Server, repetition_name};
use crate::record::MAX_BYTES;
use crate::rules::{Repetition, RuleSet};
use crate::search::net::Net;
use crate::search::{Engine, Level};
use crate::store::interrupt;

/// Play as an engine, over the Universal Hive Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = "\
Its command `help` lists the others. Ctrl-C or `stop` ends a search with the best move so far.

Examples:
  hivetool uhp --threads 4
  hivetool uhp --level 3 --seed 7
  hivetool uhp --rules standard --repetition off")]
pub(in crate::cli) struct Args {
    /// From 1, for someone who has just learned the rules, to 10, which is full strength
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = within(OwnEngine::LEVELS))]
    level: i32,
    /// Vary the play of levels 1 to 9
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = within(OwnEngine::SEEDS))]
    seed: i32,
    /// Search on N threads when a time is given
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(OwnEngine::THREADS))]
    threads: i32,
    /// Under tournament rules no queen opens, and a repetition ends the game
    #[arg(long, value_parser = rule_set_parser(), default_value = "tournament", ignore_case = true)]
    rules: RuleSet,
    /// Compare positions up to symmetry or cell by cell, or know no such draw
    #[arg(long, value_name = "SENSE", default_value = "symmetric", ignore_case = true)]
    #[arg(value_parser = one_of(REPETITIONS, repetition_name))]
    repetition: ::std::option::Option<Repetition>,
    /// Play with weights that this release's training program has made
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

fn within(range: RangeInclusive<i32>) -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(i64::from(*range.start())..=i64::from(*range.end()))
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let level = Level::new(self.level as u8).unwrap_or_default();
        let mut bot = OwnEngine::new(self.engine()?, level, self.seed, self.threads);
        let server = Server::new(&mut bot, self.rules, self.repetition);
        let server = server.map_err(|error| Failure::Message(error.to_string()))?;
        let progress = server.progress();
        // Viewers cancel a search with Ctrl-C, which at any other time ends the program.
        interrupt::intercept(move || progress.cancel());
        Ok(server.run(&mut Output::stdout())?)
    }

    fn engine(&self) -> Result<Engine, Failure> {
        let Some(path) = &self.weights else { return Ok(Engine::new()) };
        let fail = |reason: &dyn std::fmt::Display| {
            Failure::of_flag("--weights", format!("{}: {reason}", path.display()))
        };
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64).read_to_end(&mut bytes));
        read.map_err(|error| fail(&error))?;
        let net = Net::from_bytes(&bytes).map_err(|error| fail(&error))?;
        Ok(Engine::with_net(net.into()))
    }
}
