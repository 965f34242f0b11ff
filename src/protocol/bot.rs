//! What a session asks of the program that chooses the moves.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

use super::{Effort, EngineOption, Options};
use crate::replay::GameInProgress;
use crate::rules::Move;

/// The answer of a bot that has no [`Bot::analyze`].
pub const NO_ANALYSIS: &str = "this engine cannot analyze";

/// A player that a [`Server`](super::Server) makes an engine. The server keeps the game and the
/// options, and checks every move that the bot gives.
///
/// An error is sent as `err`, and the session goes on.
pub trait Bot {
    /// What follows `id` in the greeting.
    fn name(&self) -> String;

    /// Its own options, besides the server's `Rules`, `Repetition` and `Lines`.
    fn options(&self) -> Vec<EngineOption> {
        Vec::new()
    }

    /// Hears all options at the start, and after each change.
    fn configure(&mut self, _options: &Options) {}

    /// Hears of a game that `newgame` starts or loads.
    ///
    /// # Errors
    ///
    /// Why it cannot play that game.
    fn new_game(&mut self, _game: &GameInProgress) -> Result<(), String> {
        Ok(())
    }

    /// Its move in a game that is not over.
    ///
    /// # Errors
    ///
    /// Why it has none.
    fn best_move(&mut self, request: Request) -> Result<Move, String>;

    /// Its best lines in a game that is not over, the best first.
    ///
    /// # Errors
    ///
    /// Why it has none.
    fn analyze(&mut self, _request: Request) -> Result<Vec<Candidate>, String> {
        Err(NO_ANALYSIS.into())
    }

    /// It is called about 20 times a second while no command has come, and after each command. The
    /// session ends if it says `false`.
    fn goes_on(&mut self) -> bool {
        true
    }
}

/// What `bestmove` or `analyze` asks for.
#[non_exhaustive]
pub struct Request<'a> {
    /// The game so far.
    pub game: &'a GameInProgress,
    /// The limit of the search.
    pub effort: Effort,
    /// How many lines are wanted.
    pub lines: usize,
    /// Whether the answer is due.
    pub stop: Stop,
    /// Sends a line before the answer.
    pub report: &'a mut dyn FnMut(&str),
}

/// A line of `analyze`.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// The move, and the play that is expected after it.
    pub moves: Vec<Move>,
    /// The chance of the side to move, from 0 to 1.
    pub chance: f64,
}

/// Tells a search when to end.
#[derive(Clone, Debug)]
pub struct Stop {
    pub(super) progress: Arc<Progress>,
    /// The number of the command.
    pub(super) command: u64,
    pub(super) deadline: Option<Instant>,
}

impl Stop {
    /// Whether the time is up, or `stop` or Ctrl-C has come.
    pub fn is_due(&self) -> bool {
        self.progress.cancelled.load(SeqCst) >= self.command
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// How many commands a [`Server`](super::Server) has read, cancelled and answered.
#[derive(Debug, Default)]
pub struct Progress {
    pub(super) read: AtomicU64,
    cancelled: AtomicU64,
    pub(super) answered: AtomicU64,
}

impl Progress {
    /// Ends the search of every command so far, as `stop` does. Says whether one has yet to be answered.
    pub fn cancel(&self) -> bool {
        let answered = self.answered.load(SeqCst);
        let read = self.read.load(SeqCst);
        self.cancelled.fetch_max(read, SeqCst);
        answered < read
    }
}
