//! The third step: a match of the candidate against the best weights so far.

use std::sync::Arc;

use fastrand::Rng;
use hivetool::training::Pairs;
use hivetool::{Engine, Move, Variant};
use rayon::prelude::*;

use crate::Result;
use crate::folder::{self, Generation};
use crate::play::{Board, random_move, random_variant};

const PAIRS_IN_A_BATCH: u64 = 10;
const OPENING_PLIES: usize = 6;

#[derive(clap::Args)]
#[group(id = "gate")]
#[command(next_help_heading = "Gate")]
pub struct Options {
    /// The games of the match, rounded up to twenty
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    gate_games: u64,
    /// The effort for a move in it
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    gate_nodes: u64,
}

pub fn run(generation: &Generation, options: &Options) -> Result<()> {
    let candidate = Arc::new(generation.read_net("candidate.bin")?);
    let best = Arc::new(generation.read_net("start.bin")?);
    let play_batch = |batch| {
        let path = generation.path(&format!("gate/{batch}.txt"));
        if !path.exists() {
            let mut engines = [&candidate, &best].map(|net| Engine::with_net(net.clone()));
            let mut random = generation.random("gate", batch);
            let play = |_| b'0' + play_pair(&mut engines, options.gate_nodes, &mut random);
            folder::write(&path, &(0..PAIRS_IN_A_BATCH).map(play).collect::<Vec<_>>())?;
        }
        folder::read(&path)
    };
    let batches = options.gate_games.div_ceil(2 * PAIRS_IN_A_BATCH);
    let scores: String = (0..batches).into_par_iter().map(play_batch).collect::<Result<_>>()?;
    let pairs = Pairs(['0', '1', '2', '3', '4'].map(|score| scores.matches(score).count() as u64));
    let elo = pairs.elo().ok_or("the files of the match are damaged")?;
    let has_won = elo.estimate > 0.0;
    let verdict = format!(
        "generation {}: the candidate is {:+.0} Elo ({:+.0} to {:+.0}) in {} games, and is {}\n",
        generation.number,
        elo.estimate,
        elo.low,
        elo.high,
        2 * scores.len(),
        if has_won { "accepted" } else { "rejected" },
    );
    print!("{verdict}");
    generation.finish(if has_won { &candidate } else { &best }, &verdict)
}

/// The first engine's half points from one random opening with both colours.
fn play_pair(engines: &mut [Engine; 2], nodes: u64, random: &mut Rng) -> u8 {
    let variant = random_variant(random);
    let mut board = Board::new(variant);
    for _ in 0..OPENING_PLIES {
        board.play(random_move(board.trail.position(), random));
    }
    let opening: Vec<_> = board.trail.moves().collect();
    let [first, second] = engines;
    let as_white = play_game([first, second], variant, &opening, nodes);
    let as_black = 2 - play_game([second, first], variant, &opening, nodes);
    as_white + as_black
}

/// White's half points.
fn play_game(engines: [&mut Engine; 2], variant: Variant, opening: &[Move], nodes: u64) -> u8 {
    let mut board = Board::new(variant);
    for &played in opening {
        board.play(played);
    }
    while !board.is_over() {
        let mover = board.trail.position().side_to_move();
        let Some((best, _)) = board.search(engines[mover as usize], nodes) else { break };
        board.play(best);
    }
    board.result.unwrap_or(1)
}
