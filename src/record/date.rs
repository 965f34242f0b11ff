//! Dates as people and sites spell them, whole or in part.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::notation::ParseError;
use crate::text::{plain, quoted};

/// A day, or only a month or a year. It is displayed as in ISO 8601: `2024-03-09`, `2024-03`, `2024`.
///
/// ```
/// use hivetool::Date;
///
/// assert_eq!("9 March 2024".parse::<Date>()?.to_string(), "2024-03-09");
/// assert_eq!("2024.??.??".parse::<Date>()?.month(), None);
/// assert!("03/09/2024".parse::<Date>().is_err());
/// # Ok::<(), hivetool::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DateError {
    /// Day and month could be swapped; the year is certain.
    Ambiguous(Date),
    Unreadable,
}

impl DateError {
    pub fn explain(self, text: &str) -> String {
        match self {
            Self::Ambiguous(_) => format!("day and month could be swapped in {}", quoted(text)),
            Self::Unreadable => format!("{} is no date", quoted(text)),
        }
    }
}

/// How the names of the months begin in the languages of the sites' players.
const MONTHS: [&[&str]; 12] = [
    &["jan", "jän", "ene", "gen", "янв"],
    &["feb", "fév", "fev", "фев"],
    &["mar", "mär", "maa", "mrt", "мар"],
    &["apr", "avr", "abr", "апр"],
    &["may", "mai", "mei", "mag", "maj", "мая"],
    &["jun", "juin", "giu", "июн"],
    &["jul", "juil", "lug", "июл"],
    &["aug", "aoû", "aou", "ago", "авг"],
    &["sep", "set", "сен"],
    &["oct", "okt", "ott", "out", "окт"],
    &["nov", "ноя"],
    &["dec", "déc", "dez", "dic", "дек"],
];

impl Date {
    /// The year.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1, if it is known.
    pub fn month(self) -> Option<u8> {
        self.month
    }

    /// The day of the month, from 1, if it is known.
    pub fn day(self) -> Option<u8> {
        self.day
    }

    /// `9 March 2024`
    pub(super) fn in_words(self) -> String {
        let pattern = match (self.month, self.day) {
            (None, _) => "%Y",
            (_, None) => "%B %Y",
            _ => "%-d %B %Y",
        };
        self.first_day().unwrap_or_default().strftime(pattern).to_string()
    }

    /// The range of days that this date covers, as day numbers.
    pub(crate) fn days(self) -> RangeInclusive<i32> {
        let number = |date: jiff::civil::Date| {
            (date.duration_since(jiff::civil::Date::ZERO).as_hours() / 24) as i32
        };
        let first = self.first_day().unwrap_or_default();
        number(first)..=number(match (self.month, self.day) {
            (None, _) => first.last_of_year(),
            (_, None) => first.last_of_month(),
            _ => first,
        })
    }

    fn first_day(self) -> Option<jiff::civil::Date> {
        let [month, day] = [self.month, self.day].map(|part| part.unwrap_or(1) as i8);
        jiff::civil::Date::new(self.year as i16, month, day).ok()
    }

    /// A date in which 0 stands for an unknown part.
    fn new(year: u32, month: u32, day: u32) -> Result<Option<Self>, DateError> {
        if year == 0 {
            return Ok(None);
        }
        let part = |number: u32| (number > 0).then_some(number.min(99) as u8);
        let date = Self { year: year as u16, month: part(month), day: part(month).and(part(day)) };
        let is_real = (1000..=9999).contains(&year) && date.first_day().is_some();
        if is_real { Ok(Some(date)) } else { Err(DateError::Unreadable) }
    }

    /// Reads a date in any spelling. Returns `None` if the text says that the date is unknown.
    pub(super) fn read(text: &str) -> Result<Option<Self>, DateError> {
        if let [a, b, c, d, b'.' | b'-', e, f, b'.' | b'-', g, h] = *text.as_bytes()
            && [a, b, c, d, e, f, g, h].iter().all(u8::is_ascii_digit)
        {
            let pair = |tens: u8, ones: u8| u32::from((tens - b'0') * 10 + ones - b'0');
            return Self::new(pair(a, b) * 100 + pair(c, d), pair(e, f), pair(g, h));
        }
        if let Ok(instant) = text.parse::<jiff::Timestamp>() {
            let utc = jiff::tz::Offset::UTC.to_datetime(instant);
            return Self::new(utc.year() as u32, utc.month() as u32, utc.day() as u32);
        }
        let (numbers, month) = numbers_and_month(&plain(text).to_lowercase());
        let is_year = |number| number >= 1000;
        match (&numbers[..], month) {
            ([0] | [0, 0, 0], None) => Ok(None),
            (&[packed], None) if packed >= 10_000_000 => {
                Self::new(packed / 10_000, packed / 100 % 100, packed % 100)
            }
            (&[year], _) => Self::new(year, month.unwrap_or(0), 0),
            (&[year, day, ..], Some(month)) if is_year(year) => Self::new(year, month, day),
            (&[day, year, ..], Some(month)) if is_year(year) => Self::new(year, month, day),
            (&[day, year @ 0..100], Some(month)) => Self::new(2000 + year, month, day),
            (&[year, month], None) | (&[month, year], None) if is_year(year) => {
                Self::new(year, month, 0)
            }
            (&[year, month, day, ..], None) if is_year(year) => Self::new(year, month, day),
            (&[first, second, year, ..], None) if is_year(year) => {
                if first != second && first.max(second) <= 12 {
                    Err(Self::new(year, 0, 0)?.map_or(DateError::Unreadable, DateError::Ambiguous))
                } else {
                    Self::new(year, first.min(second), first.max(second))
                }
            }
            _ => Err(DateError::Unreadable),
        }
    }
}

/// The numbers of a date, with 0 for `??` and without its time of day, and the month it names.
fn numbers_and_month(mut rest: &str) -> (ArrayVec<u32, 4>, Option<u32>) {
    let mut numbers = ArrayVec::new();
    let mut month = None;
    let run =
        |text: &str, belongs: fn(char) -> bool| text.find(|c| !belongs(c)).unwrap_or(text.len());
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if first.is_alphabetic() {
            length = run(rest, char::is_alphabetic);
            let is_named = |names: &&[&str]| names.iter().any(|name| rest.starts_with(name));
            month = MONTHS.iter().position(is_named).map(|index| index as u32 + 1).or(month);
        } else if first.is_ascii_digit() || first == '?' {
            length = run(rest, |c| c.is_ascii_digit() || c == '?');
            if rest[length..].starts_with(':') {
                length = run(rest, |c| c.is_ascii_digit() || matches!(c, '?' | ':' | '.'));
            } else if numbers.try_push(rest[..length].parse().unwrap_or(0)).is_err() {
                break;
            }
        }
        rest = &rest[length..];
    }
    (numbers, month)
}

/// Whether a text is such as `01-Jan`, `Jan-00`, `1/2/2025` or `01:00`.
pub(super) fn looks_like_date_or_time(text: &str) -> bool {
    let (numbers, month) = numbers_and_month(&text.to_lowercase());
    let has_minutes = text.split(':').nth(1).is_some_and(|after| {
        after.len() > 1 && after.bytes().take(2).all(|byte| byte.is_ascii_digit())
    });
    let has_month = month.is_some() && !numbers.is_empty() && text.len() <= 16;
    has_minutes || has_month || numbers.len() == 3 && !text.contains(char::is_alphabetic)
}

impl FromStr for Date {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text).and_then(|date| date.ok_or(DateError::Unreadable)).map_err(|error| {
            ParseError(format!("{}; write 2024, 2024-03 or 2024-03-09", error.explain(text)))
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year)?;
        [self.month, self.day].into_iter().flatten().try_for_each(|part| write!(f, "-{part:02}"))
    }
}
