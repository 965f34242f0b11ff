//! `hivetool uhp`

use std::io::{self, BufRead, Read, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Instant;

use crate::cli::Failure;
use crate::cli::options::{one_of, rule_set_parser};
use crate::cli::output::Output;
use crate::protocol::{Refusal, SearchLink, Session, Settings, repetition_name};
use crate::record::MAX_BYTES;
use crate::rules::{Repetition, RuleSet};
use crate::search::net::Net;
use crate::search::{Engine, Level};
use crate::store::interrupt;
use crate::text::{printable, trimmed};

/// Play as an engine, over the Universal Hive Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = "\
Its command `help` lists the others. Ctrl-C or `stop` ends a search with the best move so far.

Examples:
  hivetool uhp --threads 4
  hivetool uhp --level 3 --seed 7
  hivetool uhp --rules standard --repetition off")]
pub(in crate::cli) struct Args {
    /// From 1, for someone who has just learned the rules, to 10, which is full strength
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = within(Settings::LEVELS))]
    level: u32,
    /// Vary the play of levels 1 to 9
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = within(Settings::SEEDS))]
    seed: u32,
    /// Search on N threads when a time is given
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(Settings::THREADS))]
    threads: u32,
    /// Under tournament rules no queen opens, and a repetition ends the game
    #[arg(long, value_parser = rule_set_parser(), default_value = "tournament", ignore_case = true)]
    rules: RuleSet,
    /// Compare positions up to symmetry or cell by cell, or know no such draw
    #[arg(long, value_name = "SENSE", default_value = "symmetric", ignore_case = true)]
    #[arg(value_parser = one_of(Settings::REPETITIONS, repetition_name))]
    repetition: ::std::option::Option<Repetition>,
    /// Play with weights that this release's training program has made
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

fn within(range: RangeInclusive<u32>) -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(*range.start())..=i64::from(*range.end()))
}

/// The number of the last line that was read, and of the last whose search is cancelled.
static READ: AtomicU64 = AtomicU64::new(0);
static CANCELLED: AtomicU64 = AtomicU64::new(0);
static ANSWERED: AtomicU64 = AtomicU64::new(0);

/// A command with the moment of its arrival; `None` if it is too long.
type Line = io::Result<(Option<String>, Instant)>;

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let settings = Settings {
            rule_set: self.rules,
            repetition: self.repetition,
            threads: self.threads,
            hash: Engine::USUAL_HASH as u32,
            lines: 1,
            level: Level::new(self.level as u8).unwrap_or_default(),
            seed: self.seed,
            progress: false,
        };
        let mut session = Session::new(settings, self.engine()?);
        let mut out = Output::stdout();
        // Viewers cancel a search with Ctrl-C, which at any other time ends the program.
        interrupt::absorb(|| ANSWERED.load(SeqCst) < cancel());
        let (sender, lines) = sync_channel(16);
        std::thread::Builder::new().spawn(move || listen(&sender)).map_err(unreadable)?;
        let mut answer = Ok(Session::greeting());
        for number in 1.. {
            match answer {
                Ok(lines) => writeln!(out, "{lines}\nok"),
                Err(Refusal::Move(reason)) => {
                    writeln!(out, "invalidmove {}\nok", printable(&reason))
                }
                Err(Refusal::Other(reason)) => writeln!(out, "err {}\nok", printable(&reason)),
            }?;
            ANSWERED.store(number - 1, SeqCst);
            out.flush()?;
            let is_ready = Instant::now();
            let Ok(line) = lines.recv() else { break };
            let (line, arrived) = line.map_err(unreadable)?;
            answer = match line.as_deref().map(trimmed) {
                Some(line) => {
                    let link = SearchLink {
                        arrived: arrived.max(is_ready),
                        is_cancelled: &|| CANCELLED.load(SeqCst) >= number,
                        // If this fails, so will the answer.
                        report: &mut |line| _ = writeln!(out, "{line}").and_then(|()| out.flush()),
                    };
                    session.answer(line, link)
                }
                None => Err("the line is longer than 16 MiB, which is hivetool's limit".into()),
            };
        }
        Ok(())
    }

    fn engine(&self) -> Result<Engine, Failure> {
        let Some(path) = &self.weights else { return Ok(Engine::new()) };
        let fail = |reason: &dyn std::fmt::Display| {
            Failure::of_flag("--weights", format!("{}: {reason}", path.display()))
        };
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64).read_to_end(&mut bytes));
        read.map_err(|error| fail(&error))?;
        let net = Net::from_bytes(&bytes).map_err(|error| fail(&error))?;
        Ok(Engine::with_net(net.into()))
    }
}

fn unreadable(error: io::Error) -> Failure {
    Failure::Message(format!("cannot read standard input: {error}"))
}

/// Cancels the search of every line so far, and gives their number.
fn cancel() -> u64 {
    let read = READ.load(SeqCst);
    CANCELLED.store(read, SeqCst);
    read
}

/// Reads on during a search, so that `stop` is heard. It gets no answer of its own.
fn listen(sender: &SyncSender<Line>) {
    let mut input = io::stdin().lock();
    loop {
        let line = read_line(&mut input);
        match line.as_ref().ok().and_then(Option::as_deref) {
            Some(line) if line.is_empty() || matches!(trimmed(line), "exit" | "quit") => return,
            Some(line) if trimmed(line).eq_ignore_ascii_case("stop") => _ = cancel(),
            _ => {
                READ.fetch_add(1, SeqCst);
                let has_failed = line.is_err();
                if sender.send(line.map(|line| (line, Instant::now()))).is_err() || has_failed {
                    return;
                }
            }
        }
    }
}

/// The next line with its line end, so empty at the end of the input; `None` if it is too long.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    if bytes.len() > MAX_BYTES && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| None);
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}
