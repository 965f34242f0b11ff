//! `hivetool review`

use std::io::{self, Write};

use crate::analysis::Rows;
use crate::analysis::review::{Digest, Review, Reviewer, USUAL_NODES};
use crate::archive::{Archive, Summary};
use crate::cli::options::{Destination, Input, Moves};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::record;
use crate::render::review as render;
use crate::render::show::Showing;
use crate::render::table::{TableFormat, TableWriter};
use crate::replay::{Played, Start};
use crate::rules::Variant;

/// Say where a game turned, what was better, and why
#[derive(clap::Args)]
#[command(after_help = "\
One game is told as a story. Several are summed up, with --player for that player.
A move is marked ?!, ? or ?? if it costs 5, 10 or 15 points of the chance to win.

Examples:
  hivetool review games.pgn#3
  hivetool review games.pgn#3 -o review.html
  hivetool review archive/ --player ann
  hivetool review round1.pgn -o annotated.pgn
  hivetool review --from 'wL;bL wL-;wQ -wL'")]
#[command(mut_arg("inputs", |inputs| inputs.required(false).required_unless_present("from")))]
pub(in crate::cli) struct Args {
    /// The mean effort for a position. The same effort gives the same review
    #[arg(long, value_name = "N", default_value_t = USUAL_NODES, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    nodes: u64,
    /// List each move or each game [default in CSV and JSON Lines: moves]
    #[arg(long, value_enum, ignore_case = true)]
    rows: Option<Unit>,
    /// In place of an input, one position: a game string, moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["inputs", "rows"])]
    from: Option<Moves>,
    #[command(flatten)]
    destination: Destination<Format>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Jsonl,
    Pgn,
    Html,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Unit {
    Moves,
    Games,
}

/// The games or the position to review, and who does it.
struct Work {
    reviewer: Reviewer,
    archive: Archive,
    start: Option<Start>,
}

impl Work {
    fn run<T: Send>(
        &self,
        describe: impl Fn(Review) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Failure> {
        if let Some(start) = &self.start {
            write(describe(self.reviewer.review_position(start, self.archive.rules)))?;
            return Ok(Summary::default());
        }
        let counted = |described| {
            console::count_one();
            write(described)
        };
        Ok(self.reviewer.run(&self.archive, describe, counted)?)
    }
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let rules = self.input.rules.rules();
        let start = self
            .from
            .as_ref()
            .map(|moves| moves.start("--from", Variant::FULL, rules))
            .transpose()?;
        if format == Format::Pgn
            && start.as_ref().is_some_and(|start| !start.origin.placed().is_empty())
        {
            return Err(Failure::of_flag(
                "--from",
                "PGN needs the moves from the start, not a position",
            ));
        } else if format == Format::Pgn && self.rows.is_some() {
            return Err(Failure::of_flag("--rows", "PGN has no rows"));
        }
        let archive = self.input.archive_of_dear_games()?;
        let others = self.input.side_files().chain(self.from.as_ref().and_then(Moves::file));
        let mut out = self.destination.open(&archive, others)?;
        let mut reviewer = Reviewer::new(self.nodes, rules, archive.thread_count())?;
        // A reviewed copy of an event must still have its byes.
        reviewer.passes_on_unplayed = format == Format::Pgn;
        let work = Work { reviewer, archive, start };
        let summary = match format {
            Format::Csv => {
                self.write_rows(&work, TableFormat::Csv(self.destination.dialect()), &mut out)
            }
            Format::Jsonl => self.write_rows(&work, TableFormat::JsonLines, &mut out),
            Format::Pgn => write_pgn(&work, &mut out),
            Format::Text if self.rows == Some(Unit::Moves) => write_lists(&work, &mut out),
            Format::Text | Format::Html => {
                self.write_report(&work, format == Format::Html, &mut out)
            }
        }?;
        out.finish()?;
        match format {
            Format::Pgn => console::account_for(&summary),
            _ => console::account_for_played(&summary, Played::Yes),
        }
        Ok(())
    }

    fn write_rows(
        &self,
        work: &Work,
        format: TableFormat,
        out: &mut Output,
    ) -> Result<Summary, Failure> {
        let by_game = self.rows == Some(Unit::Games);
        let columns: &[_] = if by_game { &render::GAME_COLUMNS } else { &render::MOVE_COLUMNS };
        let mut table = TableWriter::new(format, columns, out);
        let rows = |review| -> Rows {
            if by_game {
                render::game_row(&review)
            } else {
                render::move_rows(&review, work.start.is_some())
            }
        };
        let summary = work.run(rows, |rows| table.write_rows(&rows))?;
        table.finish()?;
        Ok(summary)
    }

    /// One game gets its story or its replay, and several a digest.
    fn write_report(
        &self,
        work: &Work,
        is_page: bool,
        out: &mut Output,
    ) -> Result<Summary, Failure> {
        let (mut digest, mut last) = (Digest::default(), None);
        let summary = work.run(
            |review| review,
            |review| {
                if work.start.is_none() {
                    digest.add(&review);
                }
                last = Some(review);
                Ok(())
            },
        )?;
        console::end_progress();
        let (setting, player) = (self.input.setting(), work.archive.filter.subject_name());
        let lists_games = self.rows == Some(Unit::Games);
        match (last.filter(|_| digest.sheets.len() < 2 && !lists_games), &work.start) {
            (Some(review), Some(start)) if is_page => {
                out.write_page(&render::page(&review, &setting, Showing::of_start(start.clone())))
            }
            (Some(review), Some(_)) => out.write_styled(&render::position_text(&review)),
            (Some(review), None) if is_page => {
                let showing = Showing::of_game(&review.located.game, review.located.origin.clone());
                out.write_page(&render::page(&review, &setting, showing))
            }
            (Some(review), None) => out.write_styled(&render::story(&review)),
            (None, _) if is_page => {
                out.write_page(&render::digest_page(&digest, player.as_deref(), &setting))
            }
            (None, _) if digest.sheets.is_empty() => out.write_styled("No game is selected.\n"),
            (None, _) => {
                out.write_styled(&render::digest_text(&digest, player.as_deref(), lists_games))
            }
        }?;
        Ok(summary)
    }
}

fn write_lists(work: &Work, out: &mut Output) -> Result<Summary, Failure> {
    let text = |review| format!("{}\n{}\n", render::story(&review), render::move_list(&review));
    work.run(text, |text| out.write_styled(&text))
}

fn write_pgn(work: &Work, out: &mut Output) -> Result<Summary, Failure> {
    let (format, mut number) = (record::Format::Pgn, 0);
    work.run(
        |review| render::annotated(&review).to_text(format),
        |text| {
            number += 1;
            write!(out, "{}{text}", format.preamble(number))
        },
    )
}
