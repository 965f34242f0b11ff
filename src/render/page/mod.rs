//! A page, as one self-contained file or as part of a site. Text from records reaches it only through
//! maud's escaping, and scripts get their data from an attribute.

mod report;
mod setting;
mod table;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) use report::sections;
pub(crate) use setting::{Flag, Setting, slashed};

use super::drawing;
use crate::text::{inert_json, printable};

/// Nothing may be fetched from anywhere, or on a site from anywhere else.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
const SITE_POLICY: &str =
    "default-src 'none'; style-src 'self' file:; script-src 'self' file:; img-src data:";

const STYLE: Asset = ("style.css", include_str!("../../../web/style.css"));
const COMMON: Asset = ("common.js", include_str!("../../../web/common.js"));
const BOARD: Asset = ("board.js", include_str!("../../../web/board.js"));
const CHARTS: Asset = ("charts.js", include_str!("../../../web/charts.js"));
const REPLAY: Asset = ("replay.js", include_str!("../../../web/replay.js"));
const EXPLORER: Asset = ("explorer.js", include_str!("../../../web/explorer.js"));
const TRAINER: Asset = ("trainer.js", include_str!("../../../web/trainer.js"));
const LIST: Asset = ("list.js", include_str!("../../../web/list.js"));
const TILES: &str = "tiles.js";

/// The name of a file, and its text.
type Asset = (&'static str, &'static str);

#[derive(Clone, Copy)]
pub(super) enum Script {
    Replay,
    Explorer,
    Trainer,
    List,
}

impl Script {
    const fn parts(self) -> &'static [Asset] {
        match self {
            Self::Replay => &[COMMON, BOARD, CHARTS, REPLAY],
            Self::Explorer => &[COMMON, BOARD, CHARTS, EXPLORER],
            Self::Trainer => &[COMMON, BOARD, TRAINER],
            Self::List => &[COMMON, LIST],
        }
    }
}

/// The files that the pages of a site share.
pub(super) fn assets() -> impl Iterator<Item = (&'static str, String)> {
    let tiles = serde_json::Value::from(drawing::all_tiles().into_string());
    let tiles = format!("document.body.insertAdjacentHTML(\"beforeend\", {tiles});\n");
    let texts = [STYLE, COMMON, BOARD, CHARTS, REPLAY, EXPLORER, LIST]
        .map(|(name, text)| (name, text.into()));
    texts.into_iter().chain([(TILES, tiles)])
}

pub(crate) struct Page {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) body: Markup,
    pub(super) script: Option<Script>,
}

impl Page {
    /// With its style and its script inside.
    pub fn document(&self) -> String {
        let code: String = self.scripts().iter().map(|&(_, code)| code).collect();
        let foot = html! {
            @if self.has_board() { (drawing::all_tiles()) }
            @if !code.is_empty() { script { (PreEscaped(code)) } }
        };
        self.frame(POLICY, &html! { style { (PreEscaped(STYLE.1)) } }, &html! {}, &foot)
    }

    /// With links to the shared files in this folder, and with a site's tabs on top.
    pub(super) fn document_in_site(&self, assets: &str, tabs: &Markup) -> String {
        let tiles = self.has_board().then_some(TILES);
        let names = tiles.into_iter().chain(self.scripts().iter().map(|&(name, _)| name));
        let foot = html! { @for name in names { script src={ (assets) (name) } {} } };
        self.frame(
            SITE_POLICY,
            &html! { link rel="stylesheet" href={ (assets) (STYLE.0) }; },
            tabs,
            &foot,
        )
    }

    fn scripts(&self) -> &'static [Asset] {
        self.script.map_or(&[], Script::parts)
    }

    fn has_board(&self) -> bool {
        self.scripts().iter().any(|&(name, _)| name == BOARD.0)
    }

    fn frame(&self, policy: &str, style: &Markup, top: &Markup, foot: &Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    link rel="icon" href="data:,";
                    title { (printable(&self.title)) }
                    (style)
                }
                body {
                    (top)
                    header { h1 { (printable(&self.title)) } p.faint { (printable(&self.subtitle)) } }
                    main { (self.body) }
                    footer.faint { "Made with hivetool" }
                    (foot)
                }
            }
        };
        format!("{}\n", inert_json(&page.into_string()))
    }
}
