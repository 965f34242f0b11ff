//! Writes PGN in the form that both Mzinga and hivegame.com load.

use std::collections::HashSet;
use std::fmt::Write;

use crate::record::{Date, Loss, Losses, Transcript};
use crate::text::printable;

pub(in crate::record) fn write(game: &Transcript, losses: &mut Losses) -> String {
    let mut text = String::new();
    for (name, value) in tags(game) {
        let safe = printable(&value);
        losses.add_if(safe != value, Loss::Characters);
        let escaped = safe.replace('\\', r"\\").replace('"', r#"\""#);
        let _ = writeln!(text, "[{name} \"{escaped}\"]");
    }
    text.push('\n');
    write_comments(game, 0, &mut text, losses);
    for (number, spelled) in (1..).zip(game.spelled_moves()) {
        let _ = writeln!(text, "{number}. {spelled}");
        write_comments(game, number, &mut text, losses);
    }
    if let Some(result) = game.result {
        let _ = writeln!(text, "\n{}", result.state());
    }
    losses.add_if(!text.is_ascii(), Loss::NotAscii);
    text
}

fn tags(game: &Transcript) -> Vec<(String, String)> {
    let header = game.header;
    let rating = |side: usize| header.ratings[side].map(|rating| rating.to_string());
    let known = [
        ("GameType", Some(game.variant.to_string())),
        ("Date", header.date.map(spell_date)),
        ("Event", Some(header.event.to_string())),
        ("Site", Some(header.site.to_string())),
        ("White", Some(header.players[0].to_string())),
        ("Black", Some(header.players[1].to_string())),
        ("Result", game.result.map(|result| result.score().to_owned())),
        ("WhiteElo", rating(0)),
        ("BlackElo", rating(1)),
        ("Termination", game.ending.is_event().then(|| game.ending.to_string())),
    ];
    let known = known.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    let mut tags: Vec<_> = known.filter(|(_, value)| !value.is_empty()).collect();
    // A repeated name would start a new game.
    let mut taken: HashSet<_> = tags.iter().map(|(name, _)| name.to_ascii_lowercase()).collect();
    for (name, value) in &header.tags {
        // hivegame.com takes any tag that begins like one of these for it.
        let is_misread =
            ["result", "gametype"].iter().any(|own| name.to_lowercase().starts_with(own));
        let mut name = format!("{}{name}", if is_misread { "Original" } else { "" });
        while !taken.insert(name.to_ascii_lowercase()) {
            name = format!("{name}_{}", tags.len());
        }
        tags.push((name, value.to_string()));
    }
    tags
}

fn spell_date(date: Date) -> String {
    let part = |number: Option<u8>| number.map_or("??".to_owned(), |number| format!("{number:02}"));
    format!("{}.{}.{}", date.year(), part(date.month()), part(date.day()))
}

fn write_comments(game: &Transcript, plies: usize, text: &mut String, losses: &mut Losses) {
    for comment in game.header.comments_after(plies) {
        let safe = printable(comment).replace(['[', '{'], "(").replace([']', '}'], ")");
        losses.add_if(safe != comment, Loss::Characters);
        let _ = writeln!(text, "{{ {safe} }}");
    }
}
