//! A page on which puzzles are solved by tapping on the board.

use maud::html;
use serde::Serialize;

use super::themes;
use crate::analysis::tactics::{Drill, ForcedWin};
use crate::render::drawing::{self, DrawnStep};
use crate::render::page::Script;
use crate::render::tree::{Choice, Side};
use crate::render::{Page, Setting, viewer};
use crate::rules::{Piece, Plane, Position};
use crate::text::{counted, printable};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Puzzle {
    #[serde(skip)]
    difficulty: [usize; 3],
    side: Side,
    moves: usize,
    setup: Vec<DrawnStep>,
    /// All that are in play.
    pieces: Vec<&'static str>,
    themes: String,
    source: String,
    turn: PuzzleTurn,
}

/// The moves that the solver has.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleTurn {
    /// The quickest first.
    wins: Vec<Win>,
    /// Each with the pieces that can make it as a throw.
    others: Vec<(Option<DrawnStep>, Vec<&'static str>)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Win {
    /// The move, and the defence or all that follows.
    line: Vec<Choice>,
    next: Option<PuzzleTurn>,
    is_slower: bool,
}

impl Puzzle {
    pub fn new(win: &ForcedWin, setting: &Setting) -> Self {
        let position = &win.position;
        let players =
            win.game.players_in_words().map_or(String::new(), |players| format!("{players}, "));
        let address = setting.address(&win.game.address());
        Self {
            difficulty: win.difficulty(),
            side: position.side_to_move().into(),
            moves: win.line.len().div_ceil(2),
            setup: drawing::setup(position),
            pieces: position.variant().pieces().map(Piece::name).collect(),
            themes: themes(win),
            source: format!("{players}{}, after ply {}", printable(&address), win.ply),
            turn: PuzzleTurn::new(
                &Drill::new(position, win.line.len()),
                position,
                Plane::new(position),
            ),
        }
    }
}

impl PuzzleTurn {
    fn new(drill: &Drill, position: &Position, plane: Plane) -> Self {
        let mut tries: Vec<_> = drill.tries.iter().collect();
        tries.sort_by_key(|(_, winning)| winning.as_ref().map(|own| own.line.len()));
        let quickest = tries.iter().find_map(|(_, winning)| Some(winning.as_ref()?.line.len()));
        let mut turn = Self::default();
        for (first, winning) in tries {
            let Some(winning) = winning else {
                let choice = Choice::new(position, plane, *first);
                turn.others.push((choice.step, choice.throwers));
                continue;
            };
            let (mut position, mut plane) = (position.clone(), plane);
            let shown = if winning.next.is_some() { &winning.line[..1] } else { &winning.line };
            let play = |&played| {
                let choice = Choice::new(&position, plane, played);
                plane.play(&position, played);
                position.play_unchecked(played);
                choice
            };
            turn.wins.push(Win {
                line: [first].into_iter().chain(shown).map(play).collect(),
                next: winning.next.as_ref().map(|next| Self::new(next, &position, plane)),
                is_slower: Some(winning.line.len()) > quickest,
            });
        }
        turn
    }
}

pub(crate) fn page(mut puzzles: Vec<Puzzle>, setting: &Setting) -> Page {
    puzzles.sort_by_key(|puzzle| puzzle.difficulty);
    let title = format!("{} of Hive", counted(puzzles.len() as u64, "puzzle"));
    let body = html! {
        @if puzzles.is_empty() {
            p.card { "These games have no such position." }
        } @else {
            div #trainer.split data-puzzles=(serde_json::to_string(&puzzles).unwrap_or_default()) {
                div.stage {
                    (viewer::board())
                    p #status aria-live="polite" {}
                }
                div.panel {
                    h2 #task {}
                    div.controls {
                        button #hint type="button" data-key="h" { "Hint" }
                        button #solve type="button" { "Show move" }
                        button #again type="button" { "Again" }
                    }
                    div.controls {
                        button #previous type="button" data-key="ArrowLeft" data-repeats { "Previous" }
                        button #next type="button" data-key="ArrowRight" { "Next puzzle" }
                    }
                    p.faint { "Keys: Tab, ↑ and ↓ go to a piece or a cell, Enter takes it, Esc lets go, and H gives a hint." }
                    p #played {}
                    p #themes.faint {}
                    p #source.faint {}
                    (viewer::view_tools())
                }
            }
        }
    };
    let subtitle =
        format!("Tap a piece, then where it goes. The easiest come first.{}", setting.filters());
    Page { title, subtitle, script: (!puzzles.is_empty()).then_some(Script::Trainer), body }
}
