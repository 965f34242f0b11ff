//! Tells a file of games from the other files of a folder.

use super::start::is_bare_position;
use super::{Cut, Splitter, Syntax};
use crate::notation::Written;
use crate::record::lexer::{FormatSignature, LineKind, TextLine, markup_length, typed_tags};
use crate::record::{Cause, Record, json, sgf};
use crate::text::is_blank;

/// This many lines of prose may stand above text that is clearly a game.
const TITLE_LINES: usize = 3;

/// Whether a file that begins like this is a game record, and not prose that may quote a game.
pub(crate) fn holds_games(head: &str) -> bool {
    let head = head.trim_start_matches(|character| is_blank(character) && character != '\t');
    if is_web_page(head) {
        return false;
    }
    let lines =
        TextLine::all(head).filter(|(_, l)| !matches!(l.kind, LineKind::Blank | LineKind::Comment));
    for (index, (at, line)) in lines.take(TITLE_LINES + 1).enumerate() {
        match line.kind {
            LineKind::Start(FormatSignature::Json) => return json::has_game(&head[at..]),
            LineKind::Tag(_) | LineKind::Start(FormatSignature::Sgf) => return true,
            LineKind::Moves { .. } | LineKind::Start(_) if index == 0 => return true,
            _ if index == 0 && sgf::is_fragment(line.content) => return true,
            _ => {}
        }
    }
    is_table(head)
        || 2 * certain_games(head).map(|game| game.bytes).sum::<usize>() >= head.len().max(1)
}

/// Whether the first game of a text is a row of a table, or the heading of one that is refused.
pub(crate) fn is_table(head: &str) -> bool {
    let is_row = |(cut, _)| match cut {
        Cut::Game(extent) => Some(extent.is_row()),
        Cut::Fault(fault) => {
            matches!(fault.cause(), Cause::Table | Cause::Ambiguous).then_some(true)
        }
        Cut::Filler => None,
    };
    Splitter::default().cuts(head).find_map(is_row).unwrap_or(false)
}

/// Whether a text begins as a list of positions does.
pub(crate) fn lists_positions(head: &str) -> bool {
    let mut lines =
        TextLine::all(head).filter(|(_, l)| !matches!(l.kind, LineKind::Blank | LineKind::Comment));
    lines.next().is_some_and(|(_, line)| is_bare_position(&line))
}

/// Whether a whole game stands somewhere in a text that begins like this, as in a letter.
pub(crate) fn quotes_a_game(head: &str) -> bool {
    // hivetool's own reports give a game string after a label.
    !is_web_page(head.trim_start_matches(is_blank))
        && certain_games(head).any(|game| !game.is_labelled)
}

fn is_web_page(head: &str) -> bool {
    head.starts_with('<') && markup_length(head).is_none() && !head.starts_with("< ")
}

struct CertainGame {
    bytes: usize,
    is_labelled: bool,
}

/// The parts of a text that are certainly games: a first move and a reply, or a row of a table.
fn certain_games(head: &str) -> impl Iterator<Item = CertainGame> {
    Splitter::default().cuts(head).filter_map(|(cut, span)| {
        let text = &head[span];
        let Cut::Game(extent) = cut else { return None };
        let record = Record::read(&extent, text, "").ok()?;
        let is_certain = match (&extent.syntax, &record.plies[..]) {
            (Syntax::Row(_), _) => true,
            (Syntax::Sgf, plies) => !plies.is_empty(),
            (_, [_, reply, ..]) => matches!(reply.written, Written::Relative { .. }),
            _ => false,
        };
        let above = &text[..extent.body.start];
        let is_labelled =
            above.rsplit('\n').next().is_some_and(|l| l.contains(char::is_alphabetic));
        let opens = record
            .plies
            .first()
            .is_none_or(|first| !matches!(first.written, Written::Relative { .. } | Written::Pass));
        let has_tags = !typed_tags(&text[extent.label.clone()]).is_empty();
        let bytes = extent.body.len() + if has_tags { extent.label.len() } else { 0 };
        (is_certain && (opens || record.start.is_some()))
            .then_some(CertainGame { bytes, is_labelled })
    })
}
