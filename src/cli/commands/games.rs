//! `hivetool games`

use std::num::NonZeroUsize;

use crate::archive::{Archive, GameList, ListEnd, SortKey};
use crate::cli::options::{Destination, InputOptions, TextOrRows, one_of};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::render::games::{GameLine, Pager, ROW_COLUMNS, RowMaker};
use crate::render::table::{LineFormat, TableFormat, TableWriter};
use crate::text::{counted, grouped};

/// List games, or find them by what happens in them
#[derive(clap::Args)]
#[command(after_help = "\
A query names pieces: [white|black|my|their] queen, spider, beetle, grasshopper, ant, mosquito, ladybug, \
pillbug or piece, then any of pinned, truly pinned, covered, aloft, movable, in hand, placed, moved, thrown, \
and on, under or beside other pieces. It compares count(PIECES), tag(NAME) and the columns of `export`, and \
knows won, lost and drew. Join these with not, and, or, then and ever(...).

Each line starts with the game's address, which every command takes as an input.

Examples:
  hivetool games archive/ --player ann --sort date --limit 10
  hivetool games archive/ --player ann --where 'lost and their beetle on my queen and ply <= 20'
  hivetool games archive/ --where 'their pillbug covered then their queen thrown' --board")]
pub(in crate::cli) struct Args {
    /// Put the latest, the longest or the best rated first
    #[arg(long, value_name = "KEY", value_parser = one_of(SortKey::ALL, SortKey::name), ignore_case = true)]
    sort: Option<SortKey>,
    /// Sort the other way round
    #[arg(long, requires = "sort")]
    reverse: bool,
    /// Stop after N games
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// Show the board where --where holds, or else the last; in rows, as `position`
    #[arg(long)]
    board: bool,
    #[command(flatten)]
    destination: Destination<TextOrRows>,
    #[command(flatten)]
    input: InputOptions,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let archive = self.input.archive()?;
        let mut out = self.destination.open(&archive, self.input.side_files())?;
        let limit = self.limit.map_or(usize::MAX, usize::from);
        let list = GameList { order: self.sort, is_reversed: self.reverse, limit };
        let listing = match format.table(self.destination.dialect()) {
            None => self.write_text(&list, &archive, &mut out),
            Some(format) => self.write_rows(&list, &archive, format, &mut out),
        }?;
        out.finish()?;
        match listing {
            ListEnd::Whole(summary) => {
                console::account_for(&summary);
                if summary.selected() > limit as u64 {
                    console::note(&format!(
                        "listed {} of {}",
                        grouped(limit as u64),
                        counted(summary.selected(), "game")
                    ));
                }
            }
            ListEnd::Stopped(summary) => {
                console::account_for_faults(&summary);
                console::note(&format!(
                    "stopped after {}; there may be more",
                    counted(limit as u64, "game")
                ));
            }
        }
        Ok(())
    }

    fn write_text(
        &self,
        list: &GameList,
        archive: &Archive,
        out: &mut Output,
    ) -> Result<ListEnd, Failure> {
        let mut pager = Pager::default();
        let listing = archive.list(
            list,
            |listed| GameLine::new(listed, self.board),
            |line| pager.add(line).map_or(Ok(()), |page| out.write_styled(&page)),
        )?;
        console::end_progress();
        out.write_styled(&pager.page())?;
        Ok(listing)
    }

    fn write_rows(
        &self,
        list: &GameList,
        archive: &Archive,
        format: TableFormat,
        out: &mut Output,
    ) -> Result<ListEnd, Failure> {
        let maker = RowMaker::new(self.board);
        let line_format = LineFormat::new(format, &ROW_COLUMNS);
        let mut table = TableWriter::new(format, &ROW_COLUMNS, out);
        let listing = archive.list(
            list,
            |listed| line_format.encode(&maker.row(listed)),
            |row| table.write_encoded(&row),
        )?;
        table.finish()?;
        Ok(listing)
    }
}
