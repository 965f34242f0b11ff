//! Speaks to another engine.

use std::time::{Duration, Instant};

use super::Effort;
use super::process::{NoAnswer, Process};
use crate::rules::{Bug, Variant};
use crate::text::{quoted, trimmed};

const START_HINT: &str = "; --start-timeout allows more";

/// How to start an engine, and how long to wait for it.
pub(crate) struct EngineCommand {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    /// Each name with its value.
    pub options: Vec<(String, String)>,
    /// How long it may take for an answer, beyond any time for a move.
    pub timeout: Duration,
    /// How long it may take to start, to take an option, and to begin its first game.
    pub start_timeout: Duration,
}

/// What an engine did wrong. It is displayed to follow the engine's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineFault {
    #[error("cannot start: {0}")]
    NoStart(String),
    #[error(transparent)]
    NoAnswer(#[from] NoAnswer),
    #[error("refused {}, saying {}", quoted(.command), quoted(.answer))]
    Refusal { command: String, answer: String },
    #[error("played {}, but {reason}", quoted(.text))]
    IllegalMove { text: String, reason: String },
}

pub(crate) struct Client<'a> {
    command: &'a EngineCommand,
    process: Process,
    /// What it calls itself.
    pub id: String,
    /// The variant with all the expansions that its greeting names.
    pub declared: Variant,
}

impl<'a> Client<'a> {
    pub fn start(command: &'a EngineCommand) -> Result<Self, EngineFault> {
        let process = Process::start(&command.program, &command.arguments)
            .map_err(|error| EngineFault::NoStart(format!("{}: {error}", command.program)))?;
        let greeting = process.answer(command.start_timeout).map_err(|fault| {
            let hint = if matches!(fault, NoAnswer::Hung(_)) { START_HINT } else { "" };
            EngineFault::NoStart(format!("it {fault}, with no greeting{hint}"))
        })?;
        let id = greeting.iter().find_map(|line| line.strip_prefix("id ")).unwrap_or("").to_owned();
        let client = Self { command, process, id, declared: declared_variant(&greeting) };
        // An engine may load its data only when it is first given work.
        let options =
            command.options.iter().map(|(name, value)| format!("options set {name} {value}"));
        for request in options {
            client.ask_at_start(&request)?;
        }
        Ok(client)
    }

    pub fn ask_at_start(&self, request: &str) -> Result<String, EngineFault> {
        self.ask_within(request, self.command.start_timeout).map_err(|fault| match fault {
            EngineFault::NoAnswer(hung @ NoAnswer::Hung(_)) => {
                EngineFault::NoStart(format!("it {hung} to {}{START_HINT}", quoted(request)))
            }
            other => other,
        })
    }

    /// Finds out whether it knows these variants, and the words in which it takes an effort.
    pub(super) fn negotiate(
        &self,
        variants: &[Variant],
        effort: Effort,
    ) -> Result<String, EngineFault> {
        for variant in variants {
            self.ask_at_start(&format!("newgame {variant}"))?;
        }
        let mut spellings = effort.spellings();
        // Whole seconds and depths are in the protocol itself, and would take long to try.
        let sample = match effort {
            Effort::Time(time) if time.subsec_nanos() > 0 => Effort::Time(Duration::from_millis(1)),
            Effort::Nodes(_) => Effort::Nodes(100),
            _ => return Ok(spellings.remove(0)),
        };
        let mut first_refusal = None;
        for (trial, spelling) in sample.spellings().into_iter().zip(spellings) {
            match self.ask(&format!("bestmove {trial}")) {
                Err(refusal @ EngineFault::Refusal { .. }) => {
                    first_refusal = first_refusal.or(Some(refusal))
                }
                // Any other fault will show in a game, which it then loses.
                _ => return Ok(spelling),
            }
        }
        Err(first_refusal.unwrap_or(NoAnswer::Flooded.into()))
    }

    /// The last line of its answer. Some engines tell of their search before it.
    pub fn ask(&self, command: &str) -> Result<String, EngineFault> {
        self.ask_within(command, self.command.timeout)
    }

    fn ask_within(&self, command: &str, timeout: Duration) -> Result<String, EngineFault> {
        self.process.send(command);
        let mut answer = self.process.answer(timeout)?;
        let is_refusal =
            |line: &String| matches!(line.split(' ').next(), Some("err" | "invalidmove"));
        match answer.iter().position(is_refusal) {
            Some(line) => Err(EngineFault::Refusal {
                command: command.to_owned(),
                answer: answer.swap_remove(line),
            }),
            None => Ok(answer.pop().unwrap_or_default()),
        }
    }

    /// Its move as it wrote it, and the time that it took. `words` spell the effort.
    pub(super) fn best_move(
        &self,
        effort: Effort,
        words: &str,
    ) -> Result<(String, Duration), EngineFault> {
        let time = if let Effort::Time(time) = effort { time } else { Duration::ZERO };
        let start = Instant::now();
        let line = self.ask_within(&format!("bestmove {words}"), time + self.command.timeout)?;
        // Mzinga may add its score and its line.
        Ok((line.split(';').next().unwrap_or("").to_owned(), start.elapsed()))
    }
}

/// A greeting lists the expansions as in `Mosquito;Ladybug;Pillbug`.
fn declared_variant(greeting: &[String]) -> Variant {
    let words = greeting.iter().flat_map(|line| line.split(';')).map(trimmed);
    let is_named = |bug: &Bug| words.clone().any(|word| word.eq_ignore_ascii_case(bug.name()));
    Bug::ALL.into_iter().filter(is_named).fold(Variant::BASE, Variant::with)
}
