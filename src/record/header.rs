//! What a record states besides its moves and its result.

use std::collections::HashSet;

use compact_str::CompactString;

use super::claim::{Claim, StatedResult, is_result_word};
use super::date::DateError;
use super::{Absence, Cause, Date, Ending, Fault, Record, START_TAG, Span, WarningKind};
use crate::notation::ParseError;
use crate::rules::{Color, Outcome};
use crate::text::{is_blank, plain, printable, quoted};

const TERMINATION: &str = "Termination";
/// The tags with which PGN tells a `program` from a `human`.
const PLAYER_TYPES: [&str; 2] = ["WhiteType", "BlackType"];
const PROGRAM: &str = "program";

/// Players, date and the like. An empty text is an unknown one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameHeader {
    /// White's and Black's.
    pub players: [CompactString; 2],
    pub ratings: [Option<f64>; 2],
    pub date: Option<Date>,
    pub site: CompactString,
    pub event: CompactString,
    /// Every other tag, with a name of ASCII letters, digits and `_`.
    pub tags: Vec<(CompactString, CompactString)>,
    /// `0-0`, which is no result that a game can have.
    pub is_double_forfeit: bool,
    /// Whether the record has side lines or drawings that are not read, so that a writer can say so.
    pub has_unread_notes: bool,
}

/// A rating as people type it. `Some(None)` is an unrated player, and `None` is no rating at all.
pub(crate) fn read_rating(text: &str) -> Option<Option<f64>> {
    let mut digits = plain(text).replace([' ', '\''], "");
    if matches!(digits.to_ascii_lowercase().as_str(), "" | "-" | "?" | "n/a" | "na" | "unrated") {
        return Some(None);
    }
    // No rating is below 10. So a comma or point with one digit before it and three after it is a
    // thousands separator.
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
    /// Reads a PGN tag, which may give the variant, the result or the way of ending.
    pub(super) fn read_tag(&mut self, name: &str, value: &str, span: Span) -> Result<(), Fault> {
        let value = cleaned(value);
        let is = |known: &str| name.eq_ignore_ascii_case(known) && !value.is_empty();
        if is("GameType") {
            let variant = value.parse().map_err(|error| unknown_variant(value, &error).at(span))?;
            self.variant = Some(variant);
        } else if is("Result") {
            match self.header.result_of(value) {
                Some(stated) => self.state_result(stated, span),
                None => self.read_claim(value, span),
            }
        } else if is(TERMINATION)
            && let Some(ending) = Ending::read_event(value)
        {
            self.state_ending(ending, span);
        } else if !is(TERMINATION) || self.header.tag(TERMINATION) != Some(value) {
            self.set_tag(name, value, span);
        }
        Ok(())
    }

    /// As [`Record::read_tag`], for a value without quotes, whose end is uncertain.
    pub(super) fn read_typed_tag(
        &mut self,
        name: &str,
        value: &str,
        span: Span,
    ) -> Result<(), Fault> {
        if matches!(name, "White" | "Black") && value.split(' ').skip(1).any(is_result_word) {
            let message = format!(
                "all of {} is read as a name; write the result on a line of its own, as `Result: 1-0`",
                quoted(value)
            );
            self.warn_each(WarningKind::UnknownResult, span.clone(), message);
        }
        if name == "Result" {
            self.check_winner("Winner", value, span.clone())?;
        }
        self.read_tag(name, value, span)
    }

    /// Refuses a result such as `White`, where that is also the name of the other player.
    pub(super) fn check_winner(&self, label: &str, value: &str, span: Span) -> Result<(), Fault> {
        let readings = StatedResult::read_field(value).zip(self.header.result_by_name(value));
        if readings.is_none_or(|(as_word, as_name)| !as_word.claim.contradicts(as_name.claim)) {
            return Ok(());
        }
        let [value, label] = [value, label].map(quoted);
        let reason =
            format!("{value} under {label} is both a result and a player's name; write 1-0 or 0-1");
        Err(Fault::new(Cause::Ambiguous, reason).at(span))
    }

    /// Stores a value under its PGN tag name.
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
        } else if is(START_TAG) {
            self.read_start(value);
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

fn read_flag(value: &str) -> Option<bool> {
    let is_among = |words: [&str; 3]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    let is_yes = is_among(["true", "yes", "1"]);
    (is_yes || is_among(["false", "no", "0"])).then_some(is_yes)
}

/// Whether a name such as `U!T!HV-ann-bo` has this mark.
fn is_marked(name: &str, mark: &str) -> bool {
    name.rsplit_once('!').is_some_and(|(marks, _)| marks.split('!').any(|own| own == mark))
}

fn unknown_variant(value: &str, error: &ParseError) -> Fault {
    if value.to_ascii_lowercase().starts_with("bas") {
        Fault::new(Cause::Syntax, error.to_string())
    } else {
        let message = format!("the game type {} is none of Hive's eight variants", quoted(value));
        Fault::new(Cause::OtherGame, message)
    }
}

impl GameHeader {
    /// The value of one of the other tags.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn set_player(&mut self, color: Color, name: &str) {
        self.players[color as usize] = cleaned(name).into();
    }

    /// Sets a tag that a library caller gives. A value that would give a warning in a file is an
    /// error here.
    pub fn replace_tag(&mut self, name: &str, value: &str) -> Result<(), ParseError> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let value = cleaned(value);
        let is_ending = is(TERMINATION) && Ending::read_event(value).is_some();
        if !is_name {
            let hint = "write a letter, then letters, digits or _";
            return Err(ParseError(format!("{} is no name for a tag; {hint}", quoted(name))));
        } else if is("GameType") || is("Result") || is(START_TAG) || is_ending {
            return Err(ParseError(format!("the tag {name} follows from the game itself")));
        }
        let mut record = Record { header: self.clone(), ..Record::default() };
        record.header.tags.retain(|(own, _)| !is(own) || value.is_empty());
        record.set_tag(name, value, 0..0);
        if let Some(warning) = record.warnings.pop() {
            return Err(ParseError(warning.message));
        }
        *self = record.header;
        Ok(())
    }

    pub fn remove_tag_if_blank(&mut self, name: &str, value: &str) {
        if !cleaned(&printable(value)).is_empty() {
            return;
        }
        match name.to_ascii_lowercase().as_str() {
            "white" => self.players[0].clear(),
            "black" => self.players[1].clear(),
            "whiteelo" => self.ratings[0] = None,
            "blackelo" => self.ratings[1] = None,
            "date" => self.date = None,
            "site" => self.site.clear(),
            "event" => self.event.clear(),
            _ => self.tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name)),
        }
    }

    /// The other tags, with a number added to a name that is `taken` or comes again.
    pub(crate) fn distinct_tags(&self, taken: &[&str]) -> Vec<(String, &str)> {
        let mut names: HashSet<_> = taken.iter().map(|name| name.to_ascii_lowercase()).collect();
        let mut tags = Vec::new();
        for (name, value) in &self.tags {
            let mut name = name.to_string();
            while !names.insert(name.to_ascii_lowercase()) {
                name = format!("{name}_{}", taken.len() + tags.len());
            }
            tags.push((name, value.as_str()));
        }
        tags
    }

    /// Whether one side or both did not play.
    pub(crate) fn is_forfeit(&self) -> bool {
        self.is_double_forfeit
            || self.tag(TERMINATION).is_some_and(|how| how.eq_ignore_ascii_case("forfeit"))
    }

    /// Whether this is a tournament game. A tag may say so, or BoardSpace's `T!` before the name of
    /// the game or of its file.
    pub(crate) fn is_tournament(&self, source: &str) -> bool {
        let file_name = source.rsplit(['/', '\\']).next();
        self.tag("Tournament").is_some_and(|value| read_flag(value) != Some(false))
            || self.has_name_mark("T")
            || file_name.is_some_and(|name| is_marked(name, "T"))
    }

    /// Whether BoardSpace's name for the game starts with this mark.
    pub(super) fn has_name_mark(&self, mark: &str) -> bool {
        let mut game_names = ["GameName", "SgfGameName"].iter().filter_map(|name| self.tag(name));
        game_names.any(|name| is_marked(name, mark))
    }

    /// The value of a tag that says yes or no.
    pub(super) fn flag(&self, name: &str) -> Option<bool> {
        read_flag(self.tag(name)?)
    }

    /// Whether the record says that a program played this side.
    pub(crate) fn is_program(&self, color: Color) -> bool {
        self.tag(PLAYER_TYPES[color as usize])
            .is_some_and(|kind| kind.eq_ignore_ascii_case(PROGRAM))
    }

    pub(super) fn note_program(&mut self, color: Color) {
        self.tags.push((PLAYER_TYPES[color as usize].into(), PROGRAM.into()));
    }

    pub(super) fn note_absence(&mut self, absence: Absence) {
        let termination = match absence {
            Absence::Forfeit => "forfeit",
            Absence::Ruling => "adjudication",
        };
        self.add_tag_if_absent(TERMINATION, termination);
    }

    /// Adds a tag, unless it has one of that name.
    pub(super) fn add_tag_if_absent(&mut self, name: &str, value: &str) {
        if self.tag(name).is_none() {
            self.tags.push((name.into(), value.into()));
        }
    }

    /// Fills in what this header lacks from another record of the same game.
    pub(crate) fn complete_from(&mut self, other: &Self) {
        self.complete_occasion_from(other);
        for (name, value) in other.tags.iter().filter(|(name, _)| name != START_TAG) {
            self.add_tag_if_absent(name, value);
        }
    }

    /// As [`GameHeader::complete_from`], for only the ratings, the date, the place and the round.
    pub(crate) fn complete_occasion_from(&mut self, other: &Self) {
        for (own, other) in self.ratings.iter_mut().zip(other.ratings) {
            *own = own.or(other);
        }
        self.date = self.date.or(other.date);
        for (own, other) in [(&mut self.site, &other.site), (&mut self.event, &other.event)] {
            if own.is_empty() {
                own.clone_from(other);
            }
        }
        if let Some(round) = other.tag("Round") {
            self.add_tag_if_absent("Round", round);
        }
    }

    /// What the text of a result says, which may name the winner.
    pub(super) fn result_of(&self, text: &str) -> Option<StatedResult> {
        StatedResult::read_field(text).or_else(|| self.result_by_name(text))
    }

    /// Reads a result that names a player, such as `ann` or `bo resigned`. A single digit is taken
    /// as points, not as a name.
    fn result_by_name(&self, text: &str) -> Option<StatedResult> {
        if let Some(winner) = self.side_of(text)
            && !matches!(text, "0" | "1" | "2")
        {
            return Some(Claim::Result(Outcome::Win(winner)).into());
        }
        text.match_indices(' ').take(8).find_map(|(gap, _)| {
            StatedResult::read(&format!("{}{}", self.side_of(&text[..gap])?.name(), &text[gap..]))
        })
    }

    /// The side of the one player who has this name.
    pub(super) fn side_of(&self, name: &str) -> Option<Color> {
        if name.is_empty() {
            return None;
        }
        match self.players.each_ref().map(|own| own.eq_ignore_ascii_case(name)) {
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            _ => None,
        }
    }
}
