//! A record's tags as facts: one by its name, or all together.

use std::fmt::Write;

use super::{Fact, FactDefinition, Scene, Scope, composed};
use crate::rules::Color;

impl Fact {
    /// The fact `tag(NAME)`, if a tag can have this name.
    pub(in crate::select) fn of_tag(name: &str) -> Option<Self> {
        let is_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        (!name.is_empty() && name.bytes().all(is_name)).then(|| Self {
            name: format!("tag({name})").into(),
            scope: Scope::Game,
            is_relative: false,
            is_long: false,
            definition: definition(name),
        })
    }
}

pub(super) fn definition(name: &str) -> FactDefinition {
    let name = name.to_ascii_lowercase();
    FactDefinition { is_tag: true, ..composed(move |at, text| _ = push_tag(at, &name, text)) }
}

/// Appends the value of a tag. Tags that have their own field in a game are written as in PGN.
fn push_tag(Scene { game, .. }: &Scene, name: &str, text: &mut String) -> Option<()> {
    match name {
        "white" => text.write_str(game.white()?),
        "black" => text.write_str(game.black()?),
        "site" => text.write_str(game.site()?),
        "event" => text.write_str(game.event()?),
        "date" => write!(text, "{}", game.date()?),
        "whiteelo" => write!(text, "{}", game.rating(Color::White)?),
        "blackelo" => write!(text, "{}", game.rating(Color::Black)?),
        "gametype" => text.write_str(game.known_variant()?.name()),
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
