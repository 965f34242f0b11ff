//! Tells a file of games from the other files of a folder.

use super::line::{Kind, Line};
use super::{Cut, Splitter};
use crate::notation::{Written, looks_like_position};
use crate::record::table::is_foreign_table;
use crate::record::{Record, Syntax, json, sgf};
use crate::text::is_blank;

/// So many lines of prose may stand above a game that is plainly one.
const TITLE_LINES: usize = 3;

/// Whether a file that begins like this is a game record, and not prose that may quote a game.
pub(crate) fn holds_games(head: &str) -> bool {
    let head = head.trim_start_matches(|character| is_blank(character) && character != '\t');
    if is_out_of_question(head) {
        return false;
    }
    let lines = Line::all(head).filter(|(_, l)| !matches!(l.kind, Kind::Blank | Kind::Comment));
    for (index, (at, line)) in lines.take(TITLE_LINES + 1).enumerate() {
        match line.kind {
            Kind::Start(Syntax::Json) => return json::names_a_game(&head[at..]),
            Kind::Tag(_) | Kind::Start(Syntax::Sgf) => return true,
            Kind::Moves { .. } | Kind::Start(_) if index == 0 => return true,
            _ if index == 0 && sgf::is_remnant(line.content) => return true,
            _ => {}
        }
    }
    2 * plain_games(head).map(|game| game.bytes).sum::<usize>() >= head.len().max(1)
}

/// Whether a text begins as a list of positions does.
pub(crate) fn lists_positions(head: &str) -> bool {
    let mut lines = Line::all(head).filter(|(_, l)| !matches!(l.kind, Kind::Blank | Kind::Comment));
    lines.next().is_some_and(|(_, line)| looks_like_position(line.content))
}

/// Whether a whole game stands somewhere in a text that begins like this, as in a letter.
pub(crate) fn quotes_a_game(head: &str) -> bool {
    // hivetool's own reports give a game string after a label.
    !is_out_of_question(head.trim_start_matches(is_blank))
        && plain_games(head).any(|game| !game.is_labelled)
}

/// A web page, or a table whose moves are not games of its own.
fn is_out_of_question(head: &str) -> bool {
    let is_page = head.starts_with('<') && super::markup_length(head).is_none();
    is_page && !head.starts_with("< ") || is_foreign_table(head)
}

struct PlainGame {
    bytes: usize,
    is_labelled: bool,
}

/// The stretches that are games beyond doubt: a first move and a reply, or a row of a table.
fn plain_games(mut rest: &str) -> impl Iterator<Item = PlainGame> {
    let mut splitter = Splitter::default();
    let cuts = std::iter::from_fn(move || {
        let (cut, length) = splitter.next(rest, true)?;
        let (text, after) = rest.split_at(length);
        rest = after;
        Some((cut, text))
    });
    cuts.filter_map(|(cut, text)| {
        let Cut::Game(layout) = cut else { return None };
        let record = Record::read(&layout, text, "").ok()?;
        let is_plain = match (&layout.syntax, &record.plies[..]) {
            (Syntax::Row(_), _) => true,
            (Syntax::Sgf, plies) => !plies.is_empty(),
            (_, [_, reply, ..]) => matches!(reply.written, Written::Relative { .. }),
            _ => false,
        };
        let above = &text[..layout.body.start];
        let is_labelled =
            above.rsplit('\n').next().is_some_and(|l| l.contains(char::is_alphabetic));
        let opens = record
            .plies
            .first()
            .is_none_or(|first| !matches!(first.written, Written::Relative { .. } | Written::Pass));
        (is_plain && opens).then_some(PlainGame { bytes: layout.body.len(), is_labelled })
    })
}
