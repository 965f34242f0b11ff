//! A page that replays a game and its side lines, with buttons and arrow keys.

use maud::{Markup, html};
use serde_json::{Value, json};

use super::{GameView, deed};
use crate::record::Annotations;
use crate::render::diagnostic::refusal_marks;
use crate::render::page::Script;
use crate::render::{Page, Setting, drawing};
use crate::rules::{Color, Move, MoveKind, Piece, Plane, Position};
use crate::text::printable;

/// What a review adds to the page.
pub(in crate::render) struct Appraisal {
    /// For each position of the game: White's chance and its words, and the better move if one is wanted.
    pub positions: Vec<Option<(f64, String, Option<Move>)>>,
    pub summary: Markup,
}

pub(crate) fn page(showing: &GameView, setting: &Setting) -> Page {
    page_with(showing, setting, None)
}

pub(in crate::render) fn page_with(
    showing: &GameView,
    setting: &Setting,
    appraisal: Option<Appraisal>,
) -> Page {
    let body = html! {
        div #replay.split data-game=(data(showing, appraisal.as_ref()).to_string()) {
            div.stage {
                (drawing::live_board())
                div.controls {
                    button #first type="button" { "Start" }
                    button #previous type="button" { "Back" }
                    button #next type="button" { "Next" }
                    button #last type="button" { "End" }
                }
                p #status aria-live="polite" {}
            }
            div.panel {
                svg #graph role="img" aria-label="White's chances through the game" {}
                input #slider type="range" min="0" max=(showing.plies()) aria-label="Ply";
                div #notes {
                    p #chance {}
                    p #comment {}
                    p #ending { (showing.result.as_deref().unwrap_or("")) (refusal(showing)) }
                    p #choices {}
                }
                nav #plies aria-label="Moves" {}
                @for color in Color::ALL {
                    div.faint { (color.title()) " holds" }
                    svg.hand id={ (color) "-hand" } preserveAspectRatio="xMinYMid" {}
                }
            }
        }
        @if let Some(appraisal) = &appraisal { (appraisal.summary) }
    };
    let subtitle = showing.subtitle(|origin| setting.address(origin));
    Page { title: showing.title.clone(), subtitle, body, script: Some(Script::Replay) }
}

fn refusal(showing: &GameView) -> Markup {
    let legend =
        [("last", "the piece"), ("refused", "where it went"), ("option", "where it could go")];
    html! {
        @if let Some(fault) = showing.fault_sentence() {
            span #fault { (fault) }
            @if let Some(written) = &showing.refused {
                " The record has " code #written { (written) } "."
                span #legend {
                    @for (class, meaning) in legend {
                        span { svg viewBox="-32 -34 64 68" { use href="#hexagon" class=(class) {} } (meaning) }
                    }
                }
            }
        }
    }
}

/// The main line and all side lines, each numbered when it is met.
#[derive(Default)]
struct Lines(Vec<Value>);

impl Lines {
    /// Adds the moves that follow so many plies, and gives their line's number.
    fn add(
        &mut self,
        parent: Option<usize>,
        (mut position, mut plane, plies): (Position, Plane, usize),
        moves: &[Move],
        annotations: &Annotations,
    ) -> usize {
        let number = self.0.len();
        let mut entries = Vec::new();
        self.0.push(Value::Null);
        let comment =
            |plies| annotations.comments_after(plies).map(printable).collect::<Vec<_>>().join(" ");
        for (ply, &played) in (plies + 1..).zip(moves) {
            let others = annotations.side_lines_at(ply).map(|line| {
                self.add(
                    Some(number),
                    (position.clone(), plane, ply - 1),
                    &line.moves,
                    &line.annotations,
                )
            });
            let others: Vec<_> = others.collect();
            let marks: Vec<_> = annotations.marks_after(ply).map(ToString::to_string).collect();
            let mut entry = json!({
                "text": position.spell(played),
                "deed": deed(&position, played),
                "step": drawing::step(&mut plane, &position, played),
                "throws": position.judge(played) == Ok(MoveKind::Throw),
                "marks": marks.join(" "),
                "comment": comment(ply),
                "others": others,
            });
            // Most plies have none of these.
            let blanks = [json!(false), json!(""), json!([])];
            if let Some(entry) = entry.as_object_mut() {
                entry.retain(|_, value| !blanks.contains(value));
            }
            entries.push(entry);
            position.play_unchecked(played);
        }
        self.0[number] =
            json!({"parent": parent, "start": plies, "comment": comment(plies), "plies": entries});
        number
    }
}

fn data(showing: &GameView, appraisal: Option<&Appraisal>) -> Value {
    let mut position = showing.origin.clone();
    let mut plane = Plane::new(&showing.origin);
    let mut lines = Lines::default();
    lines.add(None, (position.clone(), plane, 0), &showing.moves, &showing.annotations);
    let mut appraised = Vec::new();
    for ply in 0..=showing.plies() {
        appraised.extend(appraisal.map(|appraisal| {
            json!(appraisal.positions[ply].as_ref().map(|(chance, words, better)| {
                let better =
                    better.and_then(|better| drawing::step(&mut { plane }, &position, better));
                json!({"chance": chance, "words": words, "better": better})
            }))
        }));
        if let Some(&played) = showing.moves.get(ply) {
            plane.play(&position, played);
            position.play_unchecked(played);
        }
    }
    let refused = showing.fault.as_ref().and_then(|&(_, written)| written);
    let marks = refused.map(|written| refusal_marks(&position, written)).unwrap_or_default();
    let origin = marks.piece.and_then(|piece| position.board().cell_of(piece));
    let options = marks.options.iter().map(|&cell| ("option", Some(cell)));
    let cells = options.chain([("last", origin), ("refused", marks.refused)]);
    let fault = cells.filter_map(|(kind, cell)| {
        cell.map(|cell| plane.locate(&position, cell)).map(|[q, r]| (kind, q, r))
    });
    json!({
        "setup": drawing::setup(&showing.origin),
        "lines": lines.0,
        "review": appraised,
        "pieces": position.variant().pieces().map(Piece::name).collect::<Value>(),
        "fault": fault.collect::<Vec<_>>(),
        "refused": showing.refused,
        "ply": showing.ply,
    })
}
