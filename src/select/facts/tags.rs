//! A record's tags as facts: one by its name, or all together.

use std::fmt::Write;

use super::{Fact, Scene, Scope, composed};
use crate::rules::Color;

/// The fact that `tag(NAME)` names.
pub(super) fn fact(text: &str) -> Option<Fact> {
    let (word, name) = text.strip_suffix(')')?.split_once('(')?;
    let name = name.trim().to_owned();
    let is_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    (word.trim().eq_ignore_ascii_case("tag") && !name.is_empty() && name.bytes().all(is_name)).then(
        || {
            let (title, lower) = (format!("tag({name})"), name.to_ascii_lowercase());
            let recipe = composed(move |at, text| _ = push_tag(at, &lower, text));
            Fact {
                name: title.into(),
                scope: Scope::Game,
                is_relative: false,
                is_long: false,
                recipe,
            }
        },
    )
}

/// The tags that have a place of their own in a game are given as PGN has them.
fn push_tag(Scene { game, .. }: &Scene, name: &str, text: &mut String) -> Option<()> {
    match name {
        "white" => text.write_str(game.white()?),
        "black" => text.write_str(game.black()?),
        "site" => text.write_str(game.site()?),
        "event" => text.write_str(game.event()?),
        "date" => write!(text, "{}", game.date()?),
        "whiteelo" => write!(text, "{}", game.rating(Color::White)?),
        "blackelo" => write!(text, "{}", game.rating(Color::Black)?),
        "gametype" => text.write_str(game.variant().name()),
        "result" => text.write_str(game.transcript().score()?),
        "termination" if game.ending().is_event() => text.write_str(game.ending().name()),
        _ => text.write_str(game.header.tag(name)?),
    }
    .ok()
}

/// The tags that have no column of their own, as a JSON object.
pub(super) fn push_all(at: &Scene, text: &mut String) {
    let tags = at.game.header.distinct_tags(&[]).into_iter();
    let object: serde_json::Map<_, _> = tags.map(|(name, value)| (name, value.into())).collect();
    if !object.is_empty() {
        let _ = write!(text, "{}", serde_json::Value::Object(object));
    }
}
