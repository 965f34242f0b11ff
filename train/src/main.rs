//! Makes the engine's weights from self-play alone. `docs/engine.md` describes the method.
//!
//! A generation has three steps: play games, fit a candidate to them, and gate it by a match. Each
//! step keeps its work in a folder as it goes, so it can be stopped at any time and run again.

mod fit;
mod folder;
mod game;
mod gate;
mod play;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use folder::Generation;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Train hivetool's net. Stop it at any time; the same command goes on from there
#[derive(Parser)]
struct Args {
    step: Step,
    /// It keeps the games and the weights. The best weights so far are FOLDER/best.bin
    folder: PathBuf,
    /// With `run`: stop once so many generations are finished
    #[arg(long, value_name = "N", default_value_t = 1)]
    generations: u64,
    /// In a new folder, start from no knowledge, and not from the built-in weights
    #[arg(long)]
    from_scratch: bool,
    /// The results depend on it, and not on the number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    play: play::Options,
    #[command(flatten)]
    fit: fit::Options,
    #[command(flatten)]
    gate: gate::Options,
}

#[derive(Clone, Copy, ValueEnum)]
enum Step {
    /// Play games with the best weights, and keep them
    Play,
    /// Fit a candidate to the latest games
    Fit,
    /// Play the candidate against the best weights, and replace them if it wins
    Gate,
    /// All three, generation after generation
    Run,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0)).build_global()?;
    let mut generation = Generation::current(&args.folder, args.seed, args.from_scratch)?;
    match args.step {
        Step::Play => play::run(&generation, &args.play),
        Step::Fit => fit::run(&generation, &args.fit),
        Step::Gate => gate::run(&generation, &args.gate),
        Step::Run => {
            while generation.number <= args.generations {
                play::run(&generation, &args.play)?;
                fit::run(&generation, &args.fit)?;
                gate::run(&generation, &args.gate)?;
                generation.number += 1;
            }
            Ok(())
        }
    }
}
