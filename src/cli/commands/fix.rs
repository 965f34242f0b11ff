//! `hivetool fix`

use std::io;
use std::path::PathBuf;

use crate::analysis::fix::{self, Case};
use crate::archive::{Archive, Summary};
use crate::cli::copies::Copies;
use crate::cli::options::{Destination, Input, TextOrRows};
use crate::cli::{Failure, console};
use crate::record::Status;
use crate::render::fix as render;
use crate::render::table::TableWriter;
use crate::render::words::{counted, grouped};
use crate::replay::Repair;

/// Mend the typing slips in records, and show them as a diff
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
    input: Input,
}

/// How many games have each status.
#[derive(Default)]
struct Counts {
    repaired: u64,
    ambiguous: u64,
    unrepaired: u64,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let (format, mut archive) = (self.destination.format()?, self.input.archive_with_faults()?);
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let mut copies =
            self.out_dir.as_ref().map(|folder| Copies::plan(folder, &mut archive)).transpose()?;
        let (summary, counts) = match format.table(self.destination.dialect()) {
            Some(format) => {
                let mut table = TableWriter::new(format, &render::COLUMNS, &mut out);
                let account =
                    repair(&archive, &mut copies, |case| table.write_rows(&render::rows(case)))?;
                table.finish()?;
                account
            }
            None => {
                let (summary, counts) =
                    repair(&archive, &mut copies, |case| out.write_styled(&render::text(case)))?;
                console::end_progress();
                unless_unread(out.write_styled(&counts.sentence(&summary)), &copies)?;
                (summary, counts)
            }
        };
        console::account_for_selection(&summary);
        let written = copies.map(|copies| copies.write(&archive)).transpose()?;
        out.finish()?;
        match written.as_ref().zip(self.out_dir) {
            Some((written, folder)) => {
                let files = counted(written.files, "file");
                console::note(&format!("wrote {files} to {}", folder.display()))
            }
            None if counts.repaired > 0 => {
                console::note("no file is changed; --out-dir DIR writes repaired copies")
            }
            None => {}
        }
        let left = counts.ambiguous
            + counts.unrepaired
            + written.map_or(0, |written| written.lost_repairs);
        if left > 0 { Err(Failure::BadGames) } else { Ok(()) }
    }
}

fn repair(
    archive: &Archive,
    copies: &mut Option<Copies>,
    mut show: impl FnMut(&Case) -> io::Result<()>,
) -> Result<(Summary, Counts), Failure> {
    let mut counts = Counts::default();
    let summary = fix::run(archive, |case| {
        unless_unread(show(&case), copies)?;
        match case.repair {
            Repair::Found(_, patches) => {
                counts.repaired += 1;
                if let Some(copies) = copies {
                    copies.add(&case.origin, patches);
                }
            }
            Repair::Doubtful(_) => counts.ambiguous += 1,
            Repair::None(_) => counts.unrepaired += 1,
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

impl Counts {
    fn sentence(&self, summary: &Summary) -> String {
        let counts = [
            (self.repaired, "repaired"),
            (self.ambiguous, "ambiguous"),
            (self.unrepaired, "unrepaired"),
        ];
        let others = counts.into_iter().filter(|&(count, _)| count > 0);
        let others: String =
            others.map(|(count, status)| format!(", {} {status}", grouped(count))).collect();
        format!(
            "{}: {} valid{others}\n",
            counted(summary.found(), "game"),
            grouped(summary.count(Status::Valid))
        )
    }
}
