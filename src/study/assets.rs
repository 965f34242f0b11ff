//! The page, its style and its script, which are all that the server serves.

use crate::render::drawing;

macro_rules! joined {
    ($($path:literal),*) => { concat!($(include_str!(concat!("../../web/", $path))),*) };
}

const PAGE: &str = joined!("study/index.html");
const STYLE: &str = joined!("style.css", "study/study.css");
const SCRIPT: &str = joined!(
    "common.js",
    "board.js",
    "charts.js",
    "study/api.js",
    "study/widgets.js",
    "study/tree.js",
    "study/stage.js",
    "study/session.js",
    "study/table.js",
    "study/moving.js",
    "study/saving.js",
    "study/notation.js",
    "study/engine.js",
    "study/review.js",
    "study/explorer.js",
    "study/games.js",
    "study/studies.js",
    "study/details.js",
    "study/setup.js",
    "study/sparring.js",
    "study/drills.js",
    "study/share.js",
    "study/main.js"
);

/// The media type and the text at a path.
pub(super) fn find(path: &str) -> Option<(&'static str, String)> {
    match path {
        "" => {
            let page = PAGE.replace("<!-- board -->", &drawing::live_board().into_string());
            let page = page.replace("<!-- tiles -->", &drawing::all_tiles().into_string());
            Some(("text/html; charset=utf-8", page))
        }
        "study.css" => Some(("text/css; charset=utf-8", STYLE.into())),
        "study.js" => Some(("text/javascript; charset=utf-8", SCRIPT.into())),
        _ => None,
    }
}
