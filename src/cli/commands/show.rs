//! `hivetool show`

use std::io::Write;
use std::num::NonZeroU64;
use std::ops::ControlFlow::{Break, Continue};

use crate::archive::Archive;
use crate::cli::options::{Destination, InputOptions, Moves};
use crate::cli::{Failure, console};
use crate::render::show::{self as render, GameView};
use crate::rules::Variant;
use crate::text::counted;

/// Draw a board in the terminal or as SVG, or make a page that replays a game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hivetool show games.pgn#3 --ply 20
  hivetool show archive/ --where 'my queen thrown'
  hivetool show --from 'wL;bL wL-;wQ -wL' -o board.svg
  hivetool show game.sgf -o replay.html")]
#[command(mut_arg("inputs", |inputs| inputs.required(false).required_unless_present("from")))]
pub(in crate::cli) struct Args {
    /// The Nth game, bad ones counted too; with a filter, the Nth that `games` lists [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroU64>,
    /// The position after N plies [default: where --where holds, or the last]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// In place of an input: a game string, moves joined by `;`, a position string, HOP or @FILE
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["inputs", "game"])]
    from: Option<Moves>,
    #[command(flatten)]
    destination: Destination<ShowFormat>,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ShowFormat {
    Text,
    Svg,
    Html,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let format = self.destination.format()?;
        let archive = self.input.archive_with_faults()?;
        let others = self.input.side_files().chain(self.from.as_ref().and_then(Moves::file));
        let mut out = self.destination.open(&archive, others)?;
        let mut showing = match &self.from {
            Some(moves) => {
                GameView::of_start(moves.start("--from", Variant::FULL, self.input.rules())?)
            }
            None => self.find(&archive)?,
        };
        showing.ply = self.ply.unwrap_or(showing.ply);
        if showing.ply > showing.plies() {
            let plies = counted(showing.plies() as u64, "ply");
            return Err(Failure::of_flag("--ply", format!("the game has only {plies} to show")));
        }
        console::end_progress();
        match format {
            ShowFormat::Text => out.write_styled(&render::text(&showing)),
            ShowFormat::Svg => out.write_all(render::svg(&showing).as_bytes()),
            ShowFormat::Html => out.write_page(&render::page(&showing, &self.input.setting())),
        }?;
        Ok(out.finish()?)
    }

    fn find(&self, archive: &Archive) -> Result<GameView, Failure> {
        let wanted = self.game.map_or(1, u64::from);
        let mut count = 0;
        let mut found = None;
        let counts_bad_games = !self.input.has_filters();
        let summary = archive.try_scan(
            |entry| (counts_bad_games || entry.game().is_ok()).then(|| GameView::of_entry(entry)),
            |showing| -> Result<_, Failure> {
                let Some(showing) = showing else { return Ok(Continue(())) };
                count += 1;
                if count == wanted {
                    found = Some(showing);
                }
                Ok(if count > wanted { Break(()) } else { Continue(()) })
            },
        )?;
        if count <= wanted {
            console::account_for_selection(&summary);
        } else if self.game.is_none() {
            console::note("this is the first of several games; --game N shows another");
        }
        let missing = || {
            let games = counted(count, "matching game");
            Failure::Message(format!("there is no game {wanted}: the input has {games}"))
        };
        found.ok_or_else(missing)?.map_err(|fault| {
            let line = fault.line().map_or(String::new(), |line| format!(" (line {line})"));
            Failure::Message(format!(
                "game {wanted} cannot be shown{line}: {fault} [{}]",
                fault.code()
            ))
        })
    }
}
