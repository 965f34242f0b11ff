//! `hivetool tactics`

use std::io;
use std::sync::Arc;

use crate::analysis::tactics::{COLUMNS, ForcedWin, TacticsOptions, WinCounts};
use crate::archive::{Archive, Summary};
use crate::cli::options::{Destination, InputOptions, Moves};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::render::Setting;
use crate::render::table::{TableFormat, TableWriter};
use crate::render::tactics::{self as render, Puzzle};
use crate::replay::{Game, Played};
use crate::rules::Variant;
use crate::search::MAX_DEPTH;
use crate::text::counted;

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
    /// Only wins that were missed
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
    destination: Destination<TacticsFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TacticsFormat {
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

/// The games or the position to search, and what is sought.
struct WinSearch {
    options: TacticsOptions,
    archive: Archive,
    only_own: bool,
    /// A game whose last position is searched, in place of the archive.
    lone_game: Option<Game>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let archive = self.input.archive()?;
        if self.own && archive.subject_name().is_none() {
            return Err(Failure::of_flag("--own", "say whose wins with --player NAME"));
        }
        let others = self.input.side_files().chain(self.from.as_ref().and_then(Moves::file));
        let mut out = self.destination.open(&archive, others)?;
        let rules = self.input.rules();
        let start = self
            .from
            .as_ref()
            .map(|moves| moves.start("--from", Variant::FULL, rules))
            .transpose()?;
        let options = TacticsOptions {
            depth: self.depth,
            only_missed: self.missed,
            only_puzzles: self.puzzles,
        };
        let search = WinSearch {
            options,
            archive,
            only_own: self.own,
            lone_game: start.map(|start| start.to_game(rules)),
        };
        let (counts, summary) = match format {
            TacticsFormat::Text => search.write_text(&mut out),
            TacticsFormat::Csv => {
                search.write_rows(TableFormat::Csv(self.destination.dialect()), &mut out)
            }
            TacticsFormat::Jsonl => search.write_rows(TableFormat::JsonLines, &mut out),
            TacticsFormat::Html => search.write_page(&self.input.setting(), &mut out),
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
}

impl WinSearch {
    fn run<T: Default + Send>(
        &self,
        describe: impl Fn(&ForcedWin, &mut T) + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(WinCounts, Summary), Failure> {
        let Some(game) = &self.lone_game else {
            return Ok(self.archive.describe_wins(
                &self.options,
                self.only_own,
                describe,
                write,
            )?);
        };
        let mut described = T::default();
        let last = game.plies()..game.plies() + 1;
        let counts = self
            .options
            .search(&Arc::new(game.clone()), last, None, |win| describe(&win, &mut described));
        write(described)?;
        Ok((counts, Summary::default()))
    }

    fn write_text(&self, out: &mut Output) -> Result<(WinCounts, Summary), Failure> {
        let add = |win: &ForcedWin, text: &mut String| *text += &render::text(win);
        let (counts, summary) = self.run(add, |text| out.write_styled(&text))?;
        console::end_progress();
        let games = self
            .lone_game
            .is_none()
            .then(|| summary.selected() - summary.unplayed - summary.unrecorded);
        out.write_styled(&render::summary(&self.options, counts, games))?;
        Ok((counts, summary))
    }

    fn write_rows(
        &self,
        format: TableFormat,
        out: &mut Output,
    ) -> Result<(WinCounts, Summary), Failure> {
        let mut table = TableWriter::new(format, &COLUMNS, out);
        let account = self.run(ForcedWin::add_row, |rows| table.write_rows(&rows))?;
        table.finish()?;
        Ok(account)
    }

    fn write_page(
        &self,
        setting: &Setting,
        out: &mut Output,
    ) -> Result<(WinCounts, Summary), Failure> {
        let mut puzzles = Vec::new();
        let add = |win: &ForcedWin, some: &mut Vec<_>| some.push(Puzzle::new(win, setting));
        let account = self.run(add, |some| {
            puzzles.extend(some);
            Ok(())
        })?;
        out.write_page(&render::page(puzzles, setting))?;
        Ok(account)
    }
}
