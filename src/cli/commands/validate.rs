//! `hivetool validate`

use crate::archive::{Archive, Entry, Summary};
use crate::cli::options::{Destination, InputOptions, TextOrRows};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::render::table::{TableFormat, TableWriter};
use crate::render::verdicts::{self, MessageLimit};
use crate::render::{Diagnostic, account};
use crate::text::counted;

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
    input: InputOptions,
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
        let has_failed = has_failed || self.strict && !summary.remarks.is_empty();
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
        let mut table = TableWriter::new(format, &verdicts::COLUMNS, out);
        let mut has_failed = false;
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
        let mut messages = MessageLimit::new(self.input.verbose);
        let mut has_failed = false;
        let describe =
            |entry: &Entry| (verdicts::diagnostics(entry, self.input.rules()), self.fails(entry));
        let mut summary = archive.scan(describe, |(diagnostics, fails)| {
            has_failed |= fails;
            match messages.render(&diagnostics) {
                text if text.is_empty() => Ok(()),
                text => out.write_styled(&text),
            }
        })?;
        console::end_progress();
        let remarks = std::mem::take(&mut summary.remarks);
        for remark in &remarks {
            *summary.warnings.entry(remark.code).or_default() += 1;
        }
        let diagnostics: Vec<_> = remarks.iter().map(Diagnostic::of_remark).collect();
        out.write_styled(&messages.render(&diagnostics))?;
        has_failed |= self.strict && !remarks.is_empty();
        out.write_styled(&(account::tally(&summary) + &messages.remainder()))?;
        Ok((summary, has_failed))
    }
}
