//! `hivetool match`

use std::fs::File;
use std::io::Write;
use std::num::{NonZeroU16, NonZeroU32};
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use crate::analysis::elo::Sprt;
use crate::archive::Archive;
use crate::cli::options::{Destination, Entrants, own_format};
use crate::cli::output::naming;
use crate::cli::{Failure, console, interrupt, overlap};
use crate::protocol::contest::{Contest, Openings, Tally};
use crate::protocol::kill_all;
use crate::record::{self, Audience};
use crate::render::contest as render;
use crate::replay::Game;
use crate::rules::{Repetition, RuleSet, Rules, Variant};
use crate::select::{Filter, Roster};
use crate::text::counted;

/// Play two engines against each other, and measure the difference
#[derive(clap::Args)]
#[command(after_help = "\
Each opening is played with both colours, under the tournament rules. An engine that plays an illegal move, \
hangs, floods its output or dies loses that game, and is started again.

Examples:
  hivetool match --engine 'hivetool uhp' --engine 'nokamute uhp --num-threads 1' --time 0.05
  hivetool match --engine new=./new --engine old=./old --time 0.1 --sprt 0,20 --save games.pgn
  hivetool match --engine a=./a --engine b=./b --time a=0.01 --depth b=4 --openings book.uhp")]
pub(in crate::cli) struct Args {
    /// Play N games [default: 100; with --sprt, until it decides]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// The pieces in play [default: Base+MLP, or those of each opening]
    #[arg(long, value_name = "V")]
    variant: Option<Variant>,
    /// Start from the games in INPUT, and not from random moves
    #[arg(long, value_name = "INPUT")]
    openings: Vec<PathBuf>,
    /// The length of an opening [default: 6; an unfinished game of --openings is taken whole]
    #[arg(long, value_name = "N")]
    opening_plies: Option<u16>,
    /// A game is drawn after N plies
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    max_plies: u32,
    /// Stop once the first engine is shown to lead by ELO0, or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play N games at once
    #[arg(long, value_name = "N", default_value = "1")]
    concurrency: NonZeroU16,
    /// Vary the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each game to FILE as it ends: PGN, unless the extension says otherwise
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination<MatchFormat>,
    #[command(flatten)]
    entrants: Entrants,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MatchFormat {
    Text,
    Json,
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let elo = |part: &str| part.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 2_000.0);
    let bounds =
        text.split_once(',').and_then(|(lesser, greater)| Some([elo(lesser)?, elo(greater)?]));
    bounds
        .filter(|[lesser, greater]| lesser < greater)
        .map(Sprt)
        .ok_or("write two differences, the lesser first, as in 0,20")
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let filter = Filter { variants: self.variant.into_iter().collect(), ..Filter::default() };
        let archive = Archive::new(&self.openings).select(filter, Roster::default());
        let contest = Contest {
            entrants: self.entrants.entrants()?,
            games: self.games.map_or(if self.sprt.is_some() { u64::MAX } else { 100 }, |games| {
                games.get().into()
            }),
            openings: self.openings(&archive)?,
            rules: Rules::new(RuleSet::Tournament, Repetition::Symmetric),
            most_plies: self.max_plies as usize,
            concurrency: self.concurrency.get().into(),
        };
        let mut out = self.destination.open(&archive, self.save.as_deref())?;
        let _guard = interrupt::guard(kill_all);
        let ready = contest.prepare().map_err(Failure::Message)?;
        let mut log =
            self.save.as_deref().map(|path| GameLog::create(path, &archive)).transpose()?;
        let mut tally = Tally::new(self.sprt);
        console::start_count(Some(contest.games).filter(|&games| games < u64::MAX));
        ready.play(|played| -> Result<_, Failure> {
            log.iter_mut().try_for_each(|log| log.add(&played.game))?;
            if let Some((_, account)) = &played.forfeit {
                console::warning(&format!("game {} is forfeited: {account}", played.number + 1));
            }
            tally.add(&played);
            console::count(tally.balance.games(), render::running(&contest, &tally));
            Ok(if tally.verdict().is_some() { Break(()) } else { Continue(()) })
        })?;
        console::end_progress();
        match format {
            MatchFormat::Text => out.write_styled(&render::text(&contest, &ready.ids, &tally)),
            MatchFormat::Json => {
                out.write_all(render::json(&contest, &ready.ids, &tally).as_bytes())
            }
        }?;
        Ok(out.finish()?)
    }

    fn openings(&self, archive: &Archive) -> Result<Openings, Failure> {
        let plies = self.opening_plies.map(usize::from);
        if self.openings.is_empty() {
            let variant = self.variant.unwrap_or(Variant::FULL);
            let plies = plies.unwrap_or(Openings::USUAL_PLIES);
            return Ok(Openings::Random { variant, plies, seed: self.seed });
        }
        let (openings, summary) = Openings::of_archive(archive, plies, self.seed)?;
        console::account_for(&summary);
        if let Some(Openings::Book(lines)) = &openings {
            let is_short = self.games.is_none_or(|games| games.get() as usize > 2 * lines.len());
            let remark = if is_short { "; if they run out they are played again" } else { "" };
            console::note(&format!(
                "found {}{remark}",
                counted(lines.len() as u64, "different opening")
            ));
        }
        openings.ok_or_else(|| {
            Failure::of_flag(
                "--openings",
                "no game there has such an opening that engines can play on from",
            )
        })
    }
}

/// Unlike an output, it grows game by game, so that Ctrl-C loses none.
struct GameLog<'a> {
    path: &'a Path,
    file: File,
    format: record::Format,
    games: u64,
}

impl<'a> GameLog<'a> {
    fn create(path: &'a Path, openings: &Archive) -> Result<Self, Failure> {
        if path.is_file() && overlap::is_read(openings, path) {
            return Err(Failure::of_flag(
                "--save",
                "it is among the openings, and an input is never replaced",
            ));
        }
        let format = match path.extension().and_then(own_format) {
            Some("uhp") => record::Format::Uhp,
            Some("sgf") => record::Format::Sgf,
            Some("jsonl") => record::Format::JsonLines,
            _ => record::Format::Pgn,
        };
        Ok(Self {
            path,
            file: File::create(path).map_err(naming(path.display()))?,
            format,
            games: 0,
        })
    }

    fn add(&mut self, game: &Game) -> std::io::Result<()> {
        self.games += 1;
        let text = self.format.preamble(self.games)
            + &self.format.write(&game.transcript(), Audience::Anyone).0;
        interrupt::undisturbed(|| self.file.write_all(text.as_bytes()))
            .map_err(naming(self.path.display()))
    }
}
