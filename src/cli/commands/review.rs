//! `hivetool review`

use std::io::{self, Write};

use crate::analysis::Rows;
use crate::analysis::review::{
    Digest, Review, ReviewOptions, ReviewSearch, USUAL_NODES, data, review_from,
};
use crate::archive::{Archive, Summary};
use crate::cli::options::{Destination, InputOptions, Moves};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::record;
use crate::render::review as render;
use crate::render::show::GameView;
use crate::render::table::{TableFormat, TableWriter};
use crate::replay::{Played, Start};
use crate::rules::{Rules, Variant};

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
    rows: Option<ReviewRows>,
    /// In place of an input, one position: a game string, moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["inputs", "rows"])]
    from: Option<Moves>,
    #[command(flatten)]
    destination: Destination<ReviewFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ReviewFormat {
    Text,
    Csv,
    Jsonl,
    Pgn,
    Html,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ReviewRows {
    Moves,
    Games,
}

/// The games or the position to review.
struct Work {
    options: ReviewOptions,
    archive: Archive,
    start: Option<Start>,
    rules: Rules,
    /// A reviewed copy of an event must still have its byes.
    keeps_unplayed: bool,
}

impl Work {
    fn run<T: Send>(
        &self,
        describe: impl Fn(Review) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Failure> {
        if let Some(start) = &self.start {
            let game = start.to_game(self.rules);
            write(describe(review_from(
                game,
                Some(start.moves.len()),
                &self.options,
                &ReviewSearch::run_all,
            )))?;
            return Ok(Summary::default());
        }
        let describe = |review: Review| {
            (self.keeps_unplayed || !review.judgements.is_empty()).then(|| describe(review))
        };
        let write = |described: Option<T>| {
            let Some(described) = described else { return Ok(()) };
            console::count_one();
            write(described)
        };
        Ok(self.archive.describe_reviews(&self.options, describe, write)?)
    }
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let rules = self.input.rules();
        let start = self
            .from
            .as_ref()
            .map(|moves| moves.start("--from", Variant::FULL, rules))
            .transpose()?;
        if format == ReviewFormat::Pgn
            && start.as_ref().is_some_and(|start| !start.origin.placed().is_empty())
        {
            return Err(Failure::of_flag(
                "--from",
                "PGN needs the moves from the start, not a position",
            ));
        } else if format == ReviewFormat::Pgn && self.rows.is_some() {
            return Err(Failure::of_flag("--rows", "PGN has no rows"));
        }
        let archive = self.input.archive_of_slow_games()?;
        let others = self.input.side_files().chain(self.from.as_ref().and_then(Moves::file));
        let mut out = self.destination.open(&archive, others)?;
        let options = ReviewOptions::new().nodes(self.nodes).rules(rules);
        let work =
            Work { options, archive, start, rules, keeps_unplayed: format == ReviewFormat::Pgn };
        let summary = match format {
            ReviewFormat::Csv => {
                self.write_rows(&work, TableFormat::Csv(self.destination.dialect()), &mut out)
            }
            ReviewFormat::Jsonl => self.write_rows(&work, TableFormat::JsonLines, &mut out),
            ReviewFormat::Pgn => write_pgn(&work, &mut out),
            ReviewFormat::Text if self.rows == Some(ReviewRows::Moves) => {
                write_lists(&work, &mut out)
            }
            ReviewFormat::Text | ReviewFormat::Html => {
                self.write_report(&work, format == ReviewFormat::Html, &mut out)
            }
        }?;
        out.finish()?;
        match format {
            ReviewFormat::Pgn => console::account_for(&summary),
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
        let by_game = self.rows == Some(ReviewRows::Games);
        let columns: &[_] = if by_game { &data::GAME_COLUMNS } else { &data::MOVE_COLUMNS };
        let mut table = TableWriter::new(format, columns, out);
        let rows = |review| -> Rows {
            if by_game {
                data::game_row(&review)
            } else {
                data::move_rows(&review, work.start.is_some())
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
        let mut digest = Digest::default();
        let mut last = None;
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
        let setting = self.input.setting();
        let player = work.archive.subject_name();
        let lists_games = self.rows == Some(ReviewRows::Games);
        match (last.filter(|_| digest.games.len() < 2 && !lists_games), &work.start) {
            (Some(review), Some(start)) if is_page => {
                out.write_page(&render::page(&review, &setting, GameView::of_start(start.clone())))
            }
            (Some(review), Some(_)) => out.write_styled(&render::position_text(&review)),
            (Some(review), None) if is_page => {
                let showing = GameView::of_game(&review.game, review.game.address());
                out.write_page(&render::page(&review, &setting, showing))
            }
            (Some(review), None) => out.write_styled(&render::story(&review)),
            (None, _) if is_page => {
                out.write_page(&render::digest_page(&digest, player.as_deref(), &setting))
            }
            (None, _) if digest.games.is_empty() => out.write_styled("No game is selected.\n"),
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
    let format = record::Format::Pgn;
    let mut number = 0;
    work.run(
        |review: Review| review.annotated_game().to_text(format),
        |text| {
            number += 1;
            write!(out, "{}{text}", format.preamble(number))
        },
    )
}
