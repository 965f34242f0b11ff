//! A match or a tournament of engines: each opening with both colours, several games at once.

mod game;
mod openings;
mod schedule;
mod tally;

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

pub(crate) use openings::{BookOptions, Openings};
pub(crate) use schedule::{Fixture, Schedule};
pub(crate) use tally::{PairingTally, Tally};

use super::client::Client;
use super::{Effort, EngineCommand};
use crate::replay::Game;
use crate::rules::{Rules, Variant};
use game::Seat;

/// An engine, and its effort for a move.
pub(crate) struct Entrant {
    pub command: EngineCommand,
    pub effort: Effort,
}

pub(crate) struct Contest<'a> {
    pub entrants: &'a [Entrant],
    pub schedule: Schedule,
    pub openings: Openings,
    pub rules: Rules,
    /// After so many plies a game is drawn.
    pub most_plies: usize,
    pub concurrency: usize,
}

/// The engines, each started once to find out what it can play.
pub(crate) struct Greetings<'a>(Vec<Client<'a>>);

/// A contest whose engines have shown that they can play it.
pub(crate) struct Ready<'a> {
    contest: &'a Contest<'a>,
    /// What each engine calls itself.
    pub ids: Vec<String>,
    /// The words in which each takes its effort.
    efforts: Vec<String>,
}

pub(crate) struct FinishedGame {
    pub fixture: Fixture,
    pub game: Game,
    /// The engine that forfeited it, with what it did and where.
    pub forfeit: Option<(usize, String)>,
    /// For White and for Black, the time of each move.
    pub times: [Vec<Duration>; 2],
}

impl<'a> Greetings<'a> {
    /// # Errors
    ///
    /// Why an engine cannot start, with its name.
    pub fn of(entrants: &'a [Entrant]) -> Result<Self, String> {
        let start = |Entrant { command, .. }: &'a Entrant| {
            Client::start(command).map_err(|fault| format!("the engine {} {fault}", command.name))
        };
        entrants.iter().map(start).collect::<Result<_, _>>().map(Self)
    }

    /// For each engine, the variant with all the expansions that it declares.
    pub fn declared(&self) -> impl Iterator<Item = Variant> {
        self.0.iter().map(|client| client.declared)
    }

    /// # Errors
    ///
    /// Why an engine cannot play the contest, with its name.
    pub fn prepare(self, contest: &'a Contest) -> Result<Ready<'a>, String> {
        let variants = contest.openings.variants();
        let mut ready = Ready { contest, ids: Vec::new(), efforts: Vec::new() };
        for (client, entrant) in self.0.into_iter().zip(contest.entrants) {
            let effort = client.negotiate(&variants, entrant.effort);
            let name = &entrant.command.name;
            ready.efforts.push(effort.map_err(|fault| format!("the engine {name} {fault}"))?);
            ready.ids.push(client.id);
        }
        Ok(ready)
    }
}

impl Ready<'_> {
    /// Passes each game to `report` as it ends. Once that breaks, no further game starts, and those
    /// under way are given up.
    pub fn play<E>(
        &self,
        mut report: impl FnMut(FinishedGame) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let schedule = &self.contest.schedule;
        let fixtures = &Mutex::new(schedule.fixtures());
        let next = &|| fixtures.lock().ok()?.next();
        let is_over = &AtomicBool::new(false);
        let (sender, finished) = channel();
        std::thread::scope(|scope| {
            for _ in schedule.fixtures().take(self.contest.concurrency) {
                let sender = sender.clone();
                let board = move || self.play_on_one_board(next, is_over, &sender);
                // The other boards do the work of one that the system refuses.
                let _ = std::thread::Builder::new().spawn_scoped(scope, board);
            }
            drop(sender);
            let mut flows = finished.into_iter().map(&mut report);
            let end = flows.find(|flow| !matches!(flow, Ok(ControlFlow::Continue(()))));
            is_over.store(true, Relaxed);
            end.transpose().map(drop)
        })
    }

    fn play_on_one_board(
        &self,
        next: &impl Fn() -> Option<Fixture>,
        is_over: &AtomicBool,
        finished: &Sender<FinishedGame>,
    ) {
        let entrants = self.contest.entrants.iter().zip(&self.efforts);
        let mut seats: Vec<_> =
            entrants.map(|(entrant, effort)| Seat::new(entrant, effort)).collect();
        while let Some(fixture) = next()
            && let Some(game) = game::play(self.contest, fixture, &mut seats, is_over)
            && finished.send(game).is_ok()
        {}
    }
}
