//! A game from hivegame.com's bot API.

use serde::Deserialize;

use super::{Field, parse};
use crate::notation::Written;
use crate::record::{Ending, Fault, Record, span_of};
use crate::text::trimmed;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Game<'a> {
    nanoid: Field<'a>,
    game_type: Field<'a>,
    history: Field<'a>,
    game_status: Field<'a>,
    tournament_game_result: Field<'a>,
    conclusion: Field<'a>,
    white_id: Field<'a>,
    black_id: Field<'a>,
    white_rating: Field<'a>,
    black_rating: Field<'a>,
    created_at: Field<'a>,
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let game: Game = parse(text)?;
    game.game_type.read_as_variant(text, record)?;
    record.header.site = "hivegame.com".into();
    let tags = [
        ("White", game.white_id),
        ("Black", game.black_id),
        ("WhiteElo", game.white_rating),
        ("BlackElo", game.black_rating),
        ("Date", game.created_at),
        ("GameId", game.nanoid),
    ];
    tags.into_iter().for_each(|(name, field)| field.read_as_tag(name, text, record));
    // Escapes shift the text, so each ply is located among the raw ones.
    let mut raw_plies = game.history.raw().split(';');
    for ply in game.history.text().split(';').map(trimmed) {
        let raw = raw_plies.next().unwrap_or(game.history.raw());
        if !ply.is_empty() {
            record.push(Written::parse(ply), span_of(raw.trim(), text))?;
        }
    }
    let is_ruled = trimmed(&game.game_status.text()).eq_ignore_ascii_case("Adjudicated");
    let status = if is_ruled { game.tournament_game_result } else { game.game_status };
    let words = status.text();
    let result =
        words.split_once('(').map_or(&*words, |(_, inner)| inner.trim_end_matches([')', ' ', '.']));
    if !trimmed(result).is_empty() {
        record.read_claim(result, status.span(text));
    }
    if let Some(ending) = Ending::read_event(&game.conclusion.text()) {
        record.end_by(ending, game.conclusion.span(text));
    }
    Ok(())
}
