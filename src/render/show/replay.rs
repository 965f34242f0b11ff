//! A page that replays a game and its side lines, with buttons and arrow keys.

use maud::{Markup, html};
use serde_json::{Value, json};

use super::{GameView, deed, plain_fault};
use crate::record::Annotations;
use crate::render::diagnostic::refusal_marks;
use crate::render::page::Script;
use crate::render::{Page, Setting, drawing};
use crate::rules::{Cell, Color, Move, MoveKind, Piece, Plane, Position};
use crate::text::printable;

/// What a review adds to the page.
pub(in crate::render) struct Appraisal {
    /// For each position of the game: White's chance and its words, and the better move if one is wanted.
    pub positions: Vec<Option<(f64, String, Option<Move>)>>,
    /// The plies of the moves at which the game turned, each with its words.
    pub turning_points: Vec<(usize, String)>,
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
        @if let Some(fault) = &showing.fault { p #fault { (plain_fault(fault)) } }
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
                @if let Some(appraisal) = &appraisal { (mistake_controls(appraisal)) }
                div #notes {
                    p #chance {}
                    p #comment {}
                    p #ending { (showing.result.as_deref().unwrap_or("")) (refusal(showing, setting)) }
                    p #choices {}
                }
                nav #plies aria-label="Moves" {}
                @for color in Color::ALL {
                    div.faint { (color.title()) " holds" }
                    svg.hand id={ (color) "-hand" } preserveAspectRatio="xMinYMid" {}
                }
                @if appraisal.is_some() { (review_legend()) (position_string()) }
            }
        }
        @if let Some(appraisal) = &appraisal { (appraisal.summary) }
    };
    let subtitle = showing.subtitle(|origin| setting.address(origin));
    Page { title: showing.title.clone(), subtitle, body, script: Some(Script::Replay) }
}

fn mistake_controls(appraisal: &Appraisal) -> Markup {
    html! {
        @if !appraisal.turning_points.is_empty() {
            div.controls {
                button #previous-mistake type="button" title="Key: P" { "Previous mistake" }
                button #next-mistake type="button" title="Key: N" { "Next mistake" }
            }
            nav #turning-points aria-label="Turning points" {
                span.faint { "Turning points" }
                @for (ply, words) in &appraisal.turning_points {
                    button type="button" data-ply=(ply) { (words) }
                }
            }
        }
    }
}

fn ring_legend(rings: &[(&str, &str)]) -> Markup {
    html! {
        @for (class, meaning) in rings {
            span { svg viewBox="-32 -34 64 68" { use href="#hexagon" class=(class) {} } (meaning) }
        }
    }
}

fn review_legend() -> Markup {
    let grades = [
        ("dubious", "?! costs 5 points"),
        ("mistake", "? costs 10"),
        ("blunder", "?? costs 15 or more"),
    ];
    html! {
        p #review-legend.legend.faint {
            (ring_legend(&[("last", "the move played"), ("vacated", "where it came from"), ("better", "the better move")]))
            @for (class, meaning) in grades { span class=(class) { "● " (meaning) } }
            span { "Keys: ← and → for a ply, P and N for a mistake." }
        }
    }
}

fn position_string() -> Markup {
    html! {
        div #position-row.controls {
            input #position type="text" readonly aria-label="The position as a string";
            button #copy type="button" { "Copy" }
        }
    }
}

fn refusal(showing: &GameView, setting: &Setting) -> Markup {
    let meanings =
        [("last", "the piece"), ("refused", "where it went"), ("option", "where it could go")];
    let marks = fault_marks(showing, &showing.position_after(showing.plies()));
    let is_drawn = |(class, _): &(&str, &str)| marks.iter().any(|(drawn, _)| drawn == class);
    let legend: Vec<_> = meanings.into_iter().filter(is_drawn).collect();
    // The readers of a site do not have the file.
    let line = showing.fault.as_ref().and_then(|invalid| invalid.fault.line());
    let line = line.filter(|_| !setting.is_on_site());
    html! {
        @if let Some(written) = showing.refused_text() {
            "The next move is refused. The record has " code #written { (written) }
            @if let Some(line) = line { " on line " (line) } "."
            span #legend.legend { (ring_legend(&legend)) }
        } @else if let Some(line) = line { "The fault is on line " (line) " of the record." }
    }
}

/// The cells to mark for a refused move, each with its class. A piece that is covered or in hand has
/// no cell of its own to ring.
fn fault_marks(showing: &GameView, last: &Position) -> Vec<(&'static str, Cell)> {
    let Some(written) = showing.fault.as_ref().and_then(|invalid| invalid.refused) else {
        return Vec::new();
    };
    let marks = refusal_marks(last, written);
    let board = last.board();
    let origin =
        marks.piece.and_then(|piece| board.cell_of(piece).filter(|_| board.is_on_top(piece)));
    let options = marks.options.into_iter().map(|cell| ("option", cell));
    options
        .chain(origin.map(|cell| ("last", cell)))
        .chain(marks.refused.map(|cell| ("refused", cell)))
        .collect()
}

/// The main line and all side lines, each numbered when it is met.
struct Lines {
    all: Vec<Value>,
    /// Whether each ply has the string of the position after it.
    has_positions: bool,
}

impl Lines {
    /// Adds the moves that follow so many plies, and gives their line's number.
    fn add(
        &mut self,
        parent: Option<usize>,
        (mut position, mut plane, plies): (Position, Plane, usize),
        moves: &[Move],
        annotations: &Annotations,
    ) -> usize {
        let number = self.all.len();
        let mut entries = Vec::new();
        self.all.push(Value::Null);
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
            position.play_unchecked(played);
            if self.has_positions {
                entry["position"] = position.to_string().into();
            }
            entries.push(entry);
        }
        self.all[number] =
            json!({"parent": parent, "start": plies, "comment": comment(plies), "plies": entries});
        number
    }
}

fn data(showing: &GameView, appraisal: Option<&Appraisal>) -> Value {
    let mut position = showing.origin.clone();
    let mut plane = Plane::new(&showing.origin);
    let mut lines = Lines { all: Vec::new(), has_positions: appraisal.is_some() };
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
    let fault = fault_marks(showing, &position).into_iter().map(|(class, cell)| {
        let [q, r] = plane.locate(&position, cell);
        (class, q, r)
    });
    json!({
        "setup": drawing::setup(&showing.origin),
        "lines": lines.all,
        "review": appraised,
        "pieces": position.variant().pieces().map(Piece::name).collect::<Value>(),
        "fault": showing.fault.as_ref().map(|_| fault.collect::<Vec<_>>()),
        "refused": showing.refused_text(),
        "start": showing.origin.to_string(),
        "ply": showing.ply,
    })
}
