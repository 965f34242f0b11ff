//! Times whole runs of the release binary against a peer engine, another build and itself, and
//! prints the table of `docs/performance.md`.
//!
//! `cargo bench --bench compare -- GAMES [--peer "nokamute uhp --strategy=random"] [--baseline PATH]`

mod inputs;
mod judging;
mod measure;
mod row;
mod table;

use std::path::PathBuf;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Args {
    /// A folder of real games, with BoardSpace zips among them
    #[arg(default_value = "data")]
    games: PathBuf,
    /// The command line of a UHP engine. Its program must also take `perft VARIANT`, as nokamute does
    #[arg(long)]
    peer: Option<String>,
    /// Another build of hivetool, to compare the rates and the reviews with
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// Only these parts of the table
    #[arg(long, value_delimiter = ',', value_parser = table::PARTS.map(|(name, _)| name))]
    only: Vec<String>,
    /// Make the inputs in this folder, and leave them there for a profiler
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if let Some(done) = measure::serve_as_helper() {
        return done;
    }
    let args = Args::parse();
    let scratch = tempfile::tempdir()?;
    let folder = args.keep.unwrap_or_else(|| scratch.path().to_owned());
    let inputs = inputs::Inputs::new(&args.games, folder)?;
    let peer = args.peer.map(|line| line.split_whitespace().map(String::from).collect());
    table::Table { inputs, peer, baseline: args.baseline }.print(&args.only)
}
