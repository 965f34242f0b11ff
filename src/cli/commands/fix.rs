//! `hivetool fix`

use std::io;
use std::path::PathBuf;

use crate::analysis::repair::{COLUMNS, RepairReport, RepairStatus};
use crate::archive::{Archive, Summary};
use crate::cli::copies::Copies;
use crate::cli::options::{Destination, InputOptions, TextOrRows};
use crate::cli::{Failure, console};
use crate::render::fix as render;
use crate::render::table::TableWriter;
use crate::text::counted;

/// Fix the typos in records, and show them as a diff
#[derive(clap::Args)]
#[command(after_help = "\
Where several readings fit about equally, it shows them and changes nothing. Inputs are never touched.

Exit status: 0 every game is valid or repaired, 1 some game is left, 2 the run could not be done.

Examples:
  hivetool fix round1.pgn
  hivetool fix round-*/ --out-dir fixed/")]
pub(in crate::cli) struct Args {
    /// Write a copy of each input file to DIR, in which only the repaired moves differ
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination<TextOrRows>,
    #[command(flatten)]
    input: InputOptions,
}

/// How many games have each status.
type StatusCounts = [u64; RepairStatus::ALL.len()];

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let mut archive = self.input.archive_with_faults()?;
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let mut copies =
            self.out_dir.as_ref().map(|folder| Copies::plan(folder, &mut archive)).transpose()?;
        let (summary, counts) = match format.table(self.destination.dialect()) {
            Some(format) => {
                let mut table = TableWriter::new(format, &COLUMNS, &mut out);
                let account = repair(&archive, &mut copies, |case| table.write_rows(&case.rows()))?;
                table.finish()?;
                account
            }
            None => {
                let (summary, counts) =
                    repair(&archive, &mut copies, |case| out.write_styled(&render::text(case)))?;
                console::end_progress();
                unless_unread(out.write_styled(&render::tally(counts, &summary)), &copies)?;
                (summary, counts)
            }
        };
        console::account_for_selection(&summary);
        let written = copies.map(|copies| copies.write(&archive)).transpose()?;
        out.finish()?;
        let [repaired, ambiguous, unrepaired] = counts;
        match written.as_ref().zip(self.out_dir) {
            Some((written, folder)) => {
                let files = counted(written.files, "file");
                console::note(&format!("wrote {files} to {}", folder.display()))
            }
            None if repaired > 0 => {
                console::note("no file is changed; --out-dir DIR writes repaired copies")
            }
            None => {}
        }
        let left = ambiguous + unrepaired + written.map_or(0, |written| written.lost_repairs);
        if left > 0 { Err(Failure::BadGames) } else { Ok(()) }
    }
}

fn repair(
    archive: &Archive,
    copies: &mut Option<Copies>,
    mut show: impl FnMut(&RepairReport) -> io::Result<()>,
) -> Result<(Summary, StatusCounts), Failure> {
    let mut counts = StatusCounts::default();
    let summary = archive.repairs(|report| {
        unless_unread(show(&report), copies)?;
        counts[report.status() as usize] += 1;
        if let (Some(copies), RepairStatus::Repaired) = (copies.as_mut(), report.status()) {
            copies.add(&report.origin, report.patches().to_vec());
        }
        Ok(())
    })?;
    Ok((summary, counts))
}

/// The copies are wanted even if nobody reads the report to its end.
fn unless_unread(shown: io::Result<()>, copies: &Option<Copies>) -> io::Result<()> {
    match shown {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe && copies.is_some() => Ok(()),
        other => other,
    }
}
