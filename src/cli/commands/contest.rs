//! `hivetool match`

use std::io::Write;
use std::num::{NonZeroU16, NonZeroU32};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use crate::analysis::elo::Sprt;
use crate::archive::Archive;
use crate::cli::game_log::GameLog;
use crate::cli::options::{Destination, Entrants, TextOrJson};
use crate::cli::{Failure, console};
use crate::protocol::contest::{
    BookOptions, Contest, Entrant, Greetings, Openings, Schedule, Tally,
};
use crate::protocol::kill_all;
use crate::render::contest as render;
use crate::rules::{Repetition, RuleSet, Rules, Variant};
use crate::store::interrupt;
use crate::text::counted;

/// Play engines against each other, and measure the differences
#[derive(clap::Args)]
#[command(after_help = "\
Each opening is played with both colours, under the tournament rules. An engine that plays an illegal move, \
hangs, floods its output or dies loses that game, and is started again. A game that is \
played again move for move counts only once in Elo.

Examples:
  hivetool match --engine 'hivetool uhp' --engine 'nokamute uhp --num-threads 1' --time 0.05
  hivetool match --engine new=./new --engine old=./old --time 0.1 --sprt 0,20 --save games.pgn
  hivetool match --engine a=./a --engine b=./b --time a=0.01 --depth b=4 --openings book.uhp
  hivetool match --gauntlet --engine bot=./bot --engine 'easy=hivetool uhp --level 3' --engine 'hard=hivetool uhp --level 6'")]
pub(in crate::cli) struct Args {
    /// Each two engines play N games [default: 100; with --sprt, until it decides]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// Only the first engine plays the others. Without it, all play all
    #[arg(long)]
    gauntlet: bool,
    /// The pieces in play [default: those of each opening, or else all that every engine declares]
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
    /// Add each game to FILE as it ends: PGN, unless the extension says otherwise
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination<TextOrJson>,
    #[command(flatten)]
    entrants: Entrants,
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
        let entrants = self.entrants.entrants()?;
        if self.sprt.is_some() && entrants.len() > 2 {
            return Err(Failure::of_flag("--sprt", "it compares two engines, and there are more"));
        }
        let archive = Archive::new(&self.openings);
        let place = |path: &Option<PathBuf>| {
            path.as_ref().and_then(|path| {
                let path = std::path::absolute(path).ok()?;
                path.canonicalize()
                    .ok()
                    .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
            })
        };
        if place(&self.save).is_some_and(|saved| Some(saved) == place(&self.destination.output)) {
            return Err(Failure::of_flag(
                "--output",
                "it would replace the games of --save; name another file",
            ));
        }
        let mut log =
            self.save.as_deref().map(|path| GameLog::check(path, &archive)).transpose()?;
        let mut out = self.destination.open(&archive, self.save.as_deref())?;
        let _guard = interrupt::guard(kill_all);
        let greetings = Greetings::of(&entrants).map_err(Failure::Message)?;
        let variant = self.variant.unwrap_or_else(|| common_variant(&entrants, &greetings));
        let usual_games = self.sprt.is_none().then_some(100);
        let games = self.games.map(|games| games.get().into()).or(usual_games);
        let contest = Contest {
            entrants: &entrants,
            schedule: Schedule::new(entrants.len(), self.gauntlet, games),
            openings: self.openings(&archive, variant, games)?,
            rules: Rules::new(RuleSet::Tournament, Repetition::Symmetric),
            most_plies: self.max_plies as usize,
            concurrency: self.concurrency.get().into(),
        };
        let ready = greetings.prepare(&contest).map_err(Failure::Message)?;
        log.as_mut().map(GameLog::open).transpose()?;
        let mut tally = Tally::new(&contest, self.sprt);
        console::start_count(contest.schedule.games());
        ready.play(|finished| -> Result<_, Failure> {
            let number = finished.fixture.number + 1;
            if let Some(log) = &mut log {
                log.add(&finished.game, number)?;
            }
            if let Some((_, account)) = &finished.forfeit {
                let number = log.as_ref().map_or(number, |log| log.round_of(number));
                console::warning(&format!("game {number} is forfeited: {account}"));
            }
            tally.add(finished);
            console::count(tally.games, render::running(&contest, &tally));
            Ok(if tally.is_over() { Break(()) } else { Continue(()) })
        })?;
        console::end_progress();
        if !tally.is_over() && Some(tally.games) != contest.schedule.games() {
            return Err(Failure::Message("the system has refused a thread for the games".into()));
        }
        match format {
            TextOrJson::Text => out.write_styled(&render::text(&contest, &ready.ids, &tally)),
            TextOrJson::Json => {
                out.write_all(render::json(&contest, &ready.ids, &tally).as_bytes())
            }
        }?;
        Ok(out.finish()?)
    }

    fn openings(
        &self,
        archive: &Archive,
        variant: Variant,
        games: Option<u64>,
    ) -> Result<Openings, Failure> {
        let plies = self.opening_plies.map(usize::from);
        if self.openings.is_empty() {
            let plies = plies.unwrap_or(Openings::USUAL_PLIES);
            return Ok(Openings::Random { variant, plies, seed: self.seed });
        }
        let options = BookOptions {
            plies,
            seed: self.seed,
            variant,
            is_variant_fixed: self.variant.is_some(),
        };
        let (openings, summary) = Openings::of_archive(archive, options)?;
        console::account_for(&summary);
        let openings = openings.ok_or_else(|| {
            let reason =
                format!("no game there has an opening that engines can play on from in {variant}");
            Failure::of_flag("--openings", reason)
        })?;
        let count = openings.count().unwrap_or(0);
        let may_run_out = games.is_none_or(|games| games > 2 * count);
        let remark = if may_run_out { "; if they run out they are played again" } else { "" };
        console::note(&format!("found {}{remark}", counted(count, "different opening")));
        Ok(openings)
    }
}

/// The variant with the expansions that every engine declares. A note names those that lack one.
fn common_variant(entrants: &[Entrant], greetings: &Greetings) -> Variant {
    for (entrant, declared) in entrants.iter().zip(greetings.declared()) {
        if declared != Variant::FULL {
            let name = &entrant.command.name;
            console::note(&format!(
                "{name} declares only {declared}, so no game has another expansion; --variant overrides this"
            ));
        }
    }
    greetings.declared().fold(Variant::FULL, Variant::common)
}
