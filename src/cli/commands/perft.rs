//! `hivetool perft`

use std::io::Write;

use crate::cli::Failure;
use crate::cli::options::{Moves, RuleOptions, Threads};
use crate::cli::output::Output;
use crate::protocol::perft::divide;
use crate::rules::{Position, Variant};

/// Count the move sequences of each length, to test a move generator against
#[derive(clap::Args)]
#[command(after_help = "\
Other engines count under the tournament rules. Repetition is ignored.

Examples:
  hivetool perft 6 --variant Base+MLP --rules tournament
  hivetool perft 3 --from 'Base;InProgress;Black[1];wS1' --divide")]
pub(in crate::cli) struct Args {
    /// Count up to this many plies
    #[arg(value_parser = clap::value_parser!(u32).range(0..=32))]
    depth: u32,
    /// Start here: a game string, moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES")]
    from: Option<Moves>,
    /// The pieces in play, unless --from names them [default: Base]
    #[arg(long, value_name = "V")]
    variant: Option<Variant>,
    /// Give each first move with its count at DEPTH, then the total
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position()?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.count()).build();
        let pool = pool.map_err(|error| Failure::of_flag("--threads", error))?;
        let mut out = Output::stdout();
        let first = if self.divide { self.depth } else { self.depth.min(1) };
        for depth in first..=self.depth {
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

    fn position(&self) -> Result<Position, Failure> {
        let usual = self.variant.unwrap_or(Variant::BASE);
        let rules = self.rules.rules();
        let Some(from) = &self.from else { return Ok(Position::new(usual, rules.set)) };
        let start = from.start("--from", usual, rules)?;
        match start.variant.zip(self.variant) {
            Some((named, asked)) if named != asked => Err(Failure::of_flag(
                "--variant",
                format!("it says {asked}, but --from says {named}"),
            )),
            _ => Ok(start.position),
        }
    }
}
