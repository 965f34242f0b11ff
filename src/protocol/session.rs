//! Answers the commands of the Universal Hive Protocol. A command that is refused changes nothing.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use super::{Bot, Candidate, Effort, EngineOption, Options, Progress, Request, Stop};
use crate::notation::{ParseError, explain_bad_move};
use crate::replay::{GameInProgress, Start};
use crate::rules::{Move, Position, Repetition, RuleSet, Rules, Violation};
use crate::text::{is_blank, printable, quoted, trimmed};

/// More lines than any position has moves.
const MAX_LINES: i32 = 1_000;

/// The senses of repetition. `None` is for viewers that know no such draw.
pub(crate) const REPETITIONS: [Option<Repetition>; 3] =
    [Some(Repetition::Symmetric), Some(Repetition::Fixed), None];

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

pub(super) enum Refusal {
    Move(String),
    Other(String),
}

impl<T: Into<String>> From<T> for Refusal {
    fn from(reason: T) -> Self {
        Self::Other(reason.into())
    }
}

/// How a command hears from the outside, and is heard.
pub(super) struct CommandLink<'a> {
    pub number: u64,
    /// A search counts its time from here.
    pub arrived: Instant,
    pub progress: &'a Arc<Progress>,
    pub report: &'a mut dyn FnMut(&str),
}

pub(super) struct Session<'a> {
    pub bot: &'a mut dyn Bot,
    options: Options,
    game: Option<GameInProgress>,
}

impl<'a> Session<'a> {
    pub fn new(
        bot: &'a mut dyn Bot,
        rule_set: RuleSet,
        repetition: Option<Repetition>,
    ) -> Result<Self, ParseError> {
        let own = [
            EngineOption::choice("Rules", rule_set.name(), RuleSet::ALL.map(RuleSet::name)),
            EngineOption::choice(
                "Repetition",
                repetition_name(repetition),
                REPETITIONS.map(repetition_name),
            ),
            EngineOption::integer("Lines", 1, 1..=MAX_LINES),
        ];
        let options = Options::new(own.into_iter().chain(bot.options()).collect())?;
        bot.configure(&options);
        Ok(Self { bot, options, game: None })
    }

    pub fn greeting(&self) -> String {
        format!("id {}\nMosquito;Ladybug;Pillbug", printable(&self.bot.name()))
    }

    /// The lines that answer a command, without the closing `ok`.
    pub fn answer(&mut self, line: &str, link: CommandLink) -> Result<String, Refusal> {
        let (command, argument) = line.split_once(is_blank).unwrap_or((line, ""));
        match (command.to_ascii_lowercase().as_str(), trimmed(argument)) {
            ("info", "") => Ok(self.greeting()),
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
        self.game.as_mut().ok_or(NO_GAME.into())
    }

    fn new_game(&mut self, text: &str) -> Result<String, Refusal> {
        let start =
            Start::from_game_string(if text.is_empty() { "Base" } else { text }, Rules::default());
        let start = start.map_err(|error| error.to_string())?;
        let game = load(start.origin, start.moves, &self.options)?;
        self.bot.new_game(&game)?;
        Ok(self.game.insert(game).to_string())
    }

    fn best_move(&mut self, effort: Effort, link: CommandLink) -> Result<String, Refusal> {
        let request = request(self.game.as_ref(), effort, 1, link)?;
        let position = request.game.position();
        let best = self.bot.best_move(request)?;
        check_line(position, &[best])?;
        Ok(position.spell(best))
    }

    fn analyze(&mut self, effort: Effort, link: CommandLink) -> Result<String, Refusal> {
        let wanted = self.options.count("Lines");
        let request = request(self.game.as_ref(), effort, wanted, link)?;
        let mut position = request.game.position().clone();
        let mut seen = HashSet::new();
        let mut lines = Vec::new();
        for candidate in self.bot.analyze(request)? {
            let first = check_line(&position, &candidate.moves)?;
            if !(0.0..=1.0).contains(&candidate.chance) {
                return Err(
                    format!("the bot's chance {} is not from 0 to 1", candidate.chance).into()
                );
            } else if lines.len() < wanted && seen.insert(position.id_after(first)) {
                lines.push(format!(
                    "cand {} | {}",
                    position.spell(first),
                    describe(&position, &candidate)
                ));
            }
        }
        if lines.is_empty() { Err(NO_MOVE.into()) } else { Ok(lines.join("\n")) }
    }

    fn options(&mut self, request: &str) -> Result<String, Refusal> {
        let mut options = self.options.clone();
        let lines = options.answer(request)?;
        if options != self.options {
            if let Some(game) = &mut self.game {
                *game = load(game.start(), game.moves(), &options)?;
            }
            self.bot.configure(&options);
            self.options = options;
        }
        Ok(lines)
    }
}

const NO_GAME: &str = "there is no game; start one with `newgame`";
const NO_MOVE: &str = "the bot has given no move";

/// The name of a sense of repetition, as a value of the option `Repetition`.
pub fn repetition_name(repetition: Option<Repetition>) -> &'static str {
    repetition.map_or("off", Repetition::name)
}

/// The opposite of [`repetition_name`].
///
/// # Errors
///
/// No sense has this name.
pub fn parse_repetition(name: &str) -> Result<Option<Repetition>, ParseError> {
    ParseError::choose(name, "sense of repetition", REPETITIONS, repetition_name)
}

/// A game of moves that the standard rules allow. Further moves follow the rules of the options.
fn load(
    start: Position,
    moves: impl IntoIterator<Item = Move>,
    options: &Options,
) -> Result<GameInProgress, String> {
    let chosen = |name| options.get(name).map(ToString::to_string).unwrap_or_default();
    let rule_set = chosen("Rules").parse().unwrap_or_default();
    let repetition = parse_repetition(&chosen("Repetition")).unwrap_or_default();
    let mut game =
        GameInProgress::from_position(start, Rules::new(rule_set, repetition.unwrap_or_default()));
    if repetition.is_none() {
        game = game.ignoring_repetition();
    }
    for (ply, played) in (1..).zip(moves) {
        game.play_recorded(played)
            .map_err(|rule| format!("ply {ply}: {rule} [{}]", rule.code()))?;
    }
    Ok(game)
}

fn request<'a, 'b: 'a>(
    game: Option<&'a GameInProgress>,
    effort: Effort,
    lines: usize,
    link: CommandLink<'b>,
) -> Result<Request<'a>, Refusal> {
    let game = game.ok_or(NO_GAME)?;
    open_position(game)?;
    let deadline = effort.deadline(link.arrived);
    let stop = Stop { progress: link.progress.clone(), command: link.number, deadline };
    Ok(Request { game, effort, lines, stop, report: link.report })
}

/// The first move of a bot's line, if all its moves are legal.
fn check_line(position: &Position, moves: &[Move]) -> Result<Move, String> {
    let mut position = position.clone();
    for &played in moves {
        position
            .play(played)
            .map_err(|rule| format!("the bot's move is illegal: {rule} [{}]", rule.code()))?;
    }
    moves.first().copied().ok_or_else(|| NO_MOVE.into())
}

fn read_effort(text: &str) -> Result<Effort, &'static str> {
    Effort::read(text)
        .ok_or("give the effort as `time 00:00:05`, `seconds 0.5`, `depth 3` or `nodes 100000`")
}

pub(super) fn describe(position: &Position, line: &Candidate) -> String {
    let moves = position.spell_line(line.moves.iter().copied());
    format!("winprob {:.1} | pv {}", 100.0 * line.chance, moves.join(";"))
}

/// The position, unless the game is over.
fn open_position(game: &GameInProgress) -> Result<&Position, Refusal> {
    match game.outcome() {
        Some(outcome) => Err(format!("the game is over: it is {}", outcome.phrase()).into()),
        None => Ok(game.position()),
    }
}

fn play(game: &mut GameInProgress, text: &str) -> Result<String, Refusal> {
    game.check_length().map_err(|fault| fault.to_string())?;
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
