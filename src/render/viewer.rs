//! What all pages with a board share: the modules of `web/shared/`, and the elements that they fill.

use maud::{Markup, html};

use super::drawing::PITCH;
use crate::rules::Color;

/// The path of a file in `web/`, and its text.
pub(crate) type WebFile = (&'static str, &'static str);

/// Compiles files of `web/` into the program.
macro_rules! web_files {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $path)))),*]
    };
}
pub(crate) use web_files;

pub(crate) const STYLE: &str =
    concat!(include_str!("../../web/style.css"), include_str!("../../web/shared/viewer.css"));

pub(crate) const SHARED_MODULES: &[WebFile] = &web_files![
    "shared/board.js",
    "shared/camera.js",
    "shared/controls.js",
    "shared/dom.js",
    "shared/explorer.js",
    "shared/gestures.js",
    "shared/hive.js",
    "shared/input.js",
    "shared/moves.js",
    "shared/picking.js",
    "shared/review.js",
    "shared/shapes.js",
    "shared/tree.js",
    "shared/words.js",
];

/// An empty board between the two hands.
pub(crate) fn board() -> Markup {
    let seat = |color: Color| {
        html! {
            div.seat {
                span.name id={ (color) "-name" } {}
                svg.hand id={ (color) "-hand" } preserveAspectRatio="xMaxYMid" aria-label={ (color.title()) "'s hand" } {}
            }
        }
    };
    html! {
        div #table data-pitch={ (PITCH[0]) " " (PITCH[1]) } {
            (seat(Color::Black))
            div #arena {
                svg #board aria-label="The board" { g #hive {} }
                div #stack hidden {}
            }
            (seat(Color::White))
            div #asking {}
        }
    }
}

pub(crate) fn view_tools() -> Markup {
    html! {
        div #view-tools {
            button #turn type="button" data-key="f" data-repeats title="Turn the board" { "Turn" }
            button #swap type="button" data-key="F" title="Swap the seats" { "Swap" }
            button #zoom-in type="button" data-key="+ =" data-repeats title="Zoom in" { "+" }
            button #zoom-out type="button" data-key="-" data-repeats title="Zoom out" { "−" }
            button #zoom-fit type="button" data-key="0" title="Show the whole hive" { "Fit" }
        }
    }
}

pub(crate) fn step_buttons() -> Markup {
    html! {
        div #steps.controls {
            button #first type="button" data-key="Home" { "Start" }
            button #previous type="button" data-key="ArrowLeft" data-repeats { "Back" }
            button #next type="button" data-key="ArrowRight" data-repeats { "Next" }
            button #last type="button" data-key="End" { "End" }
        }
    }
}

/// The graph, and the ways to the mistakes.
pub(crate) fn review_parts() -> Markup {
    html! {
        svg #graph role="img" aria-label="White's chances through the game" {}
        div #mistakes.controls {
            button #previous-mistake type="button" data-key="p" data-repeats { "Previous mistake" }
            button #next-mistake type="button" data-key="n" data-repeats { "Next mistake" }
        }
        nav #turning-points aria-label="Turning points" {}
    }
}
