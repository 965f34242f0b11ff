//! The protocol's `options`: the rules, and how the engine searches.

use std::ops::RangeInclusive;

use crate::replay::GameInProgress;
use crate::rules::{Move, Repetition, RuleSet, Rules, Variant};
use crate::search::{Engine, Level};
use crate::text::quoted;

/// More lines than any position has moves.
const MAX_LINES: u32 = 1_000;
/// Viewers keep an option in a signed 32-bit number.
const MAX_SEED: u32 = i32::MAX as u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Settings {
    pub rule_set: RuleSet,
    /// None for viewers that know no draw by repetition.
    pub repetition: Option<Repetition>,
    pub threads: u32,
    /// The size of the table in MiB.
    pub hash: u32,
    /// How many moves `analyze` gives.
    pub lines: u32,
    /// It limits `bestmove`, and not `analyze`.
    pub level: Level,
    /// It varies the play of the levels below the highest.
    pub seed: u32,
    /// Whether a search reports each depth as it ends.
    pub progress: bool,
}

pub(crate) fn repetition_name(repetition: Option<Repetition>) -> &'static str {
    repetition.map_or("off", Repetition::name)
}

impl Settings {
    pub const REPETITIONS: [Option<Repetition>; 3] =
        [Some(Repetition::Symmetric), Some(Repetition::Fixed), None];

    pub const THREADS: RangeInclusive<u32> = 1..=Engine::MAX_THREADS as u32;
    pub const HASH: RangeInclusive<u32> = 1..=Engine::MAX_HASH as u32;
    pub const LINES: RangeInclusive<u32> = 1..=MAX_LINES;
    pub const LEVELS: RangeInclusive<u32> = 1..=Level::FULL.number() as u32;
    pub const SEEDS: RangeInclusive<u32> = 0..=MAX_SEED;

    pub(super) fn apply_to(self, engine: &mut Engine) {
        engine.set_repetition(self.repetition);
        engine.set_threads(self.threads as usize);
        engine.set_hash(self.hash as usize);
    }

    /// A game of these moves under these settings, or why they do not allow it.
    pub(super) fn replay(
        self,
        variant: Variant,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<GameInProgress, String> {
        let rules = Rules::new(self.rule_set, self.repetition.unwrap_or_default());
        let mut game = match self.repetition {
            Some(_) => GameInProgress::new(variant, rules),
            None => GameInProgress::ignoring_repetition(variant, rules),
        };
        for (ply, played) in (1..).zip(moves) {
            game.play(played).map_err(|rule| format!("ply {ply}: {rule} [{}]", rule.code()))?;
        }
        Ok(game)
    }

    /// The lines that answer a request, and the settings that hold after it.
    pub(super) fn answer(mut self, request: &str, usual: Self) -> Result<(String, Self), String> {
        let request = request.to_ascii_lowercase();
        let name = match request.split_whitespace().collect::<Vec<_>>()[..] {
            [] => return Ok((self.lines(usual).join("\n"), self)),
            ["get", name] => name,
            ["set", name, value] => {
                self.set(name, value)?;
                name
            }
            _ => {
                return Err(
                    "write `options`, `options get NAME` or `options set NAME VALUE`".into()
                );
            }
        };
        let start = format!("{name};");
        let line = self
            .lines(usual)
            .into_iter()
            .find(|line| line.to_ascii_lowercase().starts_with(&start));
        Ok((
            line.ok_or_else(|| format!("{} is no option; `options` lists them", quoted(name)))?,
            self,
        ))
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "rules" => self.rule_set = choose(RuleSet::ALL, RuleSet::name, value)?,
            "repetition" => self.repetition = choose(Self::REPETITIONS, repetition_name, value)?,
            "threads" => self.threads = number_in(Self::THREADS, value)?,
            "hash" => self.hash = number_in(Self::HASH, value)?,
            "lines" => self.lines = number_in(Self::LINES, value)?,
            "level" => {
                self.level = Level::new(number_in(Self::LEVELS, value)? as u8).unwrap_or_default()
            }
            "seed" => self.seed = number_in(Self::SEEDS, value)?,
            "progress" => {
                self.progress =
                    choose([true, false], |is_on| if is_on { "true" } else { "false" }, value)?
            }
            _ => {}
        }
        Ok(())
    }

    /// Each has the name, the type, the value, the usual value, and the values that are allowed.
    fn lines(self, usual: Self) -> [String; 8] {
        let sets = [self.rule_set, usual.rule_set].into_iter().chain(RuleSet::ALL);
        let senses = [self.repetition, usual.repetition].into_iter().chain(Self::REPETITIONS);
        let integer = |name: &str, value: fn(Self) -> u32, range: RangeInclusive<u32>| {
            format!("{name};int;{};{};{};{}", value(self), value(usual), range.start(), range.end())
        };
        let flag = |is_on| if is_on { "True" } else { "False" };
        [
            format!("Rules;enum;{}", sets.map(RuleSet::name).collect::<Vec<_>>().join(";")),
            format!(
                "Repetition;enum;{}",
                senses.map(repetition_name).collect::<Vec<_>>().join(";")
            ),
            integer("Threads", |settings| settings.threads, Self::THREADS),
            integer("Hash", |settings| settings.hash, Self::HASH),
            integer("Lines", |settings| settings.lines, Self::LINES),
            integer("Level", |settings| settings.level.number().into(), Self::LEVELS),
            integer("Seed", |settings| settings.seed, Self::SEEDS),
            format!("Progress;bool;{};{}", flag(self.progress), flag(usual.progress)),
        ]
    }
}

fn number_in(range: RangeInclusive<u32>, word: &str) -> Result<u32, String> {
    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        format!(
            "{} is no value of this option; write a number from {least} to {most}",
            quoted(word)
        )
    })
}

fn choose<T: Copy, const N: usize>(
    values: [T; N],
    name: fn(T) -> &'static str,
    word: &str,
) -> Result<T, String> {
    let chosen = values.into_iter().find(|&value| name(value) == word);
    chosen.ok_or_else(|| {
        format!(
            "{} is no value of this option; write {}",
            quoted(word),
            values.map(name).join(" or ")
        )
    })
}
