//! `hivetool convert`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::archive::{Archive, Summary};
use crate::cli::options::{Destination, Input};
use crate::cli::output::{naming, staged_file};
use crate::cli::{Failure, console, overlap};
use crate::record::{self, Audience, Loss, Losses, WarningKind};
use crate::render::words::counted;
use crate::replay::Game;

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
    destination: Destination<Format>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Pgn,
    Uhp,
    Sgf,
    Jsonl,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = match self.destination.format()? {
            Format::Pgn => record::Format::Pgn,
            Format::Uhp => record::Format::Uhp,
            Format::Sgf => record::Format::Sgf,
            Format::Jsonl => record::Format::JsonLines,
        };
        let mut archive = self.input.archive()?;
        if let Some(folder) = &self.out_dir {
            overlap::make_folder(folder, &mut archive)?;
            let save = |number, stem: &str, text: &str| {
                save(folder, &format!("{number:05}-{stem}"), format, text)
            };
            return convert(&archive, format, Audience::Viewers, save).map(report);
        }
        let is_redirected_into_inputs =
            || same_file::Handle::stdout().is_ok_and(|out| overlap::has_file(&archive, &out));
        if self.destination.output.is_none() && is_redirected_into_inputs() {
            return Err(Failure::Message(
                "standard output is a file among the inputs; use -o instead".into(),
            ));
        }
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let account = convert(&archive, format, Audience::Anyone, |number, _, text| {
            write!(out, "{}{text}", format.preamble(number))
        })?;
        out.finish()?;
        report(account);
        Ok(())
    }
}

/// The summary, and the number of games with each loss.
type Account = (Summary, [u64; Loss::ALL.len()]);

/// Passes `write` the number of each game, a name for its file, and its text.
fn convert(
    archive: &Archive,
    format: record::Format,
    audience: Audience,
    mut write: impl FnMut(u64, &str, &str) -> io::Result<()>,
) -> Result<Account, Failure> {
    let (mut number, mut counts) = (0, [0; Loss::ALL.len()]);
    let summary = archive.scan_games(
        |entry, game| {
            let (text, mut losses) = format.write(&game.transcript(), audience);
            for warning in entry.warnings() {
                losses.add_if(warning.kind == WarningKind::IllegalSideLine, Loss::IllegalSideLine);
                losses.add_if(warning.kind == WarningKind::IgnoredText, Loss::StrayText);
            }
            let stem = if audience == Audience::Viewers { file_stem(game) } else { String::new() };
            (stem, (text, losses))
        },
        |(stem, (text, losses)): (_, (_, Losses))| {
            number += 1;
            counts
                .iter_mut()
                .zip(Loss::ALL)
                .for_each(|(count, loss)| *count += u64::from(losses.contains(loss)));
            write(number, &stem, &text)
        },
    )?;
    Ok((summary, counts))
}

fn report((summary, counts): Account) {
    console::account_for(&summary);
    for (loss, count) in Loss::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
        console::note(&format!("in {}, {}", counted(count, "game"), loss.explain()));
    }
}

/// The players and the date, in characters that are safe on every system.
fn file_stem(game: &Game) -> String {
    let safe = |name: &str| {
        name.chars().take(24).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
    };
    let parts =
        [game.white().map(safe), game.black().map(safe), game.date().map(|date| date.to_string())];
    let stem = parts.into_iter().flatten().collect::<Vec<String>>().join("-");
    if stem.is_empty() { "game".to_owned() } else { stem }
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
