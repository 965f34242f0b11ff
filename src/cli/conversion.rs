//! Games in another format, and an account of what that format loses.

use std::io;

use crate::archive::{Archive, Entry, Error, Summary};
use crate::record::{Audience, Format, Loss, Losses, WarningKind};
use crate::replay::Game;
use crate::text::counted;

pub(super) struct ConvertedGame {
    /// From 1.
    pub number: u64,
    /// For a file of its own: the players and the date, in characters that are safe on every system.
    pub file_stem: String,
    /// Without the format's preamble.
    pub text: String,
}

/// Passes each selected game to `write`, and gives a sentence for each kind of loss.
pub(super) fn convert(
    archive: &Archive,
    format: Format,
    audience: Audience,
    mut write: impl FnMut(ConvertedGame) -> io::Result<()>,
) -> Result<(Vec<String>, Summary), Error> {
    let describe = |entry: &Entry, game: &Game| {
        let (text, mut losses) = format.write(&game.transcript(), audience);
        for warning in entry.warnings() {
            losses.add_if(warning.kind == WarningKind::IllegalSideLine, Loss::IllegalSideLine);
            losses.add_if(warning.kind == WarningKind::IgnoredText, Loss::StrayText);
        }
        let file_stem = if audience == Audience::Viewers { file_stem(game) } else { String::new() };
        (file_stem, text, losses)
    };
    let mut number = 0;
    let mut counts = Loss::ALL.map(|loss| (loss, 0));
    let summary = archive.scan(
        |entry| entry.game().ok().map(|game| describe(entry, game)),
        |described: Option<(_, _, Losses)>| {
            let Some((file_stem, text, losses)) = described else { return Ok(()) };
            number += 1;
            for (loss, count) in &mut counts {
                *count += u64::from(losses.contains(*loss));
            }
            write(ConvertedGame { number, file_stem, text })
        },
    )?;
    let losses = counts.into_iter().filter(|&(_, count)| count > 0);
    let sentences =
        losses.map(|(loss, count)| format!("in {}, {}", counted(count, "game"), loss.explain()));
    Ok((sentences.collect(), summary))
}

fn file_stem(game: &Game) -> String {
    let safe = |name: &str| {
        name.chars().take(24).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
    };
    let parts =
        [game.white().map(safe), game.black().map(safe), game.date().map(|date| date.to_string())];
    let stem = parts.into_iter().flatten().collect::<Vec<String>>().join("-");
    if stem.is_empty() { "game".to_owned() } else { stem }
}
