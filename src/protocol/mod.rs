//! Answers the commands of the Universal Hive Protocol. A command that is refused changes nothing.

mod options;

use std::time::{Duration, Instant};

use crate::notation::explain_bad_move;
use crate::record::MAX_PLIES;
use crate::replay::{GameInProgress, Start};
use crate::rules::{Move, Position, Rules, Variant, Violation};
use crate::search::{MAX_DEPTH, best_move};
use crate::text::{is_blank, quoted, trimmed};

pub(crate) enum Refusal {
    Move(String),
    Other(String),
}

impl<T: Into<String>> From<T> for Refusal {
    fn from(reason: T) -> Self {
        Self::Other(reason.into())
    }
}

pub(crate) struct Engine {
    rules: Rules,
    usual_rules: Rules,
    game: Option<GameInProgress>,
}

impl Engine {
    pub fn new(rules: Rules) -> Self {
        Self { rules, usual_rules: rules, game: None }
    }

    /// The lines that answer a command, without the closing `ok`.
    pub fn answer(&mut self, line: &str) -> Result<String, Refusal> {
        let (command, argument) = line.split_once(is_blank).unwrap_or((line, ""));
        match (command.to_ascii_lowercase().as_str(), trimmed(argument)) {
            ("info", "") => {
                Ok(format!("id hivetool {}\nMosquito;Ladybug;Pillbug", env!("CARGO_PKG_VERSION")))
            }
            ("newgame", text) => self.new_game(text),
            ("play", "") => Err("play needs a move, as in `play wA1 -bQ`".into()),
            ("play", text) => self.play(text),
            ("pass", "") => self.play("pass"),
            ("undo", count) => self.undo(count),
            ("validmoves", "") => {
                let position = self.open_position()?;
                Ok(position.spell_all(&position.legal_moves()))
            }
            ("bestmove", limit) => self.best_move(limit),
            ("options", request) => self.options(request),
            _ => Err(format!(
                "{} is no command; there are info, newgame, play, pass, undo, \
                 validmoves, bestmove and options",
                quoted(line)
            )
            .into()),
        }
    }

    fn game(&mut self) -> Result<&mut GameInProgress, Refusal> {
        self.game.as_mut().ok_or("there is no game; start one with `newgame`".into())
    }

    fn open_position(&mut self) -> Result<&Position, Refusal> {
        let game = self.game()?;
        match game.outcome() {
            Some(outcome) => Err(format!("the game is over: it is {}", outcome.phrase()).into()),
            None => Ok(game.position()),
        }
    }

    fn new_game(&mut self, text: &str) -> Result<String, Refusal> {
        let start =
            Start::from_game_string(if text.is_empty() { "Base" } else { text }, self.rules);
        let start = start.map_err(|error| error.to_string())?;
        let game = replay(start.position.variant(), start.moves, self.rules)?;
        Ok(self.game.insert(game).to_string())
    }

    fn play(&mut self, text: &str) -> Result<String, Refusal> {
        let game = self.game()?;
        if game.plies() >= MAX_PLIES {
            return Err("the game has 100,000 plies, which is hivetool's limit".into());
        }
        let played = game.position().parse_move(text).and_then(|played| game.play(played));
        played.map(|()| game.to_string()).map_err(|rule| {
            let reason =
                if rule == Violation::BadMove { explain_bad_move(text) } else { rule.to_string() };
            Refusal::Move(format!("{reason} [{}]", rule.code()))
        })
    }

    fn undo(&mut self, count: &str) -> Result<String, Refusal> {
        let game = self.game()?;
        let count = if count.is_empty() { Some(1) } else { count.parse::<usize>().ok() };
        let kept = count.and_then(|count| game.plies().checked_sub(count));
        let kept =
            kept.ok_or_else(|| format!("undo takes at most the {} plies played", game.plies()))?;
        game.rewind(kept);
        Ok(game.to_string())
    }

    fn best_move(&mut self, limit: &str) -> Result<String, Refusal> {
        let limits = match limit.split_whitespace().collect::<Vec<_>>()[..] {
            ["depth", depth] => {
                depth.parse().ok().filter(|&depth| depth > 0).map(|depth| (depth, None))
            }
            // A tenth of the time is left for the answer.
            ["time", time] => {
                read_time(time).map(|time| (MAX_DEPTH, Instant::now().checked_add(time * 9 / 10)))
            }
            _ => None,
        };
        let (depth, deadline) =
            limits.ok_or("write `bestmove depth 3` or `bestmove time 00:00:05`")?;
        let position = self.open_position()?;
        Ok(position.spell(best_move(position, depth, deadline).unwrap_or(Move::PASS)))
    }

    fn options(&mut self, request: &str) -> Result<String, Refusal> {
        let (lines, rules) = options::answer(request, self.rules, self.usual_rules)?;
        if let Some(game) = self.game.as_mut().filter(|_| rules != self.rules) {
            *game = replay(game.position().variant(), game.moves(), rules)?;
        }
        self.rules = rules;
        Ok(lines)
    }
}

fn replay(
    variant: Variant,
    moves: impl IntoIterator<Item = Move>,
    rules: Rules,
) -> Result<GameInProgress, Refusal> {
    let mut game = GameInProgress::new(variant, rules);
    for played in moves {
        game.play(played).map_err(|rule| format!("the game so far breaks these rules: {rule}"))?;
    }
    Ok(game)
}

/// `hh:mm:ss`
fn read_time(text: &str) -> Option<Duration> {
    let [hours, minutes, seconds] = text.split(':').collect::<Vec<_>>()[..] else { return None };
    let minutes =
        u32::from(hours.parse::<u16>().ok()?) * 60 + u32::from(minutes.parse::<u16>().ok()?);
    let seconds = seconds.parse::<f64>().ok().filter(|seconds| (0.0..1e6).contains(seconds))?;
    Duration::try_from_secs_f64(f64::from(minutes) * 60.0 + seconds).ok()
}
