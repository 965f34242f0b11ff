//! A game from hivegame.com: from its bot API, or from its archive.

use std::time::Duration;

use serde::Deserialize;

use super::other::words;
use super::{JsonField, parse};
use crate::record::claim::normalized;
use crate::record::{Absence, Ending, Fault, Record, TimeControl};
use crate::rules::Color;
use crate::text::trimmed;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct SiteGame<'a> {
    nanoid: JsonField<'a>,
    game_id: JsonField<'a>,
    game_type: JsonField<'a>,
    history: JsonField<'a>,
    game_status: JsonField<'a>,
    tournament_game_result: JsonField<'a>,
    conclusion: JsonField<'a>,
    tournament: JsonField<'a>,
    white_id: JsonField<'a>,
    black_id: JsonField<'a>,
    white_player: JsonField<'a>,
    black_player: JsonField<'a>,
    white_rating: JsonField<'a>,
    black_rating: JsonField<'a>,
    created_at: JsonField<'a>,
    rated: JsonField<'a>,
    time_mode: JsonField<'a>,
    time_base: JsonField<'a>,
    time_increment: JsonField<'a>,
    move_times: JsonField<'a>,
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let game: SiteGame = parse(text)?;
    game.game_type.read_as_variant(text, record)?;
    record.header.site = "hivegame.com".into();
    let tags = [
        ("White", game.white_player.get("username").or(game.white_id)),
        ("Black", game.black_player.get("username").or(game.black_id)),
        ("WhiteElo", game.white_rating),
        ("BlackElo", game.black_rating),
        ("Date", game.created_at),
        ("Event", game.tournament.get("name")),
        ("GameId", game.nanoid.or(game.game_id)),
    ];
    for (name, field) in tags {
        field.read_as_tag(name, text, record);
    }
    for (color, player) in Color::ALL.into_iter().zip([game.white_player, game.black_player]) {
        if player.get("bot").raw() == "true" {
            record.header.note_program(color);
        }
    }
    if game.tournament.is_present() {
        record.set_tag("Tournament", "true", 0..0);
    }
    record.timing.control = game.time_control();
    record.timing.is_rated = game.rated.raw().parse().ok();
    record.timing.left = game.move_times.json().into();
    read_history(game.history, text, record)?;
    let is_ruled = trimmed(&game.game_status.text()).eq_ignore_ascii_case("Adjudicated");
    let status = if is_ruled { game.tournament_game_result } else { game.game_status };
    read_status(status, text, record);
    let conclusion = game.conclusion.text();
    if let Some(ending) = Ending::read_event(&conclusion) {
        record.state_ending(ending, game.conclusion.span(text));
    } else if normalized(&conclusion) == "forfeit" && record.claim.is_none() {
        record.header.is_double_forfeit = true;
    } else if let Some(absence) = Absence::read(&conclusion, &[]) {
        record.header.note_absence(absence);
    } else if is_ruled {
        record.header.note_absence(Absence::Ruling);
    }
    Ok(())
}

impl SiteGame<'_> {
    fn time_control(&self) -> Option<TimeControl> {
        let time = |field: JsonField| {
            Some(Duration::from_secs(u32::try_from(field.integer()?).ok()?.into()))
        };
        match (self.time_mode.raw(), time(self.time_base), time(self.time_increment)) {
            ("Untimed", ..) => Some(TimeControl::Untimed),
            (_, Some(base), increment) => {
                Some(TimeControl::Clock { base, increment: increment.unwrap_or_default() })
            }
            ("Correspondence", None, Some(time)) => Some(TimeControl::PerMove(time)),
            _ => None,
        }
    }
}

/// Plies joined by `;`, or a list of pieces with their references.
fn read_history(history: JsonField, text: &str, record: &mut Record) -> Result<(), Fault> {
    let Some(plies) = history.items() else { return history.read_as_moves(text, record) };
    plies.into_iter().try_for_each(|ply| record.push_text(&words(ply), ply.span(text)))
}

/// `Finished(0-1)`, `{"Finished": {"Winner": "Black"}}` or a bare word.
fn read_status(status: JsonField, text: &str, record: &mut Record) {
    let finished = status.get("Finished").or(status);
    let words = finished.get("Winner").or(finished).text();
    let result =
        words.split_once('(').map_or(&*words, |(_, inner)| inner.trim_end_matches([')', ' ', '.']));
    match normalized(result).as_str() {
        "" => {}
        // The site misspells it.
        "doubeforfeit" | "doubleforfeit" => record.header.is_double_forfeit = true,
        _ => record.read_claim(result, status.span(text)),
    }
}
