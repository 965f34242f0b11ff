//! `hivetool standings`

use std::path::{Path, PathBuf};

use crate::analysis::standings::{Check, notes};
use crate::cli::options::{Destination, InputOptions, Ranking};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::render::{data, standings as render};
use crate::text::counted;

/// Rank the players of a tournament, with a crosstable and what an arbiter would check
#[derive(clap::Args)]
#[command(after_help = "\
A CSV or workbook of Round,White,Black,Result is an input, alone or beside scoresheets. Forfeits and byes score, but enter no rating. A bye is a game without moves whose opponent is missing or BYE.

Exit status: 0 done, 1 records conflict so that the standings cannot be right, 2 the run could not be done.

Examples:
  hivetool standings results.csv scoresheets/
  hivetool standings fixed/ --write-aliases names.csv
  hivetool standings fixed/ --aliases names.csv --tiebreak buchholz,sb -o standings.html")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    ranking: Ranking,
    /// Write the names that are likely one person's to a new FILE, to edit and give to --aliases
    #[arg(long, value_name = "FILE")]
    write_aliases: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination<StandingsFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StandingsFormat {
    Text,
    Csv,
    Json,
    Html,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let archive = self.input.archive()?;
        let regulations = self.ranking.regulations()?;
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let aliases = self.write_aliases.as_deref().map(new_file).transpose()?;
        let (standings, summary) = archive.standings(&regulations)?;
        console::account_for(&summary);
        match format {
            StandingsFormat::Text => {
                out.write_styled(&render::text(&standings, self.input.verbose))
            }
            StandingsFormat::Csv => {
                data::write_csv(&standings, self.destination.dialect(), &mut out)
            }
            StandingsFormat::Json => data::write_json(&standings, &summary, &mut out),
            StandingsFormat::Html => {
                out.write_page(&render::page(&standings, &self.input.setting()))
            }
        }?;
        out.finish()?;
        if matches!(format, StandingsFormat::Csv | StandingsFormat::Html) {
            console::warn_of_some(&standings.warnings());
        }
        if matches!(format, StandingsFormat::Csv) {
            for note in notes::notes(&standings) {
                console::note(&note);
            }
        }
        if let Some(mut file) = aliases {
            render::write_aliases(&standings, &mut file)?;
            file.finish()?;
            let names = counted(standings.aliases().len() as u64, "name");
            console::note(&format!(
                "wrote {names} to join; check them, then give the file to --aliases"
            ));
        } else if standings.checks.iter().any(|check| matches!(check, Check::Twins(_))) {
            console::note(
                "--write-aliases FILE writes the names that may be one person's, for --aliases",
            );
        }
        let errors = standings.errors().len() as u64;
        if errors > 0 {
            console::error(&format!(
                "the standings cannot be right until {} settled",
                if errors == 1 {
                    "1 conflict is".into()
                } else {
                    format!("{errors} conflicts are")
                }
            ));
            return Err(Failure::BadGames);
        }
        Ok(())
    }
}

/// One that is there may have been edited by hand.
fn new_file(path: &Path) -> Result<Output, Failure> {
    if path.is_file() {
        return Err(Failure::of_flag(
            "--write-aliases",
            format!("{} is there already, and is never replaced", path.display()),
        ));
    }
    Ok(Output::file(path)?)
}
