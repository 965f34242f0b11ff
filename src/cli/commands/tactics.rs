//! `hivetool tactics`

use crate::analysis::tactics::{COLUMNS, Counts, Tactics, Win};
use crate::archive::{Archive, Summary};
use crate::cli::options::{Destination, Input, Moves};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::render::table::{TableFormat, TableWriter};
use crate::render::tactics::{self as render, Puzzle};
use crate::render::words::counted;
use crate::replay::Played;
use crate::rules::Variant;
use crate::search::MAX_DEPTH;

/// Find every forced win, see which were missed, and make puzzles
#[derive(clap::Args)]
#[command(after_help = "\
With --player, --white or --black, both sides' wins are listed unless --own is given.

Examples:
  hivetool tactics archive/ --player ann --own --missed
  hivetool tactics archive/ --puzzles -o drill.html
  hivetool tactics game.pgn --depth 5
  hivetool tactics --from @position.txt --depth 7")]
#[command(mut_arg("inputs", |inputs| inputs.required(false).required_unless_present("from")))]
pub(in crate::cli) struct Args {
    /// Look N plies ahead: 1, 3, 5 or 7
    #[arg(long, value_name = "N", default_value = "3", value_parser = depth)]
    depth: usize,
    /// Only wins that the move played let slip
    #[arg(long)]
    missed: bool,
    /// Only wins with exactly one winning first move, each with a game string
    #[arg(long)]
    puzzles: bool,
    /// Only the wins of the player whom --player, --white or --black names
    #[arg(long)]
    own: bool,
    /// In place of an input, one position: a game string, moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["inputs", "own", "missed"])]
    from: Option<Moves>,
    #[command(flatten)]
    destination: Destination<Format>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Jsonl,
    Html,
}

fn depth(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|depth| depth % 2 == 1 && *depth <= MAX_DEPTH)
        .ok_or("write 1, 3, 5 or 7")
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let (format, archive) = (self.destination.format()?, self.input.archive()?);
        if self.own && archive.filter.players.is_empty() {
            return Err(Failure::of_flag("--own", "say whose wins with --player NAME"));
        }
        let others = self.input.side_files().chain(self.from.as_ref().and_then(Moves::file));
        let mut out = self.destination.open(&archive, others)?;
        let start =
            self.from.as_ref().map(|moves| moves.start("--from", Variant::FULL, archive.rules));
        let tactics = Tactics {
            depth: self.depth,
            only_missed: self.missed,
            only_puzzles: self.puzzles,
            only_own: self.own,
            start: start.transpose()?,
        };
        let (summary, counts) = match format {
            Format::Text => self.write_text(&tactics, &archive, &mut out),
            Format::Csv => write_rows(
                &tactics,
                &archive,
                TableFormat::Csv(self.destination.dialect()),
                &mut out,
            ),
            Format::Jsonl => write_rows(&tactics, &archive, TableFormat::JsonLines, &mut out),
            Format::Html => self.write_page(&tactics, &archive, &mut out),
        }?;
        out.finish()?;
        console::account_for_played(&summary, Played::Yes);
        if counts.unloadable > 0 {
            let puzzles = counted(counts.unloadable, "puzzle");
            console::note(&format!(
                "left out {puzzles} that other engines would not load: \
                 a queen opens the game, or it plays past a repetition"
            ));
        }
        Ok(())
    }

    fn write_text(&self, tactics: &Tactics, archive: &Archive, out: &mut Output) -> Account {
        let add = |win: &Win, text: &mut String| *text += &render::text(win);
        let (summary, counts) = tactics.run(archive, add, |text| out.write_styled(&text))?;
        console::end_progress();
        let games = self.from.is_none().then(|| summary.selected());
        out.write_styled(&render::summary(tactics, counts, games))?;
        Ok((summary, counts))
    }

    fn write_page(&self, tactics: &Tactics, archive: &Archive, out: &mut Output) -> Account {
        let (setting, mut puzzles) = (self.input.setting(), Vec::new());
        let add = |win: &Win, some: &mut Vec<_>| some.push(Puzzle::new(win, &setting));
        let account = tactics.run(archive, add, |some| {
            puzzles.extend(some);
            Ok(())
        })?;
        out.write_page(&render::page(puzzles, &setting))?;
        Ok(account)
    }
}

type Account = Result<(Summary, Counts), Failure>;

fn write_rows(
    tactics: &Tactics,
    archive: &Archive,
    format: TableFormat,
    out: &mut Output,
) -> Account {
    let mut table = TableWriter::new(format, &COLUMNS, out);
    let account =
        tactics.run(archive, |win, rows| win.add_row(rows), |rows| table.write_rows(&rows))?;
    table.finish()?;
    Ok(account)
}
