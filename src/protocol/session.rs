//! Answers the commands of the Universal Hive Protocol. A command that is refused changes nothing.

use std::time::Instant;

use super::Effort;
use super::options::Settings;
use crate::notation::explain_bad_move;
use crate::record::MAX_PLIES;
use crate::replay::{GameInProgress, Start};
use crate::rules::{Position, Rules, Violation};
use crate::search::{Analysis, Engine};
use crate::text::{is_blank, quoted, trimmed};

const HELP: &str = "\
info
newgame [VARIANT | GAME_STRING]
play MOVE
pass
undo [PLIES]
validmoves
bestmove time HH:MM:SS | seconds S | depth N | nodes N
analyze time HH:MM:SS | seconds S | depth N | nodes N
stop
options [get NAME | set NAME VALUE]
help
exit";

pub(crate) enum Refusal {
    Move(String),
    Other(String),
}

impl<T: Into<String>> From<T> for Refusal {
    fn from(reason: T) -> Self {
        Self::Other(reason.into())
    }
}

pub(crate) struct Session {
    settings: Settings,
    usual: Settings,
    engine: Engine,
    game: Option<GameInProgress>,
}

impl Session {
    pub fn new(settings: Settings, mut engine: Engine) -> Self {
        engine.reset();
        Self { settings, usual: settings, engine, game: None }
    }

    /// The lines that answer a command, without the closing `ok`. A search counts its time from
    /// when the command `arrived`, and ends early if it `is_cancelled`.
    pub fn answer(
        &mut self,
        line: &str,
        arrived: Instant,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<String, Refusal> {
        let (command, argument) = line.split_once(is_blank).unwrap_or((line, ""));
        match (command.to_ascii_lowercase().as_str(), trimmed(argument)) {
            ("info", "") => {
                Ok(format!("id hivetool {}\nMosquito;Ladybug;Pillbug", env!("CARGO_PKG_VERSION")))
            }
            ("help" | "?", _) => Ok(HELP.to_owned()),
            ("newgame", text) => self.new_game(text),
            ("play", "") => Err("play needs a move, as in `play wA1 -bQ`".into()),
            ("play", text) => play(self.game()?, text),
            ("pass", "") => play(self.game()?, "pass"),
            ("undo", count) => undo(self.game()?, count),
            ("validmoves", "") => {
                let position = open_position(self.game()?)?;
                Ok(position.spell_all(&position.legal_moves()))
            }
            ("bestmove", limit) => {
                let (position, analysis) = self.search(limit, arrived, is_cancelled)?;
                Ok(position.spell(analysis.best()))
            }
            ("analyze", limit) => {
                let (position, analysis) = self.search(limit, arrived, is_cancelled)?;
                let line = position.spell_line(analysis.line().iter().copied());
                let percent = 100.0 * analysis.evaluation().chance();
                Ok(format!("cand {} | winprob {percent:.1} | pv {}", line[0], line.join(";")))
            }
            ("options", request) => self.options(request),
            _ => Err(format!("{} is no command; `help` lists them", quoted(line)).into()),
        }
    }

    fn game(&mut self) -> Result<&mut GameInProgress, Refusal> {
        self.game.as_mut().ok_or("there is no game; start one with `newgame`".into())
    }

    fn new_game(&mut self, text: &str) -> Result<String, Refusal> {
        let start =
            Start::from_game_string(if text.is_empty() { "Base" } else { text }, Rules::default());
        let start = start.map_err(|error| error.to_string())?;
        let game = self.settings.replay(start.origin.variant(), start.moves)?;
        self.engine.reset();
        Ok(self.game.insert(game).to_string())
    }

    fn search(
        &mut self,
        limit: &str,
        arrived: Instant,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(&Position, Analysis), Refusal> {
        let effort = Effort::read(limit).ok_or(
            "give the effort as `time 00:00:05`, `seconds 0.5`, `depth 3` or `nodes 100000`",
        )?;
        let game = self.game.as_ref().ok_or("there is no game; start one with `newgame`")?;
        let position = open_position(game)?;
        let deadline = effort.deadline(arrived);
        let stop = || is_cancelled() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.engine.set_repetition(self.settings.repetition);
        let analysis = self.engine.analyze_until(&game.trail(), effort.limit(), stop);
        Ok((position, analysis.ok_or("the game is over")?))
    }

    fn options(&mut self, request: &str) -> Result<String, Refusal> {
        let (lines, settings) = self.settings.answer(request, self.usual)?;
        if let Some(game) = self.game.as_mut().filter(|_| settings != self.settings) {
            *game = settings.replay(game.position().variant(), game.moves())?;
        }
        self.settings = settings;
        Ok(lines)
    }
}

/// The position, unless the game is over.
fn open_position(game: &GameInProgress) -> Result<&Position, Refusal> {
    match game.outcome() {
        Some(outcome) => Err(format!("the game is over: it is {}", outcome.phrase()).into()),
        None => Ok(game.position()),
    }
}

fn play(game: &mut GameInProgress, text: &str) -> Result<String, Refusal> {
    if game.plies() >= MAX_PLIES {
        return Err("the game has 100,000 plies, which is hivetool's limit".into());
    }
    if let Err(rule) = game.position().parse_move(text).and_then(|played| game.play(played)) {
        let reason =
            if rule == Violation::BadMove { explain_bad_move(text) } else { rule.to_string() };
        return Err(Refusal::Move(format!("{reason} [{}]", rule.code())));
    }
    Ok(game.to_string())
}

fn undo(game: &mut GameInProgress, count: &str) -> Result<String, Refusal> {
    let plies = game.plies();
    let count = if count.is_empty() { Some(1) } else { count.parse::<usize>().ok() };
    let kept = count.and_then(|count| plies.checked_sub(count));
    game.rewind(kept.ok_or_else(|| format!("undo takes at most the {plies} plies played"))?);
    Ok(game.to_string())
}
