//! One self-contained HTML file. Text from records reaches it only through maud's escaping, and
//! scripts get their data from an attribute.

mod report;
mod setting;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) use report::sections;
pub(crate) use setting::{Flag, Setting};

use crate::text::{inert_json, printable};

/// Nothing may be fetched from anywhere.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

#[derive(Clone, Copy)]
pub(super) enum Script {
    Replay,
    Explorer,
    Trainer,
}

impl Script {
    const fn code(self) -> &'static str {
        match self {
            Self::Replay => concat!(include_str!("board.js"), include_str!("hand.js"), include_str!("replay.js")),
            Self::Explorer => concat!(include_str!("board.js"), include_str!("explorer.js")),
            Self::Trainer => concat!(include_str!("board.js"), include_str!("hand.js"), include_str!("trainer.js")),
        }
    }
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
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    link rel="icon" href="data:,";
                    title { (printable(&self.title)) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    header { h1 { (printable(&self.title)) } p.faint { (printable(&self.subtitle)) } }
                    main { (self.body) }
                    footer.faint { "Made with hivetool" }
                    @if let Some(script) = self.script {
                        script { (PreEscaped(script.code())) }
                    }
                }
            }
        };
        format!("{}\n", inert_json(&page.into_string()))
    }
}
