//! `hivetool uhp`

use std::io::{self, BufRead, Read, Write};

use crate::cli::Failure;
use crate::cli::options::{repetition_parser, rule_set_parser};
use crate::cli::output::Output;
use crate::protocol::{Engine, Refusal};
use crate::record::MAX_BYTES;
use crate::rules::{Repetition, RuleSet, Rules};
use crate::text::{printable, trimmed};

/// Speak the Universal Hive Protocol on standard input and output, as a referee
#[derive(clap::Args)]
#[command(after_help = "\
Commands: info, newgame, play, pass, undo, validmoves, bestmove, options, exit.
`bestmove` finds short forced wins, but is not a strong player.

Examples:
  hivetool uhp
  hivetool uhp --rules standard --repetition fixed")]
pub(in crate::cli) struct Args {
    /// Under tournament rules no queen opens, and a repetition ends the game
    #[arg(long, value_parser = rule_set_parser(), default_value = "tournament", ignore_case = true)]
    rules: RuleSet,
    /// Compare positions up to symmetry, or cell by cell
    #[arg(long, value_name = "SENSE", value_parser = repetition_parser(), default_value = "symmetric")]
    #[arg(ignore_case = true)]
    repetition: Repetition,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let mut engine = Engine::new(Rules::new(self.rules, self.repetition));
        let (mut input, mut out) = (io::stdin().lock(), Output::stdout());
        let mut answer = engine.answer("info");
        loop {
            match answer {
                Ok(lines) => writeln!(out, "{lines}\nok"),
                Err(Refusal::Move(reason)) => {
                    writeln!(out, "invalidmove {}\nok", printable(&reason))
                }
                Err(Refusal::Other(reason)) => writeln!(out, "err {}\nok", printable(&reason)),
            }?;
            out.flush()?;
            let line = read_line(&mut input).map_err(|error| {
                Failure::Message(format!("cannot read standard input: {error}"))
            })?;
            answer = match line.as_deref().map(trimmed) {
                _ if line.as_deref() == Some("") => return Ok(()),
                Some("exit" | "quit") => return Ok(()),
                Some(line) => engine.answer(line),
                None => Err("the line is longer than 16 MiB, which is hivetool's limit".into()),
            };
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
