//! `hivetool review`

use std::io::{self, Write};
use std::sync::Arc;

use crate::analysis::reviews::{Digest, data};
use crate::archive::Purpose;
use crate::archive::{Archive, ReviewPlan, Summary};
use crate::cli::options::{Destination, InputOptions, Moves};
use crate::cli::output::Output;
use crate::cli::{Failure, console};
use crate::notation::explain_bad_move;
use crate::record;
use crate::render::account;
use crate::render::data::write_json;
use crate::render::review as render;
use crate::render::show::GameView;
use crate::render::table::{TableFormat, TableWriter};
use crate::replay::{Played, Start};
use crate::review::{Answer, Question, Review, SearchJob, find_alternatives};
use crate::rules::{Move, Position, Variant, Violation};
use crate::text::counted;

/// Say where a game turned, what was better, and why
#[derive(clap::Args)]
#[command(after_help = "\
One game is told as a story, and several are summed up. With --player, that player is compared with the opponents.
A move is marked ?!, ? or ?? if it costs 5, 10 or 15 points of the chance to win.

Examples:
  hivetool review games.pgn#3
  hivetool review games.pgn#3 -o review.html
  hivetool review games.pgn#3 --ply 20 --try 'wA1 -bQ'
  hivetool review archive/ --player ann
  hivetool review round1.pgn -o annotated.pgn
  hivetool review --from 'wL;bL wL-;wQ -wL' --lines 3")]
#[command(mut_arg("inputs", |inputs| inputs.required(false).required_unless_present("from")))]
pub(in crate::cli) struct Args {
    /// List each move or each game [default in CSV and JSON Lines: moves]
    #[arg(long, value_enum, ignore_case = true, conflicts_with_all = ["from", "ply", "tried", "lines"])]
    rows: Option<ReviewRows>,
    /// In place of an input, one position: a game string, moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES", conflicts_with = "inputs")]
    from: Option<Moves>,
    /// Judge the position after N plies of one game [default with --try or --lines: the last]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Judge this move in that position
    #[arg(long = "try", value_name = "MOVE")]
    tried: Option<String>,
    /// Give the N best moves of that position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    lines: Option<u16>,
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
    Json,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ReviewRows {
    Moves,
    Games,
}

/// The games to review.
struct Work {
    plan: ReviewPlan,
    archive: Archive,
    /// A reviewed copy of an event must still have its byes.
    keeps_unplayed: bool,
}

impl Work {
    fn run<T: Send>(
        &self,
        describe: impl Fn(Review) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Failure> {
        let describe = |review: Review| {
            (self.keeps_unplayed || !review.judgements.is_empty()).then(|| describe(review))
        };
        let write = |described: Option<T>| {
            let Some(described) = described else { return Ok(()) };
            console::count_one();
            write(described)
        };
        Ok(self.archive.describe_reviews(&self.plan, describe, write)?)
    }

    /// It stops at a second game.
    fn only_game(&self) -> Result<(Review, Summary), Failure> {
        let mut reviews = Vec::new();
        let keep = |review| {
            reviews.push(review);
            if reviews.len() > 1 { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
        };
        let summary = self.run(|review| review, keep);
        if reviews.len() > 1 {
            return Err(Failure::Message(
                "--ply, --try and --lines ask about one game; name it, as in games.pgn#3".into(),
            ));
        }
        let summary = summary?;
        let none = || Failure::Message("no game with moves is selected".into());
        Ok((reviews.pop().ok_or_else(none)?, summary))
    }
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let start = self.start(format)?;
        let archive = self.input.archive_in_background(Purpose::Checking)?;
        console::start_count_of(&archive);
        let others = self.input.side_files().chain(self.from.as_ref().and_then(Moves::file));
        let mut out = self.destination.open(&archive, others)?;
        let plan = ReviewPlan { takes_invalid: true, ..self.input.review_plan() };
        let is_question = self.is_question();
        let work =
            Work { plan, archive, keeps_unplayed: format == ReviewFormat::Pgn && !is_question };
        let summary = match (format, self.table_format(format)) {
            _ if is_question => self.answer(&work, start, format, &mut out),
            (_, Some(table)) => self.write_rows(&work, table, &mut out),
            (ReviewFormat::Pgn, _) => write_pgn(&work, &mut out),
            (ReviewFormat::Text, _) if self.rows == Some(ReviewRows::Moves) => {
                write_lists(&work, &mut out)
            }
            _ => self.write_report(&work, format, &mut out),
        }?;
        out.finish()?;
        console::end_progress();
        if let Some(games) = account::bad_games(&summary) {
            console::note(&format!(
                "reviewed only the legal moves, if any, in {games}; `hivetool validate` shows where"
            ));
        }
        console::account_for_warnings(&summary);
        console::account_for_selection(&summary);
        if !work.keeps_unplayed {
            console::account_for_unplayed(&summary, Played::Yes);
        }
        Ok(())
    }

    /// Whether it is about one position.
    fn is_question(&self) -> bool {
        self.from.is_some() || self.ply.is_some() || self.tried.is_some() || self.lines.is_some()
    }

    /// The position of `--from`. It also checks that the flags suit the format.
    fn start(&self, format: ReviewFormat) -> Result<Option<Start>, Failure> {
        let read = |moves: &Moves| moves.start("--from", Variant::FULL, self.input.rules());
        let start = self.from.as_ref().map(read).transpose()?;
        let is_pgn = format == ReviewFormat::Pgn;
        let is_detailed = self.rows.is_some() || self.is_question();
        if format == ReviewFormat::Json && is_detailed {
            Err(Failure::of_flag(
                "--format json",
                "it sums up games; jsonl has rows and single positions",
            ))
        } else if is_pgn && self.rows.is_some() {
            Err(Failure::of_flag("--rows", "PGN has no rows"))
        } else if self.lines.is_some() && (is_pgn || format == ReviewFormat::Html) {
            Err(Failure::of_flag("--lines", "the lines are given as text, CSV or JSON Lines"))
        } else {
            Ok(start)
        }
    }

    fn table_format(&self, format: ReviewFormat) -> Option<TableFormat> {
        match format {
            ReviewFormat::Csv => Some(TableFormat::Csv(self.destination.dialect())),
            ReviewFormat::Jsonl => Some(TableFormat::JsonLines),
            _ => None,
        }
    }

    fn answer(
        &self,
        work: &Work,
        start: Option<Start>,
        format: ReviewFormat,
        out: &mut Output,
    ) -> Result<Summary, Failure> {
        let options = &work.plan.options;
        let (review, summary) = match &start {
            Some(start) => {
                let game = start.to_game(options.rules);
                let first = self.ply.unwrap_or(game.plies()).min(game.plies());
                let alternatives = find_alternatives(&game, first, options, &SearchJob::run_all);
                (Review::new(game, alternatives), Summary::default())
            }
            None => work.only_game()?,
        };
        let plies = review.game.plies();
        let ply = self.ply.unwrap_or(plies);
        let noun = if review.fault.is_some() { "legal ply" } else { "ply" };
        let too_late = || {
            Failure::of_flag("--ply", format!("the game has only {}", counted(plies as u64, noun)))
        };
        let position =
            (ply <= plies).then(|| review.game.position_after(ply)).ok_or_else(too_late)?;
        if self.tried.is_some()
            && review.judgement_at(ply).is_some_and(|judged| judged.best.moves.is_empty())
        {
            return Err(Failure::of_flag("--try", format!("the game is over after ply {ply}")));
        }
        let tried =
            self.tried.as_deref().map(|text| read_move(&position, text, ply)).transpose()?;
        let question = Question { ply, tried, lines: self.lines.map(usize::from) };
        let answer = review.answer(question, options).ok_or_else(too_late)?;
        console::end_progress();
        self.write_answer(&answer, format, out)?;
        Ok(summary)
    }

    fn write_answer(
        &self,
        answer: &Answer,
        format: ReviewFormat,
        out: &mut Output,
    ) -> io::Result<()> {
        let Answer { review, question, .. } = answer;
        match (format, self.table_format(format)) {
            (_, Some(table)) => {
                let mut table = TableWriter::new(table, &data::MOVE_COLUMNS, out);
                table.write_rows(&data::answer_rows(answer))?;
                table.finish()
            }
            (ReviewFormat::Pgn, _) => {
                out.write_all(review.annotated_game().to_text(record::Format::Pgn).as_bytes())
            }
            (ReviewFormat::Html, _) => {
                let showing = if self.from.is_some() {
                    GameView::of_start(Start::of_game(&review.game))
                } else {
                    GameView::of_review(review)
                };
                let ply = question.ply + usize::from(question.tried.is_some());
                out.write_page(&render::page(review, &self.input.setting(), showing, Some(ply)))
            }
            _ => out.write_styled(&render::answer_text(answer)),
        }
    }

    fn write_rows(
        &self,
        work: &Work,
        format: TableFormat,
        out: &mut Output,
    ) -> Result<Summary, Failure> {
        let by_game = self.rows == Some(ReviewRows::Games);
        let columns: &[_] = if by_game { &data::GAME_COLUMNS } else { &data::MOVE_COLUMNS };
        let rows_of = if by_game { data::game_row } else { data::move_rows };
        let mut table = TableWriter::new(format, columns, out);
        let summary = work.run(|review| rows_of(&review), |rows| table.write_rows(&rows))?;
        table.finish()?;
        Ok(summary)
    }

    /// One game gets its story or its replay, and several a digest.
    fn write_report(
        &self,
        work: &Work,
        format: ReviewFormat,
        out: &mut Output,
    ) -> Result<Summary, Failure> {
        let is_page = format == ReviewFormat::Html;
        let lists_games = self.rows == Some(ReviewRows::Games);
        let has_my = work.archive.has_my_side()?;
        let mut digest =
            Digest::new(work.plan.options.clone(), has_my, work.archive.subject_name());
        digest.list =
            (lists_games || is_page || format == ReviewFormat::Text && !has_my).then(Vec::new);
        let mut last = None;
        let add = |review| {
            digest.add(last.insert(review));
            Ok(())
        };
        let summary = work.run(Arc::new, add)?;
        console::end_progress();
        let setting = self.input.setting();
        match last.filter(|_| digest.games < 2 && !lists_games) {
            _ if format == ReviewFormat::Json => write_json(&digest, &summary, out),
            Some(review) if is_page => {
                out.write_page(&render::page(&review, &setting, GameView::of_review(&review), None))
            }
            Some(review) => out.write_styled(&render::story(&review)),
            None if is_page => out.write_page(&render::digest_page(&digest, &setting)),
            None if digest.games == 0 => out.write_styled("No game is selected.\n"),
            None => out.write_styled(&render::digest_text(&digest)),
        }?;
        Ok(summary)
    }
}

fn read_move(position: &Position, text: &str, ply: usize) -> Result<Move, Failure> {
    let legal =
        position.parse_move(text).and_then(|played| position.kind_of(played).map(|_| played));
    legal.map_err(|rule| {
        let reason =
            if rule == Violation::BadMove { explain_bad_move(text) } else { rule.to_string() };
        Failure::of_flag("--try", format!("after ply {ply}, {reason} [{}]", rule.code()))
    })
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
