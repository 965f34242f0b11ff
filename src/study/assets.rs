//! The page, its style and its modules, which are all that the server serves.

use crate::render::drawing;
use crate::render::viewer::{self, SHARED_MODULES, STYLE, WebFile, web_files};

const MODULES: &[WebFile] = &web_files![
    "study/api.js",
    "study/comment.js",
    "study/details.js",
    "study/dialogs.js",
    "study/drills.js",
    "study/engine.js",
    "study/explorer.js",
    "study/game.js",
    "study/games.js",
    "study/history.js",
    "study/importing.js",
    "study/main.js",
    "study/notation.js",
    "study/notice.js",
    "study/preparation.js",
    "study/review.js",
    "study/setup.js",
    "study/share.js",
    "study/sparring.js",
    "study/state.js",
    "study/studies.js",
    "study/table.js",
    "study/typing.js",
];

/// The media type and the text at a path.
pub(super) fn find(path: &str) -> Option<(&'static str, String)> {
    match path {
        "" => Some(("text/html; charset=utf-8", page())),
        "study.css" => Some((
            "text/css; charset=utf-8",
            [STYLE, include_str!("../../web/study/study.css")].concat(),
        )),
        _ => {
            let (_, code) = SHARED_MODULES.iter().chain(MODULES).find(|(own, _)| *own == path)?;
            Some(("text/javascript; charset=utf-8", (*code).into()))
        }
    }
}

fn page() -> String {
    let parts = [
        ("<!-- board -->", viewer::board()),
        ("<!-- steps -->", viewer::step_buttons()),
        ("<!-- view tools -->", viewer::view_tools()),
        ("<!-- review -->", viewer::review_parts()),
        ("<!-- tiles -->", drawing::all_tiles()),
    ];
    let page = include_str!("../../web/study/index.html").to_owned();
    parts.into_iter().fold(page, |page, (place, part)| page.replace(place, &part.into_string()))
}
