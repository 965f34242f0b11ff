//! The second step: fits the evaluation and the prior to the latest games.

mod example;
mod prior;
mod value;

use fastrand::Rng;
use hivetool::training::Net;
use rayon::prelude::*;

use crate::Result;
use crate::folder::{self, Generation};
use crate::game::Game;
use example::Example;
use prior::Prior;
use value::Value;

/// One game in so many is held out, to show whether the fit holds for games that it has not seen.
const HELD_OUT: usize = 50;

#[derive(clap::Args)]
#[group(id = "fit")]
#[command(next_help_heading = "Fit")]
pub struct Options {
    /// Use the latest N games, of this generation and of earlier ones
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    window: usize,
    /// Pass over them so many times
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u64).range(1..))]
    epochs: u64,
    /// The learning rate of the evaluation at the start. It falls to 0
    #[arg(long, value_name = "X", default_value_t = 0.0015)]
    rate: f32,
    /// The same for the prior
    #[arg(long, value_name = "X", default_value_t = 0.07)]
    prior_rate: f32,
    /// The share of a label that is the next position's label, and not the search's own score
    #[arg(long, value_name = "X", default_value_t = 0.7)]
    lambda: f32,
}

/// The learning rate in one epoch, at its start and at its end.
#[derive(Clone, Copy)]
struct Schedule(f32, f32);

impl Schedule {
    fn of_epoch(first_rate: f32, epoch: u64, epochs: u64) -> Self {
        let after = |done: u64| first_rate * (1.0 - done as f32 / epochs as f32);
        Self(after(epoch - 1), after(epoch))
    }

    fn rate(self, step: usize, steps: usize) -> f32 {
        self.0 + (self.1 - self.0) * step as f32 / steps as f32
    }
}

pub fn run(generation: &Generation, options: &Options) -> Result<()> {
    if generation.path("candidate.bin").exists() {
        return Ok(());
    }
    let (held_out_games, games) = read_games(generation, options.window)?;
    let examples_of = |games: &[Game]| -> Vec<_> {
        games.par_iter().flat_map_iter(|game| Example::all_of(game, options.lambda)).collect()
    };
    let examples = examples_of(&games);
    let held_out = examples_of(&held_out_games);
    let rate_scales = example::rate_scales(&examples);
    let report = |when: &str, net: &Net| {
        println!(
            "generation {}, {when}: on held-out games, squared error {:.5}, surprise at the best move {:.3}",
            generation.number,
            Value::of(net).squared_error(&held_out),
            Prior::of(net).surprise(&held_out_games),
        );
    };
    let mut net = generation.read_net("start.bin")?;
    report(&format!("before fitting {} positions", examples.len()), &net);
    for epoch in 1..=options.epochs {
        let name = format!("epoch-{epoch}.bin");
        if generation.path(&name).exists() {
            net = generation.read_net(&name)?;
            continue;
        }
        // Each epoch starts from whole numbers, so a run that was stopped finds the same.
        let mut value = Value::of(&net);
        let mut prior = Prior::of(&net);
        let schedule = |rate| Schedule::of_epoch(rate, epoch, options.epochs);
        let random = |purpose| generation.random(purpose, epoch);
        rayon::join(
            || value.fit(&examples, &rate_scales, schedule(options.rate), &mut random("value")),
            || prior.fit(&games, &rate_scales, schedule(options.prior_rate), &mut random("prior")),
        );
        value.store_in(&mut net);
        prior.store_in(&mut net);
        folder::write(&generation.path(&name), &net.to_bytes())?;
        report(&format!("after epoch {epoch}"), &net);
    }
    folder::write(&generation.path("candidate.bin"), &net.to_bytes())
}

/// The games that are held out, and the others.
fn read_games(generation: &Generation, window: usize) -> Result<(Vec<Game>, Vec<Game>)> {
    let mut held_out = Vec::new();
    let mut games = Vec::new();
    for path in generation.game_files() {
        if games.len() + held_out.len() >= window {
            break;
        }
        for (index, line) in folder::read(&path)?.lines().enumerate() {
            let damaged = || format!("{}:{}: this is no game", path.display(), index + 1);
            let game = Game::from_line(line).ok_or_else(damaged)?;
            // It depends on the file alone, so a game is held out in every generation or in none.
            if index % HELD_OUT == 1 { held_out.push(game) } else { games.push(game) }
        }
    }
    if games.is_empty() {
        return Err("there are no games to fit; run `play` first".into());
    }
    Ok((held_out, games))
}

/// Weights that know only a crude count of free pieces and of the queens' neighbours.
pub fn first_net(random: &mut Rng) -> Net {
    let mut net = Net::zero();
    let mut value = Value::random(random);
    let examples = Example::crude(random);
    let rate_scales = example::rate_scales(&examples);
    for epoch in 1..=4 {
        value.fit(&examples, &rate_scales, Schedule::of_epoch(0.012, epoch, 4), random);
    }
    value.store_in(&mut net);
    Prior::random(random).store_in(&mut net);
    net
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn to_real(weight: i16, one: i32) -> f32 {
    f32::from(weight) / one as f32
}

fn to_integer(weight: f32, one: i32) -> i16 {
    (weight * one as f32).round() as i16
}

/// Eight sums side by side, so that the compiler can use vector instructions.
#[inline(always)]
fn dot<const N: usize>(first: &[f32; N], second: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (first, second) in first.as_chunks::<8>().0.iter().zip(second.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += first[lane] * second[lane];
        }
    }
    sums.into_iter().sum()
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    for unit in 0..N {
        sums[unit] += factor * terms[unit];
    }
}
