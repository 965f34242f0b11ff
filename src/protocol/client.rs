//! Speaks to another engine.

use std::time::{Duration, Instant};

use super::Effort;
use super::process::{Process, Silence};
use crate::rules::Variant;
use crate::text::quoted;

/// An engine, and the terms on which it plays.
pub(crate) struct Entrant {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub effort: Effort,
    /// Each name with its value.
    pub options: Vec<(String, String)>,
    /// How long it may take for an answer, beyond any time for a move.
    pub patience: Duration,
}

/// What an engine did wrong. It is displayed to follow the engine's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Lapse {
    #[error("cannot start: {0}")]
    NoStart(String),
    #[error(transparent)]
    Silence(#[from] Silence),
    #[error("refused {}, saying {}", quoted(.command), quoted(.answer))]
    Refusal { command: String, answer: String },
    #[error("played {}, but {reason}", quoted(.text))]
    IllegalMove { text: String, reason: String },
}

pub(super) struct Client<'a> {
    entrant: &'a Entrant,
    process: Process,
    /// What it calls itself.
    pub id: String,
}

impl<'a> Client<'a> {
    pub fn start(entrant: &'a Entrant) -> Result<Self, Lapse> {
        let process = Process::start(&entrant.program, &entrant.arguments)
            .map_err(|error| Lapse::NoStart(format!("{}: {error}", entrant.program)))?;
        // Starting can take an engine longer than any move.
        let greeting = process.answer(entrant.patience.max(Duration::from_secs(5)));
        let greeting = greeting
            .map_err(|silence| Lapse::NoStart(format!("it {silence}, with no greeting")))?;
        let id = greeting.iter().find_map(|line| line.strip_prefix("id ")).unwrap_or("").to_owned();
        let client = Self { entrant, process, id };
        for (name, value) in &entrant.options {
            client.ask(&format!("options set {name} {value}"))?;
        }
        Ok(client)
    }

    /// Finds out whether it knows these variants, and the words in which it takes its effort.
    pub fn audition(&self, variants: &[Variant]) -> Result<String, Lapse> {
        variants
            .iter()
            .try_for_each(|variant| self.ask(&format!("newgame {variant}")).map(drop))?;
        let mut spellings = self.entrant.effort.spellings();
        // Whole seconds and depths are in the protocol itself, and would take long to try.
        let sample = match self.entrant.effort {
            Effort::Time(time) if time.subsec_nanos() > 0 => Effort::Time(Duration::from_millis(1)),
            Effort::Nodes(_) => Effort::Nodes(100),
            _ => return Ok(spellings.remove(0)),
        };
        let mut first_refusal = None;
        for (trial, spelling) in sample.spellings().into_iter().zip(spellings) {
            match self.ask(&format!("bestmove {trial}")) {
                Err(refusal @ Lapse::Refusal { .. }) => {
                    first_refusal = first_refusal.or(Some(refusal))
                }
                // Any other lapse will show in a game, which it then loses.
                _ => return Ok(spelling),
            }
        }
        Err(first_refusal.unwrap_or(Silence::Flooded.into()))
    }

    /// The last line of its answer. Some engines tell of their search before it.
    pub fn ask(&self, command: &str) -> Result<String, Lapse> {
        self.ask_within(command, self.entrant.patience)
    }

    fn ask_within(&self, command: &str, patience: Duration) -> Result<String, Lapse> {
        self.process.send(command);
        let mut answer = self.process.answer(patience)?;
        let is_refusal =
            |line: &String| matches!(line.split(' ').next(), Some("err" | "invalidmove"));
        match answer.iter().position(is_refusal) {
            Some(line) => Err(Lapse::Refusal {
                command: command.to_owned(),
                answer: answer.swap_remove(line),
            }),
            None => Ok(answer.pop().unwrap_or_default()),
        }
    }

    /// Its move as it wrote it, and the time that it took.
    pub fn best_move(&self, effort: &str) -> Result<(String, Duration), Lapse> {
        let time = if let Effort::Time(time) = self.entrant.effort { time } else { Duration::ZERO };
        let start = Instant::now();
        let line = self.ask_within(&format!("bestmove {effort}"), time + self.entrant.patience)?;
        // Mzinga may add its score and its line.
        Ok((line.split(';').next().unwrap_or("").to_owned(), start.elapsed()))
    }
}
