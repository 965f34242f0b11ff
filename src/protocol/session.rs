//! Answers the commands of the Universal Hive Protocol. A command that is refused changes nothing.

use std::time::Instant;

use super::Effort;
use super::options::Settings;
use crate::notation::explain_bad_move;
use crate::record::MAX_PLIES;
use crate::replay::{GameInProgress, Start};
use crate::rules::{Position, Rules, Violation};
use crate::search::{Analysis, Engine, Level, Line};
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

/// How a search hears from the outside, and is heard.
pub(crate) struct SearchLink<'a> {
    /// A search counts its time from here.
    pub arrived: Instant,
    pub is_cancelled: &'a dyn Fn() -> bool,
    /// It takes the lines of the option `Progress`.
    pub report: &'a mut dyn FnMut(&str),
}

pub(crate) struct Session {
    settings: Settings,
    usual: Settings,
    engine: Engine,
    game: Option<GameInProgress>,
}

impl Session {
    pub fn new(settings: Settings, mut engine: Engine) -> Self {
        settings.apply_to(&mut engine);
        engine.reset();
        Self { settings, usual: settings, engine, game: None }
    }

    pub fn greeting() -> String {
        format!("id hivetool {}\nMosquito;Ladybug;Pillbug", env!("CARGO_PKG_VERSION"))
    }

    /// The lines that answer a command, without the closing `ok`.
    pub fn answer(&mut self, line: &str, link: SearchLink) -> Result<String, Refusal> {
        let (command, argument) = line.split_once(is_blank).unwrap_or((line, ""));
        match (command.to_ascii_lowercase().as_str(), trimmed(argument)) {
            ("info", "") => Ok(Self::greeting()),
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
            ("bestmove", limit) => self.best_move(read_effort(limit)?, link),
            ("analyze", limit) => self.analyze(read_effort(limit)?, link),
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

    fn best_move(&mut self, effort: Effort, link: SearchLink) -> Result<String, Refusal> {
        let Settings { level, seed, .. } = self.settings;
        let best = if level == Level::FULL {
            self.search(effort, 1, link)?.best()
        } else {
            let game = self.game()?;
            open_position(game)?;
            let trail = game.trail();
            let chosen = self.engine.play(&trail, level, seed.into(), effort.limit(), || false);
            chosen.ok_or("the game is over")?
        };
        Ok(self.game()?.position().spell(best))
    }

    fn analyze(&mut self, effort: Effort, link: SearchLink) -> Result<String, Refusal> {
        let analysis = self.search(effort, self.settings.lines, link)?;
        let position = self.game()?.position();
        let candidate = |line: &Line| {
            format!("cand {} | {}", position.spell(line.moves()[0]), describe(position, line))
        };
        Ok(analysis.lines().iter().map(candidate).collect::<Vec<_>>().join("\n"))
    }

    fn search(
        &mut self,
        effort: Effort,
        lines: u32,
        link: SearchLink,
    ) -> Result<Analysis, Refusal> {
        let game = self.game()?;
        open_position(game)?;
        let trail = game.trail();
        let deadline = effort.deadline(link.arrived);
        let stop =
            || (link.is_cancelled)() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let shows_progress = self.settings.progress;
        let report = |so_far: &Analysis| {
            for (number, line) in (1..).zip(so_far.lines()).filter(|_| shows_progress) {
                (link.report)(&format!(
                    "info depth {} | nodes {} | line {number} | {}",
                    so_far.depth(),
                    so_far.nodes(),
                    describe(trail.position(), line)
                ));
            }
        };
        self.engine.set_lines(lines as usize);
        let analysis = self.engine.analyze_with_progress(&trail, effort.limit(), stop, report);
        Ok(analysis.ok_or("the game is over")?)
    }

    fn options(&mut self, request: &str) -> Result<String, Refusal> {
        let (lines, settings) = self.settings.answer(request, self.usual)?;
        if let Some(game) = self.game.as_mut().filter(|_| settings != self.settings) {
            *game = settings.replay(game.position().variant(), game.moves())?;
        }
        settings.apply_to(&mut self.engine);
        // What the table holds was found under the old rules.
        if settings.hash != self.settings.hash || settings.repetition != self.settings.repetition {
            self.engine.reset();
        }
        self.settings = settings;
        Ok(lines)
    }
}

fn read_effort(text: &str) -> Result<Effort, &'static str> {
    Effort::read(text)
        .ok_or("give the effort as `time 00:00:05`, `seconds 0.5`, `depth 3` or `nodes 100000`")
}

fn describe(position: &Position, line: &Line) -> String {
    let percent = 100.0 * line.evaluation().chance();
    let moves = position.spell_line(line.moves().iter().copied());
    format!("winprob {percent:.1} | pv {}", moves.join(";"))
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
