//! A page on which puzzles are solved by tapping on the board.

use std::collections::{BTreeMap, BTreeSet};

use maud::html;
use serde_json::{Value, json};

use super::themes;
use crate::analysis::tactics::{Drill, ForcedWin};
use crate::render::page::Script;
use crate::render::{Page, Setting, drawing};
use crate::rules::{Move, Piece, Plane, Position};
use crate::text::{counted, printable};

pub(crate) struct Puzzle {
    difficulty: [usize; 3],
    /// As JSON.
    data: String,
}

impl Puzzle {
    pub fn new(win: &ForcedWin, setting: &Setting) -> Self {
        let position = &win.position;
        let plane = Plane::new(&win.position);
        let players =
            win.game.players_in_words().map_or(String::new(), |players| format!("{players}, "));
        let data = json!({
            "side": position.side_to_move().title(),
            "moves": win.line.len().div_ceil(2),
            "setup": drawing::setup(position),
            "pieces": position.variant().pieces().map(Piece::name).collect::<Value>(),
            "themes": themes(win),
            "source": format!("{players}{}, after ply {}", printable(&setting.address(&win.game.address())), win.ply),
            "drill": drill(&Drill::new(position, win.line.len()), position, plane),
        });
        Self { difficulty: win.difficulty(), data: data.to_string() }
    }
}

/// The winning moves with what follows them, the quickest first, and the steps of the others.
fn drill(own: &Drill, position: &Position, plane: Plane) -> Value {
    let mut wins = Vec::new();
    let mut others = Vec::new();
    let quickest =
        own.tries.iter().filter_map(|(_, winning)| Some(winning.as_ref()?.line.len())).min();
    for (first, winning) in &own.tries {
        let mut position = position.clone();
        let mut plane = plane;
        let play = |played: Move, position: &mut Position, plane: &mut Plane| {
            let ply = json!({"text": position.spell(played), "step": drawing::step(plane, position, played)});
            position.play_unchecked(played);
            ply
        };
        let Some(winning) = winning else {
            others.push(drawing::step(&mut plane, &position, *first));
            continue;
        };
        let shown = if winning.next.is_some() { &winning.line[..1] } else { &winning.line };
        let line =
            [first].into_iter().chain(shown).map(|&played| play(played, &mut position, &mut plane));
        let line: Vec<_> = line.collect();
        let next = winning.next.as_ref().map(|next| drill(next, &position, plane));
        wins.push((
            winning.line.len(),
            json!({"line": line, "next": next, "isSlower": Some(winning.line.len()) > quickest}),
        ));
    }
    wins.sort_by_key(|&(length, _)| length);
    json!({"wins": wins.into_iter().map(|(_, win)| win).collect::<Value>(), "others": others, "throws": throws(position)})
}

/// The pieces that each thrower can throw.
fn throws(position: &Position) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut throws = BTreeMap::<_, BTreeSet<_>>::new();
    for legal in position.legal_moves() {
        for thrower in position.throwers_of(legal) {
            throws.entry(thrower.name()).or_default().extend(legal.piece().map(Piece::name));
        }
    }
    throws
}

pub(crate) fn page(mut puzzles: Vec<Puzzle>, setting: &Setting) -> Page {
    puzzles.sort_by_key(|puzzle| puzzle.difficulty);
    let title = format!("{} of Hive", counted(puzzles.len() as u64, "puzzle"));
    let data: Vec<_> = puzzles.into_iter().map(|puzzle| puzzle.data).collect();
    let body = html! {
        @if data.is_empty() {
            p.card { "These games have no such position." }
        } @else {
            div #trainer.split data-puzzles={ "[" (data.join(",")) "]" } {
                div.stage {
                    (drawing::live_board())
                    svg #hand.hand preserveAspectRatio="xMinYMid" {}
                    p #status aria-live="polite" {}
                }
                div.panel {
                    h2 #task {}
                    div.controls {
                        button #hint type="button" { "Hint" }
                        button #solve type="button" { "Show move" }
                        button #again type="button" { "Again" }
                    }
                    div.controls {
                        button #previous type="button" { "Previous" }
                        button #next type="button" { "Next puzzle" }
                    }
                    p.faint { "Keys: Tab, ↑ and ↓ go to a piece or a cell, Enter takes it, Esc lets go, and H gives a hint." }
                    p #played {}
                    p #themes.faint {}
                    p #source.faint {}
                    div.faint { "The opponent holds" }
                    svg #other-hand.hand preserveAspectRatio="xMinYMid" {}
                }
            }
        }
    };
    let subtitle =
        format!("Tap a piece, then where it goes. The easiest come first.{}", setting.filters());
    Page { title, subtitle, script: (!data.is_empty()).then_some(Script::Trainer), body }
}
