//! A forced win with its board, and many as a page to train on.

mod trainer;

pub(crate) use trainer::{Puzzle, page};

use super::board::{self, Marks};
use super::words::{BAD, GOOD, STRONG, WARNING};
use crate::analysis::tactics::{ForcedWin, TacticsOptions, Theme, WinCounts};
use crate::text::{counted, grouped, printable};

/// With a game string the win is a puzzle, whose board does not give the answer away.
pub(crate) fn text(win: &ForcedWin) -> String {
    let game = &win.game;
    let origin = game.address();
    let game_string = win.game_string.as_deref();
    let side = win.position.side_to_move().title();
    let plies = counted(win.line.len() as u64, "ply");
    let players = game.players_in_words().map_or(String::new(), |players| format!(", {players}"));
    let first = win.line.first().and_then(|first| first.0).filter(|_| game_string.is_none());
    let piece = first.map(|first| first.0);
    let options = first.iter().map(|first| first.1).collect();
    let picture =
        board::indented(&board::draw(&win.position, &Marks { piece, options, ..Marks::default() }));
    let played = match win.played.map(|played| win.position.spell(played)) {
        Some(played) if win.is_slower == Some(true) => {
            format!("{played}  {WARNING}(wins, but more slowly){WARNING:#}")
        }
        Some(played) if win.is_slower.is_none() => {
            format!("{played}  {BAD}(missed, or put off){BAD:#}")
        }
        Some(played) if win.is_missed => format!("{played}  {BAD}(missed){BAD:#}"),
        Some(played) => format!("{played}  {GOOD}(wins){GOOD:#}"),
        None => "nothing; the record ends here".to_owned(),
    };
    format!(
        "{STRONG}{side} wins in {plies}{STRONG:#} after ply {} of {}{players}\n\n{picture}\n  \
         solution: {}\n  played:   {played}\n{}{}\n",
        win.ply,
        printable(&origin.to_string()),
        win.solution().join("; "),
        Some(themes(win))
            .filter(|themes| !themes.is_empty())
            .map_or(String::new(), |themes| format!("  themes:   {themes}\n")),
        game_string.map_or(String::new(), |game| format!("  game:     {game}\n")),
    )
}

fn themes(win: &ForcedWin) -> String {
    let names: Vec<_> = win.themes().into_iter().map(Theme::name).collect();
    names.join(", ").replace('-', " ")
}

/// What was found in so many games or, without any, in one position.
pub(crate) fn summary(tactics: &TacticsOptions, counts: WinCounts, games: Option<u64>) -> String {
    let mut text = format!(
        "{} within {}",
        counted(counts.wins, "forced win"),
        counted(tactics.depth as u64, "ply")
    );
    if let Some(games) = games {
        text += &format!(" in {}; {} missed", counted(games, "game"), grouped(counts.missed));
        if counts.missed > 0 && tactics.horizon() == tactics.depth {
            text += " or put off";
        }
    }
    if counts.slower > 0 {
        text += &format!(
            ", and {} put off by a move that still wins within {}",
            grouped(counts.slower),
            tactics.horizon()
        );
    }
    if tactics.only_puzzles || tactics.only_missed {
        text += &format!(
            "; {} listed",
            counted(counts.listed, if tactics.only_puzzles { "puzzle" } else { "win" })
        );
    }
    text + "\n"
}
