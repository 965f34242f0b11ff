//! Fixes spaces that are missing or extra. Such a typo leaves no doubt about the move, so it is
//! fixed before any other is looked for.

use super::{Change, Patch, Reading, Repair, Scoresheet, Typo};
use crate::notation::Written;
use crate::record::{Record, Span};
use crate::text::plain;

/// How many characters around a faulty ply are searched for a wrong space.
const MAX_WINDOW: usize = 48;

/// The text of a move with its one space in the right place, if it has no other typo.
pub(super) fn respaced(text: &str) -> Option<String> {
    let joined = plain(text).replace(' ', "");
    // The name of a piece has three characters or two.
    [3, 2].into_iter().find_map(|length| {
        let (piece, place) = joined.split_at_checked(length)?;
        Written::parse(&format!("{piece} {place}")).spelled()
    })
}

impl Scoresheet {
    /// Adds or removes one space near the ply with index `fault`, if that makes the game valid.
    ///
    /// This works on the text, because a wrong space can split one move into two or join two.
    pub(super) fn repair_one_space(&self, record: &Record, fault: usize) -> Option<Repair> {
        let span = |place: usize| Some(record.plies.get(place)?.span());
        let own = span(fault)?;
        let start = span(fault.wrapping_sub(1)).map_or(own.start, |before| before.end);
        let end = span(fault + 1).map_or(self.text.len(), |next| next.start);
        // A move that is whole gets its usual spelling from `respaced`.
        if record.plies[fault].written == Written::Garbled
            && respaced(self.at(own.clone())).is_some()
        {
            return None;
        }
        let is_unread = record.plies[fault].written.spelled().is_none();
        self.at(start..end).char_indices().take(MAX_WINDOW).find_map(|(offset, character)| {
            let at = start + offset;
            match character {
                ' ' => self.repair_by(record, at..at + 1, ""),
                _ if is_unread && own.contains(&at) => self.repair_by(record, at..at, " "),
                _ => None,
            }
        })
    }

    /// The repair that puts `new` in place of `old`. `None` unless the game is then valid.
    fn repair_by(&self, record: &Record, old: Span, new: &str) -> Option<Repair> {
        let text = [self.text.get(..old.start)?, new, self.text.get(old.end..)?].concat();
        let fixed = self.read_as(&text)?;
        // The reader skips a dash that stands alone, so a new space could drop a mark.
        if characters_in_plies(&fixed, &text) < characters_in_plies(record, &self.text) {
            return None;
        }
        let end = old.start + new.len();
        let first = fixed.plies.iter().position(|ply| ply.span().end >= old.start)?;
        let last = fixed.plies.iter().rfind(|ply| ply.span().start <= end)?;
        let changed = fixed.plies[first].span().start.min(old.start)..last.span().end.max(end);
        fixed.replay(self.rules).ok()?;
        let span = changed.start..changed.end + old.len() - new.len();
        let [written, repair] =
            [self.text.get(span.clone())?, text.get(changed)?].map(String::from);
        let patch = Patch { span, old: written.clone(), new: repair.clone() };
        let line = self.line_at(patch.span.start);
        let change = Change { ply: first + 1, line, typo: Typo::Space, written, repair };
        Some(Repair::Found(Reading(vec![change]), vec![patch]))
    }
}

fn characters_in_plies(record: &Record, text: &str) -> usize {
    let plies = record.plies.iter().filter_map(|ply| text.get(ply.span()));
    plies.flat_map(str::chars).filter(|character| !character.is_whitespace()).count()
}
