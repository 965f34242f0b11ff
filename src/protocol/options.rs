//! The protocol's `options`: what an engine declares, and the values that a viewer gives them.

use std::fmt;
use std::ops::RangeInclusive;

use crate::notation::ParseError;
use crate::text::quoted;

/// The value of an option.
#[derive(Clone, Debug, PartialEq)]
pub enum OptionValue {
    /// `True` or `False`.
    Flag(bool),
    /// A whole number. Viewers keep it in 32 bits.
    Integer(i32),
    /// Any number.
    Real(f64),
    /// One of some words.
    Choice(String),
}

/// An option that an engine declares, with its present value. It is displayed as the protocol lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct EngineOption {
    name: String,
    value: OptionValue,
    usual: OptionValue,
    allowed: Allowed,
}

#[derive(Clone, Debug, PartialEq)]
enum Allowed {
    Flags,
    Integers(RangeInclusive<i32>),
    Reals(RangeInclusive<f64>),
    Choices(Vec<String>),
}

/// All options of an engine. Their names hold in any letter case.
#[derive(Clone, Debug, PartialEq)]
pub struct Options(Vec<EngineOption>);

impl EngineOption {
    /// One that is on or off.
    pub fn flag(name: &str, usual: bool) -> Self {
        Self::new(name, OptionValue::Flag(usual), Allowed::Flags)
    }

    /// A whole number in a range.
    pub fn integer(name: &str, usual: i32, range: RangeInclusive<i32>) -> Self {
        Self::new(name, OptionValue::Integer(usual), Allowed::Integers(range))
    }

    /// Any number in a range.
    pub fn real(name: &str, usual: f64, range: RangeInclusive<f64>) -> Self {
        Self::new(name, OptionValue::Real(usual), Allowed::Reals(range))
    }

    /// One of some words.
    pub fn choice(name: &str, usual: &str, choices: impl IntoIterator<Item: Into<String>>) -> Self {
        let choices = choices.into_iter().map(Into::into).collect();
        Self::new(name, OptionValue::Choice(usual.into()), Allowed::Choices(choices))
    }

    fn new(name: &str, usual: OptionValue, allowed: Allowed) -> Self {
        Self { name: name.into(), value: usual.clone(), usual, allowed }
    }

    /// Its name, as it was declared.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its present value.
    pub fn value(&self) -> &OptionValue {
        &self.value
    }

    /// Refuses a declaration that no viewer could read.
    fn check(&self) -> Result<(), String> {
        let choices =
            if let Allowed::Choices(choices) = &self.allowed { &choices[..] } else { &[] };
        let is_separator =
            |letter: char| letter == ';' || letter.is_whitespace() || letter.is_control();
        let mut words = [&self.name].into_iter().chain(choices);
        if let Some(word) = words.find(|word| word.is_empty() || word.contains(is_separator)) {
            return Err(format!("{} must be one word, without `;`", quoted(word)));
        }
        self.allowed.read(&self.usual.to_string()).map(drop)
    }
}

impl Allowed {
    fn read(&self, word: &str) -> Result<OptionValue, String> {
        let value = match self {
            Self::Flags => word.to_ascii_lowercase().parse().ok().map(OptionValue::Flag),
            Self::Integers(range) => {
                word.parse().ok().filter(|number| range.contains(number)).map(OptionValue::Integer)
            }
            Self::Reals(range) => {
                word.parse().ok().filter(|number| range.contains(number)).map(OptionValue::Real)
            }
            Self::Choices(choices) => {
                let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(word));
                chosen.cloned().map(OptionValue::Choice)
            }
        };
        value.ok_or_else(|| format!("{} is no value of this option; write {self}", quoted(word)))
    }
}

impl Options {
    pub(super) fn new(declared: Vec<EngineOption>) -> Result<Self, ParseError> {
        let mut options = Self(Vec::new());
        for option in declared {
            let refuse =
                |reason| ParseError(format!("the option {}: {reason}", quoted(&option.name)));
            option.check().map_err(refuse)?;
            if options.place(&option.name).is_ok() {
                return Err(refuse("the engine has one of this name already".into()));
            }
            options.0.push(option);
        }
        Ok(options)
    }

    /// The present value of an option, if the engine has it.
    pub fn get(&self, name: &str) -> Option<&OptionValue> {
        self.place(name).ok().map(|place| &self.0[place].value)
    }

    /// All of them, in the order in which the protocol lists them.
    pub fn iter(&self) -> impl Iterator<Item = &EngineOption> {
        self.0.iter()
    }

    /// The value of a whole number that is never negative, or else 0.
    pub(super) fn count(&self, name: &str) -> usize {
        match self.get(name) {
            Some(&OptionValue::Integer(number)) => usize::try_from(number).unwrap_or(0),
            _ => 0,
        }
    }

    /// Obeys what follows `options`, and gives the lines of the answer.
    pub(super) fn answer(&mut self, request: &str) -> Result<String, String> {
        let is = |word: &str, verb| word.eq_ignore_ascii_case(verb);
        match request.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Ok(self.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")),
            [verb, name] if is(verb, "get") => Ok(self.0[self.place(name)?].to_string()),
            [verb, name, word] if is(verb, "set") => {
                let place = self.place(name)?;
                let option = &mut self.0[place];
                option.value = option.allowed.read(word)?;
                Ok(option.to_string())
            }
            _ => Err("write `options`, `options get NAME` or `options set NAME VALUE`".into()),
        }
    }

    fn place(&self, name: &str) -> Result<usize, String> {
        let place = self.iter().position(|option| option.name.eq_ignore_ascii_case(name));
        place.ok_or_else(|| format!("{} is no option; `options` lists them", quoted(name)))
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(is_on) => f.write_str(if *is_on { "True" } else { "False" }),
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
            Self::Choice(word) => word.fmt(f),
        }
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flags => f.write_str("True or False"),
            Self::Integers(range) => {
                write!(f, "a whole number from {} to {}", range.start(), range.end())
            }
            Self::Reals(range) => write!(f, "a number from {} to {}", range.start(), range.end()),
            Self::Choices(choices) => f.write_str(&choices.join(" or ")),
        }
    }
}

impl fmt::Display for EngineOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, usual, allowed } = self;
        let (kind, limits) = match allowed {
            Allowed::Flags => ("bool", String::new()),
            Allowed::Integers(range) => ("int", format!(";{};{}", range.start(), range.end())),
            Allowed::Reals(range) => ("double", format!(";{};{}", range.start(), range.end())),
            Allowed::Choices(choices) => ("enum", format!(";{}", choices.join(";"))),
        };
        write!(f, "{name};{kind};{value};{usual}{limits}")
    }
}
