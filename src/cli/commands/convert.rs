//! `hivetool convert`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::archive::Summary;
use crate::cli::conversion::{ConvertedGame, convert};
use crate::cli::options::{Destination, InputOptions};
use crate::cli::{Failure, console, overlap};
use crate::record::{self, Audience};
use crate::store::{naming, staged_file};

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
        let mut archive = self.input.archive()?;
        if let Some(folder) = &self.out_dir {
            overlap::make_folder(folder, &mut archive)?;
            let save = |game: ConvertedGame| {
                save(folder, &format!("{:05}-{}", game.number, game.file_stem), format, &game.text)
            };
            report(convert(&archive, format, Audience::Viewers, save)?);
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

/// Writes a new file whole. A name that is taken gets a number, so nothing is ever replaced.
fn save(folder: &Path, stem: &str, format: record::Format, text: &str) -> io::Result<()> {
    let write = || {
        let (_guard, mut file) = staged_file(folder)?;
        file.write_all((format.preamble(1) + text).as_bytes())?;
        for copy in 1.. {
            let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
            match file
                .persist_noclobber(folder.join(format!("{stem}{suffix}.{}", format.extension())))
            {
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    file = taken.file
                }
                saved => return saved.map(drop).map_err(|failure| failure.error),
            }
        }
        Ok(())
    };
    write().map_err(naming(folder.display()))
}
