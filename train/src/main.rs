//! Makes the engine's weights from self-play alone: `cargo run --release -p hivetool-train -- FOLDER`.
//!
//! Each generation plays with the weights of the one before, and new weights are fitted to the
//! latest games. They are written to `FOLDER/N.bin`. The result depends on the seed alone, and not
//! on the number of threads.

mod play;
mod prior;
mod value;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::Parser;
use fastrand::Rng;
use rayon::prelude::*;

use play::Game;
use prior::Prior;
use value::{Lesson, Value};

#[derive(Parser)]
struct Args {
    folder: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 23)]
    generations: usize,
    /// The effort for a move
    #[arg(long, default_value_t = 800)]
    nodes: u64,
}

/// Each generation plays so many games more than the one before, up to the most.
const MORE_GAMES: usize = 400;
const MOST_GAMES: usize = 4_000;

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    std::fs::create_dir_all(&args.folder)?;
    let (mut random, start) = (Rng::with_seed(args.seed), Instant::now());
    let (mut value, mut prior) = (Value::new(&mut random), Prior::new());
    value.fit(&play::first_lessons(&mut random).iter().collect::<Vec<_>>(), 4, &mut random);
    let mut generations: Vec<Vec<Lesson>> = Vec::new();
    for number in 1..=args.generations {
        let net = Arc::new(value.to_net(prior.weights()));
        let seeds: Vec<_> =
            (0..MOST_GAMES.min(number * MORE_GAMES)).map(|_| random.u64(..)).collect();
        let play = |seed| Game::play(&net, args.nodes, &mut Rng::with_seed(seed));
        let games: Vec<_> = seeds.into_par_iter().map(play).collect();
        let surprise = prior.fit(&games);
        generations.push(games.par_iter().flat_map_iter(Game::lessons).collect());
        // The earlier half was played by weaker weights.
        generations[..number / 2].iter_mut().for_each(|outdated| *outdated = Vec::new());
        let lessons: Vec<_> = generations.iter().flatten().collect();
        let loss = value.fit(&lessons, if number < 6 { 3 } else { 2 }, &mut random);
        let weights = value.to_net(prior.weights()).to_bytes();
        std::fs::write(args.folder.join(format!("{number}.bin")), weights)?;
        println!(
            "generation {number}: {} positions, squared error {loss:.4}, surprise at the best move {surprise:.2}, {:.0} s",
            lessons.len(),
            start.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
