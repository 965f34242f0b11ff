//! The engines of a match, and the terms on which each plays.

use std::path::Path;
use std::time::Duration;

use crate::cli::Failure;
use crate::protocol::contest::Entrant;
use crate::protocol::{Effort, EngineCommand};
use crate::text::quoted;

#[derive(clap::Args)]
#[command(next_help_heading = "Engines (ENGINE is a name or a number from 1; without one, all)")]
pub(in crate::cli) struct Entrants {
    /// A program with its arguments; give two or more
    #[arg(long, value_name = "[NAME=]COMMAND", required = true)]
    engine: Vec<String>,
    /// The time for a move [default: 1]
    #[arg(long, value_name = "[ENGINE=]SECONDS")]
    time: Vec<String>,
    /// The plies to search, in place of a time
    #[arg(long, value_name = "[ENGINE=]N")]
    depth: Vec<String>,
    /// The positions to search, for an engine that takes `bestmove nodes N`
    #[arg(long, value_name = "[ENGINE=]N")]
    nodes: Vec<String>,
    /// One of the protocol's options, such as NumThreads=1
    #[arg(long, value_name = "[ENGINE:]OPTION=VALUE")]
    option: Vec<String>,
    #[command(flatten)]
    timeouts: Timeouts,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Timeouts {
    /// An engine that is so much over its time has hung [default: 5, or 60 without a time]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The time that an engine may take to start [default: 60, or --timeout if that is more]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    start_timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    Effort::read_seconds(text)
        .filter(|time| !time.is_zero())
        .ok_or("write a number of seconds above 0, as in 0.05")
}

fn count(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number from 1")
}

impl Timeouts {
    /// Reads `[NAME=]COMMAND`. An engine that `has_clock` is waited for less long.
    pub fn command(&self, text: &str, has_clock: bool) -> Result<EngineCommand, Failure> {
        let (name, program, arguments) = read_engine(text)?;
        let timeout = self.timeout.unwrap_or(Duration::from_secs(if has_clock { 5 } else { 60 }));
        let start_timeout = self.start_timeout.unwrap_or(timeout.max(Duration::from_secs(60)));
        Ok(EngineCommand { name, program, arguments, options: Vec::new(), timeout, start_timeout })
    }
}

/// The name, the program and its arguments.
fn read_engine(text: &str) -> Result<(String, String, Vec<String>), Failure> {
    let is_name = |name: &str| !name.is_empty() && !name.contains([' ', '/', '\\', '"', '\'']);
    let named = text.split_once('=').filter(|(name, _)| is_name(name));
    let line = named.map_or(text, |(_, line)| line);
    let words = if Path::new(line).is_file() {
        Some(vec![line.to_owned()])
    } else {
        // On Windows a backslash is no escape.
        shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.to_owned() })
    };
    let Some([program, arguments @ ..]) = words.as_deref() else {
        return Err(Failure::of_flag(
            "--engine",
            format!("{} is no command; is a quote not closed?", quoted(text)),
        ));
    };
    let stem = || Path::new(program).file_stem().unwrap_or_default().display().to_string();
    Ok((named.map_or_else(stem, |(name, _)| name.to_owned()), program.clone(), arguments.to_vec()))
}

impl Entrants {
    pub fn entrants(&self) -> Result<Vec<Entrant>, Failure> {
        if self.engine.len() < 2 {
            return Err(Failure::of_flag(
                "--engine",
                "give it twice or more, once for each engine",
            ));
        }
        let names = self.names()?;
        let entrant = |(engine, text): (usize, &String)| {
            let effort = self.effort(engine, &names)?;
            let command = EngineCommand {
                name: names[engine].clone(),
                options: self.options(engine, &names)?,
                ..self.timeouts.command(text, matches!(effort, Effort::Time(_)))?
            };
            Ok(Entrant { command, effort })
        };
        self.engine.iter().enumerate().map(entrant).collect()
    }

    /// Engines of one name get their numbers too.
    fn names(&self) -> Result<Vec<String>, Failure> {
        let given = self.engine.iter().map(|text| Ok(read_engine(text)?.0));
        let given: Vec<_> = given.collect::<Result<_, Failure>>()?;
        let unique = |(number, name): (usize, &String)| {
            let namesakes = given.iter().filter(|other| other.eq_ignore_ascii_case(name));
            if namesakes.count() > 1 { format!("{name}-{number}") } else { name.clone() }
        };
        Ok((1..).zip(&given).map(unique).collect())
    }

    /// One that names the engine overrides one for all.
    fn effort(&self, engine: usize, names: &[String]) -> Result<Effort, Failure> {
        type Reader = fn(&str) -> Result<Effort, &'static str>;
        let flags: [(_, _, Reader); 3] = [
            ("--time", &self.time, |text| seconds(text).map(Effort::Time)),
            ("--depth", &self.depth, |text| count(text).map(|plies| Effort::Depth(plies as usize))),
            ("--nodes", &self.nodes, |text| count(text).map(|nodes| Effort::Nodes(nodes.into()))),
        ];
        let mut own = None;
        let mut shared = None;
        for (flag, values, read) in flags {
            for text in values {
                let (whose, value) = addressee(flag, text, '=', names)?;
                let effort = read(value).map_err(|reason| Failure::of_flag(flag, reason))?;
                let slot = if whose.is_some() { &mut own } else { &mut shared };
                if whose.is_none_or(|whose| whose == engine) && slot.replace(effort).is_some() {
                    let reason = format!(
                        "{} has two limits; say whose each is, as in {flag} 2={value}",
                        names[engine]
                    );
                    return Err(Failure::of_flag(flag, reason));
                }
            }
        }
        Ok(own.or(shared).unwrap_or(Effort::Time(Duration::from_secs(1))))
    }

    fn options(&self, engine: usize, names: &[String]) -> Result<Vec<(String, String)>, Failure> {
        let mut options = Vec::new();
        for text in &self.option {
            let pair = text.split_once('=').filter(|_| !text.contains(char::is_control));
            let (name, value) =
                pair.ok_or_else(|| Failure::of_flag("--option", "write it as NumThreads=1"))?;
            let (whose, name) = addressee("--option", name, ':', names)?;
            if whose.is_none_or(|whose| whose == engine) {
                options.push((name.to_owned(), value.to_owned()));
            }
        }
        Ok(options)
    }
}

/// The engine that a value names before a mark, if it names one, and the rest.
fn addressee<'a>(
    flag: &str,
    text: &'a str,
    mark: char,
    names: &[String],
) -> Result<(Option<usize>, &'a str), Failure> {
    let Some((word, rest)) = text.split_once(mark) else { return Ok((None, text)) };
    let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(word));
    let by_number = (1..=names.len()).position(|number| number.to_string() == word);
    let engine = by_name.or(by_number).ok_or_else(|| {
        Failure::of_flag(
            flag,
            format!("no engine is called {}; they are {}", quoted(word), names.join(" and ")),
        )
    })?;
    Ok((Some(engine), rest))
}
