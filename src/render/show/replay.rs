//! A page that replays a game and its side lines, with buttons and arrow keys.

use maud::{Markup, html};
use serde::Serialize;

use super::{GameView, plain_fault};
use crate::render::diagnostic::refusal_marks;
use crate::render::drawing::{self, DrawnStep};
use crate::render::page::Script;
use crate::render::tree::{ReviewView, TreeView, Verdict, plane_at};
use crate::render::{Page, Setting, viewer};
use crate::replay::{Game, GameTree, Start};
use crate::review::{Review, words};
use crate::rules::{Cell, Position, Repetition, Rules};

/// What a review adds to the page.
pub(in crate::render) struct Appraisal<'a> {
    pub review: &'a Review,
    pub summary: Markup,
}

/// What the page's script draws.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Replay {
    tree: TreeView,
    names: [String; 2],
    review: Option<ReviewView>,
    /// White's chance in each position of the game, in words.
    standings: Vec<Option<String>>,
    /// The best move, if only the last position is judged.
    best: Option<DrawnStep>,
    /// What to mark on the last position of an invalid game, each cell with its class.
    fault: Option<Vec<(&'static str, i32, i32)>>,
    /// The move that it goes on with.
    refused: Option<String>,
    /// The one to show first.
    ply: usize,
}

pub(crate) fn page(showing: &GameView, setting: &Setting) -> Page {
    page_with(showing, setting, None)
}

pub(in crate::render) fn page_with(
    showing: &GameView,
    setting: &Setting,
    appraisal: Option<Appraisal>,
) -> Page {
    let replay = Replay::new(showing, appraisal.as_ref().map(|own| own.review));
    let is_reviewed = appraisal.is_some();
    // Only one of these has room beside the board on a phone.
    let mut words =
        [html! { p #status aria-live="polite" {} }, html! { div #verdict aria-live="polite" {} }];
    words.rotate_left(usize::from(is_reviewed));
    let body = html! {
        @if let Some(fault) = &showing.fault { p #fault { (plain_fault(fault)) } }
        div #replay.split data-game=(serde_json::to_string(&replay).unwrap_or_default()) {
            div.stage { (viewer::board()) (words[0]) (viewer::step_buttons()) }
            div.panel {
                div hidden[replay.review.is_none()] { (viewer::review_parts()) }
                input #slider type="range" min="0" max=(showing.plies()) aria-label="Ply";
                div #notes {
                    (words[1])
                    p #chance {}
                    p #comment {}
                    p #ending { (showing.result.as_deref().unwrap_or("")) (refusal(showing, setting)) }
                    p #choices {}
                }
                nav #plies aria-label="Moves" {}
                (viewer::view_tools())
                @if is_reviewed { (review_legend()) }
                div #position-row.controls hidden[!is_reviewed] {
                    input #position type="text" readonly aria-label="The position as a string";
                    button #copy type="button" { "Copy" }
                }
            }
        }
        @if let Some(appraisal) = &appraisal { (appraisal.summary) }
    };
    let subtitle = showing.subtitle(|origin| setting.address(origin));
    Page { title: showing.title.clone(), subtitle, body, script: Some(Script::Replay) }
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
            (ring_legend(&[("last", "the last move"), ("vacated", "where it came from")]))
            span { "Before a mistake, " span.good { "the better move" } " is green and " span.bad { "the one played" } " is red." }
            @for (class, meaning) in grades { span class=(class) { "● " (meaning) } }
            span { "Keys: ← and → for a ply, P and N for a mistake." }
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

impl Replay {
    fn new(showing: &GameView, review: Option<&Review>) -> Self {
        let start = Start { moves: showing.moves.clone(), ..Start::at(showing.origin.clone()) };
        let rules = Rules::new(showing.origin.rule_set(), Repetition::default());
        let (header, annotations) = (showing.header.clone(), showing.annotations.clone());
        let mut game = Game { header, annotations, ..start.to_game(rules) };
        game.annotations.truncate(game.plies());
        let mut tree = GameTree::from(&game);
        // A game that has no room for the better lines is shown without them.
        let _ = review.map(|review| review.annotate(&mut tree));
        let main_line = tree.main_line();
        let mut view = TreeView::new(&tree, |id, before| {
            let ply = tree.at(id).ply();
            Verdict::of(review.filter(|_| main_line.get(ply) == Some(&id))?, ply - 1, before)
        });
        if review.is_some() {
            view.add_positions(&tree);
        }
        let (last, plane) = plane_at(tree.start(), game.moves());
        let fault = fault_marks(showing, &last).into_iter().map(|(class, cell)| {
            let [q, r] = plane.locate(&last, cell);
            (class, q, r)
        });
        let standing = |ply| Some(review?.judgement_at(ply).map(words::standing));
        let best = review.and_then(|review| match review.judgements() {
            [only] => drawing::step(&mut { plane }, &last, *only.best.moves.first()?),
            _ => None,
        });
        Self {
            tree: view,
            names: showing.players.clone(),
            review: review
                .filter(|own| own.judgement_at(0).is_some() && game.plies() > 0)
                .map(ReviewView::new),
            standings: (0..=game.plies()).map_while(standing).collect(),
            best,
            fault: showing.fault.as_ref().map(|_| fault.collect()),
            refused: showing.refused_text().map(String::from),
            ply: showing.ply,
        }
    }
}
