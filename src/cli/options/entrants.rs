//! The two engines of a match, and the terms on which each plays.

use std::path::Path;
use std::time::Duration;

use crate::cli::Failure;
use crate::protocol::{Effort, Entrant};
use crate::text::quoted;

#[derive(clap::Args)]
#[command(next_help_heading = "Engines (ENGINE is a name, or 1 or 2; without one, both)")]
pub(in crate::cli) struct Entrants {
    /// A program with its arguments; give two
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
    /// An engine that is so much over its time has hung [default: 5, or 60 without a time]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    Effort::read_seconds(text)
        .filter(|time| !time.is_zero())
        .ok_or("write a number of seconds above 0, as in 0.05")
}

fn count(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("write a whole number from 1")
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
    pub fn entrants(&self) -> Result<[Entrant; 2], Failure> {
        let [first, second] = &self.engine[..] else {
            return Err(Failure::of_flag("--engine", "give it twice, once for each engine"));
        };
        let mut engines = [read_engine(first)?, read_engine(second)?];
        if engines[0].0.eq_ignore_ascii_case(&engines[1].0) {
            for (number, (name, ..)) in (1..).zip(&mut engines) {
                *name += &format!("-{number}");
            }
        }
        let names = engines.each_ref().map(|(name, ..)| name.clone());
        let entrant = |engine: usize| -> Result<_, Failure> {
            let (name, program, arguments) = engines[engine].clone();
            let effort = self.effort(engine, &names)?;
            let usual = Duration::from_secs(if matches!(effort, Effort::Time(_)) { 5 } else { 60 });
            let options = self.options(engine, &names)?;
            Ok(Entrant {
                name,
                program,
                arguments,
                effort,
                options,
                patience: self.timeout.unwrap_or(usual),
            })
        };
        Ok([entrant(0)?, entrant(1)?])
    }

    /// One that names the engine overrides one for both.
    fn effort(&self, engine: usize, names: &[String; 2]) -> Result<Effort, Failure> {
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

    fn options(
        &self,
        engine: usize,
        names: &[String; 2],
    ) -> Result<Vec<(String, String)>, Failure> {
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
    names: &[String; 2],
) -> Result<(Option<usize>, &'a str), Failure> {
    let Some((word, rest)) = text.split_once(mark) else { return Ok((None, text)) };
    let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(word));
    let engine =
        by_name.or(["1", "2"].iter().position(|&number| number == word)).ok_or_else(|| {
            Failure::of_flag(
                flag,
                format!("no engine is called {}; they are {}", quoted(word), names.join(" and ")),
            )
        })?;
    Ok((Some(engine), rest))
}
