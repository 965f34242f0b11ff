//! Runs a command, and gives its wall time and peak memory.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

/// A child inherits its parent's peak memory, so each run starts from a fresh, small process.
const LAUNCH: &str = "--launch";

/// Between the fewest and the most, rounds are repeated until they have taken so long.
const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 41;
const SECONDS: f64 = 15.0;

/// What a command took in each round, and the most memory that it used.
#[derive(Clone, Default)]
pub struct Cost {
    rounds: Vec<f64>,
    pub mebibytes: f64,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

impl Cost {
    pub fn seconds(&self) -> f64 {
        median(self.rounds.clone())
    }

    /// Ratios are taken round by round, as a shared machine has fast and slow spells.
    pub fn times_as_fast_as(&self, other: &Self) -> f64 {
        median(self.rounds.iter().zip(&other.rounds).map(|(own, other)| other / own).collect())
    }
}

#[derive(Clone)]
pub struct Run {
    words: Vec<OsString>,
    stdin: Option<PathBuf>,
    /// Ends a command that does not stop by itself, at a line that starts with this word.
    until: String,
    /// How many processes run it side by side.
    copies: usize,
}

impl Run {
    pub fn new(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let words = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
        Self { words, stdin: None, until: String::new(), copies: 1 }
    }

    pub fn hivetool(flags: &str, threads: usize, inputs: &[PathBuf]) -> Self {
        let words = shlex::split(&format!("{flags} --threads {threads}")).unwrap_or_default();
        let mut run = Self::new(
            [env!("CARGO_BIN_EXE_hivetool")].into_iter().chain(words.iter().map(String::as_str)),
        );
        run.words.extend(inputs.iter().map(OsString::from));
        run
    }

    /// The same arguments, given to another program.
    pub fn by(&self, program: &Path) -> Self {
        let mut run = self.clone();
        run.words[0] = program.into();
        run
    }

    pub fn side_by_side(self, copies: usize) -> Self {
        Self { copies, ..self }
    }

    pub fn reading(self, stdin: &Path) -> Self {
        Self { stdin: Some(stdin.to_owned()), ..self }
    }

    pub fn until(self, word: &str) -> Self {
        Self { until: word.to_owned(), ..self }
    }

    fn add_round(&self, cost: &mut Cost) -> Result<()> {
        let stdin =
            self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        let mut launcher = Command::new(std::env::current_exe()?);
        let output = launcher
            .args([LAUNCH, &self.until, &self.copies.to_string()])
            .args(&self.words)
            .stdin(stdin)
            .stderr(Stdio::inherit())
            .output()?;
        let report = String::from_utf8(output.stdout)?;
        let (seconds, bytes) = report.trim().split_once(' ').ok_or("a measured command failed")?;
        cost.rounds.push(seconds.parse()?);
        cost.mebibytes = cost.mebibytes.max(bytes.parse::<f64>()? / f64::from(1 << 20));
        Ok(())
    }
}

/// Runs the commands in turn, for several rounds.
pub fn in_turn(runs: &[Run]) -> Result<Vec<Cost>> {
    let mut costs = vec![Cost::default(); runs.len()];
    let start = Instant::now();
    let goes_on = |&round: &usize| round < FEWEST_ROUNDS || start.elapsed().as_secs_f64() < SECONDS;
    for _ in (0..MOST_ROUNDS).take_while(goes_on) {
        runs.iter().zip(&mut costs).try_for_each(|(run, cost)| run.add_round(cost))?;
    }
    Ok(costs)
}

/// Does the job of a helper process, if this is one.
pub fn serve_as_helper() -> Option<Result<()>> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    match &words[..] {
        [role, until, copies, program, rest @ ..] if role == LAUNCH => {
            Some(launch(program, rest, until, copies.to_str()?.parse().ok()?))
        }
        _ => None,
    }
}

fn launch(program: &OsStr, arguments: &[OsString], until: &OsStr, copies: usize) -> Result<()> {
    let spawn = |_| {
        let stdout = if until.is_empty() { Stdio::null() } else { Stdio::piped() };
        Command::new(program).args(arguments).stdout(stdout).stderr(Stdio::null()).spawn()
    };
    let start = Instant::now();
    let mut bytes = 0;
    for mut child in (0..copies).map(spawn).collect::<std::io::Result<Vec<_>>>()? {
        let mut has_reached = false;
        if let Some(stdout) = child.stdout.take() {
            let mut lines = BufReader::new(stdout).lines().map_while(std::io::Result::ok);
            has_reached = lines.any(|line| line.split_whitespace().next() == until.to_str());
            child.kill()?;
        }
        let end = child.wait4()?;
        // `validate` ends with 1 if real games have faults.
        if !matches!(end.status.code(), Some(0 | 1)) && !has_reached {
            let program = program.display();
            return Err(format!("{program} {arguments:?} ended with {}", end.status).into());
        }
        bytes += end.rusage.maxrss;
    }
    println!("{} {bytes}", start.elapsed().as_secs_f64());
    Ok(())
}
