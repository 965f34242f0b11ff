//! What a record tells besides its moves and its result.

use compact_str::CompactString;

use super::date::DateError;
use super::{Date, Record, Span, WarningKind};
use crate::rules::Color;
use crate::text::{is_blank, plain, quoted};

/// Players, date and the like. An empty text is an unknown one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Header {
    /// White's and Black's.
    pub players: [CompactString; 2],
    pub ratings: [Option<f64>; 2],
    pub date: Option<Date>,
    pub site: CompactString,
    pub event: CompactString,
    /// Every other tag, with a name of ASCII letters, digits and `_`.
    pub tags: Vec<(CompactString, CompactString)>,
    /// Each with the number of plies before it.
    pub comments: Vec<(usize, String)>,
    /// Side lines are not kept, but their loss is reported.
    pub had_side_lines: bool,
}

/// A rating as people type it. `Some(None)` is an unrated player, and `None` is no rating at all.
pub(crate) fn read_rating(text: &str) -> Option<Option<f64>> {
    let mut digits = plain(text).replace([' ', '\''], "");
    if matches!(digits.to_ascii_lowercase().as_str(), "" | "-" | "?" | "n/a" | "na" | "unrated") {
        return Some(None);
    }
    // No rating is below 10, so a mark after one digit and before three groups thousands.
    let fraction = digits.get(2..).unwrap_or("");
    if digits.find([',', '.']) == Some(1)
        && fraction.find([',', '.']).unwrap_or(fraction.len()) == 3
        && !fraction.contains(['e', 'E'])
    {
        digits.remove(1);
    }
    let rating =
        digits.replace(',', ".").parse::<f64>().ok().filter(|rating| rating.abs() < 1e6)?;
    Some((rating != 0.0).then_some(rating))
}

/// A value without its padding, and empty if it only says "unknown".
#[inline]
pub(super) fn cleaned(value: &str) -> &str {
    if let [first, .., last] = value.as_bytes()
        && first.is_ascii_graphic() & last.is_ascii_graphic()
    {
        return value;
    }
    // A tab is kept, as a spreadsheet takes one at the start for a formula.
    let value = value.trim_matches(|character| character != '\t' && is_blank(character));
    if value == "?" || value.chars().all(is_blank) { "" } else { value }
}

impl Record {
    /// Files a value under its PGN tag name.
    pub(super) fn set_tag(&mut self, name: &str, value: &str, span: Span) {
        let value = cleaned(value);
        if value.is_empty() {
            return;
        }
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is("White") {
            self.header.players[0] = value.into();
        } else if is("Black") {
            self.header.players[1] = value.into();
        } else if is("Date") {
            self.read_date(value, span);
        } else if is("Site") {
            self.header.site = value.into();
        } else if is("Event") {
            self.header.event = value.into();
        } else if is("WhiteElo") {
            self.read_rating(Color::White, value, span);
        } else if is("BlackElo") {
            self.read_rating(Color::Black, value, span);
        } else {
            self.header.tags.push((name.into(), value.into()));
        }
    }

    /// As [`Record::set_tag`], for a format in which a name can be any text.
    pub(super) fn set_foreign_tag(&mut self, name: &str, value: &str, span: Span) {
        let mut name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name.insert_str(0, "Tag");
        }
        self.set_tag(&name, value, span);
    }

    fn read_rating(&mut self, color: Color, text: &str, span: Span) {
        match read_rating(text) {
            Some(rating) => self.header.ratings[color as usize] = rating,
            None => {
                let message =
                    format!("the rating {} is no number, so it is left out", quoted(text));
                self.warn(WarningKind::BadRating, span, message);
            }
        }
    }

    fn read_date(&mut self, text: &str, span: Span) {
        let error = match Date::read(text) {
            Ok(date) => return self.header.date = date,
            Err(error) => error,
        };
        let (kind, effect) = match error {
            DateError::Ambiguous(year) => {
                self.header.date = Some(year);
                (WarningKind::AmbiguousDate, "only its year is used")
            }
            DateError::Unreadable => (WarningKind::BadDate, "it is not used"),
        };
        self.header.tags.push(("OriginalDate".into(), text.into()));
        let message = format!("{}, so {effect}; write it as 2024.03.09", error.explain(text));
        self.warn(kind, span, message);
    }
}

/// Whether a name is one that BoardSpace lends to anybody: `guest`, `guest1494`, `guest.name`.
pub(crate) fn is_guest(name: &str) -> bool {
    name.split_at_checked(5).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case("guest")
            && (rest.starts_with('.') || rest.bytes().all(|byte| byte.is_ascii_digit()))
    })
}

impl Header {
    /// The comments that follow this many plies.
    pub fn comments_after(&self, plies: usize) -> impl Iterator<Item = &str> {
        let later = &self.comments[self.comments.partition_point(|&(ply, _)| ply < plies)..];
        later.iter().take_while(move |&&(ply, _)| ply == plies).map(|(_, text)| text.as_str())
    }
}
