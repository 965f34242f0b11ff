//! Answers the commands of the Universal Hive Protocol. A command that is refused changes nothing.

use std::time::Instant;

use super::Effort;
use super::options::Settings;
use crate::notation::explain_bad_move;
use crate::record::{MAX_PLIES, game_string};
use crate::replay::{GameInProgress, Start};
use crate::rules::{Outcome, Position, Rules, Trail, Variant, Violation};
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
    game: Option<Table>,
}

/// The game on the table, with the piece numbers that the user gave.
struct Table {
    trail: Trail,
    spelled: Vec<String>,
    /// It knows repetition, unless the settings know none.
    referee: Option<GameInProgress>,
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
            ("play", text) => self.table()?.play(text),
            ("pass", "") => self.table()?.play("pass"),
            ("undo", count) => self.table()?.undo(count),
            ("validmoves", "") => {
                let position = self.table()?.open_position()?;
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

    fn table(&mut self) -> Result<&mut Table, Refusal> {
        self.game.as_mut().ok_or("there is no game; start one with `newgame`".into())
    }

    fn new_game(&mut self, text: &str) -> Result<String, Refusal> {
        let start =
            Start::from_game_string(if text.is_empty() { "Base" } else { text }, Rules::default());
        let start = start.map_err(|error| error.to_string())?;
        let spelled = start.origin.spell_line(start.moves);
        let table = Table::replay(start.origin.variant(), &spelled, self.settings)?;
        self.engine.reset();
        Ok(self.game.insert(table).game_string())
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
        let table = self.game.as_ref().ok_or("there is no game; start one with `newgame`")?;
        let position = table.open_position()?;
        let deadline = effort.deadline(arrived);
        let stop = || is_cancelled() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.engine.set_repetition(self.settings.repetition);
        let analysis = self.engine.analyze_until(&table.trail, effort.limit(), stop);
        Ok((position, analysis.ok_or("the game is over")?))
    }

    fn options(&mut self, request: &str) -> Result<String, Refusal> {
        let (lines, settings) = self.settings.answer(request, self.usual)?;
        if let Some(table) = self.game.as_mut().filter(|_| settings != self.settings) {
            *table = Table::replay(table.trail.position().variant(), &table.spelled, settings)?;
        }
        self.settings = settings;
        Ok(lines)
    }
}

impl Table {
    fn replay(variant: Variant, moves: &[String], settings: Settings) -> Result<Self, Refusal> {
        let mut table = Self {
            trail: Trail::new(Position::new(variant, settings.rule_set)),
            spelled: Vec::new(),
            referee: settings.rules().map(|rules| GameInProgress::new(variant, rules)),
        };
        for (ply, text) in (1..).zip(moves) {
            table.push(text).map_err(|rule| format!("ply {ply}: {rule} [{}]", rule.code()))?;
        }
        Ok(table)
    }

    fn push(&mut self, text: &str) -> Result<(), Violation> {
        let played = self.trail.position().parse_move(text)?;
        let spelled = self.trail.position().spell(played);
        self.referee.iter_mut().try_for_each(|referee| referee.play(played))?;
        self.trail.play(played)?;
        self.spelled.push(spelled);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.trail.position().outcome().or(self.referee.as_ref().and_then(GameInProgress::outcome))
    }

    fn game_string(&self) -> String {
        game_string(self.trail.position().variant(), self.outcome(), &self.spelled)
    }

    fn open_position(&self) -> Result<&Position, Refusal> {
        match self.outcome() {
            Some(outcome) => Err(format!("the game is over: it is {}", outcome.phrase()).into()),
            None => Ok(self.trail.position()),
        }
    }

    fn play(&mut self, text: &str) -> Result<String, Refusal> {
        if self.spelled.len() >= MAX_PLIES {
            return Err("the game has 100,000 plies, which is hivetool's limit".into());
        }
        self.push(text).map(|()| self.game_string()).map_err(|rule| {
            let reason =
                if rule == Violation::BadMove { explain_bad_move(text) } else { rule.to_string() };
            Refusal::Move(format!("{reason} [{}]", rule.code()))
        })
    }

    fn undo(&mut self, count: &str) -> Result<String, Refusal> {
        let plies = self.spelled.len();
        let count = if count.is_empty() { Some(1) } else { count.parse::<usize>().ok() };
        let kept = count.and_then(|count| plies.checked_sub(count));
        let kept = kept.ok_or_else(|| format!("undo takes at most the {plies} plies played"))?;
        self.spelled.truncate(kept);
        (kept..plies).for_each(|_| _ = self.trail.undo());
        self.referee.iter_mut().for_each(|referee| referee.rewind(kept));
        Ok(self.game_string())
    }
}
