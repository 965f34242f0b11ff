//! Cuts a game of PGN or of typed text: the values above it, its moves, and the values below it.

use arrayvec::ArrayVec;

use super::layout::ValueLayout;
use super::moves::{MoveList, timed_lines};
use super::values::{AfterValues, HeaderValues, ValueKinds};
use super::{Cut, Extent, NeedsMore, Splitter, Syntax, TextWindow};
use crate::record::lexer::{SimpleTag, TextLine, unwrapped};
use crate::record::pgn::usual_closing;
use crate::record::span_of;

/// The search for the last typed game looks at most this many bytes ahead.
pub(super) const MAX_LOOKAHEAD: usize = 4 << 20;

impl Splitter {
    /// The game that starts on the line at `start`, if one does, and the offset at which the cut
    /// ends. The values that no game gets lie between the game and that offset.
    pub(super) fn typed_game(
        &mut self,
        window: TextWindow,
        start: usize,
        line: &TextLine,
    ) -> Result<Option<(Extent, usize)>, NeedsMore> {
        if !line.is_value() && self.start(&window.text[start..], line).is_none() {
            return Ok(None);
        }
        let header = self.values(window, start)?;
        let AfterValues::Moves { syntax, at, label } = &header.next else {
            return Ok(self.game_without_moves(&header));
        };
        // A result without a label belongs to the moves below it only if it is at the start of the
        // text.
        if self.starts_with_late_score(&header) {
            return Ok(None);
        }
        let is_typed = header.list.iter().any(|value| value.tag.is_none());
        if is_typed && self.layout.is_none() {
            self.layout = Some(self.detect_layout(window, start, &header)?);
        }
        if let Some(layout) = self.layout
            && layout.starts_with_foreign_value(&header)
        {
            let is_apart =
                header.ends_with_break && layout.has_only_below(ValueKinds::of(&header.list));
            return Ok(if is_apart { self.game_without_moves(&header) } else { None });
        }

        let list = self.move_list(window, syntax, at + label)?;
        let own = ValueKinds::of(&header.list)
            | if list.is_closed { ValueKinds::SCORE } else { ValueKinds::NONE };
        let mut footer = self.values(window, list.end)?;
        if let Some(tag) = footer.list.first_mut().filter(|value| value.tag.is_some()) {
            tag.follows_break |= list.ends_apart;
        }
        let unknown = ValueLayout::unknown();
        let open = unknown.undecided_by_pgn_rules(own, &footer);
        let adjacent = footer.list[..footer.adjacent()].get(open.start);
        let may_be_own =
            adjacent.is_some_and(|value| !own.fields().intersects(value.kinds.fields()));
        if self.layout.is_none() && (may_be_own || !open.is_empty()) {
            self.layout = Some(self.detect_layout(window, start, &header)?);
        }
        let unowned = self.layout.unwrap_or(unknown).divide(own, &footer);
        let end_of = |count: usize| footer.list[..count].last().map_or(list.end, |v| v.span.end);

        let mut extent = Extent::new(syntax.clone(), start..end_of(unowned.start));
        extent.moves = at + label..list.end;
        extent.is_wrapped = is_wrapped(window.text, &header, &list, &footer);
        if header.list.is_empty() {
            extent.body.start = at + label;
            extent.label = span_of(unwrapped(&window.text[*at..at + label]), window.text);
        }
        Ok(Some((extent, end_of(unowned.end))))
    }

    /// Whether a game without moves, or the values above a game, may start on a line.
    pub(super) fn may_open_a_game(
        &self,
        window: TextWindow,
        start: usize,
        line: &TextLine,
    ) -> bool {
        line.is_value()
            && self.values(window, start).ok().is_none_or(|values| {
                matches!(values.next, AfterValues::Moves { .. })
                    || self.game_without_moves(&values).is_some()
            })
    }

    fn starts_with_late_score(&self, header: &HeaderValues) -> bool {
        let starts_with_score =
            header.list.first().is_some_and(|value| value.kinds == ValueKinds::SCORE);
        starts_with_score && self.layout.is_none() && self.previous.is_some()
    }

    /// A game without moves: a bye, a forfeit or a bare result. If another game follows, this one
    /// ends at the last break.
    fn game_without_moves(&self, values: &HeaderValues) -> Option<(Extent, usize)> {
        let last_break = (1..=values.list.len()).rfind(|&index| values.has_break_at(index));
        let own = match (last_break, &values.next) {
            (Some(count), AfterValues::Repeat) => &values.list[..count],
            _ => &values.list[..],
        };
        let kinds = ValueKinds::of(own);
        let has_name_and_result =
            kinds.intersects(ValueKinds::NAMES) && kinds.intersects(ValueKinds::RESULTS);
        let is_game =
            kinds.intersects(ValueKinds::TAGS) || kinds.names_both_players() || has_name_and_result;
        let first = own.first()?;
        let belongs_to_earlier_game = self.starts_with_late_score(values)
            || (first.kinds == ValueKinds::SCORE
                && self.layout.is_some_and(|l| l.starts_with_foreign_value(values)));
        if !is_game || belongs_to_earlier_game {
            return None;
        }
        let body = first.span.start..own.last()?.span.end;
        let end = body.end;
        let extent = Extent { is_wrapped: values.is_wrapped, ..Extent::new(Syntax::Pgn, body) };
        Some((Extent { moves: end..end, ..extent }, end))
    }

    /// Looks ahead to find the layout of the typed games from `start` on. `header` belongs to the
    /// first of them.
    fn detect_layout(
        &self,
        window: TextWindow,
        start: usize,
        header: &HeaderValues,
    ) -> Result<ValueLayout, NeedsMore> {
        let text = &window.text[start..];
        if text.len() < MAX_LOOKAHEAD {
            window.ask_for_more()?;
        }
        let text = &text[..text.floor_char_boundary(MAX_LOOKAHEAD)];
        let is_cut_short = text.len() + 4 > MAX_LOOKAHEAD;
        // Moves end in the same place whatever the layout is.
        let splitter = Self { layout: Some(ValueLayout::unknown()), ..self.clone() };
        let mut ends = Vec::new();
        for (cut, span) in splitter.cuts(text) {
            match cut {
                Cut::Game(Extent {
                    syntax: Syntax::Pgn | Syntax::Uhp | Syntax::Arena,
                    moves,
                    ..
                }) => {
                    if !moves.is_empty() {
                        ends.push(span.start + moves.end);
                    }
                }
                Cut::Game(_) => break,
                Cut::Fault(_) | Cut::Filler => {}
            }
        }
        if is_cut_short {
            ends.pop();
        }
        let mut last =
            self.values(TextWindow { text, is_whole: true }, ends.pop().unwrap_or(text.len()))?;
        if is_cut_short {
            last.next = AfterValues::Other;
        }
        Ok(ValueLayout::shown_by(header, &last))
    }
}

fn is_wrapped(text: &str, header: &HeaderValues, list: &MoveList, footer: &HeaderValues) -> bool {
    let is_label_wrapped = match header.next {
        AfterValues::Moves { at, label: 1.., .. } => TextLine::at(&text[at..]).is_wrapped,
        _ => false,
    };
    header.is_wrapped || is_label_wrapped || list.is_wrapped || footer.is_wrapped
}

/// The fast path: simple tags, one numbered ply or time to a line and perhaps a closing word, with
/// another such game after it. The returned length includes the blank line after the game.
pub(super) fn usual_pgn(text: &str) -> Option<(Extent, usize)> {
    let mut names = ArrayVec::<&str, 32>::new();
    let mut rest = text;
    while let Some(tag) = SimpleTag::read(rest) {
        if names.iter().any(|earlier| earlier.eq_ignore_ascii_case(tag.name)) {
            return None;
        }
        names.try_push(tag.name).ok()?;
        rest = &rest[tag.length..];
    }
    let offset = |rest: &str| text.len() - rest.len();
    let list = after_blank_lines(rest);
    let length = timed_lines(list.as_bytes());
    if names.is_empty() || !list.starts_with("1. w") || length == 0 {
        return None;
    }
    let moves = offset(list)..offset(list) + length;
    let mut end = moves.end;
    rest = after_blank_lines(&list[length..]);
    if let Some((_, length)) = usual_closing(rest) {
        end = offset(rest) + length;
        rest = after_blank_lines(&rest[length..]);
    }
    let is_followed = SimpleTag::read(rest).is_some_and(|tag| names.contains(&tag.name));
    let extent = Extent { moves, ..Extent::new(Syntax::Pgn, 0..end) };
    (is_followed || rest.is_empty()).then_some((extent, offset(rest)))
}

fn after_blank_lines(text: &str) -> &str {
    text.trim_start_matches(['\n', '\r'])
}
