//! What a comment holds besides a person's prose. As in chess, it is written as `[%name value]`.

use std::fmt;
use std::time::Duration;

use super::Mark;
use crate::rules::Hex;
use crate::text::{printable, trimmed};

/// A longer time is written as this, which is over 30,000 years.
const LONGEST_TIME: Duration = Duration::from_secs(1_000_000_000_000);

/// Data in a comment. It is displayed as in PGN, without the brackets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// `%arrow 0,1 2,1`
    Arrow(Arrow),
    /// `%clk 0:04:57`: the time that the mover has left.
    Clock(Duration),
    /// `%emt 0:00:07`: the time spent on the move.
    Elapsed(Duration),
    /// `%review chance=0.26 mark=??: White 26%. Blunder.`
    Review(ReviewNote),
    /// `%engine`: a review has added the side line that ends here.
    EngineLine,
    /// `%end`: the game is over here, so further moves are analysis.
    End,
    /// `%prose`: a person wrote the comments, although they read like a review of release 1.1 or 1.2.
    Prose,
    /// Any other, such as `%eval 0.3`, without its `%`.
    Other(String),
}

/// A drawing on a position, in the coordinates of that position's string. One that ends where it
/// starts is a ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// Its tail.
    pub from: Hex,
    /// Its head.
    pub to: Hex,
}

/// What a review says of a move and of the position after it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReviewNote {
    /// White's chance, from 0 to 1.
    pub chance: Option<f64>,
    /// The engine's mark of the move.
    pub mark: Option<Mark>,
    /// Its sentences.
    pub text: String,
    /// Whether that mark also stands on the move, as it does unless a person has marked the move.
    pub(crate) has_marked_move: bool,
}

impl Command {
    /// Reads what stands between `[%` and `]`.
    pub(super) fn read(text: &str) -> Self {
        let text = trimmed(text);
        let known = match text.split_once([' ', '\n']).unwrap_or((text, "")) {
            ("arrow", value) => Arrow::read(value).map(Self::Arrow),
            ("clk", value) => read_time(value).map(Self::Clock),
            ("emt", value) => read_time(value).map(Self::Elapsed),
            ("review", value) => ReviewNote::read(value).map(Self::Review),
            ("engine", "") => Some(Self::EngineLine),
            ("end", "") => Some(Self::End),
            ("prose", "") => Some(Self::Prose),
            _ => None,
        };
        known.unwrap_or_else(|| Self::Other(bracketless(text)))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrow(Arrow { from, to }) => {
                write!(f, "%arrow {},{} {},{}", from.q, from.r, to.q, to.r)
            }
            Self::Clock(time) => write!(f, "%clk {}", spell_time(*time)),
            Self::Elapsed(time) => write!(f, "%emt {}", spell_time(*time)),
            Self::Review(note) => {
                let key = if note.has_marked_move { "mark" } else { "grade" };
                let chance = note.chance.map(|chance| format!("chance={chance}"));
                let mark = note.mark.as_ref().map(|mark| format!("{key}={mark}"));
                let fields: Vec<_> = chance.into_iter().chain(mark).collect();
                write!(f, "%review {}: {}", fields.join(" "), bracketless(&note.text))
            }
            Self::EngineLine => f.write_str("%engine"),
            Self::End => f.write_str("%end"),
            Self::Prose => f.write_str("%prose"),
            Self::Other(text) => write!(f, "%{}", bracketless(text)),
        }
    }
}

impl Arrow {
    fn read(text: &str) -> Option<Self> {
        let cell = |text: &str| {
            let (q, r) = text.split_once(',')?;
            Some(Hex::new(q.parse().ok()?, r.parse().ok()?))
        };
        let (from, to) = text.split_once(' ')?;
        Some(Self { from: cell(from)?, to: cell(to)? })
    }
}

impl ReviewNote {
    fn read(text: &str) -> Option<Self> {
        let (fields, text) = text.split_once(':')?;
        let mut note = Self { text: bracketless(trimmed(text)), ..Self::default() };
        for field in fields.split_whitespace() {
            match field.split_once('=')? {
                ("chance", value) => {
                    let is_chance = |chance: &f64| (0.0..=1.0).contains(chance);
                    note.chance = Some(value.parse().ok().filter(is_chance)?);
                }
                (key @ ("mark" | "grade"), value) => {
                    note.mark = Some(Mark::read(value)?);
                    note.has_marked_move = key == "mark";
                }
                _ => return None,
            }
        }
        Some(note)
    }
}

/// Reads `1:04:57.3`, to a thousandth of a second.
pub(super) fn read_time(text: &str) -> Option<Duration> {
    let add = |seconds: f64, part: &str| {
        Some(60.0 * seconds + part.parse::<f64>().ok().filter(|part| *part >= 0.0)?)
    };
    let seconds = trimmed(text)
        .split(':')
        .try_fold(0.0, add)
        .filter(|seconds| *seconds <= LONGEST_TIME.as_secs_f64())?;
    Some(Duration::from_millis((1000.0 * seconds).round() as u64))
}

fn spell_time(time: Duration) -> String {
    let time = time.min(LONGEST_TIME);
    let seconds = time.as_secs();
    let fraction = format!(".{:03}", time.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// The text on one line, with round brackets for all others.
pub(super) fn bracketless(text: &str) -> String {
    printable(text).replace(['[', '{'], "(").replace([']', '}'], ")")
}

/// Prose on one line and without brackets, from which [`split`] restores every character.
pub(super) fn escaped(prose: &str) -> String {
    let escape = |character: char| {
        let plain = character.to_string();
        match character {
            '\n' => "[%br]".to_owned(),
            _ if bracketless(&plain) != plain => {
                format!("[%char {:X}]", u32::from(character))
            }
            _ => plain,
        }
    };
    prose.chars().map(escape).collect()
}

/// The prose of a comment, and its commands.
pub(super) fn split(mut comment: &str) -> (String, Vec<Command>) {
    let mut prose = String::new();
    let mut commands = Vec::new();
    while let Some((before, after)) = comment.split_once("[%")
        && let Some((inner, rest)) = after.split_once(']')
    {
        prose += before;
        comment = rest;
        let code = inner.strip_prefix("char ").and_then(|code| u32::from_str_radix(code, 16).ok());
        match code.and_then(char::from_u32) {
            Some(character) => prose.push(character),
            None if inner == "br" => prose.push('\n'),
            None if inner.starts_with(|first: char| first.is_ascii_alphabetic()) => {
                commands.push(Command::read(inner));
                prose.truncate(prose.strip_suffix(' ').map_or(prose.len(), str::len));
            }
            None => prose.extend(["[%", inner, "]"]),
        }
    }
    (prose + comment, commands)
}
