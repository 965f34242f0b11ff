//! A page that replays a game with buttons and arrow keys.

use maud::html;
use serde_json::{Value, json};

use super::Showing;
use crate::render::diagnostic::refusal_marks;
use crate::render::drawing;
use crate::render::page::{self, Script};
use crate::rules::Plane;
use crate::rules::{Color, Piece};

pub(crate) fn html(showing: &Showing) -> String {
    let body = html! {
        div #replay.split data-game=(data(showing).to_string()) {
            div.stage {
                (drawing::live_board())
                div.controls {
                    button #first type="button" { "Start" }
                    button #previous type="button" { "Back" }
                    button #next type="button" { "Next" }
                    button #last type="button" { "End" }
                }
                input #slider type="range" min="0" max=(showing.plies()) aria-label="Ply";
            }
            div.panel {
                p #status aria-live="polite" {}
                p #comment.faint {}
                p #ending { (showing.result.as_deref().unwrap_or("")) }
                @if let Some(fault) = showing.fault_sentence() { p #fault { (fault) } }
                @for color in Color::ALL {
                    div.faint { (color.title()) " holds" }
                    svg.hand id={ (color) "-hand" } viewBox="0 0 772 64" preserveAspectRatio="xMinYMid" {}
                }
                nav #plies aria-label="Moves" {}
            }
        }
    };
    page::document(&showing.title, &showing.subtitle, &body, Some(Script::Replay))
}

fn data(showing: &Showing) -> Value {
    let (mut position, mut plane) = (showing.origin.clone(), Plane::new(&showing.origin));
    let mut plies = Vec::new();
    for &played in &showing.moves {
        let (text, side) = (position.spell(played), position.side_to_move().title());
        plies.push(json!({"text": text, "side": side, "step": drawing::step(&mut plane, &position, played)}));
        position.play_unchecked(played);
    }
    let refused = showing.fault.as_ref().and_then(|&(_, written)| written);
    let marks = refused.map(|written| refusal_marks(&position, written)).unwrap_or_default();
    let origin = marks.piece.and_then(|piece| position.board().cell_of(piece));
    let cells = marks
        .options
        .iter()
        .map(|&cell| ("option", Some(cell)))
        .chain([("last", origin), ("refused", marks.refused)]);
    let fault = cells.filter_map(|(kind, cell)| {
        cell.map(|cell| plane.locate(&position, cell)).map(|[q, r]| (kind, q, r))
    });
    json!({
        "setup": drawing::setup(&showing.origin),
        "plies": plies,
        "comments": (0..=showing.plies()).map(|plies| showing.comments_after(plies)).collect::<Value>(),
        "pieces": position.variant().pieces().map(Piece::name).collect::<Value>(),
        "fault": fault.collect::<Vec<_>>(),
        "ply": showing.ply,
    })
}
