//! The protocol's `options`: the rule set and the sense of repetition.

use crate::replay::GameInProgress;
use crate::rules::{Move, Repetition, RuleSet, Rules, Variant};
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Settings {
    pub rule_set: RuleSet,
    /// None for viewers that know no draw by repetition.
    pub repetition: Option<Repetition>,
}

pub(crate) fn repetition_name(repetition: Option<Repetition>) -> &'static str {
    repetition.map_or("off", Repetition::name)
}

impl Settings {
    pub const REPETITIONS: [Option<Repetition>; 3] =
        [Some(Repetition::Symmetric), Some(Repetition::Fixed), None];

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
            ["set", name @ "rules", value] => {
                self.rule_set = choose(RuleSet::ALL, RuleSet::name, value)?;
                name
            }
            ["set", name @ "repetition", value] => {
                self.repetition = choose(Self::REPETITIONS, repetition_name, value)?;
                name
            }
            ["get", name] | ["set", name, _] => name,
            _ => {
                return Err(
                    "write `options`, `options get NAME` or `options set NAME VALUE`".into()
                );
            }
        };
        let [rules, repetition] = self.lines(usual);
        match name {
            "rules" => Ok((rules, self)),
            "repetition" => Ok((repetition, self)),
            _ => Err(format!("{} is no option; there are Rules and Repetition", quoted(name))),
        }
    }

    fn lines(self, usual: Self) -> [String; 2] {
        let sets =
            [self.rule_set, usual.rule_set].into_iter().chain(RuleSet::ALL).map(RuleSet::name);
        let senses = [self.repetition, usual.repetition]
            .into_iter()
            .chain(Self::REPETITIONS)
            .map(repetition_name);
        [("Rules", sets.collect::<Vec<_>>()), ("Repetition", senses.collect())]
            .map(|(name, values)| format!("{name};enum;{}", values.join(";")))
    }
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
