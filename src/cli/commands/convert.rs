//! `hivetool convert`

use std::io::Write;
use std::path::PathBuf;

use crate::archive::{Purpose, Summary};
use crate::cli::conversion::convert;
use crate::cli::game_files::GameFiles;
use crate::cli::options::{Destination, InputOptions};
use crate::cli::{Failure, console, overlap};
use crate::record::{self, Audience};
use crate::text::counted;

/// Write the selected games as PGN, game strings, BoardSpace SGF or JSON Lines
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hivetool convert archive/ --dedupe -o all.pgn
  hivetool convert archive/ --player ann --format pgn --out-dir for-mzinga/
  hivetool convert games.pgn --format uhp")]
pub(in crate::cli) struct Args {
    /// Write each game to a new file in DIR, as Mzinga and hivegame.com need: without side lines
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination<ConvertFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ConvertFormat {
    Pgn,
    Uhp,
    Sgf,
    Jsonl,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = match self.destination.format()? {
            ConvertFormat::Pgn => record::Format::Pgn,
            ConvertFormat::Uhp => record::Format::Uhp,
            ConvertFormat::Sgf => record::Format::Sgf,
            ConvertFormat::Jsonl => record::Format::JsonLines,
        };
        let mut archive = self.input.archive()?.with_purpose(Purpose::Checking);
        archive.compares_notes = true;
        if let Some(folder) = &self.out_dir {
            let mut files = GameFiles::open(folder, format, &mut archive)?;
            report(convert(&archive, format, Audience::Viewers, |game| files.add(game))?);
            if files.kept > 0 {
                console::note(&format!(
                    "{} had {} already",
                    folder.display(),
                    counted(files.kept, "game")
                ));
            }
            return Ok(());
        }
        let is_redirected_into_inputs =
            || same_file::Handle::stdout().is_ok_and(|out| overlap::has_file(&archive, &out));
        if self.destination.output.is_none() && is_redirected_into_inputs() {
            return Err(Failure::Message(
                "standard output is a file among the inputs; use -o instead".into(),
            ));
        }
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let account = convert(&archive, format, Audience::Anyone, |game| {
            write!(out, "{}{}", format.preamble(game.number), game.text)
        })?;
        out.finish()?;
        report(account);
        Ok(())
    }
}

fn report((losses, summary): (Vec<String>, Summary)) {
    console::account_for(&summary);
    for loss in losses {
        console::note(&loss);
    }
}
