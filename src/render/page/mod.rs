//! A page, as one self-contained file or as part of a site. Text from records reaches it only through
//! maud's escaping, and scripts get their data from an attribute.

mod report;
mod script;
mod setting;
mod table;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) use report::sections;
pub(super) use script::Script;
pub(super) use setting::shell_word;
pub(crate) use setting::{Flag, Setting, slashed};

use super::drawing;
use super::viewer::STYLE;
use crate::text::{inert_json, printable};

/// Nothing may be fetched from anywhere, or on a site from anywhere else.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' blob:; img-src data:";
const SITE_POLICY: &str =
    "default-src 'none'; style-src 'self' file:; script-src 'self' file: blob:; img-src data:";

const STYLE_FILE: &str = "style.css";
const TILES_FILE: &str = "tiles.js";

/// The files that the pages of a site share.
pub(super) fn assets() -> impl Iterator<Item = (&'static str, String)> {
    let tiles = serde_json::Value::from(drawing::all_tiles().into_string());
    let tiles = format!("document.body.insertAdjacentHTML(\"beforeend\", {tiles});\n");
    let scripts = [Script::Replay, Script::Explorer, Script::List];
    let scripts = scripts.into_iter().map(|script| (script.file_name(), script.code()));
    scripts.chain([(STYLE_FILE, STYLE.into()), (TILES_FILE, tiles)])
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
        let foot = html! {
            @if self.has_board() { (drawing::all_tiles()) }
            @if let Some(own) = self.script { script { (PreEscaped(own.code())) } }
        };
        self.frame(POLICY, &html! { style { (PreEscaped(STYLE)) } }, &html! {}, &foot)
    }

    /// With links to the shared files in this folder, and with a site's tabs on top.
    pub(super) fn document_in_site(&self, assets: &str, tabs: &Markup) -> String {
        let tiles = self.has_board().then_some(TILES_FILE);
        let names = tiles.into_iter().chain(self.script.map(Script::file_name));
        let foot = html! { @for name in names { script src={ (assets) (name) } {} } };
        self.frame(
            SITE_POLICY,
            &html! { link rel="stylesheet" href={ (assets) (STYLE_FILE) }; },
            tabs,
            &foot,
        )
    }

    fn has_board(&self) -> bool {
        self.script.is_some_and(|script| script != Script::List)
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
