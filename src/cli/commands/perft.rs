//! `hivetool perft`

use std::io::Write;
use std::path::PathBuf;

use clap::builder::ArgPredicate;

use crate::archive::Archive;
use crate::cli::options::{Destination, Moves, RuleOptions, TextOrJson, Threads, Timeouts};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::protocol::check::{Checker, seeded_game};
use crate::protocol::kill_all;
use crate::protocol::perft::divide;
use crate::render::check as render;
use crate::replay::{GameInProgress, Start};
use crate::rules::{Position, Variant};
use crate::store::interrupt;
use crate::text::counted;

/// Count move sequences, or find the faults of an engine's move generator
#[derive(clap::Args)]
#[command(mut_arg("rules", |rules| rules.default_value_if("engine", ArgPredicate::IsPresent, "tournament")))]
#[command(after_help = "\
Other engines count under the tournament rules, which are the default with --engine. Counting ignores repetition, \
and a comparison stops at one. With --engine, the exit status is 1 if the engine has a fault.

Examples:
  hivetool perft 6 --variant Base+MLP --rules tournament
  hivetool perft 3 --from 'Base;InProgress;Black[1];wS1' --divide
  hivetool perft --engine 'python3 bot.py'
  hivetool perft --engine ./bot --input archive/")]
pub(in crate::cli) struct Args {
    /// Count up to this many plies; with --engine, also compare every position within them
    #[arg(value_parser = clap::value_parser!(u32).range(0..=32), required_unless_present = "engine")]
    depth: Option<u32>,
    /// Start here: a game string, moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES")]
    from: Option<Moves>,
    /// The pieces in play, unless --from names them [default: Base, or all that --engine declares]
    #[arg(long, value_name = "V")]
    variant: Option<Variant>,
    /// Give each first move with its count at DEPTH, then the total
    #[arg(long, conflicts_with = "engine")]
    divide: bool,
    #[command(flatten)]
    destination: Destination<TextOrJson>,
    #[command(flatten)]
    comparison: Comparison,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Checking an engine")]
struct Comparison {
    /// Compare this engine's `validmoves` with the legal moves
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// In the games of INPUT
    #[arg(long, value_name = "INPUT", requires = "engine")]
    input: Vec<PathBuf>,
    /// In N seeded games [default: 200, or none with --input or --from]
    #[arg(long, value_name = "N", requires = "engine")]
    games: Option<u32>,
    /// Vary those games
    #[arg(long, value_name = "N", default_value_t = 0, requires = "engine")]
    seed: u64,
    #[command(flatten)]
    timeouts: Timeouts,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let archive = Archive::new(&self.comparison.input);
        if self.comparison.engine.is_none() && format == TextOrJson::Json {
            return Err(Failure::of_flag(
                "--format",
                "JSON is for --engine; the counts are lines of text",
            ));
        }
        let out = self.destination.open(&archive, self.from.as_ref().and_then(Moves::file))?;
        match &self.comparison.engine {
            Some(engine) => self.check(engine, &archive, format, out),
            None => self.count(self.depth.unwrap_or(0), out),
        }
    }

    fn count(&self, deepest: u32, mut out: Output) -> Result<(), Failure> {
        let position = self.start(Variant::BASE)?.position;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.count()).build();
        let pool = pool.map_err(|error| Failure::of_flag("--threads", error))?;
        let first = if self.divide { deepest } else { deepest.min(1) };
        for depth in first..=deepest {
            let counts =
                pool.install(|| if depth == 0 { Vec::new() } else { divide(&position, depth) });
            for &(first, count) in counts.iter().filter(|_| self.divide) {
                writeln!(out, "{}\t{count}", position.spell(first))?;
            }
            let total: u64 = counts.iter().map(|&(_, count)| count).sum();
            writeln!(out, "{depth}\t{}", total.max(u64::from(depth == 0)))?;
            out.flush()?;
        }
        Ok(out.finish()?)
    }

    fn check(
        &self,
        engine: &str,
        archive: &Archive,
        format: TextOrJson,
        mut out: Output,
    ) -> Result<(), Failure> {
        let Comparison { input, games, seed, timeouts, .. } = &self.comparison;
        let command = timeouts.command(engine, true)?;
        let _guard = interrupt::guard(kill_all);
        let mut checker = Checker::start(&command, self.rules.rules()).map_err(Failure::Message)?;
        let mut game = self.game(checker.declared)?;
        let variant = game.position().variant();
        if self.from.is_some() {
            checker.check_game(variant, game.moves());
        }
        checker.check_tree(&mut game, self.depth.unwrap_or(0));
        let usual_games = if input.is_empty() && self.from.is_none() { 200 } else { 0 };
        let games = games.unwrap_or(usual_games).into();
        for number in 0..games {
            if checker.has_given_up() {
                break;
            }
            checker.check_game(variant, seeded_game(variant, *seed, number));
        }
        if !input.is_empty() {
            self.check_archive(&mut checker, archive)?;
        }
        if checker.has_given_up() {
            console::warning("the engine has failed three times, so the comparison ended early");
        }
        let report = checker.finish();
        if report.coverage.positions == 0 && report.findings.is_empty() {
            return Err(Failure::Message("there was no position to compare".into()));
        }
        match format {
            TextOrJson::Text => out.write_styled(&render::text(&command.name, &report)),
            TextOrJson::Json => out.write_all(render::json(&command.name, &report).as_bytes()),
        }?;
        out.finish()?;
        if report.findings.is_empty() { Ok(()) } else { Err(Failure::BadGames) }
    }

    fn check_archive(&self, checker: &mut Checker, archive: &Archive) -> Result<(), Failure> {
        let allowed = self.variant.unwrap_or(checker.declared);
        let mut left_out = 0;
        let mut from_positions = 0;
        console::start_progress(archive);
        let summary = archive.scan_games(
            |_, game| (game.variant(), game.moves().collect::<Vec<_>>(), game.origin.is_some()),
            |(variant, moves, is_from_position)| {
                if is_from_position {
                    from_positions += 1;
                } else if allowed.common(variant) == variant {
                    checker.check_game(variant, moves);
                } else {
                    left_out += 1;
                }
            },
        )?;
        console::account_for(&summary);
        if from_positions > 0 {
            console::note(&format!(
                "left out {} from a position, which no engine can be given",
                counted(from_positions, "game")
            ));
        }
        if left_out > 0 {
            console::note(&format!(
                "left out {} with an expansion beyond {allowed}",
                counted(left_out, "game")
            ));
        }
        Ok(())
    }

    /// The protocol can name a position only by the moves that lead to it.
    fn game(&self, usual: Variant) -> Result<GameInProgress, Failure> {
        let start = self.start(usual)?;
        if !start.origin.placed().is_empty() {
            return Err(Failure::of_flag(
                "--from",
                "an engine needs the moves from the start, and not a position",
            ));
        }
        let mut game = GameInProgress::new(start.position.variant(), self.rules.rules());
        for played in start.moves {
            game.play(played).map_err(|rule| Failure::of_flag("--from", rule))?;
        }
        Ok(game)
    }

    fn start(&self, usual: Variant) -> Result<Start, Failure> {
        let usual = self.variant.unwrap_or(usual);
        let rules = self.rules.rules();
        let Some(from) = &self.from else { return Ok(Start::at(Position::new(usual, rules.set))) };
        let start = from.start("--from", usual, rules)?;
        match start.variant.zip(self.variant) {
            Some((named, asked)) if named != asked => Err(Failure::of_flag(
                "--variant",
                format!("it says {asked}, but --from says {named}"),
            )),
            _ => Ok(start),
        }
    }
}
