//! Reads one tree: its header here, its actions in [`ActionReader`].

use super::actions::{ActionReader, SgfSeat};
use super::sentence::ResultSentence;
use super::tree::{Properties, SgfTree, is_unclosed, unescaped};
use super::{GAME_NAME, NUMBER, RESULT, TAG, sentence, time};
use crate::record::{Cause, Date, Fault, MAX_NESTING, Record, WarningKind, first_line, span_of};
use crate::rules::{Color, Outcome, Variant};
use crate::text::{is_blank, quoted, trimmed};

pub(in crate::record) fn read(
    text: &str,
    file_name: &str,
    record: &mut Record,
) -> Result<(), Fault> {
    let tree = SgfTree::measure(text);
    if tree.depth > MAX_NESTING {
        return Err(Fault::too_deep().at_start_of(text));
    }
    let mut header = SgfHeader::default();
    let mut log = ActionReader::new(text);
    let mut properties = Properties::new(&text[..tree.length]);
    loop {
        while let Some((seat, action)) = properties.usual_action() {
            log.act(seat, action, record)?;
        }
        let Some((name, value)) = properties.next() else { break };
        if is_unclosed(name, value) {
            let start = span_of(value, text).start;
            let line = start..start + first_line(value).trim_end().len();
            return Err(
                Fault::new(Cause::Syntax, "this value is not closed: a `]` is missing").at(line)
            );
        }
        match name {
            "P0" | "P1" | "p0" | "p1" => {
                let seat = SgfSeat::from(name.ends_with('1'));
                let value = value.trim_ascii();
                if value.starts_with(|first: char| first.is_ascii_digit()) {
                    log.act(seat, value, record)?;
                } else {
                    header.read_player(seat, value);
                }
            }
            "TM" => log.last_time = Some(span_of(value, text)),
            "CM" => log.w_seat = SgfSeat::from(trimmed(value).starts_with('1')),
            _ => {
                header.read_property(name, value, text, record)?;
                if let Some(start) = record.start.as_ref().filter(|_| record.plies.is_empty()) {
                    log.start_from(start);
                }
            }
        }
    }
    if !tree.is_closed {
        return Err(Fault::cut_off("before the `)` that closes the game", text));
    } else if !header.is_hive && record.plies.is_empty() {
        // Without `GM`, SGF means game 1, which is Go.
        return Err(other_game("1").at_start_of(text));
    }
    log.finish(record);
    header.finish(log.first_seat.unwrap_or(0), text, file_name, record);
    record.header.has_unread_notes = tree.depth > 1;
    // The bga2bs bookmarklet drops passes, while its seats keep alternating.
    record.omits_passes = true;
    if let Some(copy) = text[tree.length..].find('(').map(|gap| tree.length + gap) {
        let message = "the same game is stored again here; it is counted once";
        record.warn(WarningKind::StoredTwice, copy..copy + 1, message);
    }
    Ok(())
}

/// Raw values that can be understood only once the whole tree is read.
#[derive(Default)]
struct SgfHeader<'a> {
    is_hive: bool,
    is_own: bool,
    ids: [Option<&'a str>; 2],
    ratings: [Option<&'a str>; 2],
    game_name: Option<&'a str>,
    date: Option<&'a str>,
    sentence: Option<&'a str>,
    result: Option<&'a str>,
}

impl<'a> SgfHeader<'a> {
    fn read_player(&mut self, seat: SgfSeat, value: &'a str) {
        let Some((key, rest)) = trimmed(value).split_once(is_blank) else { return };
        let rest = trimmed(rest);
        if key.eq_ignore_ascii_case("id") {
            let inner =
                rest.strip_prefix(['"', '“', '„']).and_then(|r| r.strip_suffix(['"', '”', '“']));
            self.ids[seat] = Some(inner.unwrap_or(rest));
        } else if key.eq_ignore_ascii_case("ranking") {
            self.ratings[seat] = Some(rest);
        }
    }

    fn read_property(
        &mut self,
        name: &str,
        raw: &'a str,
        text: &str,
        record: &mut Record,
    ) -> Result<(), Fault> {
        let span = span_of(raw, text);
        let value = trimmed(raw);
        let present = (!value.is_empty()).then_some(value);
        match compact_str::CompactString::from(name).to_ascii_uppercase().as_str() {
            "GM" if value == "27" || value.eq_ignore_ascii_case("hive") => self.is_hive = true,
            "GM" => return Err(other_game(value).at(span)),
            "SU" => {
                record.variant = read_variant(value).map_err(|fault| fault.at(span))?;
                self.is_hive = true;
            }
            "GN" => self.game_name = present,
            "DT" => self.date = present,
            "RE" => self.sentence = present,
            "TC" => record.timing.control = present.map(|_| time::read_control(&unescaped(value))),
            "EV" => record.set_tag("Event", &unescaped(raw), span),
            "PC" => record.set_tag("Site", &unescaped(raw), span),
            "C" => record.annotations.push_comment(record.plies.len(), &unescaped(raw)),
            NUMBER => self.is_own = true,
            RESULT => self.result = present,
            TAG => {
                if let Some((name, value)) = unescaped(raw).split_once(':') {
                    record.set_foreign_tag(name, value, span);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self, first_seat: SgfSeat, text: &str, file_name: &str, record: &mut Record) {
        let mut set = |tag: &str, raw: Option<&str>| {
            if let Some(raw) = raw {
                record.set_tag(tag, &unescaped(raw), span_of(raw, text));
            }
        };
        for (color, rating_tag) in Color::ALL.into_iter().zip(["WhiteElo", "BlackElo"]) {
            set(color.title(), self.ids[color as usize ^ first_seat]);
            set(rating_tag, self.ratings[color as usize ^ first_seat]);
        }
        set(GAME_NAME, self.game_name);
        // A name gives the date in UTC, while `DT` is local and localised.
        let named = self.game_name.into_iter().chain([file_name]).find_map(date_in_name);
        match named {
            Some(date) if !self.is_own => record.header.date = Some(date),
            _ => set("Date", self.date),
        }
        // bga2bs converts games of Board Game Arena to logs that have none of these.
        let is_converted =
            [self.game_name, self.date, self.sentence] == [None; 3] && named.is_none();
        if !self.is_own && !is_converted && record.header.site.is_empty() {
            record.header.site = "boardspace.net".into();
        }
        if let Some(result) = self.result {
            record.read_claim(result, span_of(result, text));
        } else if let Some(raw) = self.sentence {
            let players = record.header.players.each_ref().map(|name| name.as_str());
            let span = span_of(raw, text);
            match sentence::read(&unescaped(raw), players) {
                ResultSentence::Known(claim) => record.state_result(claim.into(), span),
                ResultSentence::ByName(winner) => {
                    let outcome = Outcome::Win(winner);
                    let sentence = quoted(raw);
                    let phrase = outcome.phrase();
                    let message = format!(
                        "{sentence} is not known, but by its name it is taken for {phrase}"
                    );
                    record.warn(WarningKind::UnknownResult, span.clone(), message);
                    record.claim = Some((outcome, span));
                }
                ResultSentence::Unknown => record.warn_of_unknown_result(raw, span),
            }
        }
    }
}

/// The date in `HV-ann-bo-2020-12-12-1607`.
fn date_in_name(name: &str) -> Option<Date> {
    let name = &name[memchr::memrchr2(b'/', b'\\', name.as_bytes()).map_or(0, |at| at + 1)..];
    let find = |mark: &[u8; 3]| name.as_bytes().array_windows().position(|own| own == mark);
    let (before, time) = name.get(find(b"HV-").or_else(|| find(b"hv-"))?..)?.rsplit_once('-')?;
    let has_time = time.as_bytes().get(..4)?.iter().all(u8::is_ascii_digit);
    if !has_time {
        return None;
    }
    let date = before.get(before.len().checked_sub(10)?..)?;
    Date::read(date).ok()?.filter(|date| date.day().is_some())
}

fn read_variant(setup: &str) -> Result<Option<Variant>, Fault> {
    let name = crate::text::plain(setup).to_ascii_lowercase();
    let Some(name) = name.split_ascii_whitespace().next() else { return Ok(None) };
    let variant = match name.strip_prefix("hive") {
        Some("-pielm") => Some(Variant::FULL),
        Some(letters) => Variant::from_letters(letters.trim_start_matches('-')),
        None => None,
    };
    variant.map(Some).ok_or_else(|| {
        let message =
            format!("{} is another game than Hive and its three expansions", quoted(name));
        Fault::new(Cause::OtherGame, message)
    })
}

fn other_game(number: &str) -> Fault {
    let game = match number {
        "1" => "a game of Go".to_owned(),
        "3" => "a game of chess".to_owned(),
        _ => format!("SGF's game number {}", quoted(number)),
    };
    Fault::new(Cause::OtherGame, format!("this is {game}, not Hive"))
}
