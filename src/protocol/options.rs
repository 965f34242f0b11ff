//! The protocol's `options`: the rule set and the sense of repetition.

use crate::rules::{Repetition, RuleSet, Rules};
use crate::text::quoted;

/// The lines that answer a request, and the rules that hold after it.
pub(super) fn answer(
    request: &str,
    mut rules: Rules,
    usual: Rules,
) -> Result<(String, Rules), String> {
    let request = request.to_ascii_lowercase();
    let name = match request.split_whitespace().collect::<Vec<_>>()[..] {
        [] => {
            return Ok((
                format!("{}\n{}", rule_set_line(rules, usual), repetition_line(rules, usual)),
                rules,
            ));
        }
        ["get", name] => name,
        ["set", name @ "rules", value] => {
            rules.set = choose(RuleSet::ALL, RuleSet::name, value)?;
            name
        }
        ["set", name @ "repetition", value] => {
            rules.repetition = choose(Repetition::ALL, Repetition::name, value)?;
            name
        }
        ["set", name, _] => name,
        _ => return Err("write `options`, `options get NAME` or `options set NAME VALUE`".into()),
    };
    match name {
        "rules" => Ok((rule_set_line(rules, usual), rules)),
        "repetition" => Ok((repetition_line(rules, usual), rules)),
        _ => Err(format!("{} is no option; there are Rules and Repetition", quoted(name))),
    }
}

fn choose<T: Copy>(values: [T; 2], name: fn(T) -> &'static str, word: &str) -> Result<T, String> {
    let chosen = values.into_iter().find(|&value| name(value) == word);
    chosen.ok_or_else(|| {
        format!(
            "{} is no value of this option; write {}",
            quoted(word),
            values.map(name).join(" or ")
        )
    })
}

fn rule_set_line(rules: Rules, usual: Rules) -> String {
    format!(
        "Rules;enum;{};{};{}",
        rules.set.name(),
        usual.set.name(),
        RuleSet::ALL.map(RuleSet::name).join(";")
    )
}

fn repetition_line(rules: Rules, usual: Rules) -> String {
    let choices = Repetition::ALL.map(Repetition::name).join(";");
    format!("Repetition;enum;{};{};{choices}", rules.repetition.name(), usual.repetition.name())
}
