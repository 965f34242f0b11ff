//! Puts the changes of a reading into the record's own text.

use super::{Change, Reading, Scoresheet, Typo};
use crate::record::{Record, Span};

/// Bytes of a game's text, and what takes their place.
#[derive(Clone)]
pub(crate) struct Patch {
    pub span: Span,
    pub old: String,
    pub new: String,
}

/// A ply in the text, with the number that stands before it.
struct NumberedPly {
    ply: Span,
    /// Where the number starts, or else the ply.
    start: usize,
    number: Option<usize>,
}

impl Scoresheet {
    /// The patches for a reading, in order. `None` unless the patched text is a valid game.
    pub(super) fn patches(&self, record: &Record, reading: &Reading) -> Option<Vec<Patch>> {
        // JSON, and some tables, double each backslash.
        let backslashes = if self.text.contains(r"\\") { [r"\\", r"\"] } else { [r"\", r"\\"] };
        backslashes.into_iter().find_map(|backslash| {
            let patch = |change| self.patch(record, change, reading, backslash);
            let patches: Vec<_> = reading.0.iter().map(patch).collect::<Option<_>>()?;
            self.replays_with(&patches).then_some(patches)
        })
    }

    fn entry(&self, record: &Record, place: usize) -> Option<NumberedPly> {
        let ply = record.plies.get(place)?.span();
        let before = self.text.get(..ply.start)?.trim_end_matches([' ', '\t']);
        let digits = before.trim_end_matches(['.', ')', ':', ',']);
        let start = digits.trim_end_matches(|digit: char| digit.is_ascii_digit()).len();
        let follows_ply = place > 0 && start < record.plies[place - 1].span().end;
        let number = if follows_ply { None } else { digits[start..].parse().ok() };
        Some(NumberedPly { start: if number.is_some() { start } else { ply.start }, ply, number })
    }

    /// The span between this ply and the one before it, if that is only blanks and punctuation.
    fn gap_before(&self, record: &Record, place: usize) -> Option<Span> {
        let gap =
            record.plies.get(place.checked_sub(1)?)?.span().end..self.entry(record, place)?.start;
        let is_plain = |sign: char| sign.is_whitespace() || matches!(sign, ';' | ',' | '"' | '>');
        self.text.get(gap.clone())?.chars().all(is_plain).then_some(gap)
    }

    fn patch(
        &self,
        record: &Record,
        change: &Change,
        reading: &Reading,
        backslash: &str,
    ) -> Option<Patch> {
        let place = change.ply - 1;
        let repair = change.repair.replace(r"\\", r"\").replace('\\', backslash);
        let entry = self.entry(record, place)?;
        let (span, new) = match change.typo {
            Typo::Doubled => {
                let start = self.gap_before(record, place).map_or(entry.start, |gap| gap.start);
                (start..entry.ply.end, String::new())
            }
            Typo::LeftOut => {
                (entry.start..entry.start, self.insertion(record, change, reading, &repair)?)
            }
            // If whole lines were swapped, their numbers are swapped back with them.
            Typo::OutOfOrder => {
                let is_partner = |other: &&Change| {
                    other.typo == change.typo
                        && other.written == change.repair
                        && other.repair == change.written
                };
                let partner = reading.0.iter().find(is_partner)?;
                let other = self.entry(record, partner.ply - 1)?;
                match entry.number.zip(other.number) {
                    Some((own, its)) if own != its && (own < its) != (change.ply < partner.ply) => {
                        (entry.start..entry.ply.end, self.at(other.start..other.ply.end).to_owned())
                    }
                    _ => (entry.ply, change.repair.clone()),
                }
            }
            _ => (entry.ply, repair),
        };
        Some(Patch { old: self.text.get(span.clone())?.into(), span, new })
    }

    /// The text for a ply that was left out, with its number and the separator after it.
    fn insertion(
        &self,
        record: &Record,
        change: &Change,
        reading: &Reading,
        repair: &str,
    ) -> Option<String> {
        let place = change.ply - 1;
        let entry = self.entry(record, place)?;
        let gap = |places: [usize; 2]| {
            let found = places.into_iter().find_map(|place| self.gap_before(record, place));
            found.map_or(" ", |gap| self.at(gap))
        };
        let is_beside = |other: &&Change| other.typo == change.typo && other.ply == change.ply;
        let missing: Vec<_> = reading.0.iter().filter(is_beside).collect();
        let later = missing.iter().rev().take_while(|&&other| !std::ptr::eq(other, change)).count();
        let neighbour = self.entry(record, place + 1).or(self.entry(record, place.wrapping_sub(1)));
        let is_one_line =
            missing.len() == 2 && neighbour.is_some_and(|other| other.number.is_none());
        let lead = self
            .at(entry.start..entry.ply.start)
            .trim_start_matches(|digit: char| digit.is_ascii_digit());
        let number = |back: usize| {
            entry
                .number
                .map_or(String::new(), |next| format!("{}{lead}", next.saturating_sub(back).max(1)))
        };
        Some(match later {
            1 if is_one_line => {
                format!("{}{repair}{}", number(1), gap([place + 1, place.wrapping_sub(1)]))
            }
            0 if is_one_line => format!("{repair}{}", gap([place, place + 2])),
            _ => format!("{}{repair}{}", number(later + 1), gap([place, place + 1])),
        })
    }

    fn replays_with(&self, patches: &[Patch]) -> bool {
        let record = Patch::apply(&self.text, patches).and_then(|text| self.read_as(&text));
        record.is_some_and(|record| record.replay(self.rules).is_ok())
    }
}

impl Patch {
    /// Applies patches to a text. `None` unless they are in order, and each finds its old text.
    pub fn apply(text: &str, patches: &[Self]) -> Option<String> {
        let mut patched = String::new();
        let mut done = 0;
        for Self { span, old, new } in patches {
            if text.get(span.clone())? != old {
                return None;
            }
            patched.extend([text.get(done..span.start)?, new]);
            done = span.end;
        }
        Some(patched + &text[done..])
    }
}
