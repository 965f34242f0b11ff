//! A match between two engines: each opening with both colours, several games at once.

mod game;
mod openings;
mod tally;

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::channel;
use std::time::Duration;

pub(crate) use openings::Openings;
pub(crate) use tally::Tally;

use super::Entrant;
use super::client::Client;
use crate::replay::Game;
use crate::rules::{Color, Outcome, Rules};
use game::Seat;

pub(crate) struct Contest {
    pub entrants: [Entrant; 2],
    pub games: u64,
    pub openings: Openings,
    pub rules: Rules,
    /// After so many plies a game is drawn.
    pub most_plies: usize,
    pub concurrency: usize,
}

/// A match whose engines have shown that they can play it.
pub(crate) struct Ready<'a> {
    contest: &'a Contest,
    /// What each engine calls itself.
    pub ids: [String; 2],
    /// The words in which each takes its effort.
    efforts: [String; 2],
}

/// A finished game.
pub(crate) struct Played {
    /// From 0. Games `2 k` and `2 k + 1` share an opening.
    pub number: u64,
    pub game: Game,
    /// The engine that forfeited it, with what it did and where.
    pub forfeit: Option<(usize, String)>,
    /// For each engine, the time of each of its moves.
    pub times: [Vec<Duration>; 2],
}

impl Played {
    /// The first engine's, in half points.
    pub fn score(&self) -> usize {
        match self.game.result() {
            Some(Outcome::Win(winner)) => {
                2 * usize::from(winner == Color::ALL[self.number as usize % 2])
            }
            _ => 1,
        }
    }
}

impl Contest {
    /// # Errors
    ///
    /// Why an engine cannot play, with its name.
    pub fn prepare(&self) -> Result<Ready<'_>, String> {
        let audition = |entrant: &Entrant| {
            let tried = Client::start(entrant)
                .and_then(|client| Ok((client.audition(&self.openings.variants())?, client.id)));
            tried.map_err(|lapse| format!("the engine {} {lapse}", entrant.name))
        };
        let first = audition(&self.entrants[0])?;
        let second = audition(&self.entrants[1])?;
        Ok(Ready { contest: self, ids: [first.1, second.1], efforts: [first.0, second.0] })
    }
}

impl Ready<'_> {
    /// Passes each game to `report` as it ends. Once that breaks, no further game starts, and those
    /// under way are given up.
    pub fn play<E>(
        &self,
        mut report: impl FnMut(Played) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let contest = self.contest;
        let next = &AtomicU64::new(0);
        let is_over = &AtomicBool::new(false);
        let (sender, finished) = channel();
        std::thread::scope(|scope| {
            for _ in 0..contest.games.min(contest.concurrency as u64) {
                let sender = sender.clone();
                // The other boards do the work of one that the system refuses.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let mut seats = [0, 1]
                        .map(|engine| Seat::new(&contest.entrants[engine], &self.efforts[engine]));
                    let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                    let games = numbers.take_while(|&number| number < contest.games);
                    let _ = games
                        .map_while(|number| game::play(contest, number, &mut seats, is_over))
                        .try_for_each(|played| sender.send(played).map_err(drop));
                });
            }
            drop(sender);
            let end = finished
                .into_iter()
                .map(&mut report)
                .find(|flow| !matches!(flow, Ok(ControlFlow::Continue(()))));
            is_over.store(true, Relaxed);
            end.transpose().map(drop)
        })
    }
}
