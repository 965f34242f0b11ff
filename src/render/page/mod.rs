//! One self-contained HTML file. Text from records reaches it only through maud's escaping, and
//! scripts get their data from an attribute.

mod report;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) use report::sections;

use crate::text::{inert_json, printable};

/// Nothing may be fetched from anywhere.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

#[derive(Clone, Copy)]
pub(super) enum Script {
    Replay,
    Explorer,
}

impl Script {
    const fn code(self) -> &'static str {
        match self {
            Self::Replay => concat!(include_str!("board.js"), include_str!("replay.js")),
            Self::Explorer => concat!(include_str!("board.js"), include_str!("explorer.js")),
        }
    }
}

pub(super) fn document(
    title: &str,
    subtitle: &str,
    body: &Markup,
    script: Option<Script>,
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (printable(title)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header { h1 { (printable(title)) } p.faint { (printable(subtitle)) } }
                main { (body) }
                footer.faint { "Made with hivetool" }
                @if let Some(script) = script {
                    script { (PreEscaped(script.code())) }
                }
            }
        }
    };
    format!("{}\n", inert_json(&page.into_string()))
}
