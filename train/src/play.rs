//! The first step: self-play.

use std::sync::Arc;

use fastrand::Rng;
use hivetool::training::LOGIT_ONE;
use hivetool::{
    Color, Engine, Limit, Move, Outcome, Position, PositionId, RuleSet, Trail, Variant,
};
use rayon::prelude::*;

use crate::Result;
use crate::folder::{self, Generation};
use crate::game::{Game, Ply};

/// A stop loses at most so many games on each thread.
const BATCH: u64 = 100;
const MAX_PLIES: usize = 120;
/// How often a move is not the search's. Mistakes show the net what they lead to.
const MISTAKE_RATE: f32 = 0.04;

#[derive(clap::Args)]
#[group(id = "play")]
#[command(next_help_heading = "Play")]
pub struct Options {
    /// The games of a generation, rounded up to a hundred
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// The effort for a move
    #[arg(long, value_name = "N", default_value_t = 500)]
    nodes: u64,
}

pub fn run(generation: &Generation, options: &Options) -> Result<()> {
    let net = Arc::new(generation.read_net("start.bin")?);
    // `par_bridge` takes the batches in order, so a stop leaves no gap among the early ones.
    (0..options.games.div_ceil(BATCH)).par_bridge().try_for_each(|batch| {
        let path = generation.path(&format!("games/{batch}.txt"));
        if path.exists() {
            return Ok(());
        }
        let mut engine = Engine::with_net(net.clone());
        let mut random = generation.random("play", batch);
        let games =
            (0..BATCH).map(|_| play_game(&mut engine, options.nodes, &mut random).to_line());
        folder::write(&path, games.collect::<String>().as_bytes())
    })?;
    println!(
        "generation {}: {} games are played",
        generation.number,
        options.games.next_multiple_of(BATCH)
    );
    Ok(())
}

/// Most people play with all expansions or with none.
pub fn random_variant(random: &mut Rng) -> Variant {
    match random.u8(..10) {
        0..4 => Variant::FULL,
        4..6 => Variant::BASE,
        _ => Variant::ALL[random.usize(..Variant::ALL.len())],
    }
}

pub fn random_move(position: &Position, random: &mut Rng) -> Move {
    random.choice(position.legal_moves()).unwrap_or(Move::PASS)
}

/// A move that is drawn by its prior: one that a hasty player might make.
pub fn likely_move(engine: &mut Engine, position: &Position, random: &mut Rng) -> Move {
    // The greatest of logits with Gumbel noise is a draw from their softmax.
    let mut noise = || -LOGIT_ONE as f32 * (-random.f32().max(f32::MIN_POSITIVE).ln()).ln();
    let moves = engine.ranked_moves(position);
    let best = moves.into_iter().max_by_key(|&(rank, _)| rank + noise() as i32);
    best.map_or(Move::PASS, |(_, legal)| legal)
}

/// A game that is being played, and its referee.
pub struct Board {
    pub trail: Trail,
    ids: Vec<PositionId>,
    /// White's score in half points, once the game has ended.
    pub result: Option<u8>,
}

impl Board {
    pub fn new(variant: Variant) -> Self {
        let trail = Trail::new(Position::new(variant, RuleSet::Standard));
        Self { trail, ids: Vec::new(), result: None }
    }

    pub fn is_over(&self) -> bool {
        self.result.is_some() || self.ids.len() >= MAX_PLIES
    }

    pub fn play(&mut self, legal: Move) {
        let _ = self.trail.play(legal);
        let id = self.trail.position().id();
        self.ids.push(id);
        let is_repeated = self.ids.iter().filter(|&&other| other == id).count() >= 3;
        self.result = match self.trail.position().outcome() {
            Some(Outcome::Win(winner)) => Some(win_of(winner)),
            Some(Outcome::Draw) => Some(1),
            None => is_repeated.then_some(1),
        };
    }

    /// The best move and its score. A short forced win ends the game instead.
    pub fn search(&mut self, engine: &mut Engine, nodes: u64) -> Option<(Move, i16)> {
        let analysis = engine.analyze(&self.trail, Limit::Nodes(nodes))?;
        if analysis.evaluation().wins_in().is_some_and(|plies| plies <= 3) {
            self.result = Some(win_of(self.trail.position().side_to_move()));
            return None;
        }
        Some((analysis.best(), analysis.evaluation().score() as i16))
    }
}

fn win_of(winner: Color) -> u8 {
    if winner == Color::White { 2 } else { 0 }
}

/// Some games start with random moves, and all go on with a few hasty ones, so that they differ.
fn play_game(engine: &mut Engine, nodes: u64, random: &mut Rng) -> Game {
    let variant = random_variant(random);
    let random_plies = if random.bool() { random.usize(..=8) } else { 0 };
    let hasty_plies = random.usize(2..=14);
    let mut board = Board::new(variant);
    let mut plies = Vec::new();
    while !board.is_over() {
        let mut searched = None;
        if plies.len() >= random_plies.max(hasty_plies) {
            let Some(found) = board.search(engine, nodes) else { break };
            searched = Some(found);
        }
        let position = board.trail.position();
        let played = match searched {
            Some((best, _)) if random.f32() >= MISTAKE_RATE => best,
            Some(_) if random.bool() => likely_move(engine, position, random),
            None if plies.len() >= random_plies => likely_move(engine, position, random),
            _ => random_move(position, random),
        };
        board.play(played);
        plies.push(Ply { played, searched });
    }
    Game { variant, result: board.result, plies }
}
