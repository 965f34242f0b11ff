//! `hivetool validate`

use std::collections::HashMap;

use crate::analysis::verdicts;
use crate::archive::{Archive, Entry, Finding, Summary};
use crate::cli::console::SHOWN_WARNINGS;
use crate::cli::options::{Destination, Input, TextOrRows};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::render::table::{TableFormat, TableWriter};
use crate::render::words::counted;
use crate::render::{Diagnostic, account};
use crate::rules::Rules;

/// How many faults of one code are shown in full.
const SHOWN_FAULTS: u64 = 5;

/// Replay every game, and show what is wrong and where
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 0 all games are valid, 1 some game is not, 2 the run could not be done.

Examples:
  hivetool validate games.pgn
  hivetool validate round3/ --rules tournament --strict
  hivetool validate archive/ -o verdicts.csv")]
pub(in crate::cli) struct Args {
    /// Exit with status 1 on a warning too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    destination: Destination<TextOrRows>,
    #[command(flatten)]
    input: Input,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let mut archive = self.input.archive_with_faults()?;
        archive.finds_cut_copies = true;
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let (summary, has_failed) = match format.table(self.destination.dialect()) {
            None => self.write_text(&archive, &mut out),
            Some(format) => self.write_rows(&archive, format, &mut out),
        }?;
        out.finish()?;
        console::account_for_selection(&summary);
        if summary.filtered_faults > 0 {
            let games = counted(summary.filtered_faults, "bad game");
            console::note(&format!(
                "the filters leave out {games}, which the exit status ignores too"
            ));
        }
        let has_failed = has_failed || self.strict && summary.doubts > 0;
        if has_failed { Err(Failure::BadGames) } else { Ok(()) }
    }

    fn fails(&self, entry: &Entry) -> bool {
        entry.game().is_err() || self.strict && !entry.warnings().is_empty()
    }

    fn write_rows(
        &self,
        archive: &Archive,
        format: TableFormat,
        out: &mut Output,
    ) -> Result<(Summary, bool), Failure> {
        let (mut table, mut has_failed) =
            (TableWriter::new(format, &verdicts::COLUMNS, out), false);
        let summary = archive.scan(
            |entry| (verdicts::row(entry), self.fails(entry)),
            |(row, fails)| {
                has_failed |= fails;
                table.write_rows(&row)
            },
        )?;
        table.finish()?;
        Ok((summary, has_failed))
    }

    fn write_text(&self, archive: &Archive, out: &mut Output) -> Result<(Summary, bool), Failure> {
        let (mut seen, mut hidden, mut has_failed) = (HashMap::<_, u64>::new(), 0, false);
        let summary = archive.scan_with_doubts(
            |entry| (diagnostics(entry, archive.rules), self.fails(entry)),
            |finding| {
                let diagnostics = match finding {
                    Finding::Game((diagnostics, fails)) => {
                        has_failed |= fails;
                        diagnostics
                    }
                    Finding::Doubt(doubt) => vec![Diagnostic::of_doubt(&doubt)],
                };
                for diagnostic in diagnostics {
                    let count = seen.entry(diagnostic.code).or_default();
                    *count += 1;
                    let most = if diagnostic.is_error { SHOWN_FAULTS } else { SHOWN_WARNINGS };
                    if *count <= most || self.input.verbose {
                        out.write_styled(&diagnostic.render())?;
                    } else {
                        hidden += 1;
                    }
                }
                Ok(())
            },
        )?;
        console::end_progress();
        out.write_styled(&account::tally(&summary))?;
        if hidden > 0 {
            let more = counted(hidden, "more message");
            out.write_styled(&format!(
                "{more} of these kinds: --verbose shows all, --format csv lists every game\n"
            ))?;
        }
        Ok((summary, has_failed))
    }
}

/// A game's fault or, if it has none, its warnings.
fn diagnostics(entry: &Entry, rules: Rules) -> Vec<Diagnostic> {
    match entry.game() {
        Err(fault) => vec![Diagnostic::of_fault(entry, fault, rules)],
        Ok(_) => {
            entry.warnings().iter().map(|warning| Diagnostic::of_warning(entry, warning)).collect()
        }
    }
}
