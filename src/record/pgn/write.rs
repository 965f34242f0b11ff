//! Writes PGN: one numbered ply to a line, as Mzinga and hivegame.com need it.

use std::fmt::Write;

use crate::record::command::{bracketless, escaped};
use crate::record::lexer::signature::opens_json;
use crate::record::{Annotation, Annotations, Audience, Date, Loss, Losses, Transcript};
use crate::rules::{Move, Position};
use crate::text::printable;

pub(in crate::record) fn write(
    game: &Transcript,
    audience: Audience,
    losses: &mut Losses,
) -> String {
    let mut text = String::new();
    for (name, value) in tags(game) {
        let safe = printable(&value);
        losses.add_if(safe != value, Loss::Characters);
        let value = safe.replace('\\', r"\\").replace('"', r#"\""#);
        let _ = writeln!(text, "[{name} \"{value}\"]");
    }
    text.push('\n');
    let mut writer = PgnWriter { text, audience, losses };
    writer.write_line(game.start(), 0, &game.moves(), game.annotations, '\n');
    let mut text = writer.text;
    if let Some(result) = game.result {
        let _ = writeln!(text, "\n{}", result.state());
    }
    losses.add_if(!text.is_ascii(), Loss::NotAscii);
    text
}

struct PgnWriter<'a> {
    text: String,
    audience: Audience,
    losses: &'a mut Losses,
}

impl PgnWriter<'_> {
    /// Writes `moves`, which start after `plies` plies, with `gap` after each part.
    fn write_line(
        &mut self,
        mut position: Position,
        plies: usize,
        moves: &[Move],
        annotations: &Annotations,
        gap: char,
    ) {
        self.write_comments(annotations, plies, gap);
        for (ply, &played) in (plies + 1..).zip(moves) {
            let _ = write!(self.text, "{ply}. ");
            position.push_move(played, &mut self.text);
            if self.audience != Audience::Viewers {
                self.write_marks(annotations, ply);
            }
            self.text.push(gap);
            self.write_comments(annotations, ply, gap);
            for line in annotations.side_lines_at(ply) {
                if self.audience == Audience::Viewers {
                    self.losses.add(Loss::SideLinesLeftOut);
                    continue;
                }
                self.losses.add(Loss::NotForViewers);
                self.text += "( ";
                self.write_line(position.clone(), ply - 1, &line.moves, &line.annotations, ' ');
                self.text.extend([')', gap]);
            }
            position.play_unchecked(played);
        }
    }

    fn write_marks(&mut self, annotations: &Annotations, ply: usize) {
        for (index, mark) in annotations.marks_after(ply).enumerate() {
            let space = if index == 0 && mark.is_suffix() { "" } else { " " };
            let _ = write!(self.text, "{space}{mark}");
            self.losses.add(Loss::NotForViewers);
        }
    }

    /// Writes the comments of a ply on one line, because Mzinga keeps only the last line.
    fn write_comments(&mut self, annotations: &Annotations, ply: usize, gap: char) {
        let mut comments = Vec::new();
        // These share the braces of the first comment.
        let mut commands = String::new();
        for annotation in annotations.after(ply) {
            match annotation {
                Annotation::Mark(mark) if self.audience == Audience::Viewers => {
                    self.losses.add(Loss::MarksAsComments);
                    comments.push(format!("{{ {mark} }}"));
                }
                Annotation::Command(command) => commands += &format!("[{command}] "),
                Annotation::Comment(comment) => {
                    let safe = safe_comment(comment, self.audience);
                    self.losses.add_if(safe != *comment, Loss::Characters);
                    comments.push(format!("{{ {}{safe} }}", std::mem::take(&mut commands)));
                }
                _ => {}
            }
        }
        comments.extend((!commands.is_empty()).then(|| format!("{{ {commands}}}")));
        if !comments.is_empty() {
            self.text += &comments.join(" ");
            self.text.push(gap);
        }
    }
}

/// Changes a comment so that no reader takes part of it for the closing brace, for a tag, or for a
/// game in JSON.
fn safe_comment(comment: &str, audience: Audience) -> String {
    let (safe, quote) = match audience {
        Audience::Hivetool => (escaped(comment), "[%char 22]"),
        _ => (bracketless(comment), "'"),
    };
    if opens_json(&format!("{{ {safe} }}")) { safe.replacen('"', quote, 2) } else { safe }
}

fn tags(game: &Transcript) -> Vec<(String, String)> {
    let header = game.header;
    let rating = |side: usize| header.ratings[side].map(|rating| rating.to_string());
    let known = [
        ("GameType", game.has_variant.then(|| game.variant.to_string())),
        ("Date", header.date.map(spell_date)),
        ("Event", Some(header.event.to_string())),
        ("Site", Some(header.site.to_string())),
        ("White", Some(header.players[0].to_string())),
        ("Black", Some(header.players[1].to_string())),
        ("Result", game.score().map(String::from)),
        ("WhiteElo", rating(0)),
        ("BlackElo", rating(1)),
        ("Termination", game.ending.is_event().then(|| game.ending.to_string())),
    ];
    let is_given = |(_, value): &(&str, String)| !value.is_empty();
    let known = known.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let (names, values): (Vec<_>, Vec<_>) = known.filter(is_given).unzip();
    let mut others = header.clone();
    for (name, _) in &mut others.tags {
        // hivegame.com mistakes any tag that starts with one of these names for that tag.
        if ["result", "gametype"].iter().any(|own| name.to_lowercase().starts_with(own)) {
            name.insert_str(0, "Original");
        }
    }
    // A repeated name would start a new game.
    let others = others.distinct_tags(&names).into_iter().map(|(name, value)| (name, value.into()));
    names.iter().map(|&name| name.to_owned()).zip(values).chain(others).collect()
}

fn spell_date(date: Date) -> String {
    let part = |number: Option<u8>| number.map_or("??".to_owned(), |number| format!("{number:02}"));
    format!("{}.{}.{}", date.year(), part(date.month()), part(date.day()))
}
