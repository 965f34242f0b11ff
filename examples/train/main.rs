//! Makes the engine's weights from self-play alone: `cargo run --release --example train -- FOLDER`.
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

use prior::Prior;
use value::Value;

#[derive(Parser)]
struct Args {
    folder: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The games of each generation
    #[arg(long, value_delimiter = ',', default_value = "200,400,700,1000")]
    games: Vec<u64>,
    /// The effort for a move
    #[arg(long, default_value_t = 1_200)]
    nodes: u64,
}

/// A fit uses the games of so many generations.
const WINDOW: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    std::fs::create_dir_all(&args.folder)?;
    let (mut random, start) = (Rng::with_seed(args.seed), Instant::now());
    let (mut value, mut prior) = (Value::new(&mut random), Prior::new());
    value.fit(&play::first_lessons(&mut random).iter().collect::<Vec<_>>(), &mut random);
    let mut generations = Vec::new();
    for (number, &games) in (1..).zip(&args.games) {
        let net = Arc::new(value.to_net(prior.weights()));
        let seeds: Vec<_> = (0..games).map(|_| random.u64(..)).collect();
        let play = |seed| play::game(&net, args.nodes, &mut Rng::with_seed(seed));
        let played: Vec<_> = seeds.into_par_iter().map(play).collect();
        let surprise = prior.fit(&played);
        generations.push(played.into_iter().flat_map(|game| game.lessons).collect::<Vec<_>>());
        // The early generations are small, and soon outdated.
        let recent = generations.iter().rev().take(WINDOW.min(1 + number / 2));
        let lessons: Vec<_> = recent.flatten().collect();
        let loss = value.fit(&lessons, &mut random);
        std::fs::write(
            args.folder.join(format!("{number}.bin")),
            value.to_net(prior.weights()).to_bytes(),
        )?;
        println!(
            "generation {number}: {} positions, squared error {loss:.4}, surprise at the best move {surprise:.2}, {:.0} s",
            lessons.len(),
            start.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
